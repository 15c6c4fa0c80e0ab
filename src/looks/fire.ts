import * as v from "valibot";
import { Look, lookKind } from "../definition/Look.js";
import * as is from "../options/values.js";
import { pack } from "../records/pack.js";
import { fireTexture } from "../textures/fireTexture.js";
import { FireLayout, FirePaintLayout, source } from "./fire.glsl.js";
import { bandColors, bandOptions, FIRE_ORANGE } from "./fireColors.js";
import { lookFactory } from "./lookFactory.js";

const kind = lookKind({
    name: "Fire",
    source,
    neutralCustom1: [0.85, 1],
    textureCount: 1,
    isLarge: true,
    coats: [1, 2, 3, 4],
    isGas: true,
    depthBias: 0.9,
});

const fireOptions = {
    ...bandOptions,
    /** What it cools into. With an alpha of 0 it just goes out. */
    smokeColor: v.optional(is.color),
    /** How deep the noise cuts into each particle. */
    roughness: v.optional(is.share),
    /** Repeats of the noise across half a particle. */
    tiling: v.optional(is.positive),
    /** How fast the noise rises, in repeats a second. */
    noiseSpeed: v.optional(is.anyNumber),
};

const DEFAULTS = {
    outerColor: FIRE_ORANGE,
    smokeColor: [0.27, 0.24, 0.27, 0.9],
    roughness: 0.7,
    tiling: 0.22,
    noiseSpeed: 0.3,
};

/** Many particles that read as one billowing body of fire. `custom1.x` is the heat: white from 1 up, smoke from 0 down, and gone at -1. */
export const fireLook = lookFactory(
    "fireLook",
    fireOptions,
    DEFAULTS,
    (look) =>
        new Look(
            kind,
            [...pack(FireLayout, look), ...pack(FirePaintLayout, { ...look, ...bandColors(look) })],
            [fireTexture],
        ),
);
