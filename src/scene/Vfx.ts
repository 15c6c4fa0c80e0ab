import type { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { SerializationHelper } from "@babylonjs/core/Misc/decorators.serialization.js";
import { Observable } from "@babylonjs/core/Misc/observable.js";
import type { Node } from "@babylonjs/core/node.js";
import type { ParticleSystem } from "@babylonjs/core/Particles/particleSystem.js";
import type { Scene } from "@babylonjs/core/scene.js";
import * as v from "valibot";
import { isCard } from "../definition/layer.js";
import { mergeOptions } from "../definition/merge.js";
import { options as optionsSchema, validate, validateProperty } from "../definition/validate.js";
import type { PinTarget } from "../definition/pin.js";
import * as is from "../definition/values.js";
import type { Effect } from "../simulation/Effect.js";
import type { VfxDefinition } from "./definition.js";
import { makePlan, type Plan, type Recipe, refuseAboveLimit } from "./Recipe.js";
import type { Stage, Step } from "./Stage.js";
import { GetVfxSystem, type VfxSystem } from "./VfxSystem.js";

const stopOptions = optionsSchema({ clear: v.optional(is.flag) });
const renderingGroup = v.pipe(is.numberWithin(0, 31, "a whole number from 0 to 31"), v.integer("a whole number"));
const ownStep = { seconds: 0.5 };

export interface VfxHit {
    /** Which of a chain's targets, from 0. */
    index: number;
    /** As it was given. */
    target: PinTarget;
    position: Vector3;
}

/** A running effect. It is a node: move it, turn it, scale it or parent it, and the effect follows. */
export class Vfx<Options = VfxDefinition> extends TransformNode {
    /** Fires when the last particle of a stopped or one-shot effect is gone. */
    public readonly onFinishedObservable = new Observable<Vfx<Options>>();
    /** Fires when a bolt reaches its target: once for each hop of a chain. */
    public readonly onHitObservable = new Observable<VfxHit>();
    /** @internal */
    public readonly effect: Effect;

    protected isHeld = false;
    /** Whether there is an end still to announce. */
    protected isRunning = false;
    private hasEnded = false;
    /** Whether it stopped by itself, so that a new target should start it again. */
    private hasLostTarget = false;
    private readonly system: VfxSystem;
    private readonly stage: Stage;
    private plan: Plan;
    private ownTimeScale = 1;
    private hasStarted = false;
    private matrixVersion = -1;
    private windVersion = 0;

    /** @internal */
    public constructor(
        name: string,
        scene: Scene,
        private readonly recipe: Recipe,
        private readonly ownSeed: number,
        plan: Plan,
    ) {
        super(name, scene);
        this.system = GetVfxSystem(scene);
        this.stage = this.system.openStage();
        this.effect = this.stage.add(this, name);
        this.plan = { ...plan, particles: 0 };
        this.adopt(plan);
        if (plan.autoPlay) {
            this.play();
        }
    }

    /** Validates first, so that a wrong option leaves nothing in the scene. @internal */
    public static Create<Options>(name: string, scene: Scene, recipe: Recipe, options: unknown): Vfx<Options> {
        const ownSeed = Math.random();
        const label = `${recipe.name}(${JSON.stringify(name)})`;
        const plan = makePlan(label, recipe, options, ownSeed, GetVfxSystem(scene).particlesInUse, scene);
        return new Vfx(name, scene, recipe, ownSeed, plan);
    }

    /** Seconds since the effect's start, on its own clock. */
    public get time(): number {
        return this.effect.emitter.elapsed;
    }

    /** Whether it is emitting and its clock runs. */
    public get isPlaying(): boolean {
        return this.isRunning && this.effect.emitter.isEmitting && !this.isHeld;
    }

    /** How fast this effect runs, on top of the scene's `timeScale`. */
    public get timeScale(): number {
        return this.ownTimeScale;
    }

    public set timeScale(value: number) {
        this.ownTimeScale = validateProperty(this.label(), "timeScale", is.nonNegative, value);
    }

    /** Alive now, flame cards included. */
    public get particleCount(): number {
        return this.isDisposed() ? 0 : this.current().countAlive();
    }

    /** Under `ParticleSystemSimulation`, one for each layer that emits, in the layers' order. Otherwise empty. */
    public get particleSystems(): ParticleSystem[] {
        return this.effect.layers.flatMap(({ particleSystem }) => particleSystem ?? []);
    }

    /** As on a mesh. */
    public get renderingGroupId(): number {
        return this.effect.renderingGroupId;
    }

    public set renderingGroupId(value: number) {
        this.requireAlive("renderingGroupId");
        this.effect.renderingGroupId = validateProperty(this.label(), "renderingGroupId", renderingGroup, value);
        this.stage.renderer.prepare([], value);
    }

    /** As on a mesh. */
    public get layerMask(): number {
        return this.effect.layerMask;
    }

    public set layerMask(value: number) {
        this.effect.layerMask = validateProperty(this.label(), "layerMask", v.number("a number"), value) | 0;
    }

    /** Resumes after `pause`, emits again after `stop`, and replays a one-shot that has ended. */
    public play(): void {
        this.requireAlive("play");
        const { effect } = this;
        const wasHeld = this.isHeld;
        this.isHeld = false;
        if (!this.hasStarted || (!effect.isEndless && (!this.isRunning || (!effect.emitter.isEmitting && !wasHeld)))) {
            this.restart();
        } else if (!effect.emitter.isEmitting && !(wasHeld && this.isRunning)) {
            this.current().setEmitting(true);
            this.isRunning = true;
        }
    }

    /** Freezes the effect as it is. */
    public pause(): void {
        this.isHeld = true;
    }

    /** Plays from the start. */
    public restart(): void {
        this.seek(0);
        this.isHeld = false;
    }

    /** Ends emission. What is alive finishes its life, unless `clear` removes it at once. */
    public stop(options: { clear?: boolean } = {}): void {
        const { clear } = validate(this.label("stop"), stopOptions, options);
        if (this.isDisposed()) {
            return;
        }
        this.current().setEmitting(false);
        this.hasLostTarget = false;
        this.isHeld = false;
        if (clear) {
            this.effect.clear();
        }
    }

    /** Emits this many particles now, from each layer that is not a card. */
    public emit(count: number): void {
        this.requireAlive("emit");
        validateProperty(this.label("emit"), "count", is.count, count);
        const layers = this.plan.settings.layers.filter((layer) => !isCard(layer)).length;
        refuseAboveLimit(this.label("emit"), "the burst", count * layers, this.stage.particlesInUse);
        this.current().emit(count);
        this.isRunning = true;
    }

    /** Shows that moment of the effect, forward or back. If it was not playing, it stays paused there. */
    public seek(seconds: number): void {
        this.requireAlive("seek");
        validateProperty(this.label("seek"), "seconds", is.nonNegative, seconds);
        this.isHeld = !this.isPlaying;
        this.hasStarted = this.isRunning = true;
        this.effect.seek(seconds);
    }

    /** Changes options live. Objects merge; a curve, a gradient or a list is replaced whole. */
    public set(options: Partial<Options>): void {
        this.requireAlive("set");
        const inUse = this.stage.particlesInUse - this.plan.particles;
        const merged = mergeOptions(this.plan.options, options);
        const plan = makePlan(this.label("set"), this.recipe, merged, this.ownSeed, inUse, this.getScene());
        this.current();
        this.adopt(plan);
        if (this.hasLostTarget && !this.current().emitter.pinSet.isAnyLost) {
            this.effect.setEmitting(true);
            this.hasLostTarget = false;
        }
        // New options can give an effect that has ended more to emit.
        this.isRunning ||= this.effect.emitter.isEmitting && !this.effect.isDone;
    }

    /** A new effect with the same options and transform. Unless the options give a seed, it gets its own. */
    public override clone(name: string, newParent?: Node | null, doNotCloneChildren?: boolean): Vfx<Options> {
        const copy = Vfx.Create<Options>(name, this.getScene(), this.recipe, this.plan.options);
        SerializationHelper.Clone(() => copy, this as Vfx<Options>);
        copy.name = copy.id = name;
        copy.parent = newParent ?? this.parent;
        copy.setEnabled(this.isEnabled(false));
        copy.timeScale = this.timeScale;
        copy.renderingGroupId = this.renderingGroupId;
        copy.layerMask = this.layerMask;
        for (const child of doNotCloneChildren ? [] : this.getChildren()) {
            child.clone(`${name}.${child.name}`, copy);
        }
        return copy;
    }

    /** Removes the effect at once. A texture that you gave it is yours, and is left alone. */
    public override dispose(doNotRecurse?: boolean, disposeMaterialAndTextures?: boolean): void {
        if (this.isDisposed()) {
            return;
        }
        super.dispose(doNotRecurse, disposeMaterialAndTextures);
        this.isRunning = false;
        this.onFinishedObservable.clear();
        this.onHitObservable.clear();
        this.stage.reservedParticles -= this.plan.particles;
        this.stage.remove(this.effect);
    }

    /** @internal */
    public advance(step: Step): void {
        const { effect } = this;
        effect.isVisible = this.isEnabled() && !this.isDisposed();
        this.readInputs(this.getWorldMatrix(), step);
        ownStep.seconds = this.isHeld ? 0 : step.seconds * this.ownTimeScale;
        effect.advance(ownStep);
        if (effect.isWatched) {
            this.watch();
        }
    }

    /** @internal */
    public announce(): void {
        for (const { index, pin } of this.effect.emitter.hits.splice(0)) {
            this.onHitObservable.notifyObservers({ index, target: pin.target, position: pin.position.clone() });
        }
        if (this.hasEnded) {
            this.hasEnded = false;
            this.onFinishedObservable.notifyObservers(this);
            // An observer may have played it again.
            if (this.plan.disposeOnFinish && !this.isRunning) {
                this.dispose();
            }
        }
    }

    private watch(): void {
        const { effect } = this;
        const { emitter } = effect;
        // A one-shot plays on to where its target last was, so that a hit which kills does not break a chain.
        if (effect.hasPins && emitter.isEmitting && emitter.pinSet.isAnyLost && effect.isEndless) {
            effect.setEmitting(false);
            this.hasLostTarget = true;
        }
        if (this.isRunning && effect.isDone) {
            this.isRunning = false;
            this.hasEnded = true;
        }
        if (this.hasEnded || emitter.hits.length > 0) {
            this.stage.requestAnnouncement(this);
        }
    }

    private readInputs(matrix: Matrix, step: Step): void {
        if (matrix.updateFlag !== this.matrixVersion || this.effect.hasPins) {
            this.matrixVersion = matrix.updateFlag;
            this.effect.place(matrix);
        }
        if (step.windVersion !== this.windVersion) {
            this.windVersion = step.windVersion;
            this.effect.blow(step.wind);
        }
    }

    /** The effect, told of any move or change of wind since the last frame. */
    private current(): Effect {
        if (this.effect.hasPins && !this.stage.isBusy) {
            // Or the nodes that it follows would answer with the matrices of the last frame.
            this.getScene().incrementRenderId();
        }
        this.readInputs(this.computeWorldMatrix(true), this.system.readWind());
        return this.effect;
    }

    private adopt(plan: Plan): void {
        this.stage.reservedParticles += plan.particles - this.plan.particles;
        this.plan = plan;
        this.effect.configure(plan.settings);
        this.matrixVersion = -1;
        this.stage.renderer.prepare(
            plan.settings.layers.map(({ look }) => look),
            this.renderingGroupId,
        );
    }

    protected label(method?: string): string {
        return `${this.recipe.name}(${JSON.stringify(this.name)})${method ? `.${method}` : ""}`;
    }

    private requireAlive(method: string): void {
        if (this.isDisposed()) {
            throw new Error(`${this.label(method)}: the effect has been disposed.`);
        }
    }
}
