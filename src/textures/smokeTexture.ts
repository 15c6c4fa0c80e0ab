import type { TextureRecipe } from "../definition/Look.js";
import { hash, TO_UNIT } from "../simulation/random.js";
import { gradientNoise, type Noise, paintChannel, smoothstep } from "./noise.js";

const SIZE = 128;
const SEED = 5;

/** The height of a heap of balls seen from the front, from 0 at its outline to about 1. */
function billows(): Noise {
    const random = (ball: number, which: number): number => hash(SEED + ball, which) * TO_UNIT;
    const rings = [
        { count: 1, distance: 0.02, radius: 0.21, lift: 0.12 },
        { count: 5, distance: 0.19, radius: 0.16, lift: 0.07 },
        { count: 7, distance: 0.3, radius: 0.1, lift: 0 },
    ];
    const balls = rings.flatMap(({ count, distance, radius, lift }, ring) =>
        Array.from({ length: count }, (_, index) => {
            const id = ring * 16 + index;
            const angle = (2 * Math.PI * (index + 0.7 * random(id, 0))) / count;
            const reach = distance * (0.85 + 0.3 * random(id, 1));
            const [x, y] = [0.5 + reach * Math.cos(angle), 0.5 + reach * Math.sin(angle)];
            return { x, y, radius: radius * (0.8 + 0.4 * random(id, 2)), lift };
        }),
    );
    return (u, v) => {
        let height = 0;
        for (const { x, y, radius, lift } of balls) {
            const inside = 1 - ((u - x) ** 2 + (v - y) ** 2) / radius ** 2;
            height = Math.max(height, inside > -0.6 ? inside * radius + lift * smoothstep(-0.6, 0.4, inside) : 0);
        }
        return height / 0.33;
    };
}

/** R shading, G dissolve, B noise, A mask. G is R warped, so a puff erodes from its hollows toward its bulges. */
export const smokeTexture: TextureRecipe = {
    name: "smoke",
    size: SIZE,
    draw() {
        const pixels = new Uint8Array(SIZE * SIZE * 4);
        const height = billows();
        const [flow, warpU, warpV] = [gradientNoise(SEED, 3), gradientNoise(SEED + 1, 4), gradientNoise(SEED + 2, 4)];
        paintChannel(pixels, 0, (u, v) => 0.6 + 0.4 * height(u, v));
        paintChannel(pixels, 1, (u, v) => height(u + 0.03 * warpU(u, v), v + 0.03 * warpV(u, v)));
        paintChannel(pixels, 2, (u, v) => 0.5 + 0.5 * flow(u, v));
        paintChannel(pixels, 3, (u, v) => smoothstep(0, 0.2, height(u, v)));
        return pixels;
    },
};
