import type { ParticleSystem } from "@babylonjs/core/Particles/particleSystem.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { Layer } from "../definition/layer.js";
import { stepSystem, takeOver } from "./takeOver.js";

/**
 * The systems that a system's sub-emitters have spawned. One with a texture is left to step and draw itself. One
 * without could do neither, so it is adopted: stepped with its parent, and drawn in its parent's look.
 */
export class Offspring {
    public readonly adopted: ParticleSystem[] = [];
    private readonly all = new Set<ParticleSystem>();

    public constructor(private readonly scene: Scene) {}

    public get isAnyAlive(): boolean {
        return this.all.size > 0 && [...this.all].some((system) => system.isStarted());
    }

    /** Steps the parent and the adopted. Babylon appends each system that they spawn to the scene's list. */
    public step(parent: ParticleSystem, step: { seconds: number }): void {
        const { particleSystems } = this.scene;
        const before = particleSystems.length;
        stepSystem(parent, step);
        for (let index = this.adopted.length - 1; index >= 0; index--) {
            stepSystem(this.adopted[index], step);
        }
        for (let index = before; index < particleSystems.length; index++) {
            const system = particleSystems[index] as ParticleSystem;
            // Only a sub-emitter's clone is both; a system that the game's update function makes is its own.
            if (system.disposeOnStop && system.name.endsWith("Clone")) {
                this.add(system);
            }
        }
    }

    /** Disposes the adopted, and with `includeAll` the others too. */
    public clear(includeAll: boolean): void {
        for (const system of [...(includeAll ? this.all : this.adopted)]) {
            system.dispose(true, true, true);
        }
    }

    private add(system: ParticleSystem): void {
        this.all.add(system);
        if (!system.particleTexture) {
            takeOver(system);
            this.adopted.push(system);
        }
        system.onDisposeObservable.add(() => {
            this.all.delete(system);
            if (this.adopted.includes(system)) {
                this.adopted.splice(this.adopted.indexOf(system), 1);
            }
        });
    }
}

/** A sub-emitter's particles take the layer's look, glow and custom data, and keep their own size and colour. */
export function withoutOwnAppearance(layer: Layer): Layer {
    return {
        ...layer,
        size: 1,
        aspect: 1,
        pivot: [0.5, 0.5],
        rotation: 0,
        spin: 0,
        tint: null,
        color: [1, 1, 1, 1],
        geometry: "billboard",
    };
}
