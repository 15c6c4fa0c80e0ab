import { charLook, DefineCardPart, DefinePart, FireColors, flameLook, type OptionsOf, Schemas } from "../src/index.js";
import { blaze, blazeOf } from "./blaze.js";
import { DefineBuiltIn } from "./builtIn.js";
import { colorOption, painted, timingOf } from "./combat.js";
import { embers } from "./embers.js";
import { surfaceOf } from "./meshSize.js";
import { smoke, sooty } from "./smoke.js";
import { layerOf } from "./layerOf.js";

const leapAndDie = (size: number): number[][] => [[0, 0.3 * size], [0.3, size], [0.65, 0.85 * size], [1, 0]];

const tongues = DefinePart(flameLook, {
    lifetime: { min: 0.6, max: 0.95 },
    drag: 3,
    inheritVelocity: 0.9,
    inheritRotation: false,
    wind: 0.4,
    geometry: "upright",
    tilt: 0.6,
    aspect: 0.55,
    pivot: [0.5, 0.14],
    roughBase: 0.16,
    noiseStrength: 0.72,
    color: { colorKeys: [[0, "#ffffff"]], alphaKeys: [[0, 0], [0.08, 1]] },
    glow: 6,
    depthBias: 1.4,
});

const swell = (size: number): number[][] => [[0, 0.45 * size], [0.4, 1.1 * size], [1, 1.28 * size]];

const flare = (heat: number): number[][] => [[0, 0.1], [0.2, 0.9 * heat], [0.65, heat], [0.85, 0.67 * heat], [1, 0]];

/** It goes along with the mesh, and is tall behind it and low in front. */
const body = {
    space: "local",
    lean: 0.25,
    depthBias: 0.8,
    drag: 1.2,
    aspect: 0.46,
    pivot: [0.5, 0.15],
    belly: 0.19,
    baseRoughness: 0.65,
    customData: { custom1: { x: { min: flare(0.86), max: flare(1.08) } } },
} as const;

const char = DefineCardPart(charLook, { period: 1 }, ["period", "delay", "duration", "loop"]);

const parts = {
    /** What burns: a mesh, or a model's root. Default: a ball of radius 0.3 m on the node. */
    mesh: Schemas.mesh,
    ...colorOption,
    /** The body of the fire. It takes the `outerColor` of `flame`, and is left out with it. */
    fire: blaze.optional,
    /** Separate flames on its surface. Default: none. */
    flame: tongues.optional,
    /** More of those, smaller and brighter. Default: none. */
    heart: tongues.optional,
    /** The smoke. */
    smoke: smoke.optional,
    /** The sparks that it throws. */
    embers: embers.optional,
    /** Blackens the mesh behind a glowing edge, until the effect is disposed. Off by default. */
    char: char.optional,
};

/** A body of fire, with smoke and embers, round a mesh of any size, which may move, turn and bend. */
export const CreateBurning = /* @__PURE__ */ DefineBuiltIn("CreateBurning", parts, ({ mesh, color, glow, ...given }) => {
    const { shape, area, side, thickness } = surfaceOf(mesh);
    const paint = painted(color ?? (given.flame || {}).outerColor);
    // A sheet has no top to carry the fire, so its face does, in larger flames.
    const solidity = Math.min((2 * thickness) / side, 1);
    // A house has larger flames than a crate, and more of them.
    const size = Math.min(1.1 * side, 0.9 * side ** 0.65) * (1.4 - 0.4 * solidity);
    const many = Math.min(area / (4.5 * size ** 2), 40);
    const light = { ...paint.light, intensity: 1.8 * Math.min(Math.sqrt(side), 1.5), range: 6 * size + side, height: 0.7 * side };
    const heat = { points: [[0, 0.5 * side, 0], [0, side + size, 0]], radius: 0.8 * side };
    const plume = {
        rate: 4.5 * many,
        puff: 12,
        lifetime: { min: 2.4, max: 3 },
        position: [0, 1.55 * size, 0],
        speed: -0.3 * size,
        gravity: [0, 1.3 * size, 0],
        turbulence: { strength: 0.25 * size },
        size: [[0.04, 0], [0.16, 0.95 * size], [0.35, 1.4 * size], [1, 2.1 * size]],
        color: sooty,
        // Behind the mesh, or what rises from its feet would cover its face.
        depthBias: -1.2,
        groundFade: 0,
        firelightRange: 2.3 * size + side / 2,
    };
    // It lets more of a mesh show where that chars.
    const parting = (given.char ? 0.88 : 0.76) * (0.25 + 0.75 * solidity);
    const rising = { rate: 44 * many, speed: 0.02 * size, gravity: [0, 0.3 * size, 0], parting, tongueWidth: 0.28 * size };
    const thrown = { rate: 20 * many, speed: 0.5 * size, gravity: [0, 1.8 * size, 0], size: { min: 0.02 * Math.sqrt(size), max: 0.04 * Math.sqrt(size) } };
    const leaping = (tall: number): Parameters<typeof tongues.merge>[0] => ({
        shape,
        speed: 0.1 * size,
        gravity: [0, 2 * size, 0],
        size: { min: leapAndDie(0.65 * tall), max: leapAndDie(tall) },
        nearFade: 0.3 * size,
        glow,
    });
    const { core, warm, outer } = FireColors(paint.fire.outerColor);
    return [
        ...layerOf(smoke, "smoke", plume, paint.smoke, { shape }, given.smoke),
        ...layerOf(embers, "embers", thrown, paint.sparks, { shape, glow }, given.embers),
        ...layerOf(blaze, "fire", body, blazeOf(1.05 * size, swell), rising, paint.fire, { shape, glow, light, heat }, given.fire ?? (given.flame !== false && {})),
        ...layerOf(tongues, "flame", leaping(1.1 * size), { rate: 11 * many, outerColor: outer, coreColor: core }, given.flame ?? false),
        ...layerOf(tongues, "heart", leaping(0.8 * size), { rate: 26 * many, outerColor: warm, coreColor: core }, given.heart ?? false),
        ...layerOf(char, "char", { mesh, color: outer }, timingOf(given.fire), given.char ?? false),
    ];
});

export type BurningOptions = OptionsOf<typeof CreateBurning>;
