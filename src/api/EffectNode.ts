import type { Bone } from "@babylonjs/core/Bones/bone.js";
import { Matrix, Quaternion, type Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { boneHolderOf, isInScene } from "../babylonInternals.js";
import { labelOf } from "../options/validate.js";
import type { EffectState } from "../runtime/EffectState.js";
import { Owners } from "./Owners.js";
import { Playback } from "../runtime/Playback.js";
import type { Plan, Recipe } from "./Recipe.js";
import { lackOfRoom } from "./room.js";
import type { EffectManager, Step } from "../runtime/EffectManager.js";
import { GetVfxSystem, type VfxSystem } from "./VfxSystem.js";
import { NO_NEEDS } from "../rendering/LookMaterials.js";
import { PASSED } from "../records/effectRow.js";
import { followersOf, isWaitedFor, leaderOf } from "./followers.js";

const ownStep = { seconds: 0.5 };

/** Most of a new one-shot's first frame passed before it was made. It gets no more than this, or a flash could be lost. */
const FIRST_FRAME_SECONDS = 0.05;

/** Gives a node with no parent this world matrix, as near as a position, a rotation and a scaling can. */
export function standAt(node: TransformNode, world: Matrix): void {
    const turn = node.rotationQuaternion ?? new Quaternion();
    world.decompose(node.scaling, turn, node.position);
    if (!node.rotationQuaternion) {
        turn.toEulerAnglesToRef(node.rotation);
    }
    node.scalingDeterminant = 1;
}

/**
 * A node's link to its scene's effects: it feeds its effect the node's place, the weather and the clock, and ends it with its
 * owners. `Vfx` adds the controls.
 */
export abstract class EffectNode extends TransformNode {
    /** @internal */
    public readonly effect: EffectState;
    /** @internal */
    public readonly playback: Playback;
    /** @internal */
    public plan!: Plan;
    /** Whether it disposes of itself when it finishes, whatever its options. @internal */
    public isReleased = false;
    /** For a new copy, what finds the nodes that its options name among its own relatives. @internal */
    public relatives: { apply(copy: EffectNode): void } | undefined;

    protected readonly manager: EffectManager;
    protected readonly system: VfxSystem;
    protected ownTimeScale = 1;
    private owners: Owners | undefined;
    /** What it has reserved of the scene's room: its plan's particles while it runs, and otherwise none. */
    private reserved = 0;
    private hasRoom = false;
    private isNew = true;
    private matrixVersion = -1;
    private holderVersion = -1;
    private weatherVersion = 0;
    /** The step that it took last, and the effect that it was under then. */
    private serial = -1;
    private leader: EffectNode | undefined;

    protected constructor(
        name: string,
        scene: Scene,
        /** @internal */
        public recipe: Recipe,
        ownSeed: number,
    ) {
        super(name, scene);
        this.system = GetVfxSystem(scene);
        this.manager = this.system.openManager();
        this.effect = this.manager.add(this, name, ownSeed);
        this.playback = new Playback(this.effect);
    }

    /** @internal */
    public abstract announce(): void;

    public abstract stop(): void;

    /** Leaves its owners, stops, and disposes of itself when its last particle is gone. */
    public release(): void {
        if (!this.isDisposed()) {
            this.releaseAt(this.computeWorldMatrix(true));
        }
    }

    public override attachToBone(bone: Bone, affectedTransformNode: TransformNode): TransformNode {
        super.attachToBone(bone, affectedTransformNode);
        this.computeWorldMatrix(true);
        this.watchOwners();
        return this;
    }

    public override detachFromBone(resetToPreviousParent?: boolean): TransformNode {
        super.detachFromBone(resetToPreviousParent);
        this.watchOwners();
        return this;
    }

    /** Removes the effect at once. A texture that you gave it is yours, and is left alone. */
    public override dispose(doNotRecurse?: boolean, disposeMaterialAndTextures?: boolean): void {
        if (this.isDisposed()) {
            return;
        }
        if (this.plan.outliveParent && this.parent?.isDisposed() && this.canBurnOut) {
            this.release();
            return;
        }
        try {
            super.dispose(doNotRecurse, disposeMaterialAndTextures);
        } catch (cause) {
            // Or it would cut short the disposal of this node, of its parent and of their other effects.
            this.onDisposeObservable.clear();
            this.blame("an observer of onDisposeObservable", cause);
            super.dispose(doNotRecurse, disposeMaterialAndTextures);
        } finally {
            this.playback.isRunning = false;
            this.reserve();
            this.owners?.dispose();
            this.manager.renderer.release(this.plan.settings);
            this.manager.remove(this.effect);
        }
    }

    /** @internal */
    public locate(step: Step): void {
        if (this.relatives) {
            this.settleRelatives();
        }
        if (this.owners) {
            this.followHolder();
        }
        this.readInputs(this.getWorldMatrix(), step);
        this.effect.isVisible =
            isInScene(this) && this.isEnabled() && !this.effect.isNowhere && this.owners?.areEnabled !== false;
    }

    /** @internal */
    public advance(step: Step): void {
        const { effect, playback } = this;
        if (this.serial === step.serial) {
            return;
        }
        this.serial = step.serial;
        const leader = this.parent ? leaderOf(this) : undefined;
        leader?.advance(step);
        if (leader !== this.leader) {
            this.follow(leader);
        }
        this.locate(step);
        if (playback.isRunning && !this.hasRoom) {
            this.claimRoom();
        }
        playback.burnOut();
        this.pass(step);
        if (playback.state === "stopping" && !effect.emitter.isChanging) {
            playback.stop();
        }
        if (effect.isWatched) {
            if (playback.watch() && !this.waitsForFollowers()) {
                playback.finish();
            }
            if (!playback.isRunning && this.hasRoom) {
                this.reserve();
            }
            if (playback.hasEnded || effect.emitter.hits.length > 0 || (this.isReleased && !playback.isRunning)) {
                this.manager.requestAnnouncement(this);
            }
        }
    }

    /** @internal */
    public blame(what: string, cause: unknown): void {
        const message = cause instanceof Error ? cause.message : String(cause);
        this.system.report(new Error(`${this.label()}: ${what} threw: ${message}`, { cause }));
    }

    /** @internal */
    public label(method?: string): string {
        return labelOf(this.recipe.name, this.name) + (method ? `.${method}` : "");
    }

    /** @internal */
    public adopt(plan: Plan): void {
        const { renderer } = this.manager;
        renderer.hold(plan.settings, this.effect.renderingGroupId);
        renderer.release(this.plan?.settings ?? NO_NEEDS);
        this.plan = plan;
        const { frame } = this.effect.emitter;
        this.effect.configure(plan.settings, this.upIn(this.system.step));
        this.matrixVersion = -1;
        this.weatherVersion = this.effect.emitter.frame === frame ? this.weatherVersion : -1;
        this.reserve();
        this.watchOwners();
    }

    /** Has a new copy take the copies of its original's nodes, now that they must all be there. @internal */
    public settleRelatives(): void {
        const { relatives } = this;
        this.relatives = undefined;
        relatives?.apply(this);
    }

    /** Reserves room without asking, or gives it back. @internal */
    public reserve(): void {
        this.hasRoom = this.playback.isRunning;
        const wanted = this.hasRoom ? this.plan.particles : 0;
        this.manager.reservedParticles += wanted - this.reserved;
        this.reserved = wanted;
    }

    /** Ends it before it has shown, because the scene is full. @internal */
    public turnAway(method: string, cause: string): void {
        this.playback.abandon();
        this.system.reportOnce(
            "room",
            `${this.label(method)}: ${cause} Until there is room, what is played is skipped.`,
        );
    }

    /** Ends it if an owner is gone already. @internal */
    public checkOwners(): void {
        const { state } = this.playback;
        const isBurningOut = this.isReleased && (state === "stopping" || state === "stopped");
        if (this.owners?.isAnyDisposed && !isBurningOut) {
            this.isReleased = true;
            this.playback.abandon();
        }
    }

    /** The effect, told of any move or change of weather since the last frame. */
    protected current(): EffectState {
        this.settleRelatives();
        if (this.effect.followsOthers && !this.manager.isBusy) {
            // Or the nodes that it follows would answer with the matrices of the last frame.
            this.getScene().incrementRenderId();
        }
        this.readInputs(this.computeWorldMatrix(true), this.system.readWeather());
        this.playback.burnOut();
        return this.effect;
    }

    /** Whether it has no parent to carry it, and so goes along with its reference frame. */
    private get rides(): boolean {
        return this.parent ? (leaderOf(this)?.rides ?? false) : this.isReleased;
    }

    /** Whether what is left of it would be seen, were it left behind now. */
    private get canBurnOut(): boolean {
        return this.isEnabled() && this.owners?.areEnabled !== false && !this.getScene().isDisposed;
    }

    private waitsForFollowers(): boolean {
        return followersOf(this).some((follower) => isWaitedFor(follower, this));
    }

    /** Under an effect that has yet to start, it goes back to its own start. A copy that was spawned there is left alone. */
    private follow(leader: EffectNode | undefined): void {
        const { playback } = this;
        const state = leader && playback.isOn && !this.isReleased ? leader.playback.state : undefined;
        this.leader = leader;
        if (state === "unplayed") {
            playback.unplay();
        } else if (state === "waiting") {
            playback.waitFor(this.plan.settings.startDelay);
        }
    }

    /** Lets this step's time pass. */
    private pass(step: Step): void {
        const { effect, playback, leader } = this;
        const seconds = leader ? leader.effect.row[PASSED] : step.seconds;
        ownStep.seconds = playback.isHeld || !isInScene(this) ? 0 : seconds * this.ownTimeScale;
        if (this.isNew) {
            this.shortenFirstStep(step);
        }
        if (playback.state === "waiting") {
            playback.countDown(ownStep);
        }
        effect.row[PASSED] = ownStep.seconds;
        if (
            effect.settings.stopAfter !== null &&
            ownStep.seconds > 0 &&
            playback.secondsLeft < ownStep.seconds + 1e-9
        ) {
            this.runOut();
        } else {
            this.takeOwnStep();
        }
    }

    /** The move of a node is not cut in two, so one that moves stops at the end of the step. */
    private runOut(): void {
        const { effect, playback } = this;
        const rest = effect.emitter.isChanging ? 0 : Math.max(ownStep.seconds - Math.max(playback.secondsLeft, 0), 0);
        ownStep.seconds -= rest;
        this.takeOwnStep();
        playback.runOut();
        followersOf<EffectNode>(this).forEach((follower) => follower.stop());
        ownStep.seconds = rest;
        this.takeOwnStep();
    }

    private takeOwnStep(): void {
        const { effect, playback } = this;
        effect.advance(ownStep);
        if (ownStep.seconds > 0 && playback.hasEventsToCome) {
            playback.passEvents();
            if (playback.dueEvents.length > 0) {
                this.manager.requestAnnouncement(this);
            }
        }
    }

    private releaseAt(place: Matrix): void {
        if (this.parent) {
            const world = place.clone();
            super.detachFromBone();
            this.setPreTransformMatrix(Matrix.Identity());
            standAt(this, world);
        }
        this.isReleased = true;
        const { playback } = this;
        const { emitter } = this.current();
        this.owners?.dispose();
        this.owners = undefined;
        if (emitter.isChanging && emitter.isEmitting && playback.isRunning && !playback.isHeld) {
            playback.state = "stopping";
            followersOf<EffectNode>(this).forEach((follower) => follower.stop());
        } else {
            this.stop();
        }
        playback.isRunning ||= this.waitsForFollowers();
        if (!playback.isRunning) {
            this.dispose();
        }
    }

    /** Babylon moves a node with its bone, but not with that bone's mesh while the skeleton is at rest. */
    private followHolder(): void {
        const version = boneHolderOf(this)?.getWorldMatrix().updateFlag ?? -1;
        if (version !== this.holderVersion) {
            this.holderVersion = version;
            this.markAsDirty();
        }
    }

    private watchOwners(): void {
        const holder = boneHolderOf(this);
        const { models } = this.plan.settings;
        this.owners?.dispose();
        this.owners =
            holder || models.length > 0 ? new Owners(holder, models, (owner) => this.loseOwner(owner)) : undefined;
    }

    /** A parent takes its effect with it, unless that is to outlive it. The flames of a mesh burn out. */
    private loseOwner(owner: Node): void {
        const { owners } = this;
        this.settleRelatives();
        if (this.owners !== owners) {
            this.checkOwners();
            return;
        }
        const isParent = owner === boneHolderOf(this);
        if (this.canBurnOut && (!isParent || this.plan.outliveParent)) {
            // The owner has left its own parent by now, so only the last matrix still says where it was.
            this.releaseAt(isParent ? this.worldMatrixFromCache : this.computeWorldMatrix(true));
        } else {
            this.dispose();
        }
    }

    private claimRoom(): void {
        const cause = lackOfRoom("the effect", this.plan.particles, this.getScene());
        if (cause) {
            this.turnAway("play", cause);
        }
        this.reserve();
    }

    /** Under the scene's own clock, a one-shot does not start before it can be drawn. */
    private shortenFirstStep({ isFrame }: Step): void {
        const { settings } = this.plan;
        const isClamped = isFrame && settings.hasOneShot;
        this.isNew = isFrame && this.manager.isRepeat;
        if (isClamped && this.manager.renderer.isWaitingFor(settings)) {
            this.isNew = true;
            ownStep.seconds = 0;
        } else if (isClamped) {
            ownStep.seconds = Math.min(ownStep.seconds, FIRST_FRAME_SECONDS);
        }
    }

    /** Babylon's own particles stay in Babylon's world. */
    private upIn({ up }: Step): Vector3 | undefined {
        return this.recipe.isForeign ? undefined : up;
    }

    private readInputs(matrix: Matrix, step: Step): void {
        const { effect } = this;
        const isNewWeather = step.version !== this.weatherVersion;
        if (isNewWeather) {
            this.weatherVersion = step.version;
            effect.standUp(this.upIn(step));
            effect.emitter.isCalm = step.isCalm;
        }
        if (matrix.updateFlag !== this.matrixVersion || effect.followsOthers || isNewWeather) {
            this.matrixVersion = matrix.updateFlag;
            effect.place(matrix, effect.followsOthers && this.rides);
        }
        if (isNewWeather || (effect.followsOthers && effect.emitter.frame?.hasTurned && effect.emitter.wind.isWindy)) {
            effect.blow(step);
        }
    }
}
