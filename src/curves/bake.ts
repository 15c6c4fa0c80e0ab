/**
 * Bakes curves into knots that straight lines join. Knots sit on every key and wherever a segment bends, not at even
 * spacing, so a step stays a step and a narrow spike keeps its height.
 */
import { evaluateCurve, type KeyedCurve, keyTimes } from "./curve.js";

/** The values of all the baked curves at one time. */
export interface Knot {
    time: number;
    values: number[];
}

/** How far a line may stray from its curve, as a share of the curve's range. */
const TOLERANCE = 0.001;
const MAX_HALVINGS = 10;
/** Far enough from a key to be on one side of a step, and too near for 32 bits to tell. */
const BESIDE = 1e-10;
const PROBES = [0.25, 0.5, 0.75];

export function bakeCurves(curves: readonly KeyedCurve[]): Knot[] {
    const valuesAt = (time: number): number[] => curves.map((curve) => evaluateCurve(curve, time));
    if (curves.every((curve) => curve.keys.length === 1)) {
        return [{ time: 0, values: valuesAt(0) }];
    }
    const times = [0, ...curves.flatMap(keyTimes), 1]
        .sort((a, b) => a - b)
        .filter((time, index, all) => index === 0 || time - all[index - 1] > 4 * BESIDE);
    const samples = times.slice(1).flatMap((end, index) => {
        return [1e-3, ...PROBES, 1 - 1e-3].map((share) => valuesAt(times[index] + (end - times[index]) * share));
    });
    const tolerances = curves.map((_, channel) => {
        const low = samples.reduce((least, values) => Math.min(least, values[channel]), Infinity);
        const high = samples.reduce((most, values) => Math.max(most, values[channel]), -Infinity);
        return Math.max((high - low) * TOLERANCE, 1e-6);
    });
    const isNear = (values: number[], from: number[], to: number[], share: number): boolean =>
        values.every((value, i) => Math.abs(from[i] + (to[i] - from[i]) * share - value) <= tolerances[i]);

    const knots: Knot[] = [];
    function addUpTo(end: Knot, halvings: number): void {
        const start = knots[knots.length - 1];
        const timeAt = (share: number): number => start.time + (end.time - start.time) * share;
        const isStraight = PROBES.every((share) => isNear(valuesAt(timeAt(share)), start.values, end.values, share));
        if (isStraight || halvings === MAX_HALVINGS) {
            knots.push(end);
        } else {
            addUpTo({ time: timeAt(0.5), values: valuesAt(timeAt(0.5)) }, halvings + 1);
            addUpTo(end, halvings + 1);
        }
    }
    for (let index = 1; index < times.length; index++) {
        const start = { time: times[index - 1], values: valuesAt(times[index - 1] + BESIDE) };
        const previous = knots.at(-1)?.values;
        if (!previous || !isNear(start.values, previous, previous, 0)) {
            knots.push(start);
        }
        addUpTo({ time: times[index], values: valuesAt(times[index] - BESIDE) }, 0);
    }
    return knots;
}
