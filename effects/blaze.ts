import { blazeLook, DefinePart } from "../src/index.js";

/** Flames that stand on something, and that one noise tears into tongues. */
export const blaze = DefinePart(blazeLook, {
    inheritRotation: false,
    geometry: "upright",
    tilt: 0.75,
    aspect: 0.55,
    pivot: [0.5, 0.14],
    belly: 0.14,
    rooted: true,
    glow: 6,
});

/** Those about `size` metres tall. `grow` gives the size over life, up to so many metres. */
export function blazeOf(size: number, grow: (metres: number) => number[][]): Parameters<typeof blaze.merge>[0] {
    const pace = size ** 0.25;
    return {
        lifetime: { min: 0.9 * pace, max: 1.2 * pace },
        size: { min: grow(1.1 * size), max: grow(2 * size) },
        tongueWidth: 0.24 * size,
        noiseSpeed: 0.55 / pace,
        nearFade: 0.3 * size,
    };
}
