import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { GPUParticleSystem } from "@babylonjs/core/Particles/gpuParticleSystem.js";
import type { IParticleSystem } from "@babylonjs/core/Particles/IParticleSystem.js";
import type { ParticleSystem } from "@babylonjs/core/Particles/particleSystem.js";
import * as v from "valibot";
import { appearanceOptions, look } from "../definition/layer.js";
import { options, type OptionsInput, type OptionsOutput, validateProperty } from "../definition/validate.js";
import { count, hasKey } from "../definition/values.js";
import { commonOptions } from "../scene/definition.js";
import { makePlan, type Plan, type Recipe, refuseAboveLimit } from "../scene/Recipe.js";
import type { Step } from "../scene/Stage.js";
import { Vfx } from "../scene/Vfx.js";
import { GetVfxSystem, resolveScene } from "../scene/VfxSystem.js";
import { DrivenLook, Simulation } from "../simulation/LayerSimulation.js";
import { isSystemEnabled, WrappedCpuLayer, WrappedGpuLayer } from "./wrappedLayers.js";

type System = ParticleSystem | GPUParticleSystem;

const { customData, glow, color, size, blend, nearFade, groundFade } = appearanceOptions;
const wrapOptions = {
    look: v.pipe(
        look,
        v.check((given) => !(given instanceof DrivenLook), "a look for quads"),
    ),
    customData,
    glow,
    /** Multiplies the system's own colours. */
    color,
    /** Multiplies the system's own sizes. */
    size,
    /** Replaces the system's `blendMode`. Default `"alpha"`. */
    blend,
    nearFade,
    groundFade,
    disposeOnFinish: commonOptions.disposeOnFinish,
};

export type WrapOptions = OptionsInput<typeof wrapOptions>;

const wrapped = new WeakSet<System>();

/** Its node follows the system's emitter, and its controls pass to the system. */
class WrappedVfx extends Vfx<WrapOptions> {
    public constructor(
        name: string,
        private readonly source: System,
        recipe: Recipe,
        ownSeed: number,
        plan: Plan,
    ) {
        super(name, source.getScene()!, recipe, ownSeed, plan);
        this.doNotSerialize = true;
        wrapped.add(source);
        const observer = source.onDisposeObservable.add(() => this.dispose());
        this.onDisposeObservable.add(() => {
            source.onDisposeObservable.remove(observer);
            wrapped.delete(source);
        });
    }

    public override get isPlaying(): boolean {
        return this.source.isStarted() && !this.source.isStopping() && !this.isHeld;
    }

    /** For a GPUParticleSystem, the slots in use: the CPU cannot know which of them are alive. */
    public override get particleCount(): number {
        return this.source.isGPU ? this.source.getActiveCount() : super.particleCount;
    }

    public override play(): void {
        const isResuming = this.isHeld && this.source.isStarted();
        this.isHeld = false;
        if (!isResuming && !this.isPlaying) {
            this.source.start();
        }
    }

    public override restart(): void {
        this.stop({ clear: true });
        this.source.start();
    }

    public override stop(given: { clear?: boolean } = {}): void {
        super.stop(given);
        this.source.stop();
        if (given.clear) {
            this.source.reset();
        }
    }

    /** As Babylon's `manualEmitCount`, which also ends emission by rate. */
    public override emit(particles: number): void {
        this.source.manualEmitCount = validateProperty(this.label("emit"), "count", count, particles);
    }

    public override seek(): never {
        throw new Error(`${this.label("seek")}: a wrapped system has Babylon's own randomness, so it cannot seek.`);
    }

    public override clone(): never {
        throw new Error(`${this.label("clone")}: clone the particle system, and wrap the clone.`);
    }

    public override advance(step: Step): void {
        const { source, effect } = this;
        if (source.emitter) {
            this.position.copyFrom(
                "getAbsolutePosition" in source.emitter
                    ? (source.emitter as AbstractMesh).getAbsolutePosition()
                    : source.emitter,
            );
            this.position.addInPlace(source.worldOffset);
            this.computeWorldMatrix(true);
        }
        if (source.renderingGroupId !== this.renderingGroupId) {
            this.renderingGroupId = source.renderingGroupId;
        }
        effect.layerMask = source.layerMask;
        this.isRunning ||= source.isStarted() && !source.isStopping();
        super.advance(step);
        effect.isVisible &&= isSystemEnabled(source) && this.getScene().particlesEnabled;
    }
}

/**
 * Draws a particle system that the game already has in one of our looks, with custom data. The game keeps using the
 * system as before. Disposing the result hands the system back.
 */
export function WrapParticleSystem(
    name: string,
    particleSystem: IParticleSystem,
    given: WrapOptions,
): Vfx<WrapOptions> {
    validateProperty("WrapParticleSystem", "name", v.string("a string, as the first argument"), name);
    const label = `WrapParticleSystem(${JSON.stringify(name)})`;
    const isSystem = (input: unknown): boolean =>
        hasKey(input, "particleEmitterType") && (input as unknown as System).getScene() !== null;
    const source = validateProperty(
        label,
        "particleSystem",
        v.custom<System>(isSystem, "a particle system of a scene"),
        particleSystem,
    );
    const scene = resolveScene(label, source.getScene());
    if (wrapped.has(source)) {
        throw new Error(`${label}: ${JSON.stringify(source.name)} is wrapped already; dispose that effect first.`);
    }
    const simulation = new Simulation(
        (context) =>
            source.isGPU
                ? new WrappedGpuLayer(context, source as GPUParticleSystem, () => vfx.effect)
                : new WrappedCpuLayer(context, source as ParticleSystem),
        true,
    );
    const ownSeed = Math.random();
    const recipe: Recipe = {
        name: "WrapParticleSystem",
        schema: options(wrapOptions),
        toDefinition: ({ disposeOnFinish, ...layer }: OptionsOutput<typeof wrapOptions>) => ({
            disposeOnFinish,
            simulation,
            autoPlay: false,
            layers: [{ ...layer, stretch: 0 }],
        }),
    };
    const { particlesInUse } = GetVfxSystem(scene);
    const plan = makePlan(label, recipe, given, ownSeed, particlesInUse, scene);
    refuseAboveLimit(label, "its capacity", source.isGPU ? 0 : source.getCapacity(), particlesInUse);
    const vfx: WrappedVfx = new WrappedVfx(name, source, recipe, ownSeed, plan);
    return vfx;
}
