/** What the combat prefabs share. */
import { type ColorValue, FireColors, type Gradient, type PlaneValue, Schemas } from "../src/index.js";

export const colorOption = {
    /** The colour of the whole effect, its light included. */
    color: Schemas.color,
};

interface Timing {
    delay?: number;
    duration?: number;
    loop?: boolean;
}

/** For the parts that start and end with this one. */
export function timingOf(part: Timing | false | undefined): Timing {
    const { delay, duration, loop } = part || {};
    return { delay, duration, loop };
}

export const groundOption = {
    /** What it bounces off and spreads along: the height of a floor, a `Plane`, or `false`. Default 0. */
    ground: Schemas.ground,
};

export function onGround(ground: PlaneValue | false = 0): { collision: { planes: PlaneValue[] } } {
    return { collision: { planes: ground === false ? [] : [ground] } };
}

/** The options that give one colour to each kind of part. */
interface Paint {
    fire: { outerColor: number[] };
    light: { color: number[] };
    sparks: { color: Gradient };
    smoke: { firelightColor: number[] };
    glow: { color: number[]; coreColor: number[] };
}

export function painted(color: ColorValue | undefined): Paint {
    const { core, warm, outer, deep } = FireColors(color);
    return {
        fire: { outerColor: outer },
        light: { color: warm.map((channel, at) => (channel + outer[at]) / 2) },
        sparks: { color: [[0, core], [0.3, warm], [0.7, outer], [1, deep]] },
        smoke: { firelightColor: deep.map((channel, at) => 0.4 * (channel + outer[at])) },
        glow: { color: outer, coreColor: core },
    };
}

/** Mixed into the light of lightning, since blue alone turns grass mint green. */
const LILAC = [0.6, 0.15, 1];

export function boltLight(color: ColorValue): Paint["light"] {
    return { color: FireColors(color).outer.map((channel, at) => 0.65 * channel + 0.35 * LILAC[at]) };
}

export function isPlainColor(color: Gradient | undefined): color is ColorValue {
    return typeof color === "string" || (Array.isArray(color) && typeof color[0] === "number");
}

/** The one colour that stands for a checked gradient: that of its middle stop. */
export function mainColor(color: Gradient): ColorValue {
    if (isPlainColor(color)) {
        return color;
    }
    if ("random" in color || "max" in color) {
        return mainColor("random" in color ? color.random : color.max);
    }
    const stops = ("length" in color ? color : color.colorKeys) as [number, ColorValue][] | undefined;
    return stops?.[(stops.length - 1) >> 1][1] ?? "#fff";
}
