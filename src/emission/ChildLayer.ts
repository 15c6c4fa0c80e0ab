import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import FlatQueue from "flatqueue";
import type { Layer, Parent } from "../definition/layer.js";
import { MAX_HITS } from "../motion/collision.glsl.js";
import { MOTION_AGED, PAGE_SLOTS, RECORD_TEXELS, RecordLayout } from "../records/layout.glsl.js";
import { recordAt } from "../records/PagePool.js";
import { evenLot, hash, ranked, TO_UNIT } from "../records/random.js";
import { writeVector } from "../records/vectors.js";
import { birthFrameAt } from "./birthFrame.js";
import { Birth } from "./BirthSchedule.js";
import { EmittingLayer, type Heir } from "./EmittingLayer.js";
import { fateOf, isKilledByPlanes } from "./fate.js";
import type { LayerContext } from "./LayerSimulation.js";
import { poseOnPath } from "./pose.js";
import { moversOf, RecordReader } from "./RecordReader.js";

/** A copy of a parent has its record, its birth frame, and then these. */
const FRAME = RECORD_TEXELS * 4;
const HAS_FRAME = 2 * FRAME;
/** The number of its next event, how many it has, and the ages of those that do not come at a rate. */
const NEXT = HAS_FRAME + 1;
const EVENTS = NEXT + 1;
const AGES = EVENTS + 1;
const COPY_FLOATS = AGES + MAX_HITS;

/** Seconds over which a parent's velocity is measured. */
const INSTANT = 1e-3;

const reader = new RecordReader();
const birth = Object.assign(new Birth(), { parent: new Float64Array(6) });
const moment = { time: 0.5 };
const step = { behind: 0.5 };
const pose = new Float64Array(12);
const [place, nearby] = [new Vector3(), new Vector3()];

/**
 * A sub-emitter. It keeps a copy of each particle of its parent layer that has events to come, and works out where that
 * is at each one. So its own records are like any others, and cost the GPU no more.
 */
export class ChildLayer extends EmittingLayer implements Heir {
    private source!: EmittingLayer;
    private from!: Parent;
    private copies = new Float64Array(0);
    private copyCount = 0;
    private readonly freeCopies: number[] = [];
    /** Where each copy starts, by the time of its next event. */
    private readonly queue = new FlatQueue<number>();
    /** Events up to this time have had their births. */
    private doneUntil = -Infinity;

    public constructor(context: LayerContext) {
        super(context, MOTION_AGED);
    }

    public override get isDone(): boolean {
        return this.pageCount === 0 && this.queue.length === 0;
    }

    /** Far specks are thinned by whole pages, and which page a child is in depends on what came before. */
    public override get speckArea(): number {
        return Infinity;
    }

    public override configure(layer: Layer): void {
        this.from = layer.parent!;
        super.configure(layer);
    }

    /** `isNew` is whether that layer starts again from its past. Returns whether this one does. */
    public follow(source: EmittingLayer, isNew: boolean): boolean {
        const startsAgain = isNew || source !== this.source;
        if (startsAgain) {
            this.replay();
        }
        this.source = source;
        source.heirs = [...source.heirs, this];
        this.adoptAll();
        return startsAgain;
    }

    public adoptAll(): void {
        const { pages, pageCount } = this.source;
        this.forgetParents();
        for (let index = 0; index < pageCount * PAGE_SLOTS; index++) {
            const record = recordAt(pages[(index / PAGE_SLOTS) | 0], index % PAGE_SLOTS);
            if (this.pool.floats[record + RecordLayout.lifetime] > 0) {
                this.copy(record, this.doneUntil);
            }
        }
    }

    public adopt(record: number): void {
        this.copy(record, -Infinity);
    }

    public catchUp(): void {
        const { emitter, queue } = this;
        this.releaseExpired(emitter);
        while (queue.length > 0 && queue.peekValue()! <= emitter.time) {
            birth.emitting = birth.time = queue.peekValue()!;
            const at = queue.pop()!;
            this.giveBirth(at);
            this.copies[at + NEXT] = this.pool.room > 0 ? this.copies[at + NEXT] + 1 : Infinity;
            this.enqueue(at);
        }
        reader.finish();
        this.releaseExpired(emitter);
        this.doneUntil = emitter.time;
        this.due = Math.min(queue.peekValue() ?? Infinity, this.nextExpiry);
    }

    public override reconsider(): void {
        this.due = -Infinity;
    }

    public override replay(): void {
        this.clear();
        this.doneUntil = this.due = -Infinity;
    }

    /** Its births are its parent's doing. */
    public override emit(): void {}

    public override clear(): void {
        super.clear();
        this.forgetParents();
    }

    private forgetParents(): void {
        this.queue.clear();
        this.copyCount = this.freeCopies.length = 0;
    }

    /** For its events later than `after`, whose births could still be seen. */
    private copy(record: number, after: number): void {
        const { emitter, from } = this;
        const { floats } = this.pool;
        const frame = birthFrameAt(floats, record);
        const at = this.freeCopies.pop() ?? this.addCopy();
        const { copies } = this;
        for (let index = 0; index < FRAME; index++) {
            copies[at + index] = floats[record + index];
            copies[at + FRAME + index] = floats[frame + index];
        }
        copies[at + HAS_FRAME] = frame > 0 ? 1 : 0;
        copies[at + NEXT] = copies[at + AGES] = 0;
        copies[at + EVENTS] = 1;
        const since = Math.max(after, emitter.time - this.layer.memory) - this.birthTimeOf(at);
        if (from.on !== "birth") {
            const { age, hits, hitAges } = fateOf(from.layer, emitter, floats, record);
            copies[at + AGES] = age;
            if (from.on === "life") {
                copies[at + NEXT] = Math.max(Math.floor(since * this.layer.emission.rate - this.phaseOf(at)), 0);
                copies[at + EVENTS] = Math.ceil(
                    Math.min(age, from.until * copies[at + RecordLayout.lifetime]) * this.layer.emission.rate -
                        this.phaseOf(at),
                );
            } else if (from.on === "collision") {
                copies[at + EVENTS] = hits;
                for (let hit = 0; hit < hits; hit++) {
                    copies[at + AGES + hit] = hitAges[hit];
                }
            }
        }
        while (copies[at + NEXT] < copies[at + EVENTS] && this.nextAgeOf(at) <= since) {
            copies[at + NEXT]++;
        }
        this.enqueue(at);
        this.due = -Infinity;
    }

    private addCopy(): number {
        if (this.copyCount * COPY_FLOATS === this.copies.length) {
            const copies = new Float64Array((2 * this.copyCount + PAGE_SLOTS) * COPY_FLOATS);
            copies.set(this.copies);
            this.copies = copies;
        }
        return this.copyCount++ * COPY_FLOATS;
    }

    private birthTimeOf(at: number): number {
        return this.copies[at + RecordLayout.birthTime] + this.emitter.epochStart;
    }

    /** So that parents which were born together do not emit in step. */
    private phaseOf(at: number): number {
        return hash(this.copies[at + RecordLayout.seed] ^ this.context.seed, -1) * TO_UNIT;
    }

    private nextAgeOf(at: number): number {
        const event = this.copies[at + NEXT];
        return this.from.on === "life"
            ? (event + this.phaseOf(at)) / this.layer.emission.rate
            : this.copies[at + AGES + event];
    }

    private enqueue(at: number): void {
        if (this.copies[at + NEXT] < this.copies[at + EVENTS]) {
            this.queue.push(at, this.birthTimeOf(at) + this.nextAgeOf(at));
        } else {
            this.freeCopies.push(at);
        }
    }

    private giveBirth(at: number): void {
        const { copies, from } = this;
        const { chance = 1 } = this.layer.emission.from!;
        if (hash(copies[at + RecordLayout.seed] ^ this.context.seed, -1) * TO_UNIT >= chance) {
            return;
        }
        const seed = hash(copies[at + RecordLayout.seed] ^ this.context.seed, copies[at + NEXT]);
        writeVector(this.locate(at, 0, place), birth.parent, 0);
        if (this.layer.inheritVelocity !== 0) {
            // The way that it goes on, unless this is its end.
            const seconds =
                from.on === "death" || (from.on === "collision" && isKilledByPlanes(from.layer)) ? -INSTANT : INSTANT;
            writeVector(
                this.locate(at, seconds, nearby)
                    .subtractInPlace(place)
                    .scaleInPlace(1 / seconds),
                birth.parent,
                3,
            );
        }
        this.isInRun = false;
        birth.count = from.count;
        for (birth.index = 0; birth.index < from.count && this.pool.room > 0; birth.index++) {
            birth.lot = evenLot(seed + birth.index);
            this.writeBirth(birth, ranked(hash(seed, birth.index), seed + birth.index));
        }
    }

    /** The parent, this long after the birth. */
    private locate(at: number, seconds: number, out: Vector3): Vector3 {
        const { emitter, copies } = this;
        const { layer } = this.from;
        moment.time = birth.time + seconds;
        poseOnPath(emitter.row, emitter.stepAt(moment, step), pose);
        reader.start(layer, emitter, moment, pose);
        return reader.read(copies, at, moversOf(layer), 0, out, copies[at + HAS_FRAME] ? at + FRAME : 0);
    }
}
