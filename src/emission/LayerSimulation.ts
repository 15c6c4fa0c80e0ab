import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { ParticleSystem } from "@babylonjs/core/Particles/particleSystem.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { geometryOf, type Layer } from "../definition/layer.js";
import { Look, type LookKind } from "../definition/Look.js";
import { packLayer } from "../definition/packLayer.js";
import { type QuadSizes, quadSizes } from "../definition/reach.js";
import type { OwnQuads } from "../geometry/OwnQuads.js";
import type { PinTarget } from "../options/attachTarget.js";
import { MOTION_AGED, MOTION_LIVE, PAGE_SLOTS, PageLayout, RecordLayout } from "../records/layout.glsl.js";
import { PAGE_STRIDE, type PagePool, recordAt } from "../records/PagePool.js";
import type { ParticleStore } from "../records/ParticleStore.js";
import type { Emitter, Shift } from "./Emitter.js";
import { TO_UNIT } from "../records/random.js";
import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Geometry } from "../geometry/Geometry.js";

/** What a layer's simulation is given by its effect. */
export interface LayerContext {
    name: string;
    scene: Scene;
    store: ParticleStore;
    emitter: Emitter;
    /** The effect's copy of its pages. */
    pageList: { isStale: boolean };
    seed: number;
    /** `blame` tells the game that a function of its own has thrown. */
    owner: { blame(what: string, cause: unknown): void };
    effect: { readonly isVisible: boolean };
}

/** Steps of this leave any run of pages' lots evenly spread. */
const GOLDEN_RATIO = 0.618034;

/** Keeps one layer's records true. This class owns the pages; a subclass decides what is written in them. */
export abstract class LayerSimulation {
    /** Oldest first. Only the first `pageCount` count: the array never shrinks, since regrowing it would allocate. */
    public readonly pages: number[] = [];
    public pageCount = 0;
    /** The effect time at which `catchUp` next has work. */
    public due = -Infinity;
    public look!: Look;
    public geometry!: Geometry;
    public layer!: Layer;
    /** Of its `Layer` struct. */
    public address = 0;
    /** Metres from the node to the farthest quad, where the layer's options do not bound that. */
    public farthest = 0;
    public particleSystem: ParticleSystem | undefined;
    /** Drawn right after this one: the particles that its sub-emitters have made. */
    public companion: LayerSimulation | undefined;
    /** For a geometry that is not one quad for each record. */
    public ownQuads: OwnQuads | undefined;
    public sizes!: QuadSizes;

    public readonly emitter: Emitter;
    public readonly pool: PagePool;
    /** What its next page's lot is drawn by. */
    protected pagesAdded = 0;

    protected constructor(
        protected readonly context: LayerContext,
        /** One of layout.glsl's. */
        public readonly motion: number,
    ) {
        this.emitter = context.emitter;
        this.pool = context.store.records;
    }

    /** The most that one of its quads covers, in square metres before scaling; or infinity, if no page may be left out. */
    public get speckArea(): number {
        return this.motion === MOTION_AGED ? this.sizes.area : Infinity;
    }

    /** Whether the game has set anything on it beyond its options. */
    public get isCustomised(): boolean {
        return false;
    }

    /** The parts of the node's frame, as birthFrame.ts names them, whose change calls for `keepFrames`. */
    public get framePartsRead(): number {
        return 0;
    }

    /** How much of its light the layer casts now, from 0 up. Call `catchUp` first. */
    public abstract get presence(): number;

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

    /** The node is about to change. What is alive takes a copy of its frame, and so does each birth from now on. */
    public keepFrames(): void {}

    /** The frame's coordinates have all moved by this, the anchor's too, so records stay as they are. */
    public translate(_by: Vector3): void {}

    /** The effect has been doused. */
    public puff(): void {}

    /** Releases pages that have expired, without catching up. */
    public shed(): void {}

    /** Takes on what the game has set on the layer that this is a copy of, beyond its options. */
    public imitate(_original: LayerSimulation): void {}

    /** The scene is asking whether it is ready. */
    public getReady(): void {}

    /** Takes new options, and keeps what is alive. */
    public configure(layer: Layer): void {
        const { store } = this.context;
        this.address = store.holdLayer(layer, this.motion, packLayer);
        if (this.layer) {
            store.releaseLayer(this.layer);
        }
        this.layer = layer;
        this.look = layer.look;
        this.geometry = geometryOf(layer);
        this.sizes = quadSizes(layer);
        this.context.pageList.isStale = true;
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
            alive += age >= 0 && age < floats[at + RecordLayout.lifetime] && age < this.lifeOf(at) ? 1 : 0;
        }
        return alive + (this.companion?.countAlive() ?? 0);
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
        this.companion?.rebase(shift);
    }

    /** Gives each of its pages the index that `move` returns for it. */
    public movePages(move: (page: number) => number): void {
        for (let index = 0; index < this.pageCount; index++) {
            const page = (this.pages[index] = move(this.pages[index]));
            if (this.motion >= MOTION_LIVE) {
                this.setLivePage(page, move(this.livePage(page)));
            }
        }
        this.pages.length = this.pageCount;
        this.context.pageList.isStale = true;
        this.companion?.movePages(move);
    }

    /** Removes what is alive. */
    public clear(): void {
        this.pagesAdded = 0;
        while (this.pageCount > 0) {
            this.releasePage(this.pages[--this.pageCount]);
        }
    }

    public dispose(): void {
        this.clear();
        this.context.store.releaseLayer(this.layer);
    }

    /** Seconds that the particle of a record lives. */
    protected lifeOf(at: number): number {
        return this.pool.floats[at + RecordLayout.lifetime];
    }

    protected addPage(): number {
        const page = this.pool.allocate();
        const lot = this.pagesAdded++ * GOLDEN_RATIO + this.context.seed * TO_UNIT;
        this.pages[this.pageCount++] = page;
        this.pool.lots[page] = lot - Math.floor(lot);
        this.context.pageList.isStale = true;
        this.writeHeader(page);
        if (this.motion >= MOTION_LIVE) {
            this.setLivePage(page, this.pool.allocate());
        }
        return page;
    }

    /** The page that holds the `Live` of each of this one's records. */
    protected livePage(page: number): number {
        return (this.pool.floats[page * PAGE_STRIDE * 4 + PageLayout.live] / PAGE_STRIDE) | 0;
    }

    protected releasePage(page: number): void {
        if (this.motion >= MOTION_LIVE) {
            this.pool.release(this.livePage(page));
        }
        this.pool.release(page);
        this.context.pageList.isStale = true;
    }

    private setLivePage(page: number, live: number): void {
        this.pool.floats[page * PAGE_STRIDE * 4 + PageLayout.live] = live * PAGE_STRIDE;
        this.pool.touchPage(live);
    }

    private writeHeader(page: number): void {
        this.pool.floats[page * PAGE_STRIDE * 4 + PageLayout.layer] = this.address;
        this.pool.touchPage(page);
    }
}

/** A look that is not drawn on ordinary particles, and so brings its own kind of layer. */
export abstract class DrivenLook extends Look {
    public constructor(
        kind: LookKind,
        parameters: readonly number[],
        /** The places that its layer is tied to. */
        public readonly attachTargets: readonly PinTarget[],
        /** The mesh or model whose material it changes. */
        public readonly painted?: TransformNode,
    ) {
        super(kind, parameters);
    }

    public abstract createLayer(context: LayerContext): LayerSimulation;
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
