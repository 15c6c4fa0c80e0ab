import type { Matrix } from "@babylonjs/core/Maths/math.vector.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { isInScene } from "../babylonInternals.js";
import type { Effect } from "../simulation/Effect.js";
import { Playback } from "./Playback.js";
import type { Plan } from "./Recipe.js";
import type { Stage, Step } from "./Stage.js";
import { GetVfxSystem, type VfxSystem } from "./VfxSystem.js";

const ownStep = { seconds: 0.5 };

/** Most of a new one-shot's first frame passed before it was made. It gets no more than this, or a flash could be lost. */
const FIRST_FRAME_SECONDS = 0.05;

/** A node's part on the stage: it feeds its effect the node's place, the weather and the clock. `Vfx` adds the controls. */
export abstract class EffectNode extends TransformNode {
    /** @internal */
    public readonly effect: Effect;
    /** @internal */
    public plan: Plan;

    protected readonly playback: Playback;
    protected readonly stage: Stage;
    protected ownTimeScale = 1;
    private readonly system: VfxSystem;
    private isNew = true;
    private matrixVersion = -1;
    private weatherVersion = 0;

    protected constructor(name: string, scene: Scene, plan: Plan, ownSeed: number) {
        super(name, scene);
        this.system = GetVfxSystem(scene);
        this.stage = this.system.openStage();
        this.effect = this.stage.add(this, name, ownSeed);
        this.playback = new Playback(this.effect);
        this.plan = plan;
        this.stage.reservedParticles += plan.particles;
        this.adopt(plan);
    }

    /** @internal */
    public abstract announce(): void;

    public override dispose(doNotRecurse?: boolean, disposeMaterialAndTextures?: boolean): void {
        super.dispose(doNotRecurse, disposeMaterialAndTextures);
        this.playback.isRunning = false;
        this.stage.reservedParticles -= this.plan.particles;
        this.stage.remove(this.effect);
    }

    /** @internal */
    public locate(step: Step): void {
        this.effect.isVisible = isInScene(this) && this.isEnabled();
        this.readInputs(this.getWorldMatrix(), step);
    }

    /** @internal */
    public advance(step: Step): void {
        const { effect, playback } = this;
        this.locate(step);
        ownStep.seconds = playback.isHeld || !isInScene(this) ? 0 : step.seconds * this.ownTimeScale;
        if (this.isNew) {
            this.isNew = false;
            ownStep.seconds =
                step.isFrame && !effect.settings.isEndless
                    ? Math.min(ownStep.seconds, FIRST_FRAME_SECONDS)
                    : ownStep.seconds;
        }
        effect.advance(ownStep);
        if (playback.stopsAfterStep && !effect.emitter.isChanging) {
            playback.stop();
        }
        if (effect.isWatched) {
            playback.watch();
            if (playback.hasEnded || effect.emitter.hits.length > 0) {
                this.stage.requestAnnouncement(this);
            }
        }
    }

    /** The effect, told of any move or change of weather since the last frame. */
    protected current(): Effect {
        if (this.effect.hasPins && !this.stage.isBusy) {
            // Or the nodes that it follows would answer with the matrices of the last frame.
            this.getScene().incrementRenderId();
        }
        this.readInputs(this.computeWorldMatrix(true), this.system.readWeather());
        return this.effect;
    }

    protected adopt(plan: Plan): void {
        this.stage.reservedParticles += plan.particles - this.plan.particles;
        this.plan = plan;
        this.effect.configure(plan.settings);
        this.matrixVersion = -1;
        this.stage.renderer.prepare(plan.settings.looks, this.effect.renderingGroupId);
    }

    private readInputs(matrix: Matrix, step: Step): void {
        if (matrix.updateFlag !== this.matrixVersion || this.effect.hasPins) {
            this.matrixVersion = matrix.updateFlag;
            this.effect.place(matrix);
        }
        if (step.version !== this.weatherVersion) {
            this.weatherVersion = step.version;
            this.effect.blow(step);
            this.effect.setCalm(step.isCalm);
        }
    }
}
