import type { TextureRecipe } from "../definition/Look.js";
import { clamp01, paintChannel } from "./noise.js";

const SIZE = 64;

/** White, and fading from its centre to nothing at its edge. */
export const softDiscTexture: TextureRecipe = {
    name: "soft disc",
    size: SIZE,
    draw() {
        const pixels = new Uint8Array(SIZE * SIZE * 4).fill(255);
        paintChannel(pixels, 3, (u, v) => clamp01(1.02 - 2.1 * Math.hypot(u - 0.5, v - 0.5)) ** 2 * 1.3);
        return pixels;
    },
};
