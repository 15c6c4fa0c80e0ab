import { blazeLook, DefinePart, type OptionsOf, trailLook } from "../src/index.js";
import { DefineBuiltIn } from "./builtIn.js";
import { colorOption, painted, timingOf } from "./combat.js";
import { embers } from "./embers.js";
import { smoke } from "./smoke.js";
import { layerOf } from "./layerOf.js";

/** Fast and narrow at the foot, and wider and slower toward the top. The whole column sways as one. */
const twist = {
    inheritRotation: false,
    inheritVelocity: 0.8,
    drag: 0.6,
    orbit: { speed: [[0, 11], [1, 5]] },
    turbulence: { strength: 0.3, frequency: 0.3, scatter: 0 },
    wind: 0.3,
} as const;

const rising = {
    ...twist,
    rate: 40,
    shape: { type: "ring", radius: 0.04, thickness: 0.6 },
    drag: 0,
    force: { y: 0.6, space: "world" },
    velocity: { y: 2.4, space: "world" },
    belly: 0.42,
    pivot: [0.5, 0.42],
    size: { min: [[0, 0.7], [0.12, 0.65], [0.5, 1.4], [1, 2.8]], max: [[0, 1], [0.12, 0.8], [0.5, 1.7], [1, 3.3]] },
    customData: { custom1: { x: [[0, 1.15], [0.3, 0.95], [0.75, 0.68], [1, 0.1]] } },
    tongueWidth: 0.36,
    baseRoughness: 1,
    roughness: 0.8,
    noiseSpeed: 1,
    glow: 6,
    nearFade: 0.4,
} as const;

/** From the side, tongues that all run aslant read as a twist. */
const column = DefinePart(blazeLook, {
    ...rising,
    speed: { min: 0.05, max: 0.4 },
    lifetime: { min: 1.3, max: 1.5 },
    rotation: -1.05,
    aspect: 0.6,
    elevationFade: [1.4, 0.85],
    heat: { points: [[0, 0.5, 0], [0, 4, 0]], radius: 1.2 },
});

/** From above they would not, so tongues that follow their orbit take over. */
const whirl = DefinePart(blazeLook, { ...rising, speed: 0.75, lifetime: 1.15, geometry: "stretched", stretch: 0, aspect: 0.36, elevationFade: [0.8, 1.15] });

const ribbons = DefinePart(trailLook, {
    ...twist,
    rate: 5,
    shape: { type: "ring", radius: 0.42, thickness: 0.3 },
    speed: { min: 0.5, max: 1 },
    velocity: { y: { min: 1.6, max: 2.8 }, space: "world" },
    lifetime: { min: 1.2, max: 1.8 },
    geometry: "trail",
    trail: { seconds: 0.4, width: [[0, 0], [0.15, 1], [1, 0.8]] },
    size: [[0, 0], [0.15, 0.2], [0.7, 0.3], [1, 0]],
    roughness: 0.7,
    tiling: [0.2, 0.4],
    noiseSpeed: 1,
    softness: 0,
    glow: 6,
});

const whirled = { ...twist, rate: 40, shape: { type: "ring", radius: 0.6 }, speed: { min: 0.3, max: 1.2 }, gravity: [0, 3, 0], stretch: 0.035, turbulence: { strength: 0.2, scatter: 1 } } as const;

const dust = {
    rate: 9,
    shape: { type: "ring", radius: 0.5, thickness: 0 },
    position: [0, 0.15, 0],
    lifetime: { min: 1, max: 1.5 },
    speed: 0.9,
    gravity: [0, 0.9, 0],
    orbit: { speed: 5 },
    size: [[0, 0.4], [1, 1]],
    geometry: "stretched",
    stretch: 0.35,
    color: [[0, "#8c746200"], [0.15, "#8c7462c0"], [0.6, "#97857890"], [1, "#a0948c00"]],
    firelightRange: 1.8,
    puff: 10,
} as const;

const parts = {
    ...colorOption,
    /** The column. */
    fire: column.optional,
    /** What takes the column's place when it is seen from above. It starts and ends with `fire`, and is left out with it. */
    whirl: whirl.optional,
    /** The streaks that wind round it. */
    ribbons: ribbons.optional,
    /** The dust at its foot. */
    smoke: smoke.optional,
    /** The sparks that it throws. */
    embers: embers.optional,
};

/** A twisting column of fire about 4 m tall. */
export const CreateFireTornado = /* @__PURE__ */ DefineBuiltIn("CreateFireTornado", parts, ({ color, glow, ...given }) => {
    const paint = painted(color);
    const light = { ...paint.light, intensity: 2.4, range: 9, height: 1.5 };
    return [
        ...layerOf(smoke, "smoke", dust, paint.smoke, given.smoke),
        ...layerOf(embers, "embers", whirled, paint.sparks, { glow }, given.embers),
        ...layerOf(column, "fire", paint.fire, { glow, light }, given.fire),
        ...layerOf(whirl, "whirl", paint.fire, { glow }, timingOf(given.fire), given.whirl ?? (given.fire !== false && {})),
        ...layerOf(ribbons, "ribbons", paint.glow, { glow }, given.ribbons),
    ];
});

export type FireTornadoOptions = OptionsOf<typeof CreateFireTornado>;
