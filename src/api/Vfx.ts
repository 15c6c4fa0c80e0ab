import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Observable } from "@babylonjs/core/Misc/observable.js";
import type { Node } from "@babylonjs/core/node.js";
import type { ParticleSystem } from "@babylonjs/core/Particles/particleSystem.js";
import type { Scene } from "@babylonjs/core/scene.js";
import * as v from "valibot";
import { peakOfBurst } from "../definition/population.js";
import { LIMITS } from "../options/limits.js";
import { mergeGroups } from "../options/merge.js";
import { STATE } from "../options/state.js";
import { isPlainObject, labelOf, options as optionsSchema, validate, validateProperty } from "../options/validate.js";
import * as is from "../options/values.js";
import { flickerOf } from "../emission/flicker.js";
import { cloneCopy, spawnCopy, type Spawned, waitsForChildren } from "./copies.js";
import type { VfxDefinition } from "./definition.js";
import { EffectNode } from "./EffectNode.js";
import { inspectablesOf } from "./inspectable.js";
import type { Playback } from "../runtime/Playback.js";
import { makePlan, type Plan, type Recipe } from "./Recipe.js";
import { lackOfRoom, lackOfRoomForEffects, particlesInUse, refuse } from "./room.js";
import { saveNode } from "./save.js";
import { anyNode, type PinTarget } from "../options/attachTarget.js";
import type { VfxEvent } from "../runtime/EffectSettings.js";
import { followersOf, isEndless, isHeld } from "./followers.js";
import { aim, hangOn } from "./placing.js";

const stopOptions = optionsSchema({ clear: v.optional(is.flag) });

const spawnPlacing = optionsSchema({
    /** In the world. The copy's +Y is turned to it. */
    direction: v.optional(is.direction),
    /** The copy goes along with this node or bone from then on. */
    parent: v.nullish(
        v.pipe(
            anyNode,
            v.check((node) => !node.isDisposed(), "a node that has not been disposed"),
        ),
    ),
});

export type SpawnPlacing = v.InferInput<typeof spawnPlacing>;

export interface VfxHit {
    /** Which of a chain's targets, from 0. */
    index: number;
    /** As it was given. */
    target: PinTarget;
    position: Vector3;
}

const NO_PLACING = { direction: undefined, parent: undefined };

/** An effect, whatever its options. */
export type AnyVfx = Vfx<never>;

/** A running effect. It is a node: move it, turn it, scale it or parent it, and the effect follows. */
export class Vfx<Options = VfxDefinition> extends EffectNode {
    /** Fires when the last particle of a stopped or one-shot effect is gone. */
    public readonly onFinishedObservable = new Observable<Vfx<Options>>();
    /** Fires when a bolt reaches its target: once for each hop of a chain. */
    public readonly onHitObservable = new Observable<VfxHit>();
    /** Fires for each of the `events`, as playing passes its time. */
    public readonly onEventObservable = new Observable<VfxEvent>();
    /** @internal */
    public spawned: Spawned<AnyVfx> | undefined;
    /** As the game last set it, and as it last set that of the effect above. The level is their product. @internal */
    public ownIntensity = 1;
    /** @internal */
    public leaderIntensity = 1;
    /** Whether it has been put out by itself, so that the intensity of the effect above does not light it again. @internal */
    public isDoused = false;

    /** It does not play yet. @internal */
    public constructor(
        name: string,
        scene: Scene,
        recipe: Recipe,
        plan: Plan,
        ownSeed = Math.floor(Math.random() * 1e9),
    ) {
        super(name, scene, recipe, ownSeed);
        this.inspectableCustomProperties = inspectablesOf(this);
        recipe.onCreate?.(this);
        try {
            this.adopt(plan);
        } catch (error) {
            this.dispose();
            throw error;
        }
    }

    /** Validates first, so that a wrong option leaves nothing in the scene. @internal */
    public static Create<Options>(name: string, scene: Scene, recipe: Recipe, options: unknown): Vfx<Options> {
        const label = labelOf(recipe.name, name);
        const plan = makePlan(label, recipe, options, scene);
        refuse(label, lackOfRoomForEffects(1, plan.particles, scene));
        const vfx = new Vfx<Options>(name, scene, recipe, plan);
        if (plan.autoPlay) {
            vfx.start();
        }
        return vfx;
    }

    /** Seconds since it was played, on its own clock. Its `startDelay` counts. */
    public get time(): number {
        return this.playback.time;
    }

    /** Whether it is emitting, or waiting to, and its clock runs. */
    public get isPlaying(): boolean {
        const { isRunning, state } = this.playback;
        return isRunning && (this.effect.emitter.isEmitting || state === "waiting") && !isHeld(this);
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
        return this.effect.emitter.intensity.level;
    }

    public set intensity(value: number) {
        // Games set this every frame, so a good value skips the schema.
        if (!(value >= 0 && value <= LIMITS.intensity) || typeof value !== "number" || this.isDisposed()) {
            this.requireAlive("intensity");
            validateProperty(this.label(), "intensity", STATE.intensity, value);
        }
        this.ownIntensity = value;
        this.isDoused = false;
        this.burn();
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
        return this.playback.isRunning ? emitter.intensity.heat * (1 + flickerOf(emitter)) : 0;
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
        this.manager.renderer.useGroup(value);
    }

    /** As on a mesh. */
    public get layerMask(): number {
        return this.effect.layerMask;
    }

    public set layerMask(value: number) {
        this.effect.layerMask = validateProperty(this.label(), "layerMask", STATE.layerMask, value) | 0;
    }

    private get followers(): readonly AnyVfx[] {
        return followersOf(this);
    }

    /** Resumes after `pause`, emits again after `stop`, and replays a one-shot that has ended. */
    public play(): void {
        this.lead(this.control("play").play(isEndless(this)));
        this.checkOwners();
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
            this.followers.forEach((follower) => follower.stop(options));
        }
    }

    /** Plays, and fades up from the present intensity to the last one above 0 that was set, or 1. */
    public ignite(seconds = 1): void {
        validateProperty(this.label("ignite"), "seconds", is.nonNegative, seconds);
        this.control("ignite").ignite(seconds);
        this.checkOwners();
        this.isDoused = false;
        this.followers.forEach((follower) => follower.ignite(seconds));
        this.holdBackFollowers();
    }

    /** Lets out a puff of smoke, and fades the intensity to 0. */
    public extinguish(seconds = 1): void {
        validateProperty(this.label("extinguish"), "seconds", is.nonNegative, seconds);
        this.douse(seconds);
        this.isDoused = true;
    }

    /** Emits this many particles now, from each layer that has births of its own. */
    public emit(count: number): void {
        validateProperty(this.label("emit"), "count", is.count, count);
        const particles = this.plan.settings.layers.reduce((sum, layer) => sum + peakOfBurst(layer, count), 0);
        refuse(this.label("emit"), lackOfRoom("the burst", particles, this.getScene()));
        this.control("emit").isRunning = true;
        this.effect.emit(count);
    }

    /** Shows that moment of the effect, forward or back. If it was not playing, it stays paused there. */
    public seek(seconds: number): void {
        this.requireAlive("seek");
        this.playback.seek(validateProperty(this.label("seek"), "seconds", is.nonNegative, seconds));
        this.lead("restarted");
    }

    /** Makes its next move a jump, with no births along the way. With a position, makes that move too. */
    public teleport(position?: is.Vector3Value): void {
        if (position !== undefined) {
            this.position.fromArray(validateProperty(this.label("teleport"), "position", is.vector3, position));
        }
        this.effect.emitter.isJumping = this.effect.emitter.isChanging = true;
        this.followers.forEach((follower) => follower.teleport());
    }

    /**
     * Plays a copy at a place in the world, which disposes of itself when it finishes. It looks and acts as this one
     * would there, children included, and its hits and events fire on this one too. Without `options` that costs far less than a
     * factory does. In a scene that is full, the copy has finished already.
     */
    public spawn(position: is.Vector3Value, options?: Partial<Options>, placing?: SpawnPlacing): Vfx<Options> {
        const place = validateProperty(this.label("spawn"), "position", is.vector3, position);
        const { direction, parent } = placing ? validate(this.label("spawn"), spawnPlacing, placing) : NO_PLACING;
        this.settleRelatives();
        const freed = particlesInUse(this.getScene());
        const copy = spawnCopy(
            this,
            options === undefined ? this.plan : this.planWith("spawn", options, freed),
        ) as AnyVfx;
        copy.position.fromArray(place);
        if (direction) {
            aim(copy, direction);
        }
        if (parent) {
            hangOn(copy, parent);
        }
        // Before the frame moves on.
        copy.enterFrame();
        copy.spawned!.children.forEach((child) => child.enterFrame());
        return copy as Vfx<Options>;
    }

    /** Changes options live. Objects merge; a curve, a gradient or a list is replaced whole. */
    public set(options: Partial<Options>): void {
        this.requireAlive("set");
        this.settleRelatives();
        const plan = this.planWith("set", options, this.plan.particles);
        this.current();
        this.adopt(plan);
        this.control("set").reconsider();
        this.checkOwners();
    }

    /**
     * A new effect with the same options and transform. Unless the options give a seed, it gets its own. Where they name
     * a node that is copied along with it, it takes that copy.
     */
    public override clone(name: string, newParent?: Node | null, doNotCloneChildren?: boolean): Vfx<Options> {
        refuse(labelOf(this.recipe.name, name), lackOfRoomForEffects(1, this.plan.particles, this.getScene()));
        return cloneCopy(this, name, newParent, doNotCloneChildren) as Vfx<Options>;
    }

    public override dispose(doNotRecurse?: boolean, disposeMaterialAndTextures?: boolean): void {
        super.dispose(doNotRecurse, disposeMaterialAndTextures);
        if (this.isDisposed()) {
            this.onFinishedObservable.clear();
            this.onHitObservable.clear();
            this.onEventObservable.clear();
        }
    }

    /** Babylon's record of the node, with all that `RegisterVfxLoader` needs to bring the effect back. */
    public override serialize(currentSerializationObject?: object): object {
        return saveNode(this as AnyVfx, super.serialize(currentSerializationObject));
    }

    /** @internal */
    public announce(): void {
        const { playback } = this;
        for (const { index, attachment } of this.effect.emitter.hits.splice(0)) {
            for (const vfx of [this, ...(this.spawned?.templates ?? [])]) {
                this.notify(vfx.onHitObservable, "onHitObservable", {
                    index,
                    target: attachment.target,
                    position: this.effect.emitter.toWorld(attachment.position.clone()),
                });
            }
        }
        while (playback.dueEvents.length > 0 && !this.isDisposed()) {
            const event = playback.dueEvents.shift()!;
            for (const vfx of [this, ...(this.spawned?.templates ?? [])]) {
                this.notify(vfx.onEventObservable, "onEventObservable", event);
            }
        }
        const { hasEnded } = playback;
        if (hasEnded) {
            playback.hasEnded = false;
            this.notify(this.onFinishedObservable, "onFinishedObservable", this);
        }
        // An observer may have played it again.
        const isDue = (this.isReleased || (hasEnded && this.plan.disposeOnFinish)) && !playback.isRunning;
        if (isDue && !waitsForChildren(this as AnyVfx)) {
            this.dispose();
        }
    }

    /** A copy with this plan and this effect's state, which is not playing yet. @internal */
    public copy(name: string, plan: Plan): AnyVfx {
        const copy = new Vfx<never>(name, this.getScene(), this.recipe, plan);
        copy.ownTimeScale = this.ownTimeScale;
        if (this.playback.litLevel !== 1) {
            copy.playback.setIntensity(this.playback.litLevel);
        }
        copy.ownIntensity = this.ownIntensity;
        copy.leaderIntensity = this.leaderIntensity;
        copy.effect.tint = this.effect.tint?.clone();
        copy.effect.layerMask = this.layerMask;
        if (this.renderingGroupId !== 0) {
            copy.renderingGroupId = this.renderingGroupId;
        }
        if (plan.settings.simulation.isStepped) {
            copy.effect.imitate(this.effect);
        }
        return copy;
    }

    /** Plays, in room that has been found for it already. @internal */
    public start(): void {
        this.playback.play();
        this.reserve();
        this.checkOwners();
    }

    private enterFrame(): void {
        if (this.plan.settings.referenceFrame) {
            this.current();
        }
    }

    private burn(): void {
        const level = Math.min(this.ownIntensity * this.leaderIntensity, LIMITS.intensity);
        const { followers } = this;
        this.playback.setIntensity(level);
        for (let index = 0; index < followers.length; index++) {
            followers[index].leaderIntensity = level;
            if (!followers[index].isDoused) {
                followers[index].burn();
            }
        }
    }

    private douse(seconds: number): void {
        this.control("extinguish").extinguish(seconds);
        this.followers.forEach((follower) => follower.douse(seconds));
    }

    /** Has its followers do what it has just done. They are held by its clock, and not each by itself. */
    private lead(done: ReturnType<Playback["play"]>): void {
        const since = Math.max(this.time - this.plan.settings.startDelay, 0);
        for (const follower of this.followers) {
            const { isHeld, state } = follower.playback;
            if (follower.isReleased) {
                continue;
            }
            if (done === "resumed" && !isHeld && state !== "unplayed") {
                follower.lead(done);
            } else if (done !== "restarted") {
                follower.play();
            } else {
                const { startDelay, stopAfter } = follower.plan.settings;
                const stop = (since - this.playback.overdue) * follower.ownTimeScale - startDelay;
                const stopsAt = Math.min(
                    this.playback.overdue > 0 ? Math.max(stop, 0) : Infinity,
                    stopAfter ?? Infinity,
                );
                follower.playback.seek(since * follower.ownTimeScale, stopsAt);
                follower.playback.isHeld = false;
                follower.lead(done);
            }
        }
        if (done === "restarted") {
            this.holdBackFollowers();
        }
    }

    private holdBackFollowers(): void {
        for (const follower of this.playback.state === "waiting"
            ? this.followers.filter(({ isReleased }) => !isReleased)
            : []) {
            follower.playback.waitFor(follower.plan.settings.startDelay);
            follower.holdBackFollowers();
        }
    }

    private planWith(method: string, changes: unknown, freed: number): Plan {
        const { recipe, plan } = this;
        const merged = isPlainObject(changes)
            ? (recipe.merge ?? mergeGroups)(plan.options as never, changes)
            : changes === undefined
              ? plan.options
              : changes;
        return makePlan(this.label(method), recipe, merged, this.getScene(), { freed, changes });
    }

    /** These observers run in the middle of a frame, which a fault of theirs must not stop. */
    private notify<Value>(observable: Observable<Value>, name: string, value: Value): void {
        try {
            observable.notifyObservers(value);
        } catch (cause) {
            this.blame(`an observer of ${name}`, cause);
        }
    }

    private control(method: string): Playback {
        this.requireAlive(method);
        this.current();
        return this.playback;
    }

    protected requireAlive(method: string): void {
        if (this.isDisposed()) {
            throw new Error(`${this.label(method)}: the effect has been disposed.`);
        }
    }
}
