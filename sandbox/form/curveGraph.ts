/** Turns a curve, as a file has it, into lines to draw. */
import { type Curve, evaluateCurve, isRange, type KeyedCurve, rangeEnds, toKeyed } from "../../src/curves/curve.js";
import { svg } from "../dom.js";

/** A file writes an infinite slope as text. */
export function convertSlopes(curve: unknown, convert: (slope: unknown) => unknown): Curve {
    return JSON.parse(
        JSON.stringify(curve, (name, value) =>
            name.endsWith("Slope") && !Number.isFinite(Number(value)) ? String(value) : value,
        ),
        (name, value) => (name.endsWith("Slope") ? convert(value) : value),
    );
}

export function curveEnds(given: unknown): KeyedCurve[] {
    const curve = convertSlopes(given, Number);
    return rangeEnds(curve)
        .slice(isRange(curve) ? 0 : 1)
        .map(toKeyed);
}

export function extent(ends: KeyedCurve[]): [number, number] {
    const values = ends.flatMap((end) => [
        ...end.keys.map(({ value }) => value),
        ...Array.from({ length: 33 }, (_, at) => evaluateCurve(end, at / 32)),
    ]);
    const [low, high] = [Math.min(0, ...values), Math.max(0, ...values)];
    return low === high ? [0, 1] : [low * 1.15, high * 1.15];
}

export function outline(end: KeyedCurve, x: (time: number) => number, y: (value: number) => number): string {
    return Array.from(
        { length: 201 },
        (_, at) => `${x(at / 200).toFixed(1)},${y(evaluateCurve(end, at / 200)).toFixed(1)}`,
    ).join(" ");
}

export function curveThumbnail(given: unknown): SVGElement {
    const ends = curveEnds(given);
    const [low, high] = extent(ends);
    const picture = svg("svg", {
        class: "thumbnail",
        viewBox: "0 0 120 20",
        preserveAspectRatio: "none",
        "aria-hidden": "true",
    });
    picture.append(
        ...ends.map((end) =>
            svg("polyline", {
                points: outline(
                    end,
                    (time) => time * 120,
                    (value) => 18 - (16 * (value - low)) / (high - low),
                ),
            }),
        ),
    );
    return picture;
}
