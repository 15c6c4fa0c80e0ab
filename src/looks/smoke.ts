import * as v from "valibot";
import { pack } from "../records/pack.js";
import { Look, lookKind } from "../definition/Look.js";
import * as is from "../options/values.js";
import { smokeTexture } from "../textures/smokeTexture.js";
import { lookFactory } from "./lookFactory.js";
import { SMOKE_BANDS, SmokeLayout, source } from "./smoke.glsl.js";
import { smokeOutline } from "./smokeOutline.js";

const kind = lookKind({
    name: "Smoke",
    source,
    neutralCustom1: [0, 1],
    textureCount: 2,
    isLarge: true,
    hasOutline: true,
    farPixels: 24,
    isGas: true,
    isLit: true,
    depthBias: 0.6,
});

const smokeOptions = {
    /** R shading, G dissolve, B noise, A mask. Default: generated. */
    texture: v.optional(is.texture),
    /** How far the noise pushes the puff, in uv. `custom1.y` multiplies it. */
    flowStrength: v.optional(is.anyNumber),
    /** Repeats of the noise across a puff, along u and v. */
    flowTiling: v.optional(is.vector2),
    /** How fast the noise scrolls, in uv a second. */
    flowSpeed: v.optional(is.vector2),
    /** Gives a puff a lit and a shaded side; 0 is the plain formula. */
    relief: v.optional(is.nonNegative),
    /** 1 gives a puff a crisp outline. Default: twice `relief`, up to 1, or 0 with your own texture. */
    toon: v.optional(is.share),
    /** Light from the effect's node, on the undersides of nearby puffs. Default black, which is none. */
    firelightColor: v.optional(is.color),
    /** Metres at which `firelightColor` has faded to nothing. */
    firelightRange: v.optional(is.nonNegative),
};

const DEFAULTS = {
    flowStrength: 0.3,
    flowTiling: [0.55, 0.55],
    flowSpeed: [0.04, -0.11],
    relief: 0.6,
    firelightColor: [0, 0, 0],
    firelightRange: 2.5,
};

/** A puff that a flowing noise bends, and that erodes as `custom1.x` falls. */
export const smokeLook = lookFactory("smokeLook", smokeOptions, DEFAULTS, (look) => {
    const { texture, toon = texture ? 0 : Math.min(2 * look.relief, 1) } = look;
    // A finer noise would wave between the lines of the outline.
    const isOutlined = !texture && Math.max(...look.flowTiling.map(Math.abs)) <= 0.7;
    const textures = texture ? [texture] : [smokeTexture, smokeOutline];
    return new Look(
        kind,
        pack(SmokeLayout, { ...look, toon }),
        textures,
        isOutlined ? SMOKE_BANDS : 0,
        Math.abs(look.flowStrength) > 0.5,
    );
});
