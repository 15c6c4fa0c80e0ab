import { type Noise, scatterNoise } from "./noise.js";

/**
 * How far outside a tongue's heart a point is. Every level of it is a drop with a curved, sharp tip. So as the noise
 * rises through the flame's outline, each one stands out as a tongue, pinches off, and shrinks to nothing.
 */
function tongue(x: number, y: number, variety: number): number {
    const bend = (variety < 0.5 ? -1 : 1) * 0.2 * Math.sin(y * 4.4);
    const up = Math.max(y, 0);
    return Math.sqrt(((x - bend) / 0.5) ** 2 + ((y - up) / 0.55) ** 2) + (up * up) / (up + 0.15) / 1.1;
}

/** Seven by seven tongues, each 0 at its heart. */
export function tongueNoise(seed: number): Noise {
    return scatterNoise(seed, 7, tongue);
}
