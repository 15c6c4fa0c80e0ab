import type { Material } from "@babylonjs/core/Materials/material.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Observer } from "@babylonjs/core/Misc/observable.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { loadFault } from "../shaders/loaded.js";
import type { OverlayKind, OverlayState } from "./OverlayKind.js";
import { type Overlaid, overlayCode, OverlayPlugin, takesOverlays } from "./OverlayPlugin.js";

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
    private readonly plugins = new Map<Material, OverlayPlugin>();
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

    /** Joins the materials that the mesh has now. After that the scene has to ask the mesh again. */
    public isReady(): boolean {
        const { overlaid, plugins } = this;
        if (!overlaid?.mesh.subMeshes || loadFault) {
            return true;
        }
        const { size } = plugins;
        for (const subMesh of overlaid.mesh.subMeshes) {
            const material = subMesh.getMaterial();
            if (material && !plugins.has(material) && takesOverlays(material)) {
                if (!overlayCode(this.kind, material)) {
                    return false;
                }
                plugins.set(material, OverlayPlugin.Of(material, this.kind).add(overlaid));
            }
        }
        return plugins.size === size;
    }

    public dispose(): void {
        this.observer.remove(true);
        this.scene.removeIsReadyCheck(this);
        this.plugins.forEach((plugin) => plugin.remove(this.overlaid!));
    }
}
