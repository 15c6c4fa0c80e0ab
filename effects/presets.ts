import type { CampfireOptions } from "./campfire.js";
import type { ElectricityOptions } from "./electricity.js";
import type { EmbersOptions } from "./embers.js";
import type { SmokeOptions } from "./smoke.js";
import type { TrailOptions } from "./trail.js";

const torch: CampfireOptions = {
    flame: { size: 0.62, aspect: 0.55, roughBase: 0, speedB: [0.04, -1.1], speedA: [-0.05, -0.68], tilingA: [0.5, 0.4], wind: 0.3 },
    smoke: {
        position: [0, 0.28, 0],
        rate: 5,
        lifetime: { min: 1.3, max: 1.8 },
        shape: { type: "cone", radius: 0.02 },
        speed: { min: 0.4, max: 0.55 },
        turbulence: { strength: 0.06, frequency: 0.3 },
        size: [[0, 0.16], [1, 0.55]],
        color: {
            colorKeys: [[0, "#332d33"], [1, "#6a6c7c"]],
            alphaKeys: [[0, 0], [0.15, 0.55], [1, 0]],
        },
        firelightRange: 0.9,
        puff: 6,
    },
    embers: {
        position: [0, 0.12, 0],
        rate: 7,
        lifetime: { min: 0.6, max: 1.3 },
        shape: { type: "cone", radius: 0.05, angle: 0.35 },
        speed: { min: 0.7, max: 1.5 },
        turbulence: { strength: 0.05 },
        size: { min: 0.01, max: 0.02 },
    },
};

const fireArrow: CampfireOptions = {
    outliveParent: true,
    flame: { ...torch.flame, size: 1.15, aspect: 0.38, wind: 1.1, pivot: [0.5, 0.14], elevationFade: [0, 0] },
    smoke: {
        ...torch.smoke,
        position: [0, 0.08, 0],
        rateOverDistance: 10,
        lifetime: { min: 0.6, max: 1.2 },
        shape: { type: "sphere", radius: 0.04 },
        speed: { min: 0.05, max: 0.35 },
        gravity: [0, 0.3, 0],
        turbulence: { strength: 0.1, frequency: 0.6 },
        size: { min: [[0, 0], [0.2, 0.18], [1, 0.4]], max: [[0, 0], [0.2, 0.3], [1, 0.7]] },
        color: {
            colorKeys: [[0, "#3a3238"], [1, "#77798a"]],
            alphaKeys: [[0, 0.9], [0.3, 0.7], [1, 0]],
        },
        customData: { custom1: { x: [[0, 0], [0.3, -0.35], [1, -0.85]] } },
        groundFade: 0,
    },
    embers: {
        ...torch.embers,
        rateOverDistance: 7,
        inheritVelocity: 0.25,
        shape: { type: "sphere", radius: 0.08 },
        speed: { min: 0.2, max: 1.3 },
        gravity: [0, -0.6, 0],
        size: { min: 0.015, max: 0.04 },
    },
};

const candle: CampfireOptions = {
    flame: {
        size: 0.075,
        aspect: 0.36,
        roughBase: 0,
        coreColor: "#fff3c4",
        outerColor: "#ffa526",
        tipColor: "#ff7a14",
        noiseStrength: 0.07,
        tilingA: [0.1, 0.15],
        speedA: [0.01, -0.2],
        tilingB: [0.1, 0.22],
        speedB: [0.02, -0.24],
        glow: 9,
        wind: 0.5,
        nearFade: 0.02,
    },
    smoke: false,
    embers: false,
};

const bonfire: CampfireOptions = {
    flame: {
        size: 3.6,
        aspect: 0.85,
        noiseStrength: 0.7,
        tilingA: [1.15, 0.6],
        speedA: [-0.04, -0.5],
        tilingB: [0.55, 0.8],
        speedB: [0.03, -0.66],
        wind: 0.12,
    },
    smoke: {
        position: [0, 1.3, 0],
        rate: 4.5,
        lifetime: { min: 4, max: 5 },
        shape: { type: "cone", radius: 0.35, angle: 0.25 },
        speed: { min: 1.3, max: 1.9 },
        gravity: [0, 1.1, 0],
        turbulence: { strength: 0.35, frequency: 0.1 },
        size: {
            min: [[0, 1.2], [1, 2.8]],
            max: [[0, 1.7], [1, 3.9]],
        },
        firelightRange: 5.5,
    },
    embers: {
        position: [0, 0.7, 0],
        rate: 70,
        lifetime: { min: 1.6, max: 3.6 },
        shape: { type: "cone", radius: 0.6, angle: 0.5 },
        speed: { min: 2.2, max: 6 },
        gravity: [0, 1.3, 0],
        turbulence: { strength: 0.25, frequency: 0.45 },
        size: { min: 0.025, max: 0.06 },
    },
};

const spiritFire: CampfireOptions = {
    flame: {
        coreColor: "#d8fbff",
        outerColor: "#2aa4ff",
        tipColor: "#5a3cff",
        aspect: 0.62,
        noiseStrength: 0.72,
        speedA: [-0.03, -0.27],
        tilingB: [0.3, 0.95],
        speedB: [0.02, -0.55],
    },
    smoke: false,
    embers: {
        rate: 12,
        lifetime: { min: 2, max: 3.5 },
        shape: { type: "sphere", radius: 0.4 },
        position: [0, 0.5, 0],
        speed: 0.3,
        gravity: [0, 0.65, 0],
        turbulence: { strength: 0.14, frequency: 0.3 },
        stretch: 0.02,
        size: { min: 0.025, max: 0.055 },
        color: [[0, "#b8f4ff"], [0.5, "#3aa8ff"], [1, "#7048ff"]],
        flickerFrequency: 1.5,
    },
};

const chimneySmoke: SmokeOptions = {
    rate: 2.6,
    lifetime: { min: 5.5, max: 7 },
    speed: { min: 0.7, max: 0.85 },
    gravity: [0, 0.42, 0],
    wind: 1,
    turbulence: { strength: 0.22, frequency: 0.08, scatter: 0.45 },
    size: {
        min: [[0, 0.4], [0.25, 0.85], [1, 1.7]],
        max: [[0, 0.5], [0.25, 1.1], [1, 2.2]],
    },
    color: {
        colorKeys: [[0, "#8d8890"], [1, "#c4c6d2"]],
        alphaKeys: [[0, 0], [0.02, 1], [0.45, 0.9], [0.75, 0.5], [1, 0]],
    },
    customData: {
        custom1: {
            x: [[0, 0.1], [0.25, -0.25], [0.55, -0.45], [1, -0.8]],
        },
    },
    groundFade: 0.05,
    relief: 0.5,
};

const steam: SmokeOptions = {
    rate: 12,
    lifetime: { min: 1.1, max: 1.6 },
    shape: { type: "cone", radius: 0.02, angle: 0.12 },
    speed: { min: 2.6, max: 3.3 },
    gravity: [0, 0.9, 0],
    drag: 2.2,
    turbulence: { strength: 0.22, frequency: 0.5, scatter: 0.55 },
    aspect: [[0, 0.14], [0.12, 0.3], [0.3, 0.8], [0.5, 1]],
    rotation: { min: -0.08, max: 0.08 },
    size: { min: [[0, 0.5], [0.15, 0.7], [0.3, 0.6], [1, 1.15]], max: [[0, 0.6], [0.15, 0.9], [0.3, 0.85], [1, 1.7]] },
    color: {
        colorKeys: [[0, "#c6c6c6"], [1, "#bebec2"]],
        alphaKeys: [[0, 0.85], [0.35, 0.7], [0.7, 0.36], [1, 0]],
    },
    customData: {
        custom1: {
            x: [[0, -0.1], [0.2, -0.35], [0.45, -0.55], [1, -0.82]],
            y: [[0, 0.1], [0.4, 0.2], [1, 0.32]],
        },
    },
    relief: 0.45,
    toon: 0.35,
    groundFade: 0.04,
};

const sparkBurst: EmbersOptions = {
    rate: 0,
    bursts: [{ count: 90 }],
    loop: false,
    lifetime: { min: 0.35, max: 1.1 },
    shape: { type: "cone", radius: 0.02, angle: 1.45 },
    inheritRotation: true,
    speed: { min: 1.5, max: 7.5 },
    gravity: [0, -6, 0],
    drag: 2.6,
    wind: 0.2,
    turbulence: { strength: 0 },
    color: [[0, "#fff2b8"], [0.3, "#ffb030"], [1, "#ff4010"]],
    size: { min: [[0, 0.025], [1, 0.02]], max: [[0, 0.06], [1, 0.04]] },
    flicker: 0.3,
    customData: {
        custom1: {
            x: [[0, 1.5], [0.7, 1.3], [1, 0]],
        },
    },
};

const teslaArc: ElectricityOptions = {
    color: "#9a4dff",
    coreColor: "#fbeeff",
    width: 0.028,
    strands: 5,
    sideStrandWidth: 0.6,
    amplitude: 0.2,
    motionRate: 3,
    noiseFrequency: 0.55,
    crackle: 0.1,
    crackleRate: 26,
    branches: 8,
    branchLength: 0.2,
    flash: 0.3,
};

const lightningStrike: ElectricityOptions = {
    mode: "strike",
    source: { offset: [1.5, 15, 0] },
    target: { offset: [0, 0, 0] },
    color: "#5a82ff",
    width: 0.27,
    duration: 0.8,
    growSeconds: 0.09,
    amplitude: 0.1,
    crackle: 0.3,
    branches: 10,
    branchLength: 0.3,
    flash: 5,
    light: { intensity: 2.2, range: 30, height: 3 },
    sparks: {
        bursts: [{ count: 90 }],
        shape: { type: "cone", angle: 1.4 },
        speed: { min: 4, max: 16 },
        lifetime: { min: 0.3, max: 0.9 },
        size: { min: 0.06, max: 0.13 },
        stretch: 0.07,
    },
};

const slashTrail: TrailOptions = { color: "#62acff", seconds: 0.24, roughness: 0.3, tiling: [0.6, 0.16], softness: 0.2, glow: 2.5 };

const fireTrail: TrailOptions = {
    color: "#ff730f",
    seconds: 0.4,
    roughness: 1.1,
    tiling: [0.36, 0.8],
    fire: {},
    sparks: {},
    noiseSpeed: 0.8,
    softness: 0,
    gravity: [0, 3, 0],
    glow: 6,
    light: { intensity: 1.2, range: 4 },
};

const lightningTrail: TrailOptions = {
    color: "#3f7dff",
    coreColor: "#ffffff",
    seconds: 0.32,
    strands: 3,
    sheet: 0.34,
    sparks: {},
    glow: 14,
    flashes: true,
    light: { intensity: 1, range: 4 },
};

/** Options, ready made. Spread one to change it: `CreateCampfire("torch", { ...Presets.torch, seed: 1 })`. */
export const Presets = {
    /** For `CreateCampfire`. */
    torch,
    /** For `CreateCampfire`. It leaves a trail, which outlives its parent. */
    fireArrow,
    /** For `CreateCampfire`. */
    candle,
    /** For `CreateCampfire`. */
    bonfire,
    /** For `CreateCampfire`. */
    spiritFire,
    /** For `CreateSmoke`. */
    chimneySmoke,
    /** For `CreateSmoke`. */
    steam,
    /** For `CreateEmbers`. It plays once. */
    sparkBurst,
    /** For `CreateElectricity`. */
    teslaArc,
    /** For `CreateElectricity`. It plays once, and lands on its node. */
    lightningStrike,
    /** These three are for `CreateTrail`. */
    slashTrail,
    fireTrail,
    lightningTrail,
};
