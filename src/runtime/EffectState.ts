import type { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { type Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { partsChanged } from "../emission/birthFrame.js";
import { Emitter, Shift } from "../emission/Emitter.js";
import type { LayerContext, LayerSimulation } from "../emission/LayerSimulation.js";
import { isPlace } from "../emission/pose.js";
import { ReferenceFrame } from "../emission/ReferenceFrame.js";
import type { Weather } from "../emission/Wind.js";
import { isNode } from "../options/attachTarget.js";
import { LAYERS_DUE, TIME } from "../records/effectRow.js";
import { EFFECT_TEXELS, EffectLayout } from "../records/layout.glsl.js";
import type { ParticleStore } from "../records/ParticleStore.js";
import { hashText } from "../records/random.js";
import type { Drawable, Extent } from "../rendering/Drawable.js";
import { PageList } from "../rendering/PageList.js";
import { Bounds } from "./Bounds.js";
import type { EffectSettings } from "./EffectSettings.js";
import { linkChildren, matchLayers } from "./matchLayers.js";

/** A mesh's, in Babylon. */
export const DEFAULT_LAYER_MASK = 0x0fffffff;

/**
 * How the records stand to the effect's inputs.
 *
 * - `stale`: there has been a seek, and the layers have yet to replay up to it.
 * - `fresh`: they have, and no frame has passed. A move or a new option still applies to the whole past.
 * - `running`: they have the past, and may have gone ahead of the clock.
 * - `prepared`: they end at the present, so another change in this frame has nothing to write or take back.
 */
type Records = "stale" | "fresh" | "running" | "prepared";

const shift = new Shift();

/**
 * The running state of one effect: an emitter and its layers.
 *
 * Work is put off for as long as that gives the same result. An effect that holds still only counts time, and its
 * layers catch up when something asks to see them, so one that is out of sight costs next to nothing.
 */
export class EffectState implements Drawable {
    public row: Float64Array;
    public readonly emitter: Emitter;
    public readonly bounds: Bounds;
    public readonly pageList = new PageList();
    public extent: Extent | undefined;
    public layers: LayerSimulation[] = [];
    /** Whether `advance` must keep the layers up to date, because their end has to be noticed or they take steps. */
    public isWatched = false;
    /** Whether `place` must be called every frame, because it follows more than its node. */
    public followsOthers = false;
    public listTexels = EFFECT_TEXELS;
    /** Whether it has been played and not stopped. It emits if its intensity is above 0 too. */
    public isOn = false;
    public settings!: EffectSettings;
    /** Those of its layers that ask for light. */
    public lit: LayerSimulation[] = [];
    public tint: Color3 | undefined;
    public isRemoved = false;
    public isVisible = true;
    /** It is `nowhere` while its node, or a mesh that it burns, has a place that is not a number, and keeps its last good one. */
    public placement: "unplaced" | "neverPlaced" | "placed" | "nowhere" = "unplaced";
    public renderingGroupId = 0;
    public layerMask = DEFAULT_LAYER_MASK;

    private parentsFirst = this.layers;
    private records: Records = "prepared";
    /** Those of all its layers. */
    private framePartsRead = 0;
    /** The scene's, as a unit vector. */
    private up: Vector3 = Vector3.UpReadOnly;

    public constructor(
        private readonly name: string,
        /** The seed when its options give none. */
        public readonly ownSeed: number,
        private readonly scene: Scene,
        private readonly store: ParticleStore,
        private readonly owner: LayerContext["owner"],
    ) {
        this.row = store.effects.take();
        this.emitter = new Emitter(this.row);
        this.bounds = new Bounds(this.emitter);
    }

    public get extras(): EffectSettings["extras"] {
        return this.settings.extras;
    }

    public get isSorted(): boolean {
        return this.settings.isSorted;
    }

    public get hasSolids(): boolean {
        return this.settings.hasSolids;
    }

    public get quadReach(): number {
        return this.settings.quadReach;
    }

    public get isNowhere(): boolean {
        return this.placement === "nowhere" || this.placement === "neverPlaced";
    }

    public get isDone(): boolean {
        this.catchUp();
        for (let index = 0; index < this.layers.length; index++) {
            if (!this.layers[index].isDone) {
                return false;
            }
        }
        return true;
    }

    private get isSought(): boolean {
        return this.records === "stale" || this.records === "fresh";
    }

    public configure(settings: EffectSettings, up = this.up): void {
        const { name, emitter, store, scene, owner, pageList, layers: previous } = this;
        const isSameRun = this.settings?.seed === settings.seed && this.settings?.simulation === settings.simulation;
        this.prepareForChange();
        if (settings.referenceFrame !== this.settings?.referenceFrame || (up !== this.up && !settings.referenceFrame)) {
            const moved = emitter.enter(ReferenceFrame.Of(settings.referenceFrame, up));
            previous.forEach((layer) => layer.translate(moved));
        }
        const [before, after] = [this.settings ?? settings, settings].map(({ attachTargets }) =>
            attachTargets.filter(isNode),
        );
        if (before.length !== after.length || after.some((node, at) => node !== before[at])) {
            // Or the way to another node would be taken for speed.
            emitter.isJumping = emitter.isChanging = true;
        }
        this.up = up;
        this.settings = settings;
        this.followsOthers = settings.attachTargets.length > 0 || settings.referenceFrame !== null;
        emitter.seed = hashText(0, String(settings.seed ?? this.ownSeed));
        emitter.attachments.configure(settings, emitter.frame);
        this.layers = matchLayers(isSameRun ? previous : [], settings, {
            name,
            scene,
            store,
            emitter,
            pageList,
            owner,
            effect: this,
            seed: emitter.seed,
        });
        previous.filter((layer) => !this.layers.includes(layer)).forEach((layer) => layer.dispose());
        this.parentsFirst = linkChildren(this.layers);
        this.lit = this.layers.filter(({ layer }) => layer.light);
        this.framePartsRead = this.layers.reduce((parts, layer) => parts | layer.framePartsRead, 0);
        this.listTexels = this.layers.reduce((sum, { ownQuads }) => sum + (ownQuads?.texels ?? 0), EFFECT_TEXELS);
        this.bounds.configure(settings);
        this.bounds.measure(this.layers);
        this.row[LAYERS_DUE] = -Infinity;
        this.unprepare();
        pageList.isStale = true;
        this.extent = undefined;
        this.watch();
    }

    /** Takes the scene's up, which is another object whenever it has changed. */
    public standUp(up = this.up): void {
        if (up !== this.up) {
            this.configure(this.settings, up);
        }
    }

    /** Takes the node's world matrix. One that `rides` goes along with its reference frame until that matrix changes. */
    public place(node: Matrix, rides: boolean): void {
        const { emitter, placement } = this;
        const { attachments, frame } = emitter;
        const isAttached = this.followsOthers && attachments.all.length > 0;
        frame?.follow();
        const own = frame ? frame.placeEffect(node, rides) : node.m;
        const haveAttachmentsMoved = isAttached && attachments.read(own);
        const matrix = isAttached ? attachments.centred : own;
        if (!isPlace(matrix) || (isAttached && attachments.isAnyNowhere)) {
            this.placement = placement === "placed" || placement === "nowhere" ? "nowhere" : "neverPlaced";
            return;
        }
        if (this.isNowhere) {
            emitter.isJumping = emitter.isChanging = true;
            // What was born so far stands at the world's origin.
            this.records = placement === "neverPlaced" && this.isOn ? "stale" : this.records;
        }
        this.placement = "placed";
        if (haveAttachmentsMoved || !emitter.hasPose(matrix)) {
            this.prepareForChange();
            if (this.framePartsRead !== 0 && !this.isSought) {
                this.keepFrames(partsChanged(this.row, matrix));
            }
            emitter.setPose(matrix);
            if (isAttached) {
                attachments.commit();
            }
            this.rebase();
            this.bounds.update();
        } else if (frame) {
            this.bounds.followFrame();
        }
    }

    public blow(weather: Weather): void {
        const { emitter } = this;
        this.prepareForChange();
        emitter.wind.setWeather(weather, emitter.frame);
        emitter.isChanging = true;
        this.bounds.update();
    }

    public setIntensity(level: number): void {
        this.prepareForChange();
        this.emitter.intensity.set(level);
        this.emitter.isChanging = true;
        this.followIntensity();
    }

    public fadeIntensity(from: number, to: number, seconds: number): void {
        this.prepareForChange();
        this.emitter.intensity.fade(from, to, seconds);
        this.emitter.isChanging = true;
        this.followIntensity();
    }

    public setDetail(share: number): void {
        this.prepareForChange();
        this.emitter.intensity.detail = share;
    }

    public advance(step: { seconds: number }): void {
        const { emitter, bounds } = this;
        // One that holds still has no births worked out until it is seen.
        if (this.isWatched && this.isSought) {
            this.catchUp();
        } else if (this.records === "stale") {
            this.replay();
        }
        this.records = "running";
        const { isFading } = emitter.intensity;
        emitter.advance(step);
        this.rebase();
        if (bounds.isDue) {
            bounds.update();
        }
        if (emitter.isChanging || this.isWatched) {
            this.catchUp();
        }
        if (emitter.isChanging && step.seconds > 0) {
            emitter.settle();
        }
        if (isFading && !emitter.intensity.isFading) {
            this.followIntensity();
        }
    }

    public catchUp(): void {
        const { row, parentsFirst: layers } = this;
        if (this.records === "stale") {
            this.replay();
        }
        this.unprepare();
        if (row[TIME] < row[LAYERS_DUE]) {
            return;
        }
        let due = Infinity;
        for (let index = 0; index < layers.length; index++) {
            const layer = layers[index];
            if (row[TIME] >= layer.due) {
                layer.catchUp();
            }
            due = Math.min(due, layer.due);
        }
        if (this.settings.heedsChanges) {
            this.bounds.measure(layers);
        }
        row[LAYERS_DUE] = due;
    }

    public publish(floats: Float32Array, address: number, origin: Vector3): void {
        const { tint, layers } = this;
        const at = address * 4;
        this.catchUp();
        this.emitter.write(floats, at, origin);
        floats[at + EffectLayout.tint] = tint ? tint.r || 0 : 1;
        floats[at + EffectLayout.tint + 1] = tint ? tint.g || 0 : 1;
        floats[at + EffectLayout.tint + 2] = tint ? tint.b || 0 : 1;
        for (let index = 0, offset = EFFECT_TEXELS; offset < this.listTexels && index < layers.length; index++) {
            layers[index].ownQuads?.write(floats, address, offset);
            offset += layers[index].ownQuads?.texels ?? 0;
        }
    }

    /** Shows a moment of the effect as if it had emitted, here and in this wind, from its start. */
    public seek(seconds: number): void {
        this.emitter.setTime(seconds);
        this.emitter.isEmitting = this.emitter.intensity.isLit;
        this.isOn = true;
        this.records = "stale";
        this.watch();
    }

    public switchTo(isOn: boolean): void {
        this.startRunning();
        this.isOn = isOn;
        this.followIntensity();
    }

    /** Stops, and clears, without working out the births that were due. */
    public abandon(): void {
        this.isOn = false;
        this.records = "stale";
        this.followIntensity();
        this.replay();
        this.records = "running";
        this.watch();
    }

    public puff(): void {
        this.startRunning();
        this.layers.forEach((layer) => layer.puff());
        this.row[LAYERS_DUE] = -Infinity;
    }

    public emit(count: number): void {
        this.startRunning();
        this.layers.forEach((layer) => layer.emit(count));
        this.row[LAYERS_DUE] = -Infinity;
        this.extent = undefined;
    }

    /** Gives back the pages of the dead, which one that is out of sight would keep. */
    public shed(): void {
        for (let index = 0; index < this.layers.length && this.row[TIME] >= this.row[LAYERS_DUE]; index++) {
            this.layers[index].shed();
        }
    }

    /** Has each layer take on what the game has set on its like in the effect that this is a copy of. */
    public imitate({ layers }: EffectState): void {
        this.layers.forEach((each, index) => {
            const { name } = each.layer;
            const original = name ? layers.find(({ layer }) => layer.name === name) : layers[index];
            if (original) {
                each.imitate(original);
            }
        });
    }

    public clear(): void {
        this.layers.forEach((layer) => layer.clear());
    }

    public countAlive(): number {
        this.catchUp();
        return this.layers.reduce((sum, layer) => sum + layer.countAlive(), 0);
    }

    public dispose(): void {
        const { layers, row, emitter } = this;
        this.layers = this.lit = this.parentsFirst = [];
        layers.forEach((layer) => layer.dispose());
        // The game may still read its clock, and the row goes to another effect.
        this.row = emitter.row = emitter.wind.row = emitter.intensity.row = row.slice();
        this.store.effects.release(row);
    }

    private replay(): void {
        this.records = "fresh";
        this.row[LAYERS_DUE] = -Infinity;
        this.extent = undefined;
        this.emitter.settle();
        this.emitter.wind.forgetThePast();
        this.emitter.hits.length = 0;
        this.bounds.forgetThePast();
        this.layers.forEach((layer) => layer.replay());
    }

    /** Starts or ends emission, if the switch and the intensity now say otherwise. */
    private followIntensity(): void {
        const { emitter } = this;
        this.bounds.isStale = true;
        if (emitter.isEmitting === (this.isOn && emitter.intensity.isLit)) {
            return;
        }
        emitter.isEmitting = !emitter.isEmitting;
        emitter.intensity.switchTo(emitter.isEmitting, this.records === "stale");
        if (this.records !== "stale") {
            this.reconsider();
        }
        this.watch();
    }

    private startRunning(): void {
        this.catchUp();
        this.records = "running";
    }

    /** What was due so far is written under the old inputs, and nothing beyond it. */
    private prepareForChange(): void {
        if (this.isSought) {
            this.records = "stale";
        } else if (this.records === "running") {
            this.catchUp();
            if (this.emitter.hasForeseen || this.settings.heedsChanges) {
                this.reconsider();
            }
            this.records = "prepared";
        }
    }

    private unprepare(): void {
        if (this.records === "prepared") {
            this.records = "running";
        }
    }

    private keepFrames(changed: number): void {
        if ((changed & this.framePartsRead) !== 0) {
            this.framePartsRead = 0;
            for (const layer of this.layers) {
                if ((changed & layer.framePartsRead) !== 0) {
                    layer.keepFrames();
                }
                this.framePartsRead |= layer.framePartsRead;
            }
        }
    }

    private reconsider(): void {
        for (let index = 0; index < this.layers.length; index++) {
            this.layers[index].reconsider();
        }
        this.emitter.hasForeseen = false;
        this.row[LAYERS_DUE] = -Infinity;
    }

    private rebase(): void {
        if (this.emitter.rebase(shift)) {
            for (let index = 0; index < this.layers.length; index++) {
                this.layers[index].rebase(shift);
            }
        }
    }

    private watch(): void {
        const { simulation, isEndless, attachTargets } = this.settings;
        this.isWatched = simulation.isStepped || !this.emitter.isEmitting || !isEndless || attachTargets.length > 0;
    }
}
