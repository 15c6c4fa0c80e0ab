/**
 * Randomness is a hash of a seed and a counter, never a running generator, so any birth can be made again by itself.
 * Results are 24-bit whole numbers: a 32-bit float holds them exactly, and JavaScript does not allocate them.
 */

/** Turns a hash into a number in [0, 1). */
export const TO_UNIT = 1 / 16777216;

/** The same function as `random4` in motion.glsl. */
export function hash(seed: number, counter: number): number {
    let h = (seed + Math.imul(counter + 1, 0x9e3779b9)) | 0;
    h = Math.imul(h ^ (h >>> 16), 0x85ebca6b);
    h = Math.imul(h ^ (h >>> 13), 0xc2b2ae35);
    return (h ^ (h >>> 16)) >>> 8;
}

export function hashText(seed: number, text: string): number {
    return [...text].reduce((sum, letter) => hash(sum, letter.codePointAt(0)!), seed);
}
