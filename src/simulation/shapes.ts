import type { ResolvedShape } from "../definition/shape.js";
import { RANDOM_BIRTH } from "./motion.glsl.js";
import { hash, TO_UNIT } from "./random.js";

/** Writes a particle's place (0 to 2) and unit direction (3 to 5) in the layer's space. */
export function sampleShape(shape: ResolvedShape, seed: number, out: Float64Array): void {
    const a = hash(seed, RANDOM_BIRTH + 2) * TO_UNIT;
    const b = hash(seed, RANDOM_BIRTH + 3) * TO_UNIT;
    const c = hash(seed, RANDOM_BIRTH + 4) * TO_UNIT;
    if (shape.type === "box") {
        out[0] = (a - 0.5) * shape.size[0];
        out[1] = (b - 0.5) * shape.size[1];
        out[2] = (c - 0.5) * shape.size[2];
        out[3] = out[5] = 0;
        out[4] = 1;
        return;
    }
    const x = Math.cos(a * 2 * Math.PI);
    const z = Math.sin(a * 2 * Math.PI);
    const isRound = shape.type === "point" || shape.type === "sphere";
    // Even over the cap of a sphere. On a cone's base the same number is the area, so the rim fans out most.
    const rise = 1 - b * (isRound ? 2 : 1 - Math.cos(shape.angle));
    const spread = Math.sqrt(1 - rise * rise);
    out[3] = x * spread;
    out[4] = rise;
    out[5] = z * spread;
    if (isRound) {
        const radius = shape.radius * Math.cbrt(c);
        out[0] = out[3] * radius;
        out[1] = out[4] * radius;
        out[2] = out[5] * radius;
    } else {
        const radius = shape.radius * Math.sqrt(b);
        out[0] = x * radius;
        out[1] = 0;
        out[2] = z * radius;
    }
}
