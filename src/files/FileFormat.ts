import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import { Texture } from "@babylonjs/core/Materials/Textures/texture.js";
import type { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";
import * as v from "valibot";
import { look } from "../definition/layer.js";
import type { Look } from "../definition/Look.js";
import { isNode } from "../definition/pin.js";
import { options, validate } from "../definition/validate.js";
import { flag, texture } from "../definition/values.js";
import { definition, type VfxDefinition } from "../scene/definition.js";
import { GENERAL, type Prefab } from "../scene/factories.js";
import { makePlan, type Recipe, requireRoomForEffect } from "../scene/Recipe.js";
import { Vfx } from "../scene/Vfx.js";
import { resolveScene } from "../scene/resolveScene.js";
import { GetVfxSystem } from "../scene/VfxSystem.js";
import { DEFAULT_LAYER_MASK } from "../simulation/Effect.js";
import type { VfxFile } from "./format.js";
import { type Envelope, type Finder, readEnvelope, readOptions } from "./read.js";
import { writeFile } from "./write.js";

/** What a file refers to by name. Nodes and textures that are not here are looked for in the scene. */
export interface VfxResources {
    looks?: Record<string, Look> | readonly Look[];
    nodes?: Record<string, Node> | readonly Node[];
    textures?: Record<string, BaseTexture> | readonly BaseTexture[];
}

export interface SerializeOptions {
    /** Writes a prefab as the layers that it comes to, which no later change of its defaults can alter. */
    asLayers?: boolean;
}

function byName<Thing>(
    thing: v.GenericSchema<Thing>,
    nameOf: (thing: Thing) => string | undefined,
): v.GenericSchema<unknown, Map<unknown, Thing>> {
    return v.pipe(
        v.optional(
            v.union([v.array(thing), v.record(v.string(), thing)], "a list of them, or an object of them by name"),
            [],
        ),
        v.transform(
            (given) =>
                new Map(Array.isArray(given) ? given.map((each) => [nameOf(each), each]) : Object.entries(given)),
        ),
    );
}

const resourceSchema = options({
    looks: byName(look, ({ kind }) => kind.ownName),
    nodes: byName(v.custom<Node>(isNode, "a node"), ({ name }) => name),
    textures: byName(texture, ({ name }) => name),
});
const serializeSchema = options({ asLayers: v.optional(flag) });

/** Passes for a texture while a file is being checked, so that a bad file loads nothing. */
class StandIn {
    public getInternalTexture(): void {}
}

/** The effects that were read from files. */
const parsed = new WeakSet<object>();

function stateOf(vfx: Vfx<never>): VfxFile["state"] {
    const unless = <Value>(value: Value, usual: Value): Value | undefined =>
        String(value) === String(usual) ? undefined : value;
    return {
        position: unless(vfx.position.asArray(), [0, 0, 0]),
        rotation: unless((vfx.rotationQuaternion?.toEulerAngles() ?? vfx.rotation).asArray(), [0, 0, 0]),
        scaling: unless(vfx.scaling.asArray(), [1, 1, 1]),
        intensity: unless(vfx.effect.emitter.strength.target, 1),
        timeScale: unless(vfx.timeScale, 1),
        tint: unless(vfx.tint.asArray(), [1, 1, 1]),
        renderingGroupId: unless(vfx.renderingGroupId, 0),
        layerMask: unless(vfx.layerMask, DEFAULT_LAYER_MASK),
        drawnSeed: vfx.plan.settings.seed === undefined ? vfx.effect.ownSeed : undefined,
    };
}

function applyState(
    vfx: Vfx<never>,
    { position, rotation, scaling, drawnSeed: _, ...rest }: NonNullable<Envelope["state"]>,
): void {
    vfx.position.fromArray(position ?? [0, 0, 0]);
    vfx.rotation.fromArray(rotation ?? [0, 0, 0]);
    vfx.scaling.fromArray(scaling ?? [1, 1, 1]);
    Object.assign(vfx, Object.fromEntries(Object.entries(rest).filter(([, value]) => value !== undefined)));
}

function onlyOne<Thing extends { name: string }>(
    label: string,
    kind: string,
    name: string,
    all: Thing[],
): Thing | undefined {
    const found = all.filter((each) => each.name === name);
    if (found.length > 1) {
        throw new Error(
            `${label}: the scene has ${found.length} ${kind}s named ${JSON.stringify(name)}; say which in { ${kind}s }.`,
        );
    }
    return found[0];
}

/** Disposes of the textures that a file loaded, when the last effect made from it is gone. */
function owning(recipe: Recipe, loaded: Map<string, Texture>): Recipe {
    let users = 0;
    const release = (): void => void (--users === 0 && loaded.forEach((each) => each.dispose()));
    return { ...recipe, onCreate: (node) => (users++, node.onDisposeObservable.add(release)) };
}

/** Reads and writes effect files. Those of these prefabs keep their options; any other is written as layers. */
export class FileFormat {
    /** @internal */
    public readonly recipes: Recipe[];

    public constructor(prefabs: readonly Prefab<never>[]) {
        this.recipes = [GENERAL, ...prefabs.map(({ recipe }) => recipe)];
    }

    public serialize<Options>(effect: Vfx<Options> | VfxDefinition, given: SerializeOptions = {}): VfxFile {
        const { asLayers } = validate("SerializeVfx", serializeSchema, given);
        if (!(effect instanceof Vfx)) {
            return writeFile("effect", GENERAL.name, validate("SerializeVfx", definition, effect));
        }
        const { name, recipe, plan } = effect;
        if (recipe.isForeign) {
            throw new Error(
                `SerializeVfx(${JSON.stringify(name)}): its particles are Babylon's; serialize that system, and wrap it again.`,
            );
        }
        const isKnown = !asLayers && this.recipes.some(({ schema }) => schema === recipe.schema);
        const state = stateOf(effect as Vfx<never>);
        return isKnown
            ? writeFile(name, recipe.name, plan.options, state)
            : writeFile(name, GENERAL.name, plan.definition, state);
    }

    public parse<Options>(textOrObject: string | VfxFile, given?: Scene, resources: VfxResources = {}): Vfx<Options> {
        const scene = resolveScene("ParseVfx", given);
        const { looks, nodes, textures } = validate("ParseVfx", resourceSchema, resources);
        const file = readEnvelope(
            textOrObject,
            this.recipes.map(({ name }) => name),
        );
        const { name = "effect", state = {} } = file;
        const label = `ParseVfx(${JSON.stringify(name)})`;
        const recipe = this.recipes.find(({ name }) => name === file.factory)!;
        const finder: Finder = {
            look: (named) => looks.get(named),
            node: (named) => nodes.get(named) ?? onlyOne(label, "node", named, scene.getNodes()),
            texture: (named) => textures.get(named) ?? onlyOne(label, "texture", named, scene.textures),
            load: () => new StandIn() as unknown as BaseTexture,
        };
        requireRoomForEffect(label, makePlan(label, recipe, readOptions(label, file.options, finder), scene), scene);

        const loaded = new Map<string, Texture>();
        finder.load = ({ url, ...settings }) => {
            const key = JSON.stringify([url, settings]);
            loaded.set(key, loaded.get(key) ?? new Texture(url, scene, settings));
            return loaded.get(key)!;
        };
        const plan = makePlan(label, recipe, readOptions(label, file.options, finder), scene);
        const isTaken = GetVfxSystem(scene).stage?.effects.some(
            (effect) => effect.ownSeed === state.drawnSeed && !effect.isRemoved && parsed.has(effect),
        );
        const vfx = new Vfx<never>(name, scene, owning(recipe, loaded), plan, isTaken ? undefined : state.drawnSeed);
        parsed.add(vfx.effect);
        applyState(vfx, state);
        return vfx as Vfx<Options>;
    }
}
