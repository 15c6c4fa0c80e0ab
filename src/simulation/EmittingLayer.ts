import { PAGE_SLOTS, RecordLayout } from "../data/layout.glsl.js";
import { type Layer, longestLifetime } from "../definition/layer.js";
import { LIMITS } from "../definition/limits.js";
import { BirthSchedule, type Moment } from "./BirthSchedule.js";
import { BirthWriter } from "./BirthWriter.js";
import { LayerSimulation, recordAt } from "./LayerSimulation.js";
import { hash } from "./random.js";

const moment: Moment = { time: 0.5 };

/** A layer whose particles are born and die. Both simulations write the same record for each birth. */
export abstract class EmittingLayer extends LayerSimulation {
    protected schedule!: BirthSchedule;
    protected lifetime = 0;
    /** Slots used in the newest page. */
    protected filled = PAGE_SLOTS;
    /** No page expires before this. */
    protected nextExpiry = Infinity;
    /** When expired pages were last released. */
    protected lastSweep = -Infinity;
    private writer!: BirthWriter;
    private emitted = 0;
    /** Whether the birth before, in the present loop, was written. */
    private isInRun = false;

    public get isDone(): boolean {
        return this.pageCount === 0 && (!this.emitter.isEmitting || this.schedule.isOver(this.emitter));
    }

    public get presence(): number {
        const left = this.pageCount > 0 ? this.pool.expiry[this.pages[this.pageCount - 1]] - this.emitter.time : 0;
        return Math.min(Math.max((2 * left) / this.lifetime, 0), 1) * Math.min(this.emitter.strength.level, 1);
    }

    public override configure(layer: Layer): void {
        super.configure(layer);
        this.lifetime = longestLifetime(layer);
        this.writer = new BirthWriter(layer, this.emitter);
        this.schedule = new BirthSchedule(layer.emission, this.context.seed, this.schedule, this.emitter.time);
        this.reconsider();
    }

    public reconsider(): void {
        this.schedule.skipPast(this.emitter);
        this.due = -Infinity;
    }

    public replay(): void {
        this.clear();
        this.emitted = 0;
        this.schedule = new BirthSchedule(this.layer.emission, this.context.seed);
        this.skipTheDead();
        this.due = -Infinity;
    }

    public emit(count: number): void {
        this.isInRun = false;
        for (let index = 0; index < count && this.pool.room > 0; index++) {
            this.writeBirth(this.emitter, hash(hash(this.context.seed, -2), this.emitted++));
        }
        this.due = -Infinity;
    }

    public override puff(): void {
        this.writer.setPuffing(true);
        this.emit(Math.round(this.layer.emission.puff * Math.min(this.emitter.strength.level, 1)));
        this.writer.setPuffing(false);
    }

    public override clear(): void {
        super.clear();
        this.filled = PAGE_SLOTS;
        this.nextExpiry = Infinity;
        this.lastSweep = -Infinity;
    }

    /** Passes over births too old to be alive, which bounds the work after a stall or a time out of sight. */
    protected skipTheDead(): void {
        moment.time = this.emitter.time - this.lifetime;
        this.schedule.skipPast(moment);
    }

    /** Writes the births up to a moment. With `ahead`, up to that many more, while they fit in the newest page. */
    protected writeBirths(until: Moment, ahead = 0): void {
        const { schedule, pool, emitter } = this;
        this.isInRun = false;
        while (schedule.time <= until.time || (ahead-- > 0 && this.filled < PAGE_SLOTS && schedule.time < Infinity)) {
            emitter.hasForeseen ||= schedule.time > until.time;
            moment.time = schedule.time;
            const hasRoom = schedule.isTrailNext ? pool.usedCount * PAGE_SLOTS < LIMITS.particles : pool.room > 0;
            const seed = schedule.take();
            if (hasRoom && emitter.strength.keeps(moment, seed)) {
                this.writeBirth(moment, seed);
            }
        }
    }

    /** Returns where the record starts in the pool. */
    protected writeBirth(birth: Moment, seed: number): number {
        const { pool } = this;
        if (this.filled === PAGE_SLOTS) {
            this.addPage();
            this.filled = 0;
        } else if (!this.isInRun) {
            this.reopenPage();
        }
        const page = this.pages[this.pageCount - 1];
        const at = recordAt(page, this.filled++);
        this.writer.write(birth, seed, this.isInRun, pool.floats, at);
        this.isInRun = true;
        pool.expiry[page] = Math.max(pool.expiry[page], birth.time + pool.floats[at + RecordLayout.lifetime]);
        this.nextExpiry = Math.min(this.nextExpiry, pool.expiry[page]);
        return at;
    }

    /** Called before more is written in the newest page. */
    protected reopenPage(): void {
        this.pool.touchPage(this.pages[this.pageCount - 1]);
    }

    protected releaseExpired(now: Moment): void {
        if (now.time < this.nextExpiry) {
            return;
        }
        const { pages, pool } = this;
        let kept = 0;
        this.lastSweep = now.time;
        this.nextExpiry = Infinity;
        for (let index = 0; index < this.pageCount; index++) {
            const page = pages[index];
            if (pool.expiry[page] > now.time) {
                pages[kept++] = page;
                this.nextExpiry = Math.min(this.nextExpiry, pool.expiry[page]);
            } else {
                this.releasePage(page);
                this.filled = index === this.pageCount - 1 ? PAGE_SLOTS : this.filled;
            }
        }
        this.pageCount = kept;
    }
}
