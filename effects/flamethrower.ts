import { blazeLook, DefinePart, type OptionsOf } from "../src/index.js";
import { DefineBuiltIn } from "./builtIn.js";
import { colorOption, groundOption, onGround, painted } from "./combat.js";
import { embers } from "./embers.js";
import { smoke, sooty } from "./smoke.js";
import { layerOf } from "./layerOf.js";

const forward = { orientation: [Math.PI / 2, 0, 0], inheritRotation: true, inheritVelocity: 0.7, prewarm: false };
const flight = {
    ...forward,
    shape: { type: "cone", radius: 0.015, angle: 0.065 },
    speed: { min: 11, max: 14 },
    drag: 2.3,
    wind: 0.6,
    turbulence: { strength: 0.11, frequency: 1.1, scatter: 0.6 },
    depthBias: 1.2,
    nearFade: 0.4,
} as const;

const jet = DefinePart(blazeLook, {
    ...flight,
    rate: 50,
    lifetime: { min: 0.55, max: 0.8 },
    force: { y: [[0, 0], [0.4, 3], [1, 12]], space: "world" },
    geometry: "stretched",
    stretch: 0.13,
    aspect: 0.58,
    pivot: [0.5, 0.2],
    belly: 0.3,
    size: { min: [[0, 0.16], [0.22, 0.7], [0.65, 1.5], [1, 1.9]], max: [[0, 0.2], [0.22, 0.95], [0.65, 2.1], [1, 2.6]] },
    customData: { custom1: { x: [[0, 1.8], [0.14, 1.3], [0.3, 1], [0.65, 0.68], [1, 0.05]] } },
    tongueWidth: 0.4,
    baseRoughness: 0.85,
    roughness: 0.74,
    noiseSpeed: 1.1,
    glow: 6,
    heat: { points: [[0, 1, 0], [0, 5, -0.6]], radius: 0.9 },
});

/** It flies with the flames, and shows as they go out. */
const soot = {
    ...flight,
    rate: 15,
    lifetime: { min: 1.2, max: 1.7 },
    gravity: [0, 0, 0],
    force: { y: [[0, 0], [0.2, 3], [1, 6]], space: "world" },
    size: { min: [[0.18, 0], [0.4, 1], [1, 1.6]], max: [[0.18, 0], [0.4, 1.5], [1, 2.3]] },
    customData: { custom1: { x: [[0.4, 0.1], [0.7, -0.4], [1, -0.8]] } },
    color: { ...sooty, colorKeys: [[0.25, "#2a2528"], [0.5, "#332e34"], [1, "#747686"]] },
    groundFade: 0,
    puff: 0,
} as const;

const spat = {
    ...forward,
    rate: 40,
    shape: { type: "cone", radius: 0.02, angle: 0.24},
    lifetime: { min: 0.6, max: 1.4 },
    speed: { min: 8, max: 17 },
    drag: 2.2,
    gravity: [0, 0.6, 0],
    turbulence: { strength: 0.25, frequency: 0.8 },
    stretch: 0.025,
    size: { min: 0.03, max: 0.06 },
} as const;

const parts = {
    ...colorOption,
    ...groundOption,
    /** The jet. */
    fire: jet.optional,
    /** The smoke at its end. */
    smoke: smoke.optional,
    /** The sparks that it throws. */
    embers: embers.optional,
};

/** A jet of fire about 5 m long, along the node's +Z. */
export const CreateFlamethrower = /* @__PURE__ */ DefineBuiltIn("CreateFlamethrower", parts, ({ color, ground, glow, ...given }) => {
    const [paint, floor] = [painted(color), onGround(ground)];
    const light = { ...paint.light, intensity: 2.2, range: 8, height: 0.3 };
    return [
        ...layerOf(smoke, "smoke", soot, floor, given.smoke),
        ...layerOf(embers, "embers", spat, paint.sparks, floor, { glow }, given.embers),
        ...layerOf(jet, "fire", paint.fire, floor, { glow, light }, given.fire),
    ];
});

export type FlamethrowerOptions = OptionsOf<typeof CreateFlamethrower>;
