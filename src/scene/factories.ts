import type { Scene } from "@babylonjs/core/scene.js";
import type * as v from "valibot";
import { checkedLabelOf, options, type OptionsInput, type OptionsOutput } from "../definition/validate.js";
import { commonOptions, definition, type VfxDefinition } from "./definition.js";
import type { Recipe } from "./Recipe.js";
import { Vfx } from "./Vfx.js";
import { resolveScene } from "./resolveScene.js";

function create<Options>(recipe: Recipe, name: string, given: unknown, scene: Scene | undefined): Vfx<Options> {
    return Vfx.Create(name, resolveScene(checkedLabelOf(recipe.name, name), scene), recipe, given);
}

export const GENERAL: Recipe = { name: "CreateVfx", schema: definition, toDefinition: (given) => given };

/** Creates any effect from a list of layers. */
export function CreateVfx(name: string, definition: VfxDefinition, scene?: Scene): Vfx<VfxDefinition> {
    return create(GENERAL, name, definition, scene);
}

/** A function like `CreateCampfire`. */
export interface Prefab<Options> {
    (name: string, options?: Options, scene?: Scene): Vfx<Options>;
    /** @internal */
    readonly recipe: Recipe;
}

/** The options of a prefab. */
export type OptionsOf<Factory> = Factory extends Prefab<infer Options> ? Options : never;

/** What a prefab with these entries takes: they, and the options of every effect. */
type PrefabOptions<Entries extends v.ObjectEntries> = OptionsInput<Entries & typeof commonOptions>;

/**
 * Makes a factory with options of its own, which `set` takes too.
 * @param name The factory's name, for errors.
 * @param entries A valibot schema for each option.
 * @param toLayers Turns checked options into layers. It is given `glow` to use as suits the effect.
 */
export function DefinePrefab<Entries extends v.ObjectEntries>(
    name: string,
    entries: Entries,
    toLayers: (options: OptionsOutput<Entries> & { glow?: number }) => VfxDefinition["layers"],
): Prefab<PrefabOptions<Entries>> {
    const recipe: Recipe = {
        name,
        schema: options({ ...entries, ...commonOptions }),
        toDefinition: ({
            seed,
            autoPlay,
            disposeOnFinish,
            outliveParent,
            simulation,
            ...own
        }: OptionsOutput<typeof commonOptions>) => ({
            seed,
            autoPlay,
            disposeOnFinish,
            outliveParent,
            simulation,
            layers: toLayers(own as OptionsOutput<Entries>),
        }),
    };
    const factory = (effectName: string, given?: unknown, scene?: Scene): Vfx<PrefabOptions<Entries>> =>
        create(recipe, effectName, given ?? {}, scene);
    return Object.assign(factory, { recipe });
}
