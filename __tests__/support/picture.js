/** A square RGBA image from the harness. */
export class Picture {
    constructor(base64) {
        this.data = Buffer.from(base64, "base64");
        this.size = Math.sqrt(this.data.length / 4);
    }

    pixel(column, row) {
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

    /** For each pixel that passes the test, the largest difference in a colour channel. */
    differences(other, test = () => true) {
        const theirs = other.pixels;
        return this.pixels.flatMap((pixel, index) =>
            test(pixel)
                ? Math.max(...["r", "g", "b"].map((channel) => Math.abs(pixel[channel] - theirs[index][channel])))
                : [],
        );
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

export function expectNear(actual, expected, tolerance) {
    const clamped = [expected].flat().map((value, index) => {
        const got = [actual].flat()[index];
        return Math.abs(got - value) <= tolerance ? got : value;
    });
    expect([actual].flat()).toEqual(clamped);
}
