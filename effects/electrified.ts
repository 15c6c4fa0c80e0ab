import { chargeLook, DefineCardPart, DefinePart, type OptionsOf, Schemas, spriteLook, trailLook } from "../src/index.js";
import { DefineBuiltIn } from "./builtIn.js";
import { boltLight, colorOption, painted, timingOf } from "./combat.js";
import { embers } from "./embers.js";
import { surfaceOf } from "./meshSize.js";
import { layerOf } from "./layerOf.js";

const onMesh = { inheritRotation: false, inheritVelocity: 1, flashes: true, nearFade: 0.2 };

/** Each is centred on a point of the surface, and swings round it. */
const arcs = DefinePart(trailLook, {
    ...onMesh,
    lifetime: { min: 0.15, max: 0.35 },
    aspect: 0.3,
    rotation: { min: 0, max: 6.3 },
    spin: { min: -3, max: 3 },
    customData: { custom1: { y: [[0, 2], [1, 0.6]] } },
    strands: 2,
    sheet: 0,
    crackleRate: 22,
    depthBias: 0.3,
    glow: 16,
});

const flashes = DefinePart(spriteLook, {
    ...onMesh,
    from: { layer: "arcs", on: "birth" },
    rate: 0,
    bursts: [{ count: 1 }],
    lifetime: { min: 0.15, max: 0.25 },
    star: true,
    rotation: { min: 0, max: 6.3 },
    emissive: true,
    depthBias: 0.6,
    glow: 4,
});

const surface = DefineCardPart(chargeLook, { period: 1 }, ["period", "delay", "duration", "loop"]);

const parts = {
    /** What the arcs crawl over: a mesh, or a model's root. Default: a ball of radius 0.3 m on the node. */
    mesh: Schemas.mesh,
    ...colorOption,
    /** The arcs that are painted on the mesh itself, if it has a Standard or a PBR material. */
    surface: surface.optional,
    /** The arcs that leap off it. */
    arcs: arcs.optional,
    /** The glow where arcs touch. */
    flashes: flashes.optional,
    /** The sparks that it throws. */
    sparks: embers.optional,
};

/** Short arcs that crawl over a mesh of any size, which may move, turn and bend. */
export const CreateElectrified = /* @__PURE__ */ DefineBuiltIn("CreateElectrified", parts, ({ mesh, color = "#3f7dff", glow, ...given }) => {
    const { shape, area, side } = surfaceOf(mesh);
    const paint = painted(color);
    const size = Math.min(side, 0.85 * side ** 0.6);
    const many = Math.min(area / (6 * size ** 2), 40);
    const grow = (length: number): number[][] => [[0, 0.5 * length], [0.3, length], [1, length]];
    const light = { ...boltLight(color), intensity: 1.3, range: 4 * size + side, height: side };
    const thrown = { rate: 24 * many, lifetime: { min: 0.2, max: 0.55 }, speed: { min: size, max: 4 * size }, gravity: [0, -6, 0], drag: 3, stretch: 0.035 };
    const timing = timingOf(given.arcs);
    return [
        ...layerOf(flashes, "flashes", { size: [[0, 0.42 * size], [0.5, 0.3 * size], [1, 0]], color: [[0.3, "#fff"], [0.8, paint.glow.color]], glow }, given.arcs !== false && given.flashes),
        ...layerOf(embers, "sparks", thrown, paint.sparks, { shape, glow }, timing, given.sparks),
        ...layerOf(arcs, "arcs", { shape, rate: 34 * many, size: { min: grow(1.1 * size), max: grow(1.8 * size) }, color: paint.glow.color, glow, light }, given.arcs),
        ...layerOf(surface, "surface", { mesh, color: paint.glow.color }, timing, given.surface),
    ];
});

export type ElectrifiedOptions = OptionsOf<typeof CreateElectrified>;
