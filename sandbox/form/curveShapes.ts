/** The ready shapes of the curve editor. */
import type { CurveKey } from "../../src/curves/curve.js";

type Shape = (low: number, high: number) => CurveKey[];
export const key = (time: number, value: number, slope = 0): CurveKey => ({
    time,
    value,
    inSlope: slope,
    outSlope: slope,
});
export const SHAPES: Record<string, Shape> = {
    Flat: (_, high) => [key(0, high)],
    Rise: (low, high) => [key(0, low, high - low), key(1, high, high - low)],
    Fall: (low, high) => [key(0, high, low - high), key(1, low, low - high)],
    "Ease in": (low, high) => [key(0, low), key(1, high, 2 * (high - low))],
    "Ease out": (low, high) => [key(0, low, 2 * (high - low)), key(1, high)],
    Smooth: (low, high) => [key(0, low), key(1, high)],
    Bell: (low, high) => [key(0, low), key(0.5, high), key(1, low)],
    Flash: (low, high) => [key(0, low), key(0.1, high), key(1, low)],
    Steps: (low, high) =>
        [0, 1, 2, 3].map((step) => ({ ...key(step / 4, low + ((high - low) * step) / 3), outSlope: Infinity })),
};
