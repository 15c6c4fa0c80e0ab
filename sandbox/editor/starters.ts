/** What a new layer of each look starts as. */
import type { WrittenLayer } from "../work/Draft.js";

/** Points of a curve, at even times. */
const over = (...values: number[]): number[][] => values.map((value, at) => [at / (values.length - 1), value]);

/** `metres` is how large it must be to suit the view, and `at` where it stands. */
type Starter = (metres: number, at: number[]) => Partial<WrittenLayer>;

const rising = (metres: number, rate = 12): object => ({
    emission: { rate },
    lifetime: 2,
    shape: { type: "cone", radius: 0.15 * metres },
    speed: 0.8 * metres,
});
const fading = { alphaKeys: over(0, 1, 1, 0.6, 0) };
const thrown = (metres: number): object => ({
    ...rising(metres, 5),
    lifetime: 1.2,
    speed: 3.5 * metres,
    gravity: [0, -6 * metres, 0],
});

const STARTERS: Record<string, Starter> = {
    sprite: (metres) => ({ ...rising(metres), size: 0.3 * metres, color: fading, lit: false }),
    smoke: (metres) => ({
        ...rising(metres, 6),
        size: over(0.4 * metres, metres),
        color: fading,
        rotation: { min: 0, max: 6.28 },
        customData: { custom1: { x: over(0.3, -0.8) } },
    }),
    ember: (metres) => ({
        ...rising(metres, 25),
        size: 0.05 * metres,
        color: "#ff9a24",
        glow: 12,
        geometry: "stretched",
    }),
    fire: (metres) => ({
        ...rising(metres, 30),
        lifetime: 0.9,
        size: 0.6 * metres,
        customData: { custom1: { x: over(1.1, 0.7, 0, -1) } },
        glow: 6,
    }),
    blaze: (metres) => ({
        ...rising(metres),
        look: { type: "blaze", tongueWidth: 0.2 * metres },
        lifetime: 1,
        size: 1.2 * metres,
        aspect: 0.6,
        pivot: [0.5, 0.3],
        customData: { custom1: { x: over(0.3, 1.1, 0.8, 0.5, 0) } },
        glow: 6,
    }),
    flame: (metres) => ({
        period: 7,
        geometry: "upright",
        size: 1.5 * metres,
        aspect: 0.72,
        pivot: [0.5, 0.04],
        glow: 6,
    }),
    panelFire: (metres) => ({
        period: 5,
        geometry: "upright",
        size: 1.5 * metres,
        aspect: 0.67,
        pivot: [0.5, 0],
        glow: 5,
    }),
    ring: (metres) => ({
        emission: { rate: 1.5 },
        size: over(0.2 * metres, 1.6 * metres),
        color: "#ffb050",
        tint: fading,
        glow: 3,
    }),
    trail: (metres) => ({ ...thrown(metres), geometry: "trail", size: 0.1 * metres, color: "#ff8020", glow: 4 }),
    solid: (metres) => ({
        ...thrown(metres),
        geometry: "mesh",
        mesh: { node: "crate" },
        blend: "opaque",
        size: 0.2 * metres,
        spin: 4,
    }),
    electricity: (metres, at) => ({
        look: { type: "electricity", source: { offset: at }, target: { offset: at.with(1, at[1] + 1.5 * metres) } },
        position: undefined,
        period: 1,
        size: 0.036 * metres,
        color: "#3f7dff",
        glow: 24,
    }),
};

export const LOOKS = Object.keys(STARTERS);

export function starter(type: string, metres: number, at: number[], playsOnce: boolean): WrittenLayer {
    const layer = { look: { type }, position: at, ...STARTERS[type](metres, at) };
    const emission = playsOnce ? { ...layer.emission, loop: false, duration: 1.5 } : layer.emission;
    const short = (_: string, value: unknown): unknown =>
        typeof value === "number" ? Number(value.toPrecision(3)) : value;
    return JSON.parse(JSON.stringify({ ...layer, emission }, short));
}
