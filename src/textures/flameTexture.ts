import type { TextureRecipe } from "../definition/Look.js";
import { gradientNoise, type Noise, paintChannel, scatterNoise, smoothstep } from "./noise.js";

const SIZE = 256;
const SEED = 11;

/**
 * A drop with its tip up, as a slope rather than a mask: 1 in its belly and 0 at its outline. A level cut through a
 * slope has a crisp edge at any magnification, and noise moves that edge instead of smearing it.
 */
function drop(belly: number, halfWidth: number, tip: number): Noise {
    return (u, v) => {
        const across = Math.abs(u - 0.5) / halfWidth;
        const up = Math.max(v - belly, 0) / (tip - belly);
        const down = Math.max(belly - v, 0) / belly;
        return 1 - (across ** 1.85 + down ** 3) - up * smoothstep(-0.3, 0.3, up);
    };
}

/**
 * How far outside a tongue's heart a point is. Every level of it is a drop with a curved, sharp tip. So as the noise
 * rises through the flame's outline, each one stands out as a tongue, pinches off, and shrinks to nothing.
 */
function tongue(x: number, y: number, variety: number): number {
    const bend = (variety < 0.5 ? -1 : 1) * 0.2 * Math.sin(y * 4.4);
    const up = Math.max(y, 0);
    return Math.sqrt(((x - bend) / 0.5) ** 2 + ((y - up) / 0.55) ** 2) + (up * up) / (up + 0.15) / 1.1;
}

/** R the core's shape, G the outer shape, B a smooth noise, A a noise of tongues. */
export const flameTexture: TextureRecipe = {
    name: "flame",
    size: SIZE,
    draw() {
        const pixels = new Uint8Array(SIZE * SIZE * 4);
        const [hills, tongues] = [gradientNoise(SEED, 3), scatterNoise(SEED + 2, 7, tongue)];
        const outer = drop(0.18, 0.48, 1);
        paintChannel(pixels, 0, drop(0.15, 0.26, 0.6));
        paintChannel(pixels, 1, (u, v) => 0.72 * outer(u, v));
        paintChannel(pixels, 2, (u, v) => 0.5 + 0.3 * hills(u, v));
        paintChannel(pixels, 3, (u, v) => Math.tanh(0.85 * tongues(u, v)));
        return pixels;
    },
};
