import { clamp01 } from "./noise.js";
import type { TextureRecipe } from "./recipe.js";
import { softDiscAt, white } from "./softDiscTexture.js";

const SIZE = 256;
/** Each ray's angle, and its length as a share of the radius. Those that point down are short, so that no floor cuts them. */
const RAYS = [
    [0.1, 0.98],
    [0.7, 0.55],
    [1.25, 0.85],
    [1.85, 0.5],
    [2.3, 0.98],
    [2.95, 0.6],
    [3.45, 0.85],
    [4.1, 0.4],
    [4.7, 0.3],
    [5.3, 0.36],
    [5.8, 0.62],
];

/** In radii, how far a point is inside the nearest ray. */
function insideRays(x: number, y: number): number {
    return RAYS.reduce((most, [angle, length]) => {
        const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
        const along = x * cos + y * sin;
        return along < 0
            ? most
            : Math.max(most, 0.13 * Math.max(1 - along / length, 0) ** 1.4 - Math.abs(y * cos - x * sin) - 0.002);
    }, -1);
}

/** White rays with sharp tips, in a faint glow. */
export const starTexture: TextureRecipe = {
    name: "star",
    size: SIZE,
    channels: () => [
        white,
        white,
        white,
        (u, v) => clamp01((insideRays(2 * u - 1, 2 * v - 1) * SIZE) / 2.5) + 0.5 * softDiscAt(u, v),
    ],
};
