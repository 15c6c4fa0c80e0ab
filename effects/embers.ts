import { DefinePart, emberLook, type OptionsOf } from "../src/index.js";
import { DefineBuiltIn } from "./builtIn.js";

const yellowToRed = [[0, "#ffd866"], [0.3, "#ff9a24"], [0.7, "#ff5a14"], [1, "#e0280c"]];
const lightAndGoOut = [[0, 0], [0.04, 1.25], [0.75, 1.2], [1, 0]];
const cool = [[0, 1], [0.6, 0.6], [1, 0.1]];

export const embers = DefinePart(emberLook, {
    rate: 25,
    lifetime: { min: 1.2, max: 2.8 },
    shape: { type: "cone", radius: 0.2, angle: 0.5 },
    inheritRotation: false,
    speed: { min: 1.2, max: 3 },
    gravity: [0, 0.7, 0],
    drag: 1.7,
    wind: 1,
    turbulence: { strength: 0.11, frequency: 0.55 },
    geometry: "stretched",
    stretch: 0.06,
    size: {
        min: [[0, 0.02], [1, 0.012]],
        max: [[0, 0.04], [1, 0.026]],
    },
    color: yellowToRed,
    glow: 20,
    customData: { custom1: { x: lightAndGoOut, y: cool } },
    nearFade: 0.3,
});

/** Sparks that leave fast, slow down, wander, cool toward red and go out. */
export const CreateEmbers = /* @__PURE__ */ DefineBuiltIn("CreateEmbers", embers.options, (options) => [
    embers.toLayer("embers", options),
]);

export type EmbersOptions = OptionsOf<typeof CreateEmbers>;
