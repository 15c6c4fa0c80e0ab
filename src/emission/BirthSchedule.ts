import { isPrewarmed, type Layer } from "../definition/layer.js";
import { evenLot, hash, ranked, TO_UNIT } from "../records/random.js";

/** Events at `start + n × interval` for whole n from `first` to `last`, each of `count` births. */
class Series {
    public n = 0;
    /** Births already taken from event n. */
    public taken = 0;
    /** Of event n, or infinity when there is none. */
    public time = Infinity;

    public constructor(
        public readonly seed: number,
        public start: number,
        public interval: number,
        public readonly count: number,
        public first: number,
        public last: number,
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

/** What a birth is made from, besides its seed. */
export class Birth implements Moment {
    public time = 0.5;
    /** Seconds since its layer began to emit. */
    public emitting = 0.5;
    /** Which of how many that are born together. */
    public index = 0;
    public count = 1;
    /** An `evenLot`, which picks its triangle of a mesh, so that no side is left bare by chance. */
    public lot = 0;
    /** For a sub-emitter's, where the parent particle is in the reference frame (0 to 2), and its velocity (3 to 5). */
    public parent: Float64Array | undefined = undefined;
}

/** The node's last step. */
export interface Path extends Moment {
    pathStartTime: number;
    /** Metres. */
    pathLength: number;
}

/** The most births along one step of the node. */
const MAX_TRAIL = 100_000;

/** A cursor over a layer's births in order of time. It can stand at any moment without visiting earlier ones. */
export class BirthSchedule {
    /** Of the next birth; infinity when none is left. */
    public time = Infinity;
    private readonly series: Series[] = [];
    private readonly steady: Series | undefined;
    private readonly trail: Series | undefined;
    /** Metres travelled, times the rate over distance. */
    private trailBirths = 0;
    private trailTime = -Infinity;
    private next: Series | undefined;

    /** Given the schedule that this one replaces, its rate carries on from `now` with no gap and no clump. */
    public constructor(
        private readonly emission: Layer["emission"],
        seed: number,
        replaces?: BirthSchedule,
        now = 0,
    ) {
        const { rate, bursts, delay, duration, loop } = emission;
        const hasPast = isPrewarmed(emission);
        if (rate > 0) {
            const before = replaces?.steady;
            const start = before
                ? now - (now - before.start) / before.interval / rate
                : (hash(seed, -1) * TO_UNIT) / rate;
            const first = hasPast ? -Infinity : Math.ceil((delay - start) * rate);
            const last = loop ? Infinity : Math.ceil((delay + duration - start) * rate) - 1;
            this.steady = new Series(hash(seed, 0), start, 1 / rate, 1, first, last);
            this.series.push(this.steady);
        }
        if (emission.rateOverDistance > 0) {
            this.trail = new Series(hash(seed, -3), 0, 1, 1, 1, 0);
            this.trailBirths = replaces?.trailBirths ?? 0;
            this.series.push(this.trail);
        }
        bursts.forEach(({ time = 0, count }, index) => {
            if (count > 0) {
                const [first, last] = [hasPast ? -Infinity : 0, loop ? Infinity : 0];
                this.series.push(new Series(hash(seed, index + 1), delay + time, duration, count, first, last));
            }
        });
    }

    /** Whether the next birth is by distance, and so has had no room reserved for it. */
    public get isTrailNext(): boolean {
        return this.next === this.trail;
    }

    /** How many births by time come before the next, counted from the effect's start. It is below 0 in a prewarm. */
    public get passed(): number {
        let sum = 0;
        for (let index = 0; index < this.series.length; index++) {
            const { n, first, last, count, taken } = this.series[index];
            const events = Math.min(n, last + 1) - (first > -Infinity ? first : 0);
            sum += this.series[index] === this.trail ? 0 : events * count + taken;
        }
        return sum;
    }

    /** Whether no birth is left, however the node may move. */
    public isOver(now: Moment): boolean {
        const { loop, delay, duration } = this.emission;
        return this.time === Infinity && !(this.trail && (loop || now.time < delay + duration));
    }

    /** Adds the births that the rate over distance puts along the node's last step. */
    public follow(path: Path): void {
        const { trail } = this;
        if (!trail || path.pathLength === 0 || path.time === this.trailTime) {
            return;
        }
        const { rateOverDistance, loop, delay, duration } = this.emission;
        const before = this.trailBirths;
        this.trailTime = path.time;
        this.trailBirths += path.pathLength * rateOverDistance;
        if (path.time > delay && (loop || path.pathStartTime < delay + duration)) {
            trail.interval = (path.time - path.pathStartTime) / (this.trailBirths - before);
            trail.start = path.pathStartTime - before * trail.interval;
            // Each lies half a gap short of its mark, so that none is due on the very end of a step.
            trail.start -= trail.interval / 2;
            trail.last = Math.floor(this.trailBirths + 0.5);
            trail.first = Math.max(Math.floor(before + 0.5) + 1, trail.last - MAX_TRAIL);
            trail.moveTo(trail.first);
            this.findNext();
        }
    }

    /** Stands at the first birth later than the moment. */
    public skipPast(moment: Moment): void {
        for (let index = 0; index < this.series.length; index++) {
            const series = this.series[index];
            series.moveTo(Math.max(series.first, Math.floor((moment.time - series.start) / series.interval)));
            // Settled by the very comparison that callers make, so that rounding neither repeats nor drops a birth.
            while (series.time <= moment.time) {
                series.moveTo(series.n + Math.max(1, Math.abs(series.n) * Number.EPSILON));
            }
        }
        this.findNext();
    }

    /** Fills in the next birth, returns its seed, and moves on to the one after it. */
    public take(birth: Birth): number {
        const series = this.next!;
        birth.time = this.time;
        birth.emitting = this.time - this.emission.delay;
        birth.index = series.taken;
        birth.count = series.count;
        // A burst's first birth has rank 0, so that thinning never drops a burst of one.
        const isBurst = series !== this.steady && series !== this.trail;
        const index = isBurst ? series.taken : (series.n + series.seed) | 0;
        const seed = ranked(hash(hash(series.seed, series.taken), series.n | 0), index);
        birth.lot = evenLot(isBurst ? index + hash(series.seed, series.n | 0) : index);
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
