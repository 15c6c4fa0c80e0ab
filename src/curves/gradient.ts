import { type KeyedCurve, type Ranged, toKeyed } from "./curve.js";

/** Red, green, blue and alpha, in sRGB. Channels may exceed 1. */
export type Rgba = [number, number, number, number];

/** Colour and alpha on separate tracks, as in Unity. */
export interface KeyedGradient {
    colorKeys?: [number, Rgba][];
    alphaKeys?: [number, number][];
    mode?: "blend" | "fixed";
}

/** A gradient after validation, with every colour as numbers. */
export type ParsedGradient = Rgba | [number, Rgba][] | KeyedGradient;

/** One gradient, two to draw between, or one of which each particle keeps a random point. */
export type PickedGradient = Ranged<ParsedGradient> | { random: ParsedGradient };

const WHITE: Rgba = [1, 1, 1, 1];

function toChannel(points: number[][], mode: KeyedGradient["mode"]): KeyedCurve {
    if (mode !== "fixed") {
        return toKeyed(points);
    }
    // In Unity's fixed mode a key's value holds up to the key, not after it.
    const keys = points.map(([, value], index) => ({ time: points[index - 1]?.[0] ?? -1, value, outSlope: Infinity }));
    return { keys };
}

export function toKeyedGradient(gradient: ParsedGradient): KeyedGradient {
    if (!Array.isArray(gradient)) {
        return gradient;
    }
    return { colorKeys: typeof gradient[0] === "number" ? [[0, gradient as Rgba]] : (gradient as [number, Rgba][]) };
}

/** A gradient as four curves. Without `alphaKeys`, alpha comes from the colours. */
export function gradientChannels(gradient: ParsedGradient): KeyedCurve[] {
    const { colorKeys = [[0, WHITE]], alphaKeys, mode } = toKeyedGradient(gradient);
    return WHITE.map((_, channel) => {
        const points = colorKeys.map(([time, color]) => [time, color[channel]]);
        return toChannel(channel === 3 ? (alphaKeys ?? points) : points, mode);
    });
}
