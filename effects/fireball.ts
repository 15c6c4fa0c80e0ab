import { blazeLook, DefineCardPart, DefinePart, fireLook, type OptionsOf, trailLook } from "../src/index.js";
import { DefineBuiltIn } from "./builtIn.js";
import { colorOption, painted } from "./combat.js";
import { embers } from "./embers.js";
import { smoke, sooty } from "./smoke.js";
import { layerOf } from "./layerOf.js";

const head = DefineCardPart(fireLook, {
    period: 0.9,
    size: 0.36,
    spin: 3,
    customData: { custom1: { x: 1.8 } },
    roughness: 0.4,
    tiling: 0.2,
    noiseSpeed: 0.7,
    glow: 7,
    nearFade: 0.3,
    heat: { points: [[0, 0.2, 0]], radius: 0.6 },
});

/** At rest it rises round the head. In flight it is left behind, so that it needs no direction. */
const flames = DefinePart(blazeLook, {
    rate: 30,
    rateOverDistance: 4,
    inheritRotation: false,
    inheritVelocity: -0.3,
    lifetime: 0.42,
    speed: 0.05,
    gravity: [0, 3.2, 0],
    drag: 2,
    wind: 0.5,
    geometry: "stretched",
    stretch: 0.1,
    aspect: [[0, 0.62], [0.4, 0.45], [1, 0.3]],
    pivot: [0.5, 0.26],
    belly: 0.26,
    size: [[0, 1.3], [0.12, 1.3], [0.45, 1], [1, 0.75]],
    customData: { custom1: { x: [[0, 1.3], [0.12, 0.85], [0.5, 0.64], [1, 0.25]] } },
    tongueWidth: 0.2,
    baseRoughness: 0.2,
    roughness: 0.85,
    noiseSpeed: 0.9,
    glow: 6,
    nearFade: 0.3,
});

const tail = DefinePart(trailLook, {
    geometry: "sweep",
    lifetime: 0.5,
    size: [[0, 0], [0.03, 0.3], [0.14, 0.4], [1, 0.15]],
    roughness: 0.75,
    tiling: [0.45, 0.4],
    noiseSpeed: 1.6,
    softness: 0,
    glow: 6,
});

const shed = {
    rate: 14,
    rateOverDistance: 2,
    shape: { type: "sphere", radius: 0.2 },
    inheritVelocity: 0.3,
    lifetime: { min: 0.4, max: 1.1 },
    speed: { min: 0.3, max: 1.8 },
    gravity: [0, 1.5, 0],
    stretch: 0.03,
} as const;

const soot = {
    rate: 0,
    rateOverDistance: 5,
    lifetime: { min: 0.6, max: 0.95 },
    speed: 0,
    inheritVelocity: -0.1,
    geometry: "stretched",
    stretch: 0.6,
    size: { min: [[0.2, 0], [0.45, 0.35], [1, 0.5]], max: [[0.2, 0], [0.45, 0.55], [1, 0.8]] },
    color: sooty,
    tint: "#ffffffb0",
    gravity: [0, 0.3, 0],
    turbulence: { strength: 0.06 },
    customData: { custom1: { x: [[0.4, -0.2], [1, -0.75]] } },
    groundFade: 0,
    puff: 0,
} as const;

const parts = {
    ...colorOption,
    /** The ball itself. */
    head: head.optional,
    /** The flames that rise from it, or that it leaves behind. */
    fire: flames.optional,
    /** The streak behind it in flight. */
    tail: tail.optional,
    /** The smoke that it leaves in flight. */
    smoke: smoke.optional,
    /** The sparks that it throws. */
    embers: embers.optional,
};

/** A ball of fire about half a metre across. Move it, and it leaves a trail. */
export const CreateFireball = /* @__PURE__ */ DefineBuiltIn("CreateFireball", parts, ({ color, glow, ...given }) => {
    const paint = painted(color);
    return [
        ...layerOf(smoke, "smoke", soot, given.smoke),
        ...layerOf(embers, "embers", shed, paint.sparks, { glow }, given.embers),
        ...layerOf(tail, "tail", paint.glow, { glow }, given.tail),
        ...layerOf(flames, "fire", paint.fire, { glow }, given.fire),
        ...layerOf(head, "head", { outerColor: paint.glow.coreColor }, { glow, light: { ...paint.light, intensity: 1.6, range: 5 } }, given.head),
    ];
});

export type FireballOptions = OptionsOf<typeof CreateFireball>;
