import type { ParticleSystem } from "@babylonjs/core/Particles/particleSystem.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { PAGE_SLOTS, PAGE_TEXELS, PageLayout, RECORD_TEXELS, RecordLayout } from "../data/layout.glsl.js";
import { packLayer } from "../data/packLayer.js";
import { PAGE_STRIDE, type PagePool } from "../data/PagePool.js";
import type { ParticleStore } from "../data/ParticleStore.js";
import type { Layer } from "../definition/layer.js";
import type { Look } from "../definition/Look.js";
import type { Emitter, Shift } from "./Emitter.js";

/** What a layer's simulation is given by its effect. */
export interface LayerContext {
    name: string;
    scene: Scene;
    store: ParticleStore;
    emitter: Emitter;
    seed: number;
}

/** Where a slot's record starts in the pool, in floats. */
export function recordAt(page: number, slot: number): number {
    return (page * PAGE_STRIDE + PAGE_TEXELS + slot * RECORD_TEXELS) * 4;
}

/** Keeps one layer's records true. This class owns the pages; a subclass decides what is written in them. */
export abstract class LayerSimulation {
    /** Oldest first. Only the first `pageCount` count: the array never shrinks, since regrowing it would allocate. */
    public readonly pages: number[] = [];
    public pageCount = 0;
    /** The effect time at which `catchUp` next has work. */
    public due = -Infinity;
    public look!: Look;
    public layer!: Layer;
    /** Metres from the node to the farthest quad, where the layer's options do not bound that. */
    public farthest = 0;
    public particleSystem: ParticleSystem | undefined;

    protected readonly emitter: Emitter;
    protected readonly pool: PagePool;
    private blocks: number[] = [];

    protected constructor(
        protected readonly context: LayerContext,
        private readonly motion: number,
    ) {
        this.emitter = context.emitter;
        this.pool = context.store.records;
    }

    /** Whether nothing is alive and nothing more will be born. */
    public abstract get isDone(): boolean;

    /** Brings the records up to the emitter's time. */
    public abstract catchUp(): void;

    /** Forgets everything, so that the next `catchUp` shows the emitter's time as if it had played up to it. */
    public abstract replay(): void;

    /** Called when caught up, because the pose, the wind, the options or `isEmitting` are about to change or just have. */
    public abstract reconsider(): void;

    /** A burst now. */
    public abstract emit(count: number): void;

    /** Takes new options, and keeps what is alive. */
    public configure(layer: Layer): void {
        const { layers } = this.context.store;
        const previous = this.blocks;
        this.blocks = packLayer(layers, layer, this.motion);
        previous.forEach((address) => layers.release(address));
        this.layer = layer;
        this.look = layer.look;
        for (let index = 0; index < this.pageCount; index++) {
            this.writeHeader(this.pages[index]);
        }
    }

    public countAlive(): number {
        const { floats } = this.pool;
        const clock = Math.fround(this.emitter.time - this.emitter.epochStart);
        let alive = 0;
        for (let index = 0; index < this.pageCount * PAGE_SLOTS; index++) {
            const at = recordAt(this.pages[(index / PAGE_SLOTS) | 0], index % PAGE_SLOTS);
            const age = clock - floats[at + RecordLayout.birthTime];
            alive += age >= 0 && age < floats[at + RecordLayout.lifetime] ? 1 : 0;
        }
        return alive;
    }

    public rebase(shift: Shift): void {
        const { floats } = this.pool;
        const isWorld = this.layer.space === "world";
        for (let index = 0; index < this.pageCount * PAGE_SLOTS; index++) {
            const page = this.pages[(index / PAGE_SLOTS) | 0];
            const at = recordAt(page, index % PAGE_SLOTS);
            floats[at + RecordLayout.birthTime] -= shift.seconds;
            for (let axis = 0; axis < 3; axis++) {
                floats[at + RecordLayout.position + axis] -= isWorld ? shift.position[axis] : 0;
                floats[at + RecordLayout.windAtBirth + axis] -= shift.wind[axis];
            }
            this.pool.touchPage(page);
        }
    }

    /** Removes what is alive. */
    public clear(): void {
        while (this.pageCount > 0) {
            this.pool.release(this.pages[--this.pageCount]);
        }
    }

    public dispose(): void {
        this.clear();
        this.blocks.forEach((address) => this.context.store.layers.release(address));
    }

    protected addPage(): number {
        const page = this.pool.allocate();
        this.pages[this.pageCount++] = page;
        this.writeHeader(page);
        return page;
    }

    private writeHeader(page: number): void {
        this.pool.floats[page * PAGE_STRIDE * 4 + PageLayout.layer] = this.blocks[0];
        this.pool.touchPage(page);
    }
}

/** A way of moving particles, for the `simulation` option. */
export class Simulation {
    /** @internal */
    public readonly create: (context: LayerContext) => LayerSimulation;
    /** Whether it must be advanced every frame, seen or not. */
    public readonly isStepped: boolean;

    /** @internal */
    public constructor(create: (context: LayerContext) => LayerSimulation, isStepped: boolean) {
        this.create = create;
        this.isStepped = isStepped;
    }
}
