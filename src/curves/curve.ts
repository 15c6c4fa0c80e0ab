/** Curves with Unity's meaning: cubic segments between keys, optional weights, steps, and wrapping outside the keys. */

/** One key of a curve. An infinite slope on either end of a segment makes it a step. */
export interface CurveKey {
    time: number;
    value: number;
    /** Default 0. */
    inSlope?: number;
    /** Default 0. */
    outSlope?: number;
    /** How far the tangent reaches into the segment before the key, from 0 to 1. Default 1/3. */
    inWeight?: number;
    /** How far the tangent reaches into the segment after the key, from 0 to 1. Default 1/3. */
    outWeight?: number;
}

/** What a curve does outside its keys. */
export type CurveWrap = "clamp" | "loop" | "pingPong";

/** Keys in order of time. Both wraps default to `"clamp"`. */
export interface KeyedCurve {
    keys: readonly CurveKey[];
    preWrap?: CurveWrap;
    postWrap?: CurveWrap;
}

/** `[time, value]`. The looser type lets a list be written without `as const`. */
export type CurvePoint = readonly number[];

/** A constant, points joined by straight lines, or keys. */
export type SingleCurve = number | readonly CurvePoint[] | readonly CurveKey[] | KeyedCurve;

/** One value, or two between which each particle draws its own, once. */
export type Ranged<Value> = Value | { min: Value; max: Value };

/** A value over a particle's life, from 0 at birth to 1 at death. */
export type Curve = Ranged<SingleCurve>;

const UNWEIGHTED = 1 / 3;

export function isRange<Value>(value: Ranged<Value>): value is { min: Value; max: Value } {
    return typeof value === "object" && value !== null && "min" in value;
}

/** The two ends of a range; a plain value is both. */
export function rangeEnds<Value>(value: Ranged<Value>): [Value, Value] {
    return isRange(value) ? [value.min, value.max] : [value, value];
}

function slopeBetween(from: CurvePoint | undefined, to: CurvePoint | undefined): number {
    return from && to && to[0] > from[0] ? (to[1] - from[1]) / (to[0] - from[0]) : 0;
}

export function toKeyed(curve: SingleCurve): KeyedCurve {
    if (typeof curve === "number") {
        return { keys: [{ time: 0, value: curve }] };
    }
    if ("keys" in curve && !Array.isArray(curve)) {
        return curve as KeyedCurve;
    }
    if (!Array.isArray((curve as unknown[])[0])) {
        return { keys: curve as CurveKey[] };
    }
    const keys = (curve as CurvePoint[]).map((point, index, points) => ({
        time: point[0],
        value: point[1],
        inSlope: slopeBetween(points[index - 1], point),
        outSlope: slopeBetween(point, points[index + 1]),
    }));
    return { keys };
}

function bezier(a: number, b: number, c: number, d: number, t: number): number {
    const s = 1 - t;
    return s * s * s * a + 3 * s * t * (s * b + t * c) + t * t * t * d;
}

function evaluateSegment(from: CurveKey, to: CurveKey, time: number): number {
    const { outSlope = 0, outWeight = UNWEIGHTED } = from;
    const { inSlope = 0, inWeight = UNWEIGHTED } = to;
    if (!Number.isFinite(outSlope) || !Number.isFinite(inSlope)) {
        return from.value;
    }
    const span = to.time - from.time;
    const share = (time - from.time) / span;
    let t = share;
    if (outWeight !== UNWEIGHTED || inWeight !== UNWEIGHTED) {
        // Weights bend time too. It never runs backwards, so halving finds the parameter.
        t = 0.5;
        for (let step = 0.25; step > 1e-10; step /= 2) {
            t += bezier(0, outWeight, 1 - inWeight, 1, t) < share ? step : -step;
        }
    }
    return bezier(
        from.value,
        from.value + outSlope * outWeight * span,
        to.value - inSlope * inWeight * span,
        to.value,
        t,
    );
}

/** Which repeats of the keys fall between times 0 and 1. Repeat 0 is the keys themselves. */
export function repeatRange({ keys, preWrap = "clamp", postWrap = "clamp" }: KeyedCurve): [number, number] {
    const start = keys[0].time;
    const span = keys[keys.length - 1].time - start;
    if (span === 0) {
        return [0, 0];
    }
    const [first, last] = [Math.floor(-start / span), Math.floor((1 - start) / span)];
    return [preWrap === "clamp" ? Math.max(first, 0) : first, postWrap === "clamp" ? Math.min(last, 0) : last];
}

function isMirrored(curve: KeyedCurve, repeat: number): boolean {
    return repeat % 2 !== 0 && (repeat < 0 ? curve.preWrap : curve.postWrap) === "pingPong";
}

/** Every time between 0 and 1 at which the curve has a key, repeats included. */
export function keyTimes(curve: KeyedCurve): number[] {
    const start = curve.keys[0].time;
    const end = curve.keys[curve.keys.length - 1].time;
    const times: number[] = [];
    const [first, last] = repeatRange(curve);
    for (let repeat = first; repeat <= last; repeat++) {
        for (const { time } of curve.keys) {
            times.push((isMirrored(curve, repeat) ? start + end - time : time) + repeat * (end - start));
        }
    }
    return times.filter((time) => time > 0 && time < 1);
}

export function evaluateCurve(curve: KeyedCurve, time: number): number {
    const { keys, preWrap = "clamp", postWrap = "clamp" } = curve;
    const start = keys[0].time;
    const end = keys[keys.length - 1].time;
    if (end > start && ((time < start && preWrap !== "clamp") || (time > end && postWrap !== "clamp"))) {
        const repeat = Math.floor((time - start) / (end - start));
        const along = time - start - repeat * (end - start);
        time = isMirrored(curve, repeat) ? end - along : start + along;
    }
    if (time < start || time >= end) {
        return keys[time < start ? 0 : keys.length - 1].value;
    }
    // By halving, since the integral of a wrapped curve has thousands of keys.
    let before = 0;
    let after = keys.length - 1;
    while (after - before > 1) {
        const middle = (before + after) >> 1;
        if (keys[middle].time > time) {
            after = middle;
        } else {
            before = middle;
        }
    }
    return evaluateSegment(keys[before], keys[after], time);
}

/** A size that the curve's values never pass, either way: a segment stays within its control points. */
export function curveCeiling(curve: Curve): number {
    const reach = (slope = 0, weight = UNWEIGHTED): number => (Number.isFinite(slope) ? slope * weight : 0);
    const points = rangeEnds(curve).flatMap((end) =>
        toKeyed(end).keys.flatMap((key, index, keys) => [
            key.value,
            key.value - reach(key.inSlope, key.inWeight) * (key.time - (keys[index - 1] ?? key).time),
            key.value + reach(key.outSlope, key.outWeight) * ((keys[index + 1] ?? key).time - key.time),
        ]),
    );
    return Math.max(...points.map(Math.abs));
}
