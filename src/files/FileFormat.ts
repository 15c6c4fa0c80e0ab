import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { Texture } from "@babylonjs/core/Materials/Textures/texture.js";
import type { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";
import * as v from "valibot";
import { type AnyLook, look } from "../definition/layer.js";
import { isNode } from "../options/attachTarget.js";
import { isPlainObject, labelOf, options, validate, validateProperty } from "../options/validate.js";
import { flag, texture } from "../options/values.js";
import type { VfxFile } from "../format/format.js";
import { VERSION, withAllParts } from "../format/version.js";
import { writeFile } from "../format/write.js";
import { definition, type VfxDefinition } from "../api/definition.js";
import { GENERAL, type Prefab } from "../api/factories.js";
import { findIdle, refuseIdle, withoutIdle } from "../api/idle.js";
import type { Recipe } from "../api/Recipe.js";
import { resolveScene } from "../api/resolveScene.js";
import { FOREIGN, toFile, transformOf } from "../api/save.js";
import { type AnyVfx, Vfx } from "../api/Vfx.js";
import { waitUntil } from "../api/waitUntil.js";
import { GetVfxSystem } from "../api/VfxSystem.js";
import { OpenFile } from "./OpenFile.js";
import type { Finder } from "./read.js";
import { loadTexture, loadTexturesAsync, quoteUrl } from "./textures.js";

/** What a file refers to by name. Nodes and textures that are not here are looked for in the scene. */
export interface VfxResources {
    looks?: Record<string, AnyLook> | readonly AnyLook[];
    nodes?: Record<string, Node> | readonly Node[];
    textures?: Record<string, BaseTexture> | readonly BaseTexture[];
}

export interface ParseOptions<Options = Record<string, unknown>> extends VfxResources {
    /** The folder that the file's textures are in. Default: the page's, or for `LoadVfxAsync` the file's. */
    rootUrl?: string;
    /** Laid over the file's options, as `set` would. */
    options?: Partial<Options>;
}

export interface SerializeOptions {
    /** Writes a prefab as the layers that it comes to, which no later change of its defaults can alter. */
    asLayers?: boolean;
}

/** Different things of one name are kept together, so that none is taken for another. */
function byName<Thing>(
    thing: v.GenericSchema<unknown, Thing>,
    nameOf: (thing: Thing) => string | undefined,
): v.GenericSchema<unknown, Map<unknown, Thing[]>> {
    return v.pipe(
        v.optional(
            v.union([v.array(thing), v.record(v.string(), thing)], "a list of them, or an object of them by name"),
            [],
        ),
        v.transform((given) => {
            const found = new Map<unknown, Thing[]>();
            const pairs = Array.isArray(given)
                ? [...new Set(given)].map((each) => [nameOf(each), each] as const)
                : Object.entries(given);
            pairs.forEach(([name, each]) => found.get(name)?.push(each) ?? found.set(name, [each]));
            return found;
        }),
    );
}

export const looksByName = byName(look, ({ kind }) => kind.ownName);
const resourceSchema = options({
    looks: looksByName,
    nodes: byName(v.custom<Node>(isNode, "a node"), ({ name }) => name),
    textures: byName(texture, ({ name }) => name),
    rootUrl: v.optional(
        v.pipe(
            v.string("a string"),
            v.transform((url) => url.replace(/[^/]$/, "$&/")),
        ),
    ),
    options: v.optional(v.custom<object>(isPlainObject, "an object of options")),
});
const serializeSchema = options({ asLayers: v.optional(flag) });

type Resources = v.InferOutput<typeof resourceSchema>;

function finderOf({ label }: OpenFile, scene: Scene, { looks, nodes, textures, rootUrl = "" }: Resources): Finder {
    function onlyOne<Thing extends { name: string }>(
        kind: string,
        name: string,
        given: Map<unknown, Thing[]>,
        all: Thing[],
    ): Thing | undefined {
        const found = given.get(name) ?? all.filter((each) => each.name === name);
        if (found.length > 1) {
            throw new Error(
                `${label}: ${given.has(name) ? "the list" : "the scene"} has ${found.length} ${kind}s named ${JSON.stringify(name)}; say which in { ${kind}s }.`,
            );
        }
        return found[0];
    }
    return {
        look: (name) => looks.get(name)?.at(-1),
        node: (name) => onlyOne("node", name, nodes, scene.getNodes()),
        texture: (name) => onlyOne("texture", name, textures, scene.textures),
        load: (link) => loadTexture(link, scene, { rootUrl, label }),
    };
}

function create<Options>(file: OpenFile, finder: Finder): Vfx<Options> {
    file.check(finder);
    const vfx = file.createEmpty();
    file.fill(vfx, finder, (plan) => plan.autoPlay);
    return vfx as Vfx<Options>;
}

async function fetchText(caller: string, url: string): Promise<string> {
    try {
        const response = await fetch(url);
        return await (response.ok ? response.text() : Promise.reject(new Error(`status ${response.status}`)));
    } catch (cause) {
        throw new Error(`${caller}: the file could not be fetched (${(cause as Error).message}).`, { cause });
    }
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
            const parsed = validate("SerializeVfx", definition, effect);
            refuseIdle("SerializeVfx", findIdle(parsed, parsed), parsed, parsed, parsed);
            return writeFile("effect", GENERAL.name, parsed);
        }
        const { name, recipe } = effect;
        if (recipe.isForeign) {
            throw new Error(`${labelOf("SerializeVfx", name)}: ${FOREIGN}`);
        }
        const isKnown = !asLayers && this.recipes.some(({ schema }) => schema === recipe.schema);
        return toFile(effect as AnyVfx, isKnown, transformOf(effect as AnyVfx));
    }

    public parse<Options>(
        textOrObject: string | VfxFile,
        given?: Scene,
        more: ParseOptions<Options> = {},
    ): Vfx<Options> {
        const scene = resolveScene("ParseVfx", given);
        const resources = validate("ParseVfx", resourceSchema, more);
        const file = new OpenFile("ParseVfx", textOrObject, this.recipes, scene, resources.options);
        return create(file, finderOf(file, scene, resources));
    }

    public async loadAsync<Options>(
        url: string,
        given?: Scene,
        more: ParseOptions<Options> = {},
    ): Promise<Vfx<Options>> {
        const caller = `LoadVfxAsync ${quoteUrl(validateProperty("LoadVfxAsync", "url", v.string("a string"), url))}`;
        const scene = resolveScene(caller, given);
        const resources = validate(caller, resourceSchema, more);
        const { rootUrl = /^(data|blob):/.test(url) ? "" : url.replace(/[^/?#]*([?#].*)?$/, "") } = resources;
        const text = await fetchText(caller, url);
        const file = new OpenFile(caller, text, this.recipes, resolveScene(caller, scene), resources.options);
        const finder = finderOf(file, scene, resources);
        const loaded = new Map<string, Texture>();
        file.check(finder);
        try {
            await loadTexturesAsync(file.links, scene, { rootUrl, label: file.label }, loaded);
            resolveScene(caller, scene);
            const vfx = create<Options>(file, { ...finder, load: (link) => loaded.get(JSON.stringify(link))! });
            const { manager } = GetVfxSystem(scene);
            await waitUntil(() => vfx.isDisposed() || manager!.isReady());
            return vfx;
        } catch (error) {
            loaded.forEach((each) => each.dispose());
            throw error;
        }
    }

    /** The same effect as a file of the present version, which holds no option that does nothing. @internal */
    public upgrade(given: VfxFile, scene: Scene, resources: VfxResources): VfxFile {
        const file = new OpenFile("ParseVfx", given, this.recipes, scene);
        const { idle } = file.check(finderOf(file, scene, validate("ParseVfx", resourceSchema, resources)), true);
        return {
            ...given,
            version: VERSION,
            options: withoutIdle(withAllParts(given).options ?? {}, idle, "inOptions"),
        };
    }
}
