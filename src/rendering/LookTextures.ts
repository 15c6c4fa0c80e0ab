import type { Effect } from "@babylonjs/core/Materials/effect.js";
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import { RawTexture } from "@babylonjs/core/Materials/Textures/rawTexture.js";
import { Texture } from "@babylonjs/core/Materials/Textures/texture.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { unlisted } from "../babylonInternals.js";
import { isRecipe, type Look, type LookTexture, type TextureRecipe } from "../definition/Look.js";

/** For the samplers of looks that a draw does not use. */
const BLANK: TextureRecipe = { name: "blank", size: 1, draw: () => new Uint8Array(4) };

/** Drawn once for the page, whatever becomes of the scenes that use them. */
const pixelsByRecipe = new WeakMap<TextureRecipe, Uint8Array>();

/** A scene's generated textures. A game's own textures pass through, and are never changed or disposed. */
export class LookTextures {
    /** By the id of each kind, the first look of it whose textures are all generated. */
    public readonly usual: (Look | undefined)[] = [];
    private readonly generated = new Map<TextureRecipe, RawTexture>();

    public constructor(private readonly scene: Scene) {
        // On WebGL, making a texture in the middle of a bind would knock another one off its unit.
        this.get(BLANK);
    }

    public prepare(look: Look): void {
        look.textures.forEach((texture) => this.get(texture));
        this.usual[look.kind.id] ??= look.givenTextures.length === 0 ? look : undefined;
    }

    private get(source: LookTexture = BLANK): BaseTexture {
        return isRecipe(source) ? (this.generated.get(source) ?? this.generate(source)) : source;
    }

    /**
     * Binds a look's textures so that they repeat. Babylon reads the wrap mode as it binds, so their owner never sees
     * a change.
     */
    public bind(effect: Effect, samplers: readonly string[], look: Look | undefined): void {
        for (let index = 0; index < samplers.length; index++) {
            const texture = this.get(look?.textures[index]);
            const { wrapU, wrapV } = texture;
            texture.wrapU = texture.wrapV = Texture.WRAP_ADDRESSMODE;
            effect.setTexture(samplers[index], texture);
            texture.wrapU = wrapU;
            texture.wrapV = wrapV;
        }
    }

    public dispose(): void {
        this.generated.forEach((texture) => texture.dispose());
    }

    private generate(recipe: TextureRecipe): RawTexture {
        const pixels = pixelsByRecipe.get(recipe) ?? recipe.draw();
        pixelsByRecipe.set(recipe, pixels);
        const texture = unlisted(this.scene, () =>
            RawTexture.CreateRGBATexture(pixels, recipe.size, recipe.size, this.scene),
        );
        texture.name = `Kindling ${recipe.name}`;
        texture.anisotropicFilteringLevel = 1;
        this.generated.set(recipe, texture);
        return texture;
    }
}
