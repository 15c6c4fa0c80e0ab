/**
 * Randomness is a hash of a seed and a counter, never a running generator, so any birth can be made again by itself.
 * Results are 24-bit whole numbers: a 32-bit float holds them exactly, and JavaScript does not allocate them.
 */

/** Turns a hash into a number in [0, 1). */
export const TO_UNIT = 1 / 16777216;

/** The top bits of a birth's seed are its rank. Thinning drops the high ranks first. */
export const RANK_SHIFT = 16;
export const RANKS = 256;

/** The seed of the `index`th birth of a series. Steps of the golden ratio leave any run of ranks evenly spread. */
export function ranked(seed: number, index: number): number {
    return ((Math.imul(index, 0x9e3779b9) >>> 24) << RANK_SHIFT) | (seed & 0xffff);
}

/** Like a hash, but any run of indices is evenly spread. Its steps are of √2, so those of low rank are too. */
export function evenLot(index: number): number {
    return Math.imul(index, 0x6a09e667) >>> 8;
}

/** The same function as `random4` in random.glsl. */
export function hash(seed: number, counter: number): number {
    let h = (seed + Math.imul(counter + 1, 0x9e3779b9)) | 0;
    h = Math.imul(h ^ (h >>> 16), 0x85ebca6b);
    h = Math.imul(h ^ (h >>> 13), 0xc2b2ae35);
    return (h ^ (h >>> 16)) >>> 8;
}

export function hashText(seed: number, text: string): number {
    let sum = seed;
    for (const letter of text) {
        sum = hash(sum, letter.codePointAt(0)!);
    }
    return sum;
}
