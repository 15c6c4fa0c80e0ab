import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { mergeGroups } from "../options/merge.js";
import { labelOf, validate } from "../options/validate.js";
import { GENERAL } from "../api/factories.js";
import { makePlan, type Plan, type Recipe } from "../api/Recipe.js";
import { lackOfRoomForEffects, refuse } from "../api/room.js";
import { type AnyVfx, Vfx } from "../api/Vfx.js";
import { GetVfxSystem } from "../api/VfxSystem.js";
import { withAllParts } from "../format/version.js";
import { type Envelope, type Finder, readEnvelope, readOptions, type TextureLink } from "./read.js";

/** Passes for a texture while a file is being checked, so that a bad file loads nothing. */
class StandIn {
    public getInternalTexture(): void {}
    public isReady(): void {}
}

/** The effects that were read from files. */
const parsed = new WeakSet<object>();

/** Disposes of the textures that a file loaded, when the last effect made from it is gone. */
function owning(recipe: Recipe, loaded: Map<string, BaseTexture>): Recipe {
    let users = 0;
    const release = (): void => void (--users === 0 && loaded.forEach((each) => each.dispose()));
    return { ...recipe, onCreate: (node) => (users++, node.onDisposeObservable.add(release)) };
}

/** A file on its way to being an effect. Babylon's loaders want the node before the nodes that its options name. */
export class OpenFile {
    public readonly label: string;
    /** The textures that it would load, once it has been checked. */
    public readonly links = new Map<string, TextureLink>();
    private readonly envelope: Envelope;
    private readonly recipe: Recipe;

    /** Throws if anything but its options is wrong. */
    public constructor(
        caller: string,
        textOrObject: unknown,
        recipes: readonly Recipe[],
        private readonly scene: Scene,
        /** Laid over the file's options. */
        private readonly overrides?: object,
    ) {
        const names = recipes.map(({ name }) => name);
        this.envelope = withAllParts(readEnvelope(textOrObject, names, caller));
        this.recipe = recipes.find(({ name }) => name === this.envelope.factory)!;
        this.label = labelOf(caller, this.name);
    }

    private get name(): string {
        return this.envelope.name ?? "effect";
    }

    /** Throws if its options are wrong, and loads nothing. */
    public check(finder: Finder, allowsIdle?: boolean): Plan {
        const load: Finder["load"] = (link) => {
            this.links.set(JSON.stringify(link), link);
            return new StandIn() as unknown as BaseTexture;
        };
        const plan = this.plan({ ...finder, load }, allowsIdle);
        refuse(this.label, lackOfRoomForEffects(1, plan.particles, this.scene));
        return plan;
    }

    /** An effect with no layers, and with the file's seed. */
    public createEmpty(): AnyVfx {
        const { scene, label, name } = this;
        const { drawnSeed } = this.envelope.state ?? {};
        const isTaken =
            drawnSeed !== undefined &&
            GetVfxSystem(scene).manager?.effects.some(
                (effect) => effect.ownSeed === drawnSeed && !effect.isRemoved && parsed.has(effect),
            );
        const plan = makePlan(label, GENERAL, { layers: [] }, scene);
        const vfx = new Vfx<never>(name, scene, GENERAL, plan, isTaken ? undefined : drawnSeed);
        parsed.add(vfx.effect);
        return vfx;
    }

    /** Gives that effect the file's options and state. Call `check` first. */
    public fill(vfx: AnyVfx, finder: Finder, plays: (plan: Plan) => boolean): void {
        const loaded = new Map<string, BaseTexture>();
        const plan = this.plan({
            ...finder,
            load(link) {
                const key = JSON.stringify(link);
                return loaded.set(key, loaded.get(key) ?? finder.load(link)).get(key)!;
            },
        });
        vfx.recipe = owning(this.recipe, loaded);
        vfx.recipe.onCreate!(vfx);
        vfx.adopt(plan);
        if (plays(plan)) {
            vfx.start();
        }
        const { position, rotation, scaling, drawnSeed: _, litIntensity, ...rest } = this.envelope.state ?? {};
        if (litIntensity) {
            vfx.intensity = litIntensity;
        }
        vfx.position.fromArray(position ?? vfx.position.asArray());
        vfx.rotation.fromArray(rotation ?? vfx.rotation.asArray());
        vfx.scaling.fromArray(scaling ?? vfx.scaling.asArray());
        Object.assign(vfx, Object.fromEntries(Object.entries(rest).filter(([, value]) => value !== undefined)));
    }

    /** The step from version 1: options that do nothing are taken, and left out when the effect is saved again. */
    private plan(finder: Finder, allowsIdle = this.envelope.version === 1): Plan {
        const { label, recipe, scene, overrides } = this;
        const options = readOptions(label, this.envelope.options, finder, overrides);
        if (!overrides) {
            return makePlan(label, recipe, options, scene, { changes: allowsIdle ? {} : options });
        }
        // As `set` would.
        const merged = (recipe.merge ?? mergeGroups)(validate(label, recipe.schema, options) as never, overrides);
        return makePlan(label, recipe, merged, scene, { changes: overrides });
    }
}
