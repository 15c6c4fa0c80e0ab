/** Seeded noises that repeat over the unit square, and the loop that paints with them. */
import { hash, TO_UNIT } from "../simulation/random.js";

export type Noise = (u: number, v: number) => number;

export function clamp01(value: number): number {
    return Math.min(Math.max(value, 0), 1);
}

export function smoothstep(from: number, to: number, value: number): number {
    const t = clamp01((value - from) / (to - from));
    return t * t * (3 - 2 * t);
}

/** Two random numbers for each cell of a square grid, and where to find those of any cell, wrapping around. */
function lattice(seed: number, cells: number): [Float64Array, (x: number, y: number) => number] {
    const values = Float64Array.from({ length: cells * cells * 2 }, (_, index) => hash(seed, index) * TO_UNIT);
    return [values, (x, y) => 2 * (((x + cells * 8) % cells) + ((y + cells * 8) % cells) * cells)];
}

/** Smooth hills, from about -1 to 1. */
export function gradientNoise(seed: number, cells: number): Noise {
    const [values, cellAt] = lattice(seed, cells);
    const gradients = values.map((_, index) => Math.sin(2 * Math.PI * (values[index & ~1] + (index & 1) / 4)));
    const slope = (x: number, y: number, dx: number, dy: number): number =>
        gradients[cellAt(x, y)] * dx + gradients[cellAt(x, y) + 1] * dy;
    const ease = (t: number): number => t * t * t * (t * (6 * t - 15) + 10);
    return (u, v) => {
        const x = Math.floor(u * cells);
        const y = Math.floor(v * cells);
        const dx = u * cells - x;
        const dy = v * cells - y;
        const across = ease(dx);
        const below = slope(x, y, dx, dy) * (1 - across) + slope(x + 1, y, dx - 1, dy) * across;
        const above = slope(x, y + 1, dx, dy - 1) * (1 - across) + slope(x + 1, y + 1, dx - 1, dy - 1) * across;
        return 1.6 * (below + (above - below) * ease(dy));
    };
}

/** The distance to the nearest of some scattered points, in cells: round hollows that meet in sharp ridges. */
export function cellNoise(seed: number, cells: number): Noise {
    const [values, cellAt] = lattice(seed, cells);
    return (u, v) => {
        const column = Math.floor(u * cells);
        const row = Math.floor(v * cells);
        let nearest = Infinity;
        for (let y = row - 1; y <= row + 1; y++) {
            for (let x = column - 1; x <= column + 1; x++) {
                const dx = x + values[cellAt(x, y)] - u * cells;
                const dy = y + values[cellAt(x, y) + 1] - v * cells;
                nearest = Math.min(nearest, dx * dx + dy * dy);
            }
        }
        return Math.sqrt(nearest);
    };
}

/** Fills one channel of a square RGBA image from a function of uv, which gives 0 to 1. */
export function paintChannel(pixels: Uint8Array, channel: number, paint: Noise): void {
    const size = Math.sqrt(pixels.length / 4);
    for (let y = 0; y < size; y++) {
        for (let x = 0; x < size; x++) {
            pixels[(y * size + x) * 4 + channel] = clamp01(paint((x + 0.5) / size, (y + 0.5) / size)) * 255 + 0.5;
        }
    }
}
