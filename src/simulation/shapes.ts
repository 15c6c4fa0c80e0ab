import type { ResolvedShape } from "../definition/shape.js";
import { RANDOM_BIRTH } from "./random.glsl.js";
import { hash, TO_UNIT } from "./random.js";

/** Writes a particle's place (0 to 2) and unit direction (3 to 5) in the layer's space. */
export function sampleShape(shape: ResolvedShape, seed: number, out: Float64Array): void {
    const { type, scale } = shape;
    const a = hash(seed, RANDOM_BIRTH + 2) * TO_UNIT;
    const b = hash(seed, RANDOM_BIRTH + 3) * TO_UNIT;
    if (type === "box") {
        out[0] = (a - 0.5) * shape.size[0];
        out[1] = (b - 0.5) * shape.size[1];
        out[2] = (hash(seed, RANDOM_BIRTH + 4) * TO_UNIT - 0.5) * shape.size[2];
        out[3] = out[5] = 0;
        out[4] = 1;
    } else {
        const x = Math.cos(a * shape.arc);
        const z = Math.sin(a * shape.arc);
        const hollow = 1 - shape.thickness;
        const isRound = type === "point" || type === "sphere" || type === "hemisphere";
        const area = isRound ? b : 1 - b * (1 - hollow * hollow);
        // Even over the cap of a sphere. On a cone's base the same number is the area, so the rim fans out most.
        const cap = type === "hemisphere" ? 1 : isRound ? 2 : 1 - Math.cos(shape.angle);
        const rise = type === "ring" ? 0 : 1 - area * cap;
        const spread = Math.sqrt(1 - rise * rise);
        out[3] = x * spread;
        out[4] = rise;
        out[5] = z * spread;
        const c = hash(seed, RANDOM_BIRTH + 4) * TO_UNIT;
        const along = isRound ? shape.radius * Math.cbrt(1 - c * (1 - hollow * hollow * hollow)) : shape.length * c;
        const across = isRound ? 0 : shape.radius * Math.sqrt(area);
        out[0] = out[3] * along + x * across;
        out[1] = out[4] * along;
        out[2] = out[5] * along + z * across;
    }
    if (scale[0] !== 1 || scale[1] !== 1 || scale[2] !== 1) {
        for (let index = 0; index < 6; index++) {
            out[index] *= scale[index % 3];
        }
        normalizeDirection(out);
    }
}

/** Turns the direction toward a random one, by the shape's `scatter`. */
export function scatterDirection({ scatter }: ResolvedShape, seed: number, out: Float64Array): void {
    const angle = hash(seed, RANDOM_BIRTH + 5) * TO_UNIT * 2 * Math.PI;
    const rise = 1 - 2 * hash(seed, RANDOM_BIRTH + 6) * TO_UNIT;
    const spread = Math.sqrt(1 - rise * rise);
    out[3] += (Math.cos(angle) * spread - out[3]) * scatter;
    out[4] += (rise - out[4]) * scatter;
    out[5] += (Math.sin(angle) * spread - out[5]) * scatter;
    normalizeDirection(out);
}

export function normalizeDirection(out: Float64Array): void {
    const length = Math.sqrt(out[3] ** 2 + out[4] ** 2 + out[5] ** 2);
    for (let index = 3; index < 6 && length > 0; index++) {
        out[index] /= length;
    }
}
