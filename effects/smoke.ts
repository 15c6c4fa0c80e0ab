import { DefinePart, type OptionsOf, smokeLook } from "../src/index.js";
import { DefineBuiltIn } from "./builtIn.js";

const dissolveLate = [[0, -0.4], [0.08, 0.1], [0.2, -0.25], [0.5, -0.53], [0.8, -0.73], [1, -0.9]];
const weakToStrong = [[0, 0.2], [0.3, 0.3], [1, 0.5]];

/** The colour of the smoke of a large fire. */
export const sooty = {
    colorKeys: [[0, "#3a343a"], [0.5, "#54525e"], [1, "#808496"]],
    alphaKeys: [[0, 0], [0.08, 1], [0.5, 0.92], [0.8, 0.5], [1, 0]],
} as const;

export const smoke = DefinePart(smokeLook, {
    rate: 3.4,
    lifetime: { min: 3.2, max: 4 },
    shape: { type: "cone", radius: 0.07, angle: 0.22 },
    inheritRotation: false,
    speed: { min: 0.65, max: 0.9 },
    gravity: [0, 0.7, 0],
    drag: 0.9,
    wind: 0.8,
    turbulence: { strength: 0.24, frequency: 0.16, scatter: 0.42 },
    size: {
        min: [[0, 0.18], [0.3, 0.7], [1, 1.4]],
        max: [[0, 0.28], [0.3, 1.05], [1, 1.9]],
    },
    rotation: { min: -0.55, max: 0.55 },
    spin: { min: -0.08, max: 0.08 },
    color: {
        colorKeys: [[0, "#3a3c42"], [0.35, "#626a76"], [1, "#9aa6b8"]],
        alphaKeys: [[0, 0], [0.06, 1], [0.45, 0.96], [0.75, 0.52], [1, 0]],
    },
    customData: { custom1: { x: dissolveLate, y: weakToStrong } },
    nearFade: 0.8,
    groundFade: 0.15,
});

/** A column of smoke, about 3 m tall, that billows, drifts with the wind and erodes into curls. */
export const CreateSmoke = /* @__PURE__ */ DefineBuiltIn("CreateSmoke", smoke.options, (options) => [
    smoke.toLayer("smoke", options),
]);

export type SmokeOptions = OptionsOf<typeof CreateSmoke>;
