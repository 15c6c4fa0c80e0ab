import type { TextureRecipe } from "./recipe.js";
import { clamp01, type Noise } from "./noise.js";

export const white: Noise = () => 1;
export const softDiscAt: Noise = (u, v) => clamp01(1.02 - 2.1 * Math.hypot(u - 0.5, v - 0.5)) ** 2 * 1.3;

/** White, and fading from its centre to nothing at its edge. */
export const softDiscTexture: TextureRecipe = {
    name: "soft disc",
    size: 64,
    channels: () => [white, white, white, softDiscAt],
};
