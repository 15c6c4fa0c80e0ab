import { DefinePart, fireLook, type OptionsOf, ringLook, smokeLook, solidLook, spriteLook } from "../src/index.js";
import { DefineBuiltIn } from "./builtIn.js";
import { colorOption, groundOption, onGround, painted } from "./combat.js";
import { embers } from "./embers.js";
import { smoke, sooty } from "./smoke.js";
import { layerOf } from "./layerOf.js";

const once = (count: number, time = 0): object => ({ rate: 0, bursts: [{ count, time }], loop: false, duration: 1 });
const lifted = [0, 0.25, 0];

const flash = DefinePart(spriteLook, {
    ...once(1),
    position: [0, 0.7, 0],
    lifetime: 0.13,
    star: true,
    size: [[0, 3], [0.25, 6.5], [0.6, 4.5], [1, 1.5]],
    flip: { u: 0.5 },
    customData: { custom1: { x: [[0.75, 1], [1, 0]] } },
    emissive: true,
    glow: 4,
    depthBias: 1,
    nearFade: 1,
    flashes: true,
});

const burnOut = (smokeAt: number): number[][] => [[0, 1.6], [0.12 * smokeAt, 0.95], [0.36 * smokeAt, 0.58], [0.75 * smokeAt, 0.27], [smokeAt, 0], [1, -1]];

const fireball = DefinePart(fireLook, {
    ...once(22),
    position: [0, 0.45, 0],
    shape: { type: "hemisphere", radius: 0.2 },
    lifetime: { min: 1.3, max: 1.9 },
    speed: { min: 2, max: 12 },
    drag: 8,
    gravity: [0, 9, 0],
    wind: 0.4,
    size: { min: [[0, 0.6], [0.05, 1], [0.2, 1.25], [1, 1.6]], max: [[0, 1], [0.05, 1.9], [0.2, 2.3], [1, 2.6]] },
    rotation: { min: 0, max: 6.3 },
    spin: { min: -0.7, max: 0.7 },
    customData: { custom1: { x: { min: burnOut(0.3), max: burnOut(0.68) } } },
    roughness: 0.62,
    tiling: 0.29,
    depthBias: 1.5,
    noiseSpeed: 0.12,
    glow: 6,
    nearFade: 0.6,
    heat: { points: [[0, 1, 0]], radius: 1.8 },
});

const ring = DefinePart(ringLook, {
    ...once(1),
    position: [0, 0.08, 0],
    orientation: [Math.PI / 2, 0, 0],
    geometry: "fixed",
    lifetime: 0.4,
    tint: { alphaKeys: [[0.7, 1], [1, 0]] },
    roughness: 1,
    size: [[0, 1.2], [0.2, 3.4], [0.4, 5.1], [0.7, 6.8], [1, 7.4]],
    customData: { custom1: { x: [[0, 1.8], [0.25, 0.6], [0.6, 0.16], [1, 0]] } },
    glow: 3,
    flashes: true,
    heat: { points: [[0, 0, 0]], radius: 3.9, shock: true },
});

const sparks = {
    ...once(56),
    position: lifted,
    shape: { type: "cone", radius: 0.1, angle: 1.5 },
    inheritRotation: true,
    lifetime: { min: 0.7, max: 2 },
    speed: { min: 6, max: 20 },
    gravity: [0, -9.8, 0],
    drag: 1.7,
    wind: 0.1,
    turbulence: { strength: 0 },
    size: { min: 0.05, max: 0.1 },
    stretch: 0.045,
    customData: { custom1: { x: [[0, 1.6], [0.8, 1.3], [1, 0]] } },
} as const;

const CORNERS = [[0.6, 0, 0.1], [0, 0.35, 0], [0.1, 0, 0.4], [-0.45, 0.1, 0], [0, -0.3, 0.1], [-0.1, 0, -0.5]];
/** An uneven octahedron. Each face has its own corners, and so its own shade. */
const faces = [0, 1, 2, 3, 4, 5, 6, 7].map((face) => [0, 1, 2].map((axis) => CORNERS[axis + 3 * ((face >> axis) & 1)]));
const shard = {
    positions: faces.flat(2),
    normals: faces.flatMap(([a, b, c]) => [a, b, c].flatMap(() => a.map((at, axis) => at + b[axis] + c[axis]))),
};

const tumble = { min: -12, max: 12 };
const debris = DefinePart(solidLook, {
    ...once(7),
    position: lifted,
    shape: { type: "cone", radius: 0.2, angle: 1 },
    lifetime: { min: 2.2, max: 3 },
    speed: { min: 7, max: 12 },
    gravity: [0, -11, 0],
    drag: 0.6,
    geometry: "mesh",
    mesh: shard,
    blend: "opaque",
    size: { min: [[0, 0.14], [0.85, 0.14], [1, 0]], max: [[0, 0.3], [0.85, 0.3], [1, 0]] },
    spin: { x: tumble, y: tumble, z: tumble },
    color: "#4a403e",
});

const streamers = DefinePart(smokeLook, {
    from: { layer: "debris", on: "life", until: 0.22 },
    rate: 32,
    lifetime: { min: 0.45, max: 0.8 },
    gravity: [0, 0.5, 0],
    wind: 0.6,
    size: { min: [[0, 0.16], [0.35, 0.5], [1, 0.55]], max: [[0, 0.24], [0.35, 0.72], [1, 0.8]] },
    rotation: { min: 0, max: 6.3 },
    color: [[0, "#4a4046d0"], [1, "#77748050"]],
    customData: { custom1: { x: [[0, 0.2], [1, -0.9]] } },
    nearFade: 0.5,
});

/** It follows the shock ring, and keeps the blast on its feet. */
const dust = {
    ...once(16, 0.04),
    position: [0, 0.2, 0],
    shape: { type: "ring", radius: 0.7, thickness: 0, walk: "even" },
    inheritRotation: true,
    lifetime: { min: 0.9, max: 1.7 },
    speed: { min: 5.5, max: 10 },
    gravity: [0, 0.5, 0],
    drag: 4,
    turbulence: { strength: 0 },
    size: { min: [[0, 0.4], [0.2, 0.85], [1, 1.3]], max: [[0, 0.6], [0.2, 1.55], [1, 2.1]] },
    aspect: 1.2,
    rotation: { min: -0.6, max: 0.6 },
    relief: 0.65,
    depthBias: 0.4,
    color: [[0, "#8c7462f0"], [0.2, "#8b7769d0"], [0.55, "#8a7c7678"], [1, "#948c8c20"]],
    customData: { custom1: { x: [[0, 0], [0.25, -0.4], [1, -0.85]] } },
    firelightRange: 3.4,
} as const;

const lingering = {
    ...once(8, 0.25),
    position: [0, 0.4, 0],
    shape: { type: "cone", radius: 0.6, angle: 0.3 },
    lifetime: { min: 2.6, max: 4 },
    speed: { min: 0, max: 3.2 },
    gravity: [0, 0.55, 0],
    drag: 1.4,
    size: { min: [[0, 1.2], [1, 2.2]], max: [[0, 1.7], [1, 3.2]] },
    rotation: { min: 0, max: 6.3 },
    color: sooty,
    customData: { custom1: { x: [[0, -0.4], [0.08, 0], [0.3, -0.4], [0.6, -0.55], [1, -0.8]] } },
} as const;

const parts = {
    ...colorOption,
    ...groundOption,
    /** The first flash of light. */
    flash: flash.optional,
    /** The ball of fire, which cools into smoke. */
    fire: fireball.optional,
    /** The shock ring on the ground. */
    ring: ring.optional,
    /** The sparks, which bounce. */
    sparks: embers.optional,
    /** The shards that it throws. */
    debris: debris.optional,
    /** The smoke behind the debris. */
    streamers: streamers.optional,
    /** The dust that it blows outward. */
    dust: smoke.optional,
    /** The smoke that lingers. */
    smoke: smoke.optional,
};

/** A blast about 3 m across, which plays once. */
export const CreateExplosion = /* @__PURE__ */ DefineBuiltIn("CreateExplosion", parts, ({ color, ground, glow, ...given }) => {
    const [paint, floor] = [painted(color), onGround(ground)];
    const light = { ...paint.light, intensity: 4, range: 12, height: 1 };
    return [
        ...layerOf(smoke, "smoke", lingering, given.smoke),
        ...layerOf(smoke, "dust", dust, paint.smoke, given.dust),
        ...layerOf(debris, "debris", floor, given.debris),
        ...layerOf(streamers, "streamers", given.debris !== false && given.streamers),
        ...layerOf(ring, "ring", paint.glow, { glow }, given.ring),
        ...layerOf(fireball, "fire", paint.fire, floor, { glow, light: { ...light, intensity: 1.2, range: 7 } }, given.fire),
        ...layerOf(flash, "flash", { color: [[0.2, "#fff"], [1, paint.glow.coreColor]], glow, light }, given.flash),
        ...layerOf(embers, "sparks", sparks, paint.sparks, floor, { glow }, given.sparks),
    ];
});

export type ExplosionOptions = OptionsOf<typeof CreateExplosion>;
