import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { LookKind } from "../definition/Look.js";
import type { ParticleMaterial } from "./ParticleMaterial.js";
import { DrawProxy } from "./ParticleMesh.js";

/** A material whose set of looks grows. The present one keeps drawing until one with more looks has compiled. */
export class MaterialFamily {
    public material: ParticleMaterial;
    /** The material with every look asked for, and a submesh to compile it on. */
    private newest: { material: ParticleMaterial; probe: DrawProxy } | undefined;

    public constructor(
        private readonly create: (kinds: LookKind[]) => ParticleMaterial,
        private readonly onSwitch: () => void,
    ) {
        this.material = create([]);
    }

    public require(kinds: readonly LookKind[], mesh: Mesh): void {
        const known = this.newest?.material.kinds ?? [];
        if (kinds.some((kind) => !known.includes(kind))) {
            const all = [...new Set([...known, ...kinds])].sort((a, b) => a.id - b.id);
            this.dropNewest();
            this.newest = { material: this.create(all), probe: new DrawProxy(mesh, this) };
            if (!this.material.hasCompiled) {
                this.switchTo(this.newest.material);
            }
        }
    }

    public switchIfReady(): void {
        if (this.newest && this.newest.material !== this.material && this.isNewestReady()) {
            this.switchTo(this.newest.material);
        }
    }

    /** Whether there is nothing more to wait for: every look can be drawn, or never will be. */
    public isSettled(): boolean {
        this.switchIfReady();
        return !this.newest || this.isNewestReady() || this.newest.material.hasFailed;
    }

    public dispose(): void {
        this.dropNewest();
        this.material.dispose();
    }

    private isNewestReady(): boolean {
        const { material, probe } = this.newest!;
        return material.isReady(probe.getMesh(), false, probe);
    }

    private switchTo(material: ParticleMaterial): void {
        const previous = this.material;
        this.material = material;
        this.onSwitch();
        previous.dispose();
    }

    private dropNewest(): void {
        this.newest?.probe.resetDrawCache();
        if (this.newest?.material !== this.material) {
            this.newest?.material.dispose();
        }
    }
}
