import * as v from "valibot";
import { Look, lookKind } from "../definition/Look.js";
import { BLAZE_CORE, BLAZE_OUTER, BLAZE_WARM } from "../geometry/coats.glsl.js";
import * as is from "../options/values.js";
import { pack } from "../records/pack.js";
import { fireTexture } from "../textures/fireTexture.js";
import { BlazeLayout, source } from "./blaze.glsl.js";
import { bandColors, bandOptions, FIRE_ORANGE } from "./fireColors.js";
import { lookFactory } from "./lookFactory.js";

const kind = lookKind({
    name: "Blaze",
    source,
    neutralCustom1: [1, 1],
    textureCount: 1,
    isLarge: true,
    coats: [BLAZE_OUTER, BLAZE_WARM, BLAZE_CORE],
    sharesNoise: true,
    isGas: true,
    depthBias: 0.9,
});

const blazeOptions = {
    ...bandOptions,
    /** Metres from one tongue to the next. About a sixth of a particle's size suits it. */
    tongueWidth: v.optional(is.positive),
    /** How deep the tongues cut into each particle. */
    roughness: v.optional(is.share),
    /** The share of that at a particle's base: 0 leaves it round. */
    baseRoughness: v.optional(is.share),
    /** The share of its height at which a particle is widest and hottest. */
    belly: v.optional(is.share),
    /** Whether its base is ragged, and hot nearly to its edge, so that it seems to come out of what it stands on. Default false. */
    rooted: v.optional(is.flag),
    /** How fast the tongues run along the particles, in repeats a second. */
    noiseSpeed: v.optional(is.anyNumber),
};

const DEFAULTS = {
    outerColor: FIRE_ORANGE,
    tongueWidth: 0.17,
    roughness: 0.75,
    baseRoughness: 0.4,
    belly: 0.3,
    rooted: false,
    noiseSpeed: 0.55,
};

/** Many particles that burn as one flame, with tongues that run on from one to the next. `custom1.x` is the heat: out at 0, and full at 1. */
export const blazeLook = lookFactory(
    "blazeLook",
    blazeOptions,
    DEFAULTS,
    (look) =>
        new Look(kind, pack(BlazeLayout, { ...look, ...bandColors(look), isRooted: Number(look.rooted) }), [
            fireTexture,
        ]),
);
