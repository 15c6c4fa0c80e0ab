import type { Matrix } from "@babylonjs/core/Maths/math.vector.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { EFFECT_TEXELS } from "../data/layout.glsl.js";
import type { ParticleStore } from "../data/ParticleStore.js";
import { isCard, type Layer } from "../definition/layer.js";
import { Bounds } from "./Bounds.js";
import { CardLayer } from "./CardLayer.js";
import { Emitter, Shift } from "./Emitter.js";
import { DrivenLook, type LayerContext, type LayerSimulation, type Simulation } from "./LayerSimulation.js";
import { hashText } from "./random.js";

/** An effect with every default filled in. */
export interface EffectSettings {
    layers: Layer[];
    seed: number;
    simulation: Simulation;
}

const shift = new Shift();

/** Layers with equal keys can hand their living particles on. Names must be unique for this. */
function keyOf(layer: Layer, index: number): string {
    return `${layer.name || index} ${isCard(layer)} ${layer.space} ${layer.look instanceof DrivenLook}`;
}

function createLayer(layer: Layer, simulation: Simulation, context: LayerContext): LayerSimulation {
    if (layer.look instanceof DrivenLook) {
        return layer.look.createLayer(context);
    }
    return isCard(layer) ? new CardLayer(context) : simulation.create(context);
}

/**
 * The running state of one effect: an emitter and its layers.
 *
 * Work is put off for as long as that gives the same result. An effect that holds still only counts time, and its
 * layers catch up when something asks to see them, so one that is out of sight costs next to nothing.
 */
export class Effect {
    public readonly emitter = new Emitter();
    public readonly bounds = new Bounds(this.emitter);
    /** In drawing order. */
    public layers: LayerSimulation[] = [];
    /** Whether `advance` must keep the layers up to date, because their end has to be noticed or they take steps. */
    public isWatched = false;
    /** Whether `place` must be called every frame, because it follows more than its node. */
    public hasPins = false;
    /** What it takes of the draw list besides entries: its row, and its layers' own data. */
    public listTexels = EFFECT_TEXELS;
    public isVisible = true;
    public renderingGroupId = 0;
    public layerMask = 0x0fffffff;

    private settings: EffectSettings | undefined;
    /** The earliest of the layers' `due`. */
    private due = -Infinity;
    private needsReplay = false;
    /** True from a seek until the next frame. Until then a move or a new option applies to the whole past. */
    private isFresh = false;
    /** The `Effect` struct. */
    private readonly row = new Float32Array(EFFECT_TEXELS * 4);
    private isPlaceStale = true;

    public constructor(
        private readonly name: string,
        private readonly scene: Scene,
        private readonly store: ParticleStore,
    ) {}

    public get isDone(): boolean {
        this.catchUp();
        for (let index = 0; index < this.layers.length; index++) {
            if (!this.layers[index].isDone) {
                return false;
            }
        }
        return true;
    }

    /** Whether emission would go on for ever if nothing stopped it. */
    public get isEndless(): boolean {
        return this.layers.some(({ layer }) => {
            const { loop, rate, bursts } = layer.emission;
            return (
                loop &&
                (isCard(layer) || layer.look instanceof DrivenLook || rate > 0 || bursts.some(({ count }) => count > 0))
            );
        });
    }

    public configure(settings: EffectSettings): void {
        const { emitter, store, scene } = this;
        const isSameRun = this.settings?.seed === settings.seed && this.settings.simulation === settings.simulation;
        this.prepareForChange();
        this.settings = settings;
        emitter.seed = hashText(0, String(settings.seed));
        const pinTargets = settings.layers.map(({ look, attach }) => [
            ...(look instanceof DrivenLook ? look.pinTargets : []),
            ...(attach ? [attach] : []),
        ]);
        emitter.pinSet.configure(
            pinTargets.flat(),
            pinTargets.every((targets) => targets.length > 0),
        );
        this.hasPins = emitter.pinSet.pins.length > 0;

        const previous = new Map(this.layers.map((running, index) => [keyOf(running.layer, index), running]));
        this.layers = settings.layers.map((layer, index) => {
            const kept = isSameRun ? previous.get(keyOf(layer, index)) : undefined;
            if (kept) {
                previous.delete(keyOf(layer, index));
                kept.configure(layer);
                return kept;
            }
            const id = layer.name || String(index);
            const context = {
                name: `${this.name} ${id}`,
                scene,
                store,
                emitter,
                seed: hashText(emitter.seed, id),
            };
            const created = createLayer(layer, settings.simulation, context);
            created.configure(layer);
            created.replay();
            return created;
        });
        previous.forEach((running) => running.dispose());
        this.listTexels = EFFECT_TEXELS;
        for (const layer of this.layers) {
            layer.listOffset = this.listTexels;
            this.listTexels += layer.listTexels;
        }
        this.bounds.configure(settings.layers);
        this.watch();
    }

    /** Takes the node's world matrix. */
    public place(node: Matrix): void {
        const { pinSet } = this.emitter;
        const havePinsMoved = this.hasPins && pinSet.read(node);
        const matrix = this.hasPins ? pinSet.centred : node.m;
        if (havePinsMoved || !this.emitter.hasPose(matrix)) {
            this.prepareForChange();
            pinSet.commit();
            this.emitter.setPose(matrix);
            this.rebase();
            this.bounds.update();
        }
    }

    public blow(wind: Float64Array): void {
        this.prepareForChange();
        this.emitter.setWind(wind);
        this.bounds.update();
    }

    public advance(step: { seconds: number }): void {
        const { emitter } = this;
        if (this.isFresh) {
            this.endFreshness();
        }
        emitter.advance(step);
        this.rebase();
        if (emitter.time >= this.bounds.due) {
            this.bounds.update();
        }
        if (emitter.isChanging || this.isWatched) {
            this.catchUp();
        }
        if (emitter.isChanging && step.seconds > 0) {
            emitter.settle();
        }
    }

    public catchUp(): void {
        const { emitter, layers } = this;
        if (this.needsReplay) {
            this.replay();
        }
        if (emitter.time < this.due) {
            return;
        }
        let due = Infinity;
        for (let index = 0; index < layers.length; index++) {
            const layer = layers[index];
            if (emitter.time >= layer.due) {
                layer.catchUp();
            }
            due = Math.min(due, layer.due);
            this.bounds.radius = Math.max(this.bounds.radius, layer.farthest);
        }
        this.due = due;
    }

    /** Makes the records ready to draw, and writes the `Effect` struct. */
    public publish(floats: Float32Array, at: number): void {
        this.catchUp();
        if (this.isPlaceStale) {
            this.isPlaceStale = false;
            this.emitter.writePlace(this.row);
        }
        this.emitter.writeClock(this.row);
        floats.set(this.row, at);
    }

    /** Shows a moment of the effect as if it had emitted, here and in this wind, from its start. */
    public seek(seconds: number): void {
        this.emitter.setTime(seconds);
        this.emitter.isEmitting = this.needsReplay = this.isFresh = true;
        this.watch();
    }

    public setEmitting(isEmitting: boolean): void {
        this.endFreshness();
        this.emitter.isEmitting = isEmitting;
        this.reconsider();
        this.watch();
    }

    public emit(count: number): void {
        this.endFreshness();
        this.layers.forEach((layer) => layer.emit(count));
        this.due = -Infinity;
    }

    public clear(): void {
        this.layers.forEach((layer) => layer.clear());
    }

    public countAlive(): number {
        this.catchUp();
        return this.layers.reduce((sum, layer) => sum + layer.countAlive(), 0);
    }

    public dispose(): void {
        this.layers.forEach((layer) => layer.dispose());
        this.layers = [];
    }

    private replay(): void {
        this.needsReplay = false;
        this.isPlaceStale = true;
        this.due = -Infinity;
        this.emitter.settle();
        this.emitter.hits.length = 0;
        this.bounds.forgetThePast();
        this.layers.forEach((layer) => layer.replay());
    }

    private endFreshness(): void {
        this.catchUp();
        this.isFresh = false;
    }

    /** What was due so far is written under the old inputs, and nothing beyond it. */
    private prepareForChange(): void {
        this.isPlaceStale = true;
        if (this.isFresh) {
            this.needsReplay = true;
        } else {
            this.catchUp();
            this.reconsider();
        }
    }

    private reconsider(): void {
        for (let index = 0; index < this.layers.length; index++) {
            this.layers[index].reconsider();
        }
        this.due = -Infinity;
    }

    private rebase(): void {
        if (this.emitter.rebase(shift)) {
            this.isPlaceStale = true;
            for (let index = 0; index < this.layers.length; index++) {
                this.layers[index].rebase(shift);
            }
        }
    }

    private watch(): void {
        this.isWatched =
            this.settings!.simulation.isStepped || !this.emitter.isEmitting || !this.isEndless || this.hasPins;
    }
}
