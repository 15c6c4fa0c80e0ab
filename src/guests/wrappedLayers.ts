/** The layer of an effect that wraps a game's own particle system. */
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { GPUParticleSystem } from "@babylonjs/core/Particles/gpuParticleSystem.js";
import type { ParticleSystem } from "@babylonjs/core/Particles/particleSystem.js";
import { GetVfxSystem } from "../scene/VfxSystem.js";
import type { Effect } from "../simulation/Effect.js";
import type { LayerContext } from "../simulation/LayerSimulation.js";
import { MirrorLayer } from "../simulation/MirrorLayer.js";
import { Offspring } from "../simulation/Offspring.js";
import { holdClock, override, stepSystem, takeOver } from "../simulation/takeOver.js";
import { GpuParticleDraw } from "./GpuParticleDraw.js";

/** Babylon's own cap on one step. */
const MAX_STEP_SECONDS = 1;

/** As in Babylon, a system whose emitter is disabled neither moves nor shows. */
export function isSystemEnabled({ emitter }: ParticleSystem | GPUParticleSystem): boolean {
    return emitter !== null && (!("isEnabled" in emitter) || (emitter as AbstractMesh).isEnabled());
}

export class WrappedCpuLayer extends MirrorLayer {
    private readonly offspring: Offspring;
    private readonly handBack: () => void;
    private steppedTime: number | undefined;

    public constructor(
        context: LayerContext,
        private readonly system: ParticleSystem,
    ) {
        super(context);
        this.particleSystem = system;
        this.offspring = new Offspring(context.scene);
        this.handBack = takeOver(system);
    }

    public override get isDone(): boolean {
        return !this.system.isStarted() && !this.offspring.isAnyAlive;
    }

    public override catchUp(): void {
        const { system, emitter, offspring } = this;
        const seconds = Math.min(emitter.elapsed - (this.steppedTime ?? emitter.elapsed), MAX_STEP_SECONDS);
        this.steppedTime = emitter.elapsed;
        if (seconds > 0 && isSystemEnabled(system)) {
            offspring.step(system, { seconds });
        }
        this.mirror([system, ...offspring.adopted], emitter);
    }

    public override clear(): void {
        super.clear();
        this.offspring.clear(false);
    }

    public override dispose(): void {
        super.dispose();
        this.handBack();
    }
}

/** It has no records: the system keeps its particles on the GPU, and is drawn at its own turn in Babylon's pass. */
export class WrappedGpuLayer extends MirrorLayer {
    private readonly undo: (() => void)[];
    private lastEmission = 0;
    private steppedTime: number | undefined;

    public constructor(
        context: LayerContext,
        private readonly system: GPUParticleSystem,
        effect: () => Effect,
    ) {
        super(context);
        const { scene, store } = context;
        const { renderer, report } = GetVfxSystem(scene).openStage();
        const draw = new GpuParticleDraw(system, scene, store.layers, renderer, report);
        const update = system.render.bind(system);
        const render = (isPrewarm?: boolean, isUpdateOnly?: boolean): number => {
            if (isPrewarm || isUpdateOnly) {
                return update(isPrewarm, isUpdateOnly);
            }
            const { elapsed } = this.emitter;
            stepSystem(system, { seconds: Math.min(elapsed - (this.steppedTime ?? elapsed), MAX_STEP_SECONDS) });
            this.steppedTime = elapsed;
            update(false, true);
            return effect().isVisible ? draw.draw(effect()) : 0;
        };
        this.undo = [holdClock(system), override(system, { render }), () => draw.dispose()];
        // Without a texture it never becomes ready, even to update.
        if (!system.particleTexture) {
            const blank = (system.particleTexture = renderer.blankTexture);
            this.undo.push(
                () => (system.particleTexture = system.particleTexture === blank ? null : system.particleTexture),
            );
        }
    }

    public override get isDone(): boolean {
        return (
            !this.system.isStarted() ||
            (this.system.isStopped() && this.emitter.elapsed >= this.lastEmission + this.lifetime)
        );
    }

    /** On the effect's clock. */
    private get lifetime(): number {
        return this.system.maxLifeTime / (this.system.updateSpeed * 60);
    }

    public override catchUp(): void {
        if (!this.system.isStopped()) {
            this.lastEmission = this.emitter.elapsed;
        }
        if (!this.system.isStarted() || !isSystemEnabled(this.system)) {
            this.steppedTime = this.emitter.elapsed;
        }
    }

    public override dispose(): void {
        super.dispose();
        this.undo.forEach((restore) => restore());
    }
}
