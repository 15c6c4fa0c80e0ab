import { DefinePart, DefinePrefab, type OptionsOf, smokeLook } from "../src/index.js";

const dissolveLate = [
    [0, -0.4],
    [0.12, 0.1],
    [0.45, -0.12],
    [1, -0.95],
];
const weakToStrong = [
    [0, 0.3],
    [1, 2.2],
];

export const smoke = DefinePart(smokeLook, {
    rate: 5,
    lifetime: { min: 3, max: 4 },
    shape: { type: "cone", radius: 0.1, angle: 0.35 },
    inheritRotation: false,
    speed: { min: 0.5, max: 0.9 },
    gravity: [0, 0.55, 0],
    drag: 0.9,
    wind: 0.8,
    turbulence: { strength: 0.16, frequency: 0.16, scatter: 0.35 },
    size: {
        min: [
            [0, 0.35],
            [0.3, 0.7],
            [1, 1.2],
        ],
        max: [
            [0, 0.5],
            [0.3, 1],
            [1, 1.7],
        ],
    },
    rotation: { min: 0, max: 2 * Math.PI },
    spin: { min: -0.5, max: 0.5 },
    color: {
        colorKeys: [
            [0, "#59535a"],
            [1, "#8b8c9b"],
        ],
        alphaKeys: [
            [0, 0],
            [0.1, 0.8],
            [0.6, 0.6],
            [1, 0.2],
        ],
    },
    customData: { custom1: { x: dissolveLate, y: weakToStrong } },
    nearFade: 0.8,
    groundFade: 0.15,
});

/** A column of smoke, about 3 m tall, that billows, drifts with the wind and erodes into curls. */
export const CreateSmoke = DefinePrefab("CreateSmoke", smoke.options, (options) => [smoke.toLayer("smoke", options)]);

export type SmokeOptions = OptionsOf<typeof CreateSmoke>;
