import type { Layer } from "../definition/layer.js";
import { hash, TO_UNIT } from "./random.js";

/** Events at `start + n × interval` for whole n from `first` to `last`, each of `count` births. */
class Series {
    public n = 0;
    /** Births already taken from event n. */
    public taken = 0;
    /** Of event n, or infinity when there is none. */
    public time = Infinity;

    public constructor(
        public readonly seed: number,
        public readonly start: number,
        public readonly interval: number,
        public readonly count: number,
        public readonly first: number,
        public readonly last: number,
    ) {}

    public moveTo(n: number): void {
        this.n = n;
        this.taken = 0;
        this.time = n <= this.last ? this.start + n * this.interval : Infinity;
    }
}

/** Where a cursor is to stand. An object, because a bare number would be allocated on each call. */
export interface Moment {
    time: number;
}

/** A cursor over a layer's births in order of time. It can stand at any moment without visiting earlier ones. */
export class BirthSchedule {
    /** Of the next birth; infinity when none is left. */
    public time = Infinity;
    private readonly series: Series[] = [];
    private readonly steady: Series | undefined;
    private next: Series | undefined;

    /** Given the schedule that this one replaces, its rate carries on from `now` with no gap and no clump. */
    public constructor(emission: Layer["emission"], seed: number, replaces?: BirthSchedule, now = 0) {
        const { rate, bursts, delay, duration, loop } = emission;
        const isEndless = loop && emission.prewarm && delay === 0;
        if (rate > 0) {
            const before = replaces?.steady;
            const start = before
                ? now - (now - before.start) / before.interval / rate
                : (hash(seed, -1) * TO_UNIT) / rate;
            const first = isEndless ? -Infinity : Math.ceil((delay - start) * rate);
            const last = loop ? Infinity : Math.ceil((delay + duration - start) * rate) - 1;
            this.steady = new Series(hash(seed, 0), start, 1 / rate, 1, first, last);
            this.series.push(this.steady);
        }
        bursts.forEach(({ time = 0, count }, index) => {
            if (count > 0) {
                const [first, last] = [isEndless ? -Infinity : 0, loop ? Infinity : 0];
                this.series.push(new Series(hash(seed, index + 1), delay + time, duration, count, first, last));
            }
        });
    }

    /** Stands at the first birth later than the moment. */
    public skipPast(moment: Moment): void {
        for (let index = 0; index < this.series.length; index++) {
            const series = this.series[index];
            series.moveTo(Math.max(series.first, Math.floor((moment.time - series.start) / series.interval)));
            // Settled by the very comparison that callers make, so that rounding neither repeats nor drops a birth.
            while (series.time <= moment.time) {
                series.moveTo(series.n + 1);
            }
        }
        this.findNext();
    }

    /** Returns the next birth's seed, and moves on to the birth after it. */
    public take(): number {
        const series = this.next!;
        const seed = hash(hash(series.seed, series.taken), series.n | 0);
        if (++series.taken === series.count) {
            series.moveTo(series.n + 1);
        }
        this.findNext();
        return seed;
    }

    private findNext(): void {
        this.time = Infinity;
        for (let index = 0; index < this.series.length; index++) {
            if (this.series[index].time < this.time) {
                this.next = this.series[index];
                this.time = this.next.time;
            }
        }
    }
}
