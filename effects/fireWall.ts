import { DefinePart, type OptionsOf, Schemas, smokeLook } from "../src/index.js";
import { blaze, blazeOf } from "./blaze.js";
import { DefineBuiltIn } from "./builtIn.js";
import { colorOption, painted } from "./combat.js";
import { embers } from "./embers.js";
import { smoke, sooty } from "./smoke.js";
import { layerOf } from "./layerOf.js";

const scorch = DefinePart(smokeLook, {
    geometry: "level",
    position: [0, 0.02, 0],
    lifetime: 3,
    rotation: { min: 0, max: 6.3 },
    color: "#2c100899",
    lit: false,
    depthBias: 0,
    relief: 0.3,
    flowSpeed: [0, 0],
    customData: { custom1: { x: [[0, -1], [0.15, 0], [0.6, 0], [1, -1]] } },
});

const leap = (size: number): number[][] => [[0, 0], [0.12, 0.6 * size], [0.3, 0.92 * size], [0.55, size], [0.8, 0.75 * size], [1, 0]];
const standing = { space: "local", lean: 0.2, pivot: [0.5, 0.13], baseRoughness: 0.38, customData: { custom1: { x: { min: 0.66, max: 1.08 } } } } as const;
const wisps = { lifetime: { min: 1.8, max: 2.4 }, color: sooty, customData: { custom1: { x: [[0, -0.6], [0.2, -0.35], [0.55, -0.5], [1, -0.8]] } }, groundFade: 0, elevationFade: [1.5, 0.8] };

const parts = {
    /** The line that it stands on, from the node: a list of points, a `Path3D` or a `Curve3`. Default: 4 m along X. */
    path: Schemas.path,
    /** The height of the flames, in metres. Default 1.6. */
    height: Schemas.positive,
    ...colorOption,
    /** The flames. */
    fire: blaze.optional,
    /** The burnt ground under it. */
    scorch: scorch.optional,
    /** The smoke. */
    smoke: smoke.optional,
    /** The sparks that it throws. */
    embers: embers.optional,
};

/** One continuous fire along a line. */
export const CreateFireWall = /* @__PURE__ */ DefineBuiltIn("CreateFireWall", parts, (options) => {
    const { path: points = [[-2, 0, 0], [2, 0, 0]], height = 1.6, color, glow, ...given } = options;
    const length = points.reduce((sum, point, at) => sum + Math.hypot(...point.map((value, axis) => value - (points[at - 1] ?? point)[axis])), 0);
    const paint = painted(color);
    /** How many times its height it is long. */
    const spans = Math.max(length / height, 0.3);
    // Each is born a fixed share of the way on from the last, which leaves no gap. Not the golden one: `intensity` thins by that.
    const along = (own: false | { rate?: number } | undefined, usualRate: number, radius: number, angle = 0): object => {
        const { rate = usualRate * spans } = own || {};
        return { rate, inheritRotation: true, shape: { type: "path", points, radius: radius * height, angle, walk: "loop", walkSeconds: ((1 + Math.SQRT2) * Math.ceil((rate || 1) / 1000)) / (rate || 1) } };
    };
    const light = { ...paint.light, intensity: 1.8, range: 3 * height + length / 2, height: height / 2 };
    const heat = { points: points.map(([x, y, z]) => [x, y + height, z]), radius: 0.6 * height };
    const rising = { position: [0, 0.6 * height, 0], size: [[0, 0.7 * height], [1, 1.5 * height]], gravity: [0, 0.6 * height, 0], firelightRange: 0 };
    return [
        ...layerOf(scorch, "scorch", along(given.scorch, 1.8, 0.06), { size: 1.5 * height }, given.scorch),
        ...layerOf(smoke, "smoke", along(given.smoke, 1.7, 0.1), wisps, rising, { puff: Math.ceil(6 * spans) }, given.smoke),
        ...layerOf(embers, "embers", along(given.embers, 10, 0.1, 0.5), paint.sparks, { glow }, given.embers),
        ...layerOf(blaze, "fire", along(given.fire, 9, 0.14), standing, blazeOf(0.95 * height, leap), paint.fire, { glow, light, heat }, given.fire),
    ];
});

export type FireWallOptions = OptionsOf<typeof CreateFireWall>;
