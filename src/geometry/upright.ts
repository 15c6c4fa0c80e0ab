import * as v from "valibot";
import * as is from "../options/values.js";
import { geometry, type Setting } from "./Geometry.js";
import { source, UprightLayout } from "./upright.glsl.js";

/** A card cannot drift, so its `wind` leans it. */
function leanOf({ lean, period, wind }: Setting & { lean: number }): number {
    return lean + (period > 0 ? wind : 0);
}

export const upright = geometry({
    name: "upright",
    source,
    options: {
        /** How far an upright quad tips back toward a high viewer: 0 not at all, 1 fully. Default 0. */
        tilt: v.optional(is.share),
        /** How far the wind and its node's movement tip an upright quad over. A card's `wind` is added. Default 0. */
        lean: v.optional(is.nonNegative),
        /** For upright flames that leave a mesh with some `speed`: how much fewer and smaller those on its near side are, so that they do not hide it. Those on its far side are cooler, and get no `depthBias`. Default 0. */
        parting: v.optional(is.share),
    },
    defaults: { tilt: 0, lean: 0, parting: 0 },
    parameters: {
        layout: UprightLayout,
        fill: (layer) => ({ ...layer, lean: leanOf(layer), hasOverhead: Number(layer.look.hasOverhead) }),
    },
    takesOutlines: true,
    // A tilted quad is longer than it looks, parting widens some, and a leaning one's top moves by less than its height.
    swell: (layer) => (layer.tilt > 0 ? Math.SQRT2 : 1) * (layer.parting > 0 ? 1.3 : 1) + (leanOf(layer) === 0 ? 0 : 1),
});
