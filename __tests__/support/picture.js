const distance = (a, b) => Math.max(Math.abs(a.r - b.r), Math.abs(a.g - b.g), Math.abs(a.b - b.b));

/** A square RGBA image from the harness. */
export class Picture {
    constructor(base64) {
        this.data = Buffer.from(base64, "base64");
        this.size = Math.sqrt(this.data.length / 4);
        if (!Number.isInteger(this.size) || this.size === 0) {
            throw new Error(`${this.data.length} bytes are not a square picture.`);
        }
    }

    pixel(column, row) {
        if (![column, row].every((index) => index >= 0 && index < this.size)) {
            throw new Error(`Column ${column}, row ${row} is outside the picture.`);
        }
        const at = (row * this.size + column) * 4;
        return [...this.data.subarray(at, at + 4)];
    }

    /** RGB at x and y within ±1, with y up. */
    at(x, y) {
        return this.pixel(Math.floor(((x + 1) / 2) * this.size), Math.floor(((1 - y) / 2) * this.size)).slice(0, 3);
    }

    /** Every pixel, with the x and y of its centre. */
    get pixels() {
        return Array.from({ length: this.size ** 2 }, (_, index) => {
            const [column, row] = [index % this.size, Math.floor(index / this.size)];
            const [r, g, b, a] = this.pixel(column, row);
            return { x: ((column + 0.5) / this.size) * 2 - 1, y: 1 - ((row + 0.5) / this.size) * 2, r, g, b, a };
        });
    }

    /** Where the pixels that pass a test are; by default, those that are not black. */
    blob(test = ({ r, g, b }) => r + g + b > 30) {
        const lit = this.pixels.filter(test);
        const [xs, ys] = [lit.map(({ x }) => x), lit.map(({ y }) => y)];
        const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
        const span = (values) => Math.max(...values) - Math.min(...values) + 2 / this.size;
        return { count: lit.length, x: mean(xs), y: mean(ys), width: span(xs), height: span(ys) };
    }

    /**
     * For each pixel that passes the test, the largest difference in a colour channel. Throws if both pictures are one
     * and the same colour there, since they would agree if nothing had been drawn. Check such a colour with `at`.
     */
    differences(other, test = () => true) {
        expect(other.size).toBe(this.size);
        const theirs = other.pixels;
        const pairs = this.pixels.map((pixel, index) => [pixel, theirs[index]]).filter(([pixel]) => test(pixel));
        if (pairs.flat().every((pixel) => distance(pixel, pairs[0][0]) === 0)) {
            throw new Error(`Both pictures are blank in the ${pairs.length} pixels compared.`);
        }
        return pairs.map(([mine, its]) => distance(mine, its));
    }

    maxDifference(other, test) {
        return Math.max(...this.differences(other, test));
    }

    countDiffering(other, above) {
        return this.differences(other).filter((difference) => difference > above).length;
    }
}

/** Degrees, with red at 0. */
export function hue([r, g, b]) {
    return ((Math.atan2(Math.sqrt(3) * (g - b), 2 * r - g - b) * 180) / Math.PI + 360) % 360;
}

/** Compares a number, or an array of them. Two empty arrays do not agree, and neither do two NaNs. */
export function expectNear(actual, expected, tolerance) {
    const [found, wanted] = [[actual].flat(), [expected].flat()];
    if (wanted.length === 0 || ![...wanted, tolerance].every(Number.isFinite)) {
        throw new Error(`expectNear needs finite numbers to compare with, and has [${wanted}] ± ${tolerance}.`);
    }
    const isNear = (index) => Number.isFinite(found[index]) && Math.abs(found[index] - wanted[index]) <= tolerance;
    expect(found).toEqual(wanted.map((value, index) => (isNear(index) ? found[index] : value)));
}
