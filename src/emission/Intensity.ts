import { INTENSITY, TIME } from "../records/effectRow.js";
import { CARD_FADE_SECONDS, EffectLayout } from "../records/layout.glsl.js";
import { RANK_SHIFT, RANKS } from "../records/random.js";
import type { Moment } from "./BirthSchedule.js";

const LEVEL = INTENSITY;
const TARGET = INTENSITY + 1;
const SHOWN = INTENSITY + 2;
const DETAIL = INTENSITY + 3;
const FADE_FROM = INTENSITY + 4;
const FADE_START = INTENSITY + 5;
const FADE_END = INTENSITY + 6;
/** The heat is the level times a ramp that moves between 0 and 1, and was at `RAMP_FROM` at `RAMP_TIME`. */
const RAMP_FROM = INTENSITY + 7;
const RAMP_TIME = INTENSITY + 8;
const RAMP_RATE = INTENSITY + 9;

/** How strongly an effect burns: its intensity, which may be fading, and the share of its births that is kept. */
export class Intensity {
    public isFading = false;

    public constructor(public row: Float64Array) {
        this.set(1);
        row[DETAIL] = row[RAMP_FROM] = 1;
    }

    /** The intensity now, and where it is going. */
    public get level(): number {
        return this.row[LEVEL];
    }

    public get target(): number {
        return this.row[TARGET];
    }

    /** The level, or the last one before it was cut to 0, at which cards then shrink away. */
    public get shown(): number {
        return this.row[SHOWN];
    }

    /** The same, dying away after a stop. */
    public get heat(): number {
        return this.row[SHOWN] * this.ramp;
    }

    /** The share of births that the level of detail and the budget leave. */
    public get detail(): number {
        return this.row[DETAIL];
    }

    public set detail(share: number) {
        this.row[DETAIL] = share;
    }

    /** Whether it is above 0, or on its way up from there. */
    public get isLit(): boolean {
        return this.level > 0 || this.target > 0;
    }

    /** Seconds until the fade ends. */
    public get fadeLeft(): number {
        return this.row[FADE_END] - this.row[TIME];
    }

    private get ramp(): number {
        const { row } = this;
        return Math.min(Math.max(row[RAMP_FROM] + row[RAMP_RATE] * (row[TIME] - row[RAMP_TIME]), 0), 1);
    }

    public set(level: number): void {
        const { row } = this;
        row[LEVEL] = row[TARGET] = level;
        row[SHOWN] = level > 0 ? level : row[SHOWN];
        row[FADE_END] = -Infinity;
        this.isFading = false;
    }

    public fade(from: number, to: number, seconds: number): void {
        const { row } = this;
        row[LEVEL] = row[SHOWN] = row[FADE_FROM] = from;
        row[TARGET] = to;
        row[FADE_START] = row[TIME];
        row[FADE_END] = row[TIME] + seconds;
        this.isFading = true;
    }

    public advance(now: Moment): void {
        const { row } = this;
        // Steps add up to the end only within rounding.
        this.isFading = row[FADE_END] - now.time > 1e-9;
        row[LEVEL] = row[SHOWN] = this.isFading ? this.levelAt(now) : row[TARGET];
    }

    /** Starts the heat on its way up or down. */
    public switchTo(isEmitting: boolean, isAtOnce: boolean): void {
        const { row } = this;
        row[RAMP_FROM] = isAtOnce ? Number(isEmitting) : this.ramp;
        row[RAMP_TIME] = row[TIME];
        row[RAMP_RATE] = (isEmitting ? 1 : -1) / CARD_FADE_SECONDS;
    }

    /** For a jump of the clock: any fade is over. */
    public forgetThePast(): void {
        this.set(this.target);
        this.row[RAMP_FROM] = Number(this.isLit);
        this.row[RAMP_RATE] = 0;
    }

    /** Births are kept by the rank in their seeds, which is spread so that any share of them is evenly spaced. */
    public keeps(birth: Moment, seed: number): boolean {
        return seed >> RANK_SHIFT < RANKS * Math.min(this.levelAt(birth), 1) * this.row[DETAIL];
    }

    /** Writes its part of the `Effect` struct. */
    public write(floats: Float32Array, at: number): void {
        floats[at + EffectLayout.intensity] = this.shown;
        floats[at + EffectLayout.heat] = this.heat;
    }

    private levelAt({ time }: Moment): number {
        const { row } = this;
        const left = time < row[FADE_END] ? Math.min((row[FADE_END] - time) / (row[FADE_END] - row[FADE_START]), 1) : 0;
        return row[TARGET] + (row[FADE_FROM] - row[TARGET]) * left;
    }
}
