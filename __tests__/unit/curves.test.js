import fc from "fast-check";
import { bakeCurves } from "../../src/curves/bake.js";
import { curveCeiling, evaluateCurve, toKeyed } from "../../src/curves/curve.js";
import { gradientChannels } from "../../src/curves/gradient.js";

const at = (curve, time) => evaluateCurve(toKeyed(curve), time);
const number = (min, max) => fc.integer({ min: min * 1000, max: max * 1000 }).map((value) => value / 1000);

/** Reads knots as the shader does: the last one at or before the time, and a line to the next. */
function readKnots(knots, time) {
    const index = knots.findLastIndex((knot) => Math.fround(knot.time) <= time);
    const [before, after] = [knots[index], knots[index + 1]];
    const share = after ? (time - before.time) / (after.time - before.time) : 0;
    return before.values[0] + ((after ?? before).values[0] - before.values[0]) * share;
}

const wrap = fc.constantFrom("clamp", "loop", "pingPong");
const slope = fc.oneof({ weight: 6, arbitrary: number(-20, 20) }, { weight: 1, arbitrary: fc.constant(Infinity) });
const anyCurve = fc.record({
    preWrap: wrap,
    postWrap: wrap,
    keys: fc
        .uniqueArray(
            fc.record({
                time: fc.integer({ min: -4, max: 24 }).map((step) => step / 20),
                value: number(-50, 50),
                inSlope: slope,
                outSlope: slope,
                inWeight: number(0.05, 0.9),
                outWeight: number(0.05, 0.9),
            }),
            { selector: (key) => key.time, minLength: 1, maxLength: 5 },
        )
        .map((keys) => keys.sort((a, b) => a.time - b.time)),
});

test("pairs are joined by straight lines, and held outside", () => {
    const curve = [
        [0.2, 1],
        [0.6, -3],
        [1, 5],
    ];
    [
        [0, 1],
        [0.3, 0],
        [0.6, -3],
        [0.9, 3],
        [2, 5],
    ].forEach(([time, value]) => expect(at(curve, time)).toBeCloseTo(value, 9));
});

test("keys follow the cubic Hermite basis", () => {
    fc.assert(
        fc.property(
            number(-9, 9),
            number(-9, 9),
            number(-9, 9),
            number(-9, 9),
            number(0, 0.999),
            (a, b, out, into, t) => {
                const keys = [
                    { time: 1, value: a, outSlope: out },
                    { time: 3, value: b, inSlope: into },
                ];
                const hermite =
                    (2 * t ** 3 - 3 * t ** 2 + 1) * a +
                    (t ** 3 - 2 * t ** 2 + t) * 2 * out +
                    (3 * t ** 2 - 2 * t ** 3) * b +
                    (t ** 3 - t ** 2) * 2 * into;
                expect(at(keys, 1 + 2 * t)).toBeCloseTo(hermite, 9);
            },
        ),
        { seed: 1 },
    );
});

test("weighted tangents bend time as well as value", () => {
    const keys = [
        { time: 0, value: 0, outSlope: 2, outWeight: 0.8 },
        { time: 1, value: 1, inWeight: 0.1 },
    ];
    // The middle of the Bézier through (0, 0), (0.8, 1.6), (0.9, 1) and (1, 1).
    expect(at(keys, (3 * 0.8 + 3 * 0.9 + 1) / 8)).toBeCloseTo((3 * 1.6 + 3 + 1) / 8, 7);
});

test.each([
    ["clamp", 0, 4],
    ["loop", 3, 1],
    ["pingPong", 1, 3],
])("%s wraps before and after the keys", (mode, before, after) => {
    const { keys } = toKeyed([
        [0.4, 0],
        [0.6, 4],
    ]);
    expect(at({ keys, preWrap: mode }, 0.35)).toBeCloseTo(before);
    expect(at({ keys, postWrap: mode }, 0.65)).toBeCloseTo(after);
});

test("a baked step stays a step", () => {
    const knots = bakeCurves([
        toKeyed([
            { time: 0, value: -2, outSlope: Infinity },
            { time: 0.375, value: 7 },
        ]),
    ]);
    expect([0, 0.374999, 0.375, 1].map((time) => readKnots(knots, time))).toEqual([-2, -2, 7, 7]);
});

test("a baked spike a millionth wide keeps its height", () => {
    const knots = bakeCurves([
        toKeyed([
            [0, 0],
            [0.4999995, 0],
            [0.5, 40],
            [0.5000005, 0],
        ]),
    ]);
    expect(readKnots(knots, 0.5)).toBeCloseTo(40, 1);
    expect(readKnots(knots, 0.49)).toBe(0);
});

test("any baked curve stays within 0.3% of its range, and under its ceiling", () => {
    const times = Array.from({ length: 211 }, (_, index) => (index + 0.37) / 211);
    fc.assert(
        fc.property(anyCurve, (curve) => {
            const knots = bakeCurves([curve]);
            const values = times.map((time) => evaluateCurve(curve, time));
            const all = knots.map((knot) => knot.values[0]);
            const worst = Math.max(...times.map((time, index) => Math.abs(readKnots(knots, time) - values[index])));
            expect(worst).toBeLessThanOrEqual(0.003 * (Math.max(...all) - Math.min(...all)) + 1e-5);
            expect(Math.max(...values)).toBeLessThanOrEqual(curveCeiling(curve) + 1e-9);
        }),
        { seed: 2, numRuns: 150 },
    );
});

test("a gradient keeps colour and alpha on separate tracks, above 1 too", () => {
    const colorKeys = [
        [0, [4, 0, 0, 1]],
        [1, [0, 2, 0, 1]],
    ];
    const channels = gradientChannels({
        colorKeys,
        alphaKeys: [
            [0.5, 1],
            [1, 0],
        ],
    });
    expect(channels.map((channel) => evaluateCurve(channel, 0.75))).toEqual([1, 1.5, 0, 0.5]);
});

test("a fixed gradient shows each key up to its time", () => {
    const [red] = gradientChannels({
        mode: "fixed",
        colorKeys: [
            [0.2, [1, 0, 0, 1]],
            [0.5, [2, 0, 0, 1]],
            [0.8, [3, 0, 0, 1]],
        ],
    });
    expect([0, 0.19, 0.21, 0.49, 0.51, 1].map((time) => evaluateCurve(red, time))).toEqual([1, 1, 2, 2, 3, 3]);
});

test("a lookup reads a few dozen keys of thousands, so that baking a repeating force is not quadratic", () => {
    let reads = 0;
    const keys = Array.from({ length: 4097 }, (_, index) => ({
        time: index / 4096,
        value: index,
        inSlope: 4096,
        outSlope: 4096,
    }));
    const counted = new Proxy(keys, { get: (target, key) => (reads++, target[key]) });
    expect(evaluateCurve({ keys: counted }, 0.9)).toBeCloseTo(0.9 * 4096, 6);
    expect(reads).toBeLessThan(40);
});
