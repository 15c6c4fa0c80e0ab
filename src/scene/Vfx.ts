import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { SerializationHelper } from "@babylonjs/core/Misc/decorators.serialization.js";
import { Observable } from "@babylonjs/core/Misc/observable.js";
import type { Node } from "@babylonjs/core/node.js";
import type { ParticleSystem } from "@babylonjs/core/Particles/particleSystem.js";
import type { Scene } from "@babylonjs/core/scene.js";
import * as v from "valibot";
import { isCard } from "../definition/layer.js";
import { LIMITS } from "../definition/limits.js";
import { mergeOptions } from "../definition/merge.js";
import type { PinTarget } from "../definition/pin.js";
import { STATE } from "../definition/state.js";
import { labelOf, options as optionsSchema, validate, validateProperty } from "../definition/validate.js";
import * as is from "../definition/values.js";
import { flickerOf } from "../simulation/flicker.js";
import type { VfxDefinition } from "./definition.js";
import { EffectNode } from "./EffectNode.js";
import { inspectablesOf } from "./inspectable.js";
import type { Playback } from "./Playback.js";
import { makePlan, type Plan, type Recipe, requireRoom, requireRoomForEffect } from "./Recipe.js";

const stopOptions = optionsSchema({ clear: v.optional(is.flag) });

export interface VfxHit {
    /** Which of a chain's targets, from 0. */
    index: number;
    /** As it was given. */
    target: PinTarget;
    position: Vector3;
}

/** A running effect. It is a node: move it, turn it, scale it or parent it, and the effect follows. */
export class Vfx<Options = VfxDefinition> extends EffectNode {
    /** Fires when the last particle of a stopped or one-shot effect is gone. */
    public readonly onFinishedObservable = new Observable<Vfx<Options>>();
    /** Fires when a bolt reaches its target: once for each hop of a chain. */
    public readonly onHitObservable = new Observable<VfxHit>();
    private isReleased = false;

    /** @internal */
    public constructor(
        name: string,
        scene: Scene,
        /** @internal */
        public readonly recipe: Recipe,
        plan: Plan,
        ownSeed = Math.floor(Math.random() * 1e9),
    ) {
        super(name, scene, plan, ownSeed);
        this.inspectableCustomProperties = inspectablesOf(this);
        recipe.onCreate?.(this);
        if (plan.autoPlay) {
            this.playback.play();
        }
    }

    /** Validates first, so that a wrong option leaves nothing in the scene. @internal */
    public static Create<Options>(
        name: string,
        scene: Scene,
        recipe: Recipe,
        options: unknown,
        known?: Plan,
    ): Vfx<Options> {
        const label = labelOf(recipe.name, name);
        const plan = known ?? makePlan(label, recipe, options, scene);
        requireRoomForEffect(label, plan, scene);
        return new Vfx(name, scene, recipe, plan);
    }

    /** Seconds since the effect's start, on its own clock. */
    public get time(): number {
        return this.effect.emitter.elapsed;
    }

    /** Whether it is emitting and its clock runs. */
    public get isPlaying(): boolean {
        return this.playback.isRunning && this.effect.emitter.isEmitting && !this.playback.isHeld;
    }

    /** How fast this effect runs, on top of the scene's `timeScale`. */
    public get timeScale(): number {
        return this.ownTimeScale;
    }

    public set timeScale(value: number) {
        this.ownTimeScale = validateProperty(this.label(), "timeScale", is.nonNegative, value);
    }

    /** How strongly it burns. Below 1 it has fewer births and a smaller flame, above 1 it is larger and brighter, and 0 is out. */
    public get intensity(): number {
        return this.effect.emitter.strength.level;
    }

    public set intensity(value: number) {
        // Games set this every frame, so a good value skips the schema.
        if (!(value >= 0 && value <= LIMITS.intensity) || typeof value !== "number" || this.isDisposed()) {
            this.requireAlive("intensity");
            validateProperty(this.label(), "intensity", STATE.intensity, value);
        }
        this.playback.setIntensity(value);
    }

    /** Multiplies every layer's colour. Change it in place, or assign to it; it costs nothing. */
    public get tint(): Color3 {
        return (this.effect.tint ??= Color3.White());
    }

    public set tint(value: is.ColorValue) {
        this.tint.fromArray(validateProperty(this.label(), "tint", is.color, value));
    }

    /** For the game's own lights and sound: the intensity, wavering by up to a fifth, and 0 once the effect is out. */
    public get flicker(): number {
        const { emitter } = this.effect;
        emitter.strength.cool();
        return this.playback.isRunning ? emitter.strength.heat * (1 + flickerOf(emitter)) : 0;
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
        this.effect.renderingGroupId = validateProperty(
            this.label(),
            "renderingGroupId",
            STATE.renderingGroupId,
            value,
        );
        this.stage.renderer.prepare([], value);
    }

    /** As on a mesh. */
    public get layerMask(): number {
        return this.effect.layerMask;
    }

    public set layerMask(value: number) {
        this.effect.layerMask = validateProperty(this.label(), "layerMask", STATE.layerMask, value) | 0;
    }

    /** Resumes after `pause`, emits again after `stop`, and replays a one-shot that has ended. */
    public play(): void {
        this.control("play").play();
    }

    /** Freezes the effect as it is. */
    public pause(): void {
        this.playback.isHeld = true;
    }

    /** Plays from the start. */
    public restart(): void {
        this.seek(0);
        this.playback.isHeld = false;
    }

    /** Ends emission. What is alive finishes its life, unless `clear` removes it at once. */
    public stop(options: { clear?: boolean } = {}): void {
        const { clear } = validate(this.label("stop"), stopOptions, options);
        if (!this.isDisposed()) {
            this.control("stop").stop();
            if (clear) {
                this.effect.clear();
            }
        }
    }

    /** Plays, and fades up from the present intensity to the last one above 0 that was set, or 1. */
    public ignite(seconds = 1): void {
        validateProperty(this.label("ignite"), "seconds", is.nonNegative, seconds);
        this.control("ignite").ignite(seconds);
    }

    /** Lets out a puff of smoke, and fades the intensity to 0. */
    public extinguish(seconds = 1): void {
        validateProperty(this.label("extinguish"), "seconds", is.nonNegative, seconds);
        this.control("extinguish").extinguish(seconds);
    }

    /** Emits this many particles now, from each layer that is not a card. */
    public emit(count: number): void {
        validateProperty(this.label("emit"), "count", is.count, count);
        const layers = this.plan.settings.layers.filter((layer) => !isCard(layer)).length;
        requireRoom(this.label("emit"), "the burst", count * layers, this.getScene());
        this.control("emit").isRunning = true;
        this.effect.emit(count);
    }

    /** Shows that moment of the effect, forward or back. If it was not playing, it stays paused there. */
    public seek(seconds: number): void {
        this.requireAlive("seek");
        this.playback.seek(validateProperty(this.label("seek"), "seconds", is.nonNegative, seconds));
    }

    /** Makes its next move a jump, with no births along the way. With a position, makes that move too. */
    public teleport(position?: is.Vector3Value): void {
        if (position !== undefined) {
            this.position.fromArray(validateProperty(this.label("teleport"), "position", is.vector3, position));
        }
        this.effect.emitter.isJumping = this.effect.emitter.isChanging = true;
    }

    /** Leaves its parent, stops, and disposes of itself when its last particle is gone. */
    public release(): void {
        if (this.isDisposed()) {
            return;
        }
        this.setParent(null);
        this.isReleased = true;
        this.playback.stopsAfterStep = this.current().emitter.isChanging && this.isPlaying;
        if (!this.playback.stopsAfterStep) {
            this.stop();
        }
        if (!this.playback.isRunning) {
            this.dispose();
        }
    }

    /**
     * Plays a copy at a place in the world, which disposes of itself when it finishes. Without `options` that costs
     * far less than a factory does.
     */
    public spawn(position: is.Vector3Value, options?: Partial<Options>): Vfx<Options> {
        const place = validateProperty(this.label("spawn"), "position", is.vector3, position);
        const copy = this.copy(this.name, options);
        copy.position.fromArray(place);
        copy.scaling.copyFrom(this.scaling);
        copy.rotation.copyFrom(this.rotation);
        copy.rotationQuaternion = this.rotationQuaternion?.clone() ?? null;
        copy.isReleased = true;
        copy.playback.play();
        return copy;
    }

    /** Changes options live. Objects merge; a curve, a gradient or a list is replaced whole. */
    public set(options: Partial<Options>): void {
        this.requireAlive("set");
        const merged = mergeOptions(this.plan.options, options);
        const plan = makePlan(this.label("set"), this.recipe, merged, this.getScene(), this.plan.particles);
        this.current();
        this.adopt(plan);
        this.control("set").reconsider();
    }

    /** A new effect with the same options and transform. Unless the options give a seed, it gets its own. */
    public override clone(name: string, newParent?: Node | null, doNotCloneChildren?: boolean): Vfx<Options> {
        const copy = this.copy(name);
        SerializationHelper.Clone(() => copy, this as Vfx<Options>);
        copy.name = copy.id = name;
        copy.parent = newParent ?? this.parent;
        copy.setEnabled(this.isEnabled(false));
        copy.intensity = this.effect.emitter.strength.target;
        for (const child of doNotCloneChildren ? [] : this.getChildren()) {
            child.clone(`${name}.${child.name}`, copy);
        }
        return copy;
    }

    /** Removes the effect at once. A texture that you gave it is yours, and is left alone. */
    public override dispose(doNotRecurse?: boolean, disposeMaterialAndTextures?: boolean): void {
        if (this.plan.outliveParent && this.parent?.isDisposed() && this.isEnabled() && !this.getScene().isDisposed) {
            this.release();
        } else if (!this.isDisposed()) {
            super.dispose(doNotRecurse, disposeMaterialAndTextures);
            this.onFinishedObservable.clear();
            this.onHitObservable.clear();
        }
    }

    /** @internal */
    public announce(): void {
        const { playback } = this;
        for (const { index, pin } of this.effect.emitter.hits.splice(0)) {
            this.onHitObservable.notifyObservers({ index, target: pin.target, position: pin.position.clone() });
        }
        if (playback.hasEnded) {
            playback.hasEnded = false;
            try {
                this.onFinishedObservable.notifyObservers(this);
            } finally {
                // An observer may have played it again.
                if ((this.plan.disposeOnFinish || this.isReleased) && !playback.isRunning) {
                    this.dispose();
                }
            }
        }
    }

    private copy(name: string, options?: Partial<Options>): Vfx<Options> {
        const known = options === undefined ? this.plan : undefined;
        const copy = Vfx.Create<Options>(
            name,
            this.getScene(),
            this.recipe,
            known ?? mergeOptions(this.plan.options, options),
            known,
        );
        copy.ownTimeScale = this.ownTimeScale;
        if (this.playback.litLevel !== 1) {
            copy.intensity = this.playback.litLevel;
        }
        copy.effect.tint = this.effect.tint?.clone();
        copy.effect.layerMask = this.layerMask;
        if (this.renderingGroupId !== 0) {
            copy.renderingGroupId = this.renderingGroupId;
        }
        return copy;
    }

    private control(method: string): Playback {
        this.requireAlive(method);
        this.current();
        return this.playback;
    }

    protected label(method?: string): string {
        return labelOf(this.recipe.name, this.name) + (method ? `.${method}` : "");
    }

    protected requireAlive(method: string): void {
        if (this.isDisposed()) {
            throw new Error(`${this.label(method)}: the effect has been disposed.`);
        }
    }
}
