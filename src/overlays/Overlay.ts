import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { InstancedMesh } from "@babylonjs/core/Meshes/instancedMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Observer } from "@babylonjs/core/Misc/observable.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { loadFault } from "../shaders/loaded.js";
import type { OverlayKind, OverlayState } from "./OverlayKind.js";
import { type Overlaid, OverlayPlugin, takesOverlays } from "./OverlayPlugin.js";

const point = new Vector3();

/** The least and the most that a mesh's vertices, at rest, lie along a direction. */
function spanOf(mesh: AbstractMesh, direction: Vector3): { least: number; length: number } {
    const positions = mesh.getVerticesData("position") ?? [];
    let [least, most] = [Infinity, -Infinity];
    for (let at = 0; at < positions.length; at += 3) {
        const along = point.fromArray(positions, at).dot(direction);
        least = Math.min(least, along);
        most = Math.max(most, along);
    }
    return { least, length: most - least };
}

/** Two vec4: what scales a vertex into the pattern, with the seed; and the plane that gives its share of the way across. */
function layOut({ sweeps }: OverlayKind, mesh: AbstractMesh, seed: number): number[] {
    const { m } = mesh.computeWorldMatrix(true);
    // One that is about to grow from nothing is measured unscaled.
    const scale = [0, 4, 8].map((at) => Math.hypot(m[at], m[at + 1], m[at + 2]) || 1);
    const axes = [Vector3.Right(), Vector3.Up(), Vector3.Forward()];
    const extents = axes.map((axis, index) => spanOf(mesh, axis).length * scale[index]);
    const [longest, middle] = extents.toSorted((a, b) => b - a);
    const size = Math.sqrt(longest * middle) || 1;
    // Upward and a little aslant, so that the edge crosses a level face too.
    const [x, z] = [0.45 * Math.cos(seed * 2 * Math.PI), 0.45 * Math.sin(seed * 2 * Math.PI)];
    const heading = Vector3.FromArray([0, 4, 8].map((at) => m[at] * x + m[at + 1] + m[at + 2] * z));
    const { least, length } = spanOf(mesh, heading);
    const plane = [...heading.asArray(), -least].map((value) => (sweeps ? value / (length || 1) : 0));
    return [...scale.map((factor) => factor / size), seed, ...plane];
}

/** Keeps an overlay of one mesh on whatever materials that has. */
export class Overlay {
    private readonly overlaid: Overlaid | undefined;
    private readonly joined: { plugin: OverlayPlugin; drawer: Mesh }[] = [];
    private readonly observer: Observer<Scene>;

    public constructor(
        private readonly scene: Scene,
        private readonly kind: OverlayKind,
        mesh: AbstractMesh | undefined,
        state: OverlayState,
        seed: number,
        private onFirstFrame: (() => void) | undefined,
    ) {
        this.overlaid = mesh && { mesh, state, layout: layOut(kind, mesh, seed) };
        this.observer = scene.onBeforeRenderObservable.add(() => {
            this.onFirstFrame?.();
            this.onFirstFrame = undefined;
            this.isReady();
        });
        scene.addIsReadyCheck(this);
        this.isReady();
    }

    /** Joins the materials that the mesh and its levels of detail have now. After that the scene has to ask the mesh again. */
    public isReady(): boolean {
        const mesh = this.overlaid?.mesh;
        if (!mesh || loadFault) {
            return true;
        }
        const source = (mesh as InstancedMesh).sourceMesh ?? mesh;
        let isReady = this.join(source);
        for (const level of source.getLODLevels()) {
            isReady = (!level.mesh || this.join(level.mesh)) && isReady;
        }
        return isReady;
    }

    public dispose(): void {
        this.observer.remove(true);
        this.scene.removeIsReadyCheck(this);
        this.joined.forEach(({ plugin, drawer }) => plugin.remove(drawer, this.overlaid!));
    }

    /** Returns whether there was nothing left to do. */
    private join(drawer: Mesh): boolean {
        const { joined, kind } = this;
        const { length } = joined;
        for (const subMesh of drawer.subMeshes ?? []) {
            const material = subMesh.getMaterial();
            if (material && takesOverlays(material)) {
                const plugin = OverlayPlugin.Of(material, kind);
                if (!plugin) {
                    return false;
                }
                if (plugin.add(drawer, this.overlaid!)) {
                    joined.push({ plugin, drawer });
                }
            }
        }
        return joined.length === length;
    }
}
