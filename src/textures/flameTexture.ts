import type { TextureRecipe } from "../definition/Look.js";
import { cellNoise, gradientNoise, type Noise, paintChannel, smoothstep } from "./noise.js";

const SIZE = 256;
const SEED = 11;

/**
 * A drop with its tip up, as a slope rather than a mask: 1 in its belly and 0 at its outline. A level cut through a
 * slope has a crisp edge at any magnification, and noise moves that edge instead of smearing it.
 */
function drop(belly: number, halfWidth: number, tip: number): Noise {
    return (u, v) => {
        const across = Math.abs(u - 0.5) / halfWidth;
        const up = v > belly ? (v - belly) / (tip - belly) : 0;
        const down = v < belly ? (belly - v) / belly : 0;
        return 1 - Math.hypot(across ** 1.6, down ** 2.2) - up * smoothstep(-0.25, 0.35, up);
    };
}

/** R the core's shape, G the outer shape, B a smooth noise, A a noise of sharp ridges that become the tongues. */
export const flameTexture: TextureRecipe = {
    name: "flame",
    size: SIZE,
    draw() {
        const pixels = new Uint8Array(SIZE * SIZE * 4);
        const [hills, bend, ridges] = [gradientNoise(SEED, 3), gradientNoise(SEED + 1, 5), cellNoise(SEED + 2, 5)];
        const outer = drop(0.2, 0.42, 1);
        paintChannel(pixels, 0, drop(0.15, 0.27, 0.6));
        paintChannel(pixels, 1, (u, v) => 0.72 * outer(u, v));
        paintChannel(pixels, 2, (u, v) => 0.5 + 0.5 * hills(u, v));
        paintChannel(pixels, 3, (u, v) => 0.98 - 1.1 * ridges(u + 0.035 * bend(u, v), v));
        return pixels;
    },
};
