import type { Effect } from "@babylonjs/core/Materials/effect.js";
import type { Material } from "@babylonjs/core/Materials/material.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { spareVaryings } from "../shaders/spareVaryings.js";

/** Finds the WebGPU shaders that have no room for the varying that a cluster of lights adds. */
export class VaryingWatch {
    private readonly overfull = new Set<SubMesh>();
    private readonly watched = new WeakSet<Material>();

    public constructor(private readonly scene: Scene) {}

    public get hasFound(): boolean {
        return this.overfull.size > 0;
    }

    public watch(material: Material): void {
        if (this.scene.getEngine().isWebGPU && material.getScene() === this.scene && !this.watched.has(material)) {
            this.watched.add(material);
            material.onEffectCreatedObservable.add(this.check);
        }
    }

    /** Call when the cluster has gone. Babylon would leave its define, and so its varying, in their shaders. */
    public resetFound(): void {
        this.overfull.forEach((subMesh) => subMesh.resetDrawCache());
        this.overfull.clear();
    }

    public dispose(): void {
        this.resetFound();
        this.scene.materials.forEach((material) => material.onEffectCreatedObservable.removeCallback(this.check));
    }

    private readonly check = ({ effect, subMesh }: { effect: Effect; subMesh: SubMesh | null }): void => {
        if (subMesh?.materialDefines?.CLUSTLIGHT_BATCH) {
            effect.executeWhenCompiled(() => spareVaryings(effect) < 0 && this.overfull.add(subMesh));
        }
    };
}
