import * as v from "valibot";
import { light } from "./light.js";
import { LIMITS } from "./limits.js";
import { isChain, type PinTarget, pinTarget } from "./pin.js";
import { surfaceMesh } from "./shape.js";
import { oneOf, otherwise } from "./validate.js";
import { flag, list, nonNegative, positive } from "./values.js";

const chain = list(pinTarget, 1, LIMITS.targets, `a list of 1 to ${LIMITS.targets} targets`);

/** Optional entries for the options of a prefab that belong to none of its parts. */
export const Schemas = {
    flag: v.optional(flag),
    light: v.optional(light),
    mesh: v.optional(surfaceMesh),
    nonNegative: v.optional(nonNegative),
    positive: v.optional(positive),
    /** One place, or a list of them. */
    targets: v.optional(oneOf<PinTarget | readonly PinTarget[]>("a target", [isChain, chain], [otherwise, pinTarget])),
};
