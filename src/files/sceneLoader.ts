/**
 * Has Babylon's loaders bring back the effects and materials of a saved scene. They look up no class for a transform
 * node, and a material of an unknown class would fail the whole load, so each is saved as a plain one with a key more.
 * The functions that parse those are wrapped here.
 */
import type { AssetContainer } from "@babylonjs/core/assetContainer.js";
import { AddParser } from "@babylonjs/core/Loading/Plugins/babylonFileParser.function.js";
import { type ISceneLoaderPlugin, SceneLoader } from "@babylonjs/core/Loading/sceneLoader.js";
import { Material } from "@babylonjs/core/Materials/material.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { SerializationHelper } from "@babylonjs/core/Misc/decorators.serialization.js";
import type { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { Look } from "../definition/Look.js";
import { lineOf } from "../options/attachTarget.js";
import { options, validate } from "../options/validate.js";
import { VfxMaterial } from "../api/VfxMaterial.js";
import type { Prefab } from "../api/factories.js";
import type { Recipe } from "../api/Recipe.js";
import { GetVfxSystem } from "../api/VfxSystem.js";
import { override } from "../babylonParticles/takeOver.js";
import { FileFormat, looksByName, type VfxResources } from "./FileFormat.js";
import { type LoadedNodes, Restoring } from "./Restoring.js";

export type VfxLoaderOptions = Pick<VfxResources, "looks">;

export interface VfxLoader {
    /** Takes back this call's looks. After the last call's, Babylon's loaders are as they were. */
    dispose(): void;
}

/** What is read here of Babylon's records. */
interface Saved {
    id?: string;
    uniqueId?: number;
    type?: string;
    kindling?: unknown;
    kindlingMaterial?: object;
}
type SavedScene = Partial<Record<"transformNodes" | "meshes" | "cameras" | "lights", Saved[]>>;

/** A transform node that a loader has made. */
interface Made {
    record: Saved;
    node: TransformNode;
    /** For an effect that is still waiting for its nodes. */
    restoring?: Restoring;
}

const calls: ReadonlyMap<unknown, Look[]>[] = [];
const made = new WeakMap<Saved, Made>();
/** Hears of each, during an import of meshes. */
let onMade: ((made: Made) => void) | undefined;
let unhook: (() => void) | undefined;

/** A fault in one effect is reported, and the rest of the scene loads. */
function attempt<Result>(scene: Scene, action: () => Result): Result | undefined {
    try {
        return action();
    } catch (error) {
        GetVfxSystem(scene).report(error as Error);
        return undefined;
    }
}

function finish(restoring: Restoring, loaded: LoadedNodes = new Map()): boolean | undefined {
    const looks = new Map(calls.flatMap((each) => [...each].map(([name, all]) => [name, all.at(-1)!])));
    return attempt(restoring.vfx.getScene(), () => (restoring.finish(loaded, looks), true));
}

/** A loader makes some or all of each list's nodes, in its order, and keeps their ids. */
function pairUp(
    saved: SavedScene,
    lists: Partial<Record<keyof SavedScene, Node[]>>,
    nodes: readonly Made[],
): LoadedNodes {
    const loaded = new Map<unknown, Node>(nodes.map(({ record, node }) => [record.uniqueId, node]));
    for (const [key, list] of Object.entries(lists)) {
        const own = list.filter((node) => !("sourceMesh" in node));
        let next = 0;
        for (const { id, uniqueId } of saved[key as keyof SavedScene] ?? []) {
            if (next < own.length && own[next].id === id) {
                loaded.set(uniqueId, own[next++]);
            }
        }
    }
    loaded.delete(undefined);
    return loaded;
}

/** After a whole scene, or a container. */
function finishScene(saved: SavedScene, _: Scene, { meshes, cameras, lights }: AssetContainer): void {
    const nodes = (saved.transformNodes ?? []).flatMap((record) => made.get(record) ?? []);
    const loaded = pairUp(saved, { meshes, cameras, lights }, nodes);
    nodes.forEach(({ restoring }) => restoring && finish(restoring, loaded));
}

/**
 * An import of meshes has no hook at its end, and disposes of each transform node with no mesh under it. Here that
 * waits: the effects that go with the imported meshes stay, and so do their ancestors and the nodes that they name.
 */
function keepingEffects(importMesh: ISceneLoaderPlugin["importMesh"]): ISceneLoaderPlugin["importMesh"] {
    return (...args) => {
        const [names, , data, , meshes] = args;
        const nodes: Made[] = [];
        const unused = new Set<Node>();
        const undo: (() => void)[] = [];
        onMade = (each) => {
            nodes.push(each);
            undo.push(override(each.node, { dispose: () => void unused.add(each.node) }));
        };
        try {
            return importMesh(...args);
        } finally {
            onMade = undefined;
            undo.forEach((restore) => restore());
            const effects = nodes.filter(({ record }) => record.kindling);
            const loaded = pairUp(
                effects.some(({ restoring }) => restoring) ? JSON.parse(data as string) : {},
                { meshes },
                nodes,
            );
            const isImported = (node: Node): boolean =>
                "getTotalVertices" in node &&
                (meshes as Node[]).includes((node as { sourceMesh?: Node }).sourceMesh ?? node);
            for (const { node, restoring } of effects) {
                const named = restoring?.nodesIn(loaded) ?? [];
                const related = [node, ...named].flatMap(lineOf);
                const parts = named.flatMap((each) => each.getChildMeshes());
                if (!names || !unused.has(node) || [...related, ...parts].some(isImported)) {
                    related.forEach((each) => unused.delete(each));
                    void (restoring && finish(restoring, loaded));
                }
            }
            unused.forEach((node) => node.dispose());
        }
    };
}

function hook(recipes: readonly Recipe[]): () => void {
    const parseObject = SerializationHelper.Parse;
    const parseMaterial = Material.Parse;
    const plugins = new Set<unknown>();
    const open = (record: Saved, scene: Scene, rootUrl: string | null | undefined): Restoring | undefined =>
        record.kindling
            ? attempt(scene, () => new Restoring(record.kindling, recipes, scene, rootUrl ?? ""))
            : undefined;

    const undo = [
        override(SerializationHelper, {
            Parse<Thing>(create: () => Thing, record: Saved, scene: Scene | null, rootUrl?: string | null): Thing {
                if (record?.type !== "TransformNode" || !scene) {
                    return parseObject(create, record, scene, rootUrl);
                }
                const restoring = open(record, scene, rootUrl);
                const node = parseObject(restoring ? () => restoring.vfx as Thing : create, record, scene, rootUrl);
                const each = {
                    record,
                    node: node as TransformNode,
                    restoring: restoring?.needsNodes ? restoring : undefined,
                };
                made.set(record, each);
                onMade?.(each);
                if (restoring && !restoring.needsNodes) {
                    finish(restoring);
                }
                return node;
            },
        }),
        override(Material, {
            Parse(record: Saved, scene: Scene, rootUrl: string) {
                const restoring = open(record, scene, rootUrl);
                if (restoring && finish(restoring)) {
                    return parseObject(() => new VfxMaterial(restoring.vfx), record.kindlingMaterial ?? {}, scene);
                }
                restoring?.vfx.dispose();
                return parseMaterial(record, scene, rootUrl);
            },
        }),
    ];
    const observer = SceneLoader.OnPluginActivatedObservable.add((plugin) => {
        if (plugin.name === "babylon.js" && "importMesh" in plugin && !plugins.has(plugin)) {
            plugins.add(plugin);
            undo.push(override(plugin, { importMesh: keepingEffects(plugin.importMesh) }));
        }
    });
    // A parser cannot be taken back, and finds nothing to do once the rest has been.
    AddParser("kindling", finishScene);
    return () => {
        observer.remove();
        undo.forEach((restore) => restore());
    };
}

/** Has Babylon's loaders restore saved effects. Those of these prefabs keep their options. */
export function RegisterPrefabLoader(prefabs: readonly Prefab<never>[], given: VfxLoaderOptions = {}): VfxLoader {
    const { looks } = validate("RegisterVfxLoader", options({ looks: looksByName }), given);
    calls.push(looks);
    unhook ??= hook(new FileFormat(prefabs).recipes);
    return {
        dispose(): void {
            if (calls.includes(looks) && calls.splice(calls.indexOf(looks), 1) && calls.length === 0) {
                unhook!();
                unhook = undefined;
            }
        },
    };
}
