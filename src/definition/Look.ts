import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { Geometry } from "../geometry/Geometry.js";
import type { ShaderSource } from "../shaders/ShaderSource.js";
import type { TextureRecipe } from "../textures/recipe.js";
import type { GenericSchema } from "valibot";

export type LookTexture = TextureRecipe | BaseTexture;

export interface LookKindOptions {
    /** The shader defines `shade<name>`. */
    name: string;
    source: ShaderSource;
    /** The `custom1` that leaves the look as its other parameters describe it. */
    neutralCustom1?: readonly number[];
    textureCount?: number;
    /** For a game's own look: its shader calls `<name>Repeating` and `<name>Clamped`. */
    textureNames?: readonly string[];
    /** Whether its quads often cover much of the view, and so are worth a shader of their own there. */
    isLarge?: boolean;
    /** Whether the shader defines `outline<name>` too, which that one uses. */
    hasOutline?: boolean;
    /** Where it defines `shadeFar<name>`: the most pixels across at which a quad looks the same in that. */
    farPixels?: number;
    /** Whether it is smoke or fire, which spreads along a plane where anything else would bounce. */
    isGas?: boolean;
    /** The defaults of its layer's `lit` and `depthBias`. */
    isLit?: boolean;
    depthBias?: number;
    /** The coats of coats.glsl that its quads are drawn in, in order. */
    coats?: readonly number[];
    /** Whether it reads `custom2` as a place in a noise that all its particles share: see corner.glsl. */
    sharesNoise?: boolean;
    /** Whether it shows the frame of a flipbook that the layer chooses. */
    readsFrame?: boolean;
    /** Whether it reads more of the custom data than `custom1.xy`, which costs each vertex two curves. */
    readsAllCustomData?: boolean;
    /** The only one that it can be drawn on, which then replaces the layer's. */
    geometry?: Geometry;
    /** The name of a game's own look. It gets a material to itself, so that a fault in it harms no other. */
    ownName?: string;
}

/** A game's own looks never share a shader, so they can share this id. */
const OWN_ID = 0;
let kindCount = 1;

/** One way of shading a particle. All the layers that share it draw together, whatever their parameters. */
export interface LookKind extends LookKindOptions {
    readonly id: number;
}

export function lookKind(options: LookKindOptions): LookKind {
    const defaults = {
        geometry: undefined,
        ownName: undefined,
        isLarge: false,
        hasOutline: false,
        textureCount: 0,
        textureNames: undefined,
        neutralCustom1: [],
    };
    return {
        ...defaults,
        farPixels: 0,
        isGas: false,
        isLit: false,
        depthBias: 0,
        coats: undefined,
        sharesNoise: false,
        readsFrame: false,
        readsAllCustomData: false,
        ...options,
        id: options.ownName === undefined ? kindCount++ : OWN_ID,
    };
}

export function isRecipe(texture: LookTexture): texture is TextureRecipe {
    return "channels" in texture;
}

const bits = new Map<string, number>();

function bitOf({ id }: LookKind, textureKey: string): number {
    const key = `${id} ${textureKey}`;
    if (!bits.has(key) && bits.size < 30) {
        bits.set(key, 1 << bits.size);
    }
    return bits.get(key) ?? 0;
}

interface Origin {
    factory: string;
    options: object;
    schema: GenericSchema<unknown, object>;
    create(options: object): Look;
}

/** How a layer is shaded: made by a function like `smokeLook`, or by `DefineLook`. */
export class Look {
    /** The function that made it and what that was given, for files and copies. */
    public origin: Origin | undefined;
    /** Equal for looks with the same textures, which one draw can share. */
    public readonly textureKey: string;
    /** One of 30 for each sort of built-in look with generated textures, so that sets of them compare at once; or 0. */
    public readonly bit: number;
    /** Whether it turns into a view from above, on an upright quad. */
    public hasOverhead = false;
    /** Those of its textures that may still be loading. */
    public readonly givenTextures: readonly BaseTexture[];

    public constructor(
        public readonly kind: LookKind,
        /** The kind's parameter struct, packed. */
        public readonly parameters: readonly number[],
        public readonly textures: readonly LookTexture[] = [],
        /** How many bands its outline has, in whole entries of the draw list; 0 where it has none. */
        public readonly bands = 0,
        /** Whether its kind's far shading would show it wrongly, as it would a texture that it does not know. */
        public readonly needsDetail = false,
    ) {
        this.givenTextures = textures.filter((texture): texture is BaseTexture => !isRecipe(texture));
        this.textureKey = textures.map((texture) => (isRecipe(texture) ? texture.name : texture.uniqueId)).join();
        this.bit = kind.ownName === undefined && this.givenTextures.length === 0 ? bitOf(kind, this.textureKey) : 0;
    }

    /** Whether a texture of its may yet become ready. One that has failed or been disposed never will. */
    public get isLoading(): boolean {
        return this.givenTextures.some((each) => !each.isReady() && !each.loadingError && each.getInternalTexture());
    }

    public get isReady(): boolean {
        for (let index = 0; index < this.givenTextures.length; index++) {
            if (!this.givenTextures[index].isReady()) {
                return false;
            }
        }
        return true;
    }
}
