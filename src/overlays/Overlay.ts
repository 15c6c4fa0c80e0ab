import type { InstancedMesh } from "@babylonjs/core/Meshes/instancedMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Observer } from "@babylonjs/core/Misc/observable.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { meshesOf } from "../options/meshes.js";
import { layOut } from "./layOut.js";
import { loadFault } from "../shaders/loaded.js";
import type { OverlayKind, OverlayState } from "./OverlayKind.js";
import { type Overlaid, OverlayPlugin, takesOverlays } from "./OverlayPlugin.js";

/** Keeps an overlay of a mesh or a model on whatever materials that has. */
export class Overlay {
    private readonly overlaid: Overlaid[];
    private readonly joined: { plugin: OverlayPlugin; drawer: Mesh; overlaid: Overlaid }[] = [];
    private readonly observer: Observer<Scene>;

    public constructor(
        private readonly scene: Scene,
        private readonly kind: OverlayKind,
        private readonly model: TransformNode | undefined,
        state: OverlayState,
        seed: number,
        private onFirstFrame: (() => void) | undefined,
    ) {
        const meshes = model && meshesOf(model);
        this.overlaid = meshes
            ? layOut(kind, meshes, seed).map((layout, at) => ({ mesh: meshes[at], state, layout }))
            : [];
        this.observer = scene.onBeforeRenderObservable.add(() => {
            this.onFirstFrame?.();
            this.onFirstFrame = undefined;
            this.isReady();
        });
        scene.addIsReadyCheck(this);
        this.isReady();
    }

    /** Whether the model has gained a mesh. */
    public get isOutdated(): boolean {
        const known = new Set(this.overlaid.map(({ mesh }) => mesh));
        return this.model !== undefined && meshesOf(this.model).some((mesh) => !known.has(mesh));
    }

    /** Joins the materials that the mesh and its levels of detail have now. After that the scene has to ask the mesh again. */
    public isReady(): boolean {
        let isReady = true;
        for (const overlaid of this.overlaid) {
            const source = (overlaid.mesh as InstancedMesh).sourceMesh ?? overlaid.mesh;
            isReady = this.join(source, overlaid) && isReady;
            for (const level of source.getLODLevels()) {
                isReady = (!level.mesh || this.join(level.mesh, overlaid)) && isReady;
            }
        }
        return isReady || Boolean(loadFault);
    }

    public dispose(): void {
        this.observer.remove(true);
        this.scene.removeIsReadyCheck(this);
        this.joined.forEach(({ plugin, drawer, overlaid }) => plugin.remove(drawer, overlaid));
    }

    /** Returns whether there was nothing left to do. */
    private join(drawer: Mesh, overlaid: Overlaid): boolean {
        const { joined, kind } = this;
        const { length } = joined;
        for (const subMesh of drawer.subMeshes ?? []) {
            const material = subMesh.getMaterial();
            if (material && takesOverlays(material)) {
                const plugin = OverlayPlugin.Of(material, kind);
                if (!plugin) {
                    return false;
                }
                if (plugin.add(drawer, overlaid)) {
                    joined.push({ plugin, drawer, overlaid });
                }
            }
        }
        return joined.length === length;
    }
}
