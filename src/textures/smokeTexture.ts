import { gradientNoise, scatterNoise, softMax } from "./noise.js";
import type { TextureRecipe } from "./recipe.js";

const SEED = 5;

/** A puff is a heap of balls: x, y and the radius. */
const BALLS = [
    [0.5, 0.66, 0.24],
    [0.29, 0.52, 0.18],
    [0.72, 0.5, 0.19],
    [0.5, 0.38, 0.25],
    [0.3, 0.31, 0.13],
    [0.67, 0.26, 0.12],
    [0.72, 0.72, 0.11],
];

/** From 0 at the outline to about 1. */
function heightAt(u: number, v: number): number {
    return BALLS.reduce(
        (most, [x, y, radius]) => Math.max(most, (radius - ((u - x) ** 2 + (v - y) ** 2) / radius) / 0.25),
        0,
    );
}

/** What is left last: a wisp that waves up through the puff, and comes to a point at each end. */
function wispAt(u: number, v: number): number {
    const along = (v - 0.52) / 0.42;
    return 1 - 0.42 * along ** 2 - Math.abs(u - 0.5 - 0.1 * Math.sin(3.7 * along)) / (0.3 + 0.12 * along);
}

/** R shading, G dissolve, B noise, A mask. G is R with other levels, so a puff thins from its edges into a wisp with lobes. */
export const smokeTexture: TextureRecipe = {
    name: "smoke",
    size: 128,
    channels() {
        const flow = gradientNoise(SEED, 3);
        const lobes = scatterNoise(SEED + 1, 5, (x, y) => 1.5 * (x * x + y * y));
        const body = (u: number, v: number): number =>
            softMax(
                0.5 * heightAt(u, v) ** 0.5 + 0.15 - 0.28 * lobes(u, v) - 1.6 * (u - 0.5) ** 2,
                wispAt(u, v) - 0.2 + 0.35 * Math.min(heightAt(u, v) - 0.4, 0),
                0.15,
            );
        return [
            (u, v) => 0.95 + 0.05 * body(u, v),
            (u, v) => 0.2 + body(u, v),
            (u, v) => 0.5 + 0.5 * flow(u, v),
            heightAt,
        ];
    },
};
