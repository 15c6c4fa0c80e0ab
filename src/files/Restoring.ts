import type { Bone } from "@babylonjs/core/Bones/bone.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { Look } from "../definition/Look.js";
import { validateProperty } from "../options/validate.js";
import { type SavedEffect, savedEffect, type SavedNode } from "../format/savedScene.js";
import type { Recipe } from "../api/Recipe.js";
import type { AnyVfx } from "../api/Vfx.js";
import { GetVfxSystem } from "../api/VfxSystem.js";
import { OpenFile } from "./OpenFile.js";
import type { Finder } from "./read.js";
import { loadTexture } from "./textures.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

/** The nodes that a loader has made, by the `uniqueId` that each was saved with. */
export type LoadedNodes = ReadonlyMap<unknown, Node>;

const LABEL = "RegisterVfxLoader";

/** One effect of a saved scene. Its node is made first, and gets its layers once the nodes that they name are there. */
export class Restoring {
    public readonly vfx: AnyVfx;
    private readonly saved: SavedEffect;
    private readonly file: OpenFile;

    public constructor(
        record: unknown,
        recipes: readonly Recipe[],
        private readonly scene: Scene,
        private readonly rootUrl: string,
    ) {
        this.saved = validateProperty(LABEL, "kindling", savedEffect, record);
        this.file = new OpenFile(LABEL, this.saved.file, recipes, scene);
        this.vfx = this.file.createEmpty();
    }

    public get needsNodes(): boolean {
        return this.saved.nodes.length > 0 || this.saved.bone !== undefined;
    }

    /** Those of the loaded nodes that it names, or whose bone it is on. */
    public nodesIn(loaded: LoadedNodes): Node[] {
        const { nodes, bone } = this.saved;
        return [...nodes, ...(bone ? [bone] : [])].flatMap((node) => carrierOf(node, loaded) ?? []);
    }

    /** Throws if its options are wrong, and then leaves the effect empty. */
    public finish(loaded: LoadedNodes, looks: ReadonlyMap<unknown, Look>): void {
        const { vfx, scene, rootUrl } = this;
        const { nodes, bone, hasPlayed, playback, shares, weather, up } = this.saved;
        const finder: Finder = {
            look: (name) => looks.get(name),
            node: (index) =>
                nodes[Number(index)] && (nodeOf(nodes[Number(index)], loaded) ?? nodes[Number(index)].position),
            texture: (name) => scene.textures.find((texture) => texture.name === name) ?? null,
            // Beside the scene's file, as Babylon has its own textures.
            load: (link) => loadTexture(link, scene, { rootUrl, label: this.file.label, isForScene: true }),
        };
        const parent = bone && nodeOf(bone, loaded);
        if (parent) {
            vfx.attachToBone(parent as Bone, carrierOf(bone, loaded) as AbstractMesh);
        }
        this.file.check(finder);
        const system = GetVfxSystem(scene);
        // A scene that has an up or weather of its own keeps it.
        if (up && system.up.equals(Vector3.UpReadOnly)) {
            system.up = up;
        }
        this.file.fill(vfx, finder, () => playback !== undefined);
        if (weather && system.wind.length() === 0) {
            system.restoreWeather(weather);
        }
        Object.assign(vfx, shares);
        if (hasPlayed) {
            vfx.playback.state = "stopped";
        }
        if (playback) {
            vfx.playback.resumeAt(playback);
            vfx.isReleased = playback.isReleased;
        }
    }
}

function carrierOf({ uniqueId, instance }: SavedNode, loaded: LoadedNodes): Node | undefined {
    const node = loaded.get(uniqueId);
    return instance === undefined ? node : (node as Mesh | undefined)?.instances?.[instance];
}

function nodeOf(saved: SavedNode, loaded: LoadedNodes): Node | undefined {
    const carrier = carrierOf(saved, loaded);
    return saved.bone === undefined ? carrier : (carrier as AbstractMesh | undefined)?.skeleton?.bones[saved.bone];
}
