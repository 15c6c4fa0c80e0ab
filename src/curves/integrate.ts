import { bakeCurves } from "./bake.js";
import { evaluateCurve, type KeyedCurve, toKeyed } from "./curve.js";

const MEAN_STEPS = 32;

/** The area under a curve, from time 0 on. */
export function integrate(curve: KeyedCurve): KeyedCurve {
    const knots = bakeCurves([curve]);
    const points = knots.length > 1 ? knots : [knots[0], { ...knots[0], time: 1 }];
    let area = 0;
    const keys = points.map(({ time, values: [value] }, index) => {
        const before = points[Math.max(index - 1, 0)];
        area += ((time - before.time) * (value + before.values[0])) / 2;
        return { time, value: area, inSlope: value, outSlope: value };
    });
    return { keys };
}

/** A curve's average, from time 0 on. */
export function runningMean(curve: KeyedCurve): KeyedCurve {
    if (curve.keys.length === 1) {
        return curve;
    }
    const area = integrate(curve);
    const times = Array.from({ length: MEAN_STEPS }, (_, step) => (step + 1) / MEAN_STEPS);
    return toKeyed([[0, evaluateCurve(curve, 0)], ...times.map((time) => [time, evaluateCurve(area, time) / time])]);
}
