import * as v from "valibot";
import { validateProperty } from "../options/validate.js";
import { color, type ColorValue } from "../options/values.js";

export const FIRE_ORANGE = [1, 0.45, 0.06];

function shaded(given: readonly number[], change: (share: number) => number): number[] {
    const peak = Math.max(given[0], given[1], given[2], 1e-6);
    return given.slice(0, 3).map((channel) => peak * change(Math.max(channel, 0) / peak));
}

/** The same hue family, further from white: orange toward red, and sky blue toward deep blue. */
export function deepen(given: readonly number[]): number[] {
    return shaded(given, (share) => share ** 1.8);
}

/** The colours of a fire, from its hottest to its coolest, that go with one colour. */
export function FireColors(outer: ColorValue = FIRE_ORANGE): Record<"core" | "warm" | "outer" | "deep", number[]> {
    const given = validateProperty("FireColors", "color", color, outer);
    return {
        core: shaded(given, (share) => 1 - 0.66 * (1 - share) ** 2.9),
        warm: shaded(given, (share) => 1 - 0.93 * (1 - share) ** 1.6),
        outer: given.slice(0, 3),
        deep: deepen(given),
    };
}

/** The colours of a look that is cut into bands. */
export const bandOptions = {
    /** The fire's main colour. */
    outerColor: v.optional(color),
    /** The colour where it is hottest. Default: made from `outerColor`. */
    coreColor: v.optional(color),
    /** The colour where it is about to go out. Default: made from `outerColor`. */
    tipColor: v.optional(color),
};

type Shades = Record<"coreColor" | "warmColor" | "tipColor", readonly number[]>;

export function bandColors(given: Partial<Shades> & { outerColor: readonly number[] }): Shades {
    const { core, warm, deep } = FireColors(given.outerColor);
    return { coreColor: given.coreColor ?? core, warmColor: warm, tipColor: given.tipColor ?? deep };
}
