/** A layer is one kind of particle within an effect: how it is born, how it moves, and how it is drawn. */
import * as v from "valibot";
import { rangeEnds } from "../curves/curve.js";
import { curve, customData, gradient, sizeCurve, turnCurve } from "../options/curveSchemas.js";
import { light, LIGHT_DEFAULTS } from "./light.js";
import { LIMITS } from "../options/limits.js";
import { Look } from "./Look.js";
import { mergeOptions } from "../options/merge.js";
import { attachTarget } from "../options/attachTarget.js";
import { type ResolvedShape, resolveShape, shape } from "./shape.js";
import { options, type OptionsInput, type OptionsOutput } from "../options/validate.js";
import * as is from "../options/values.js";
import { GEOMETRIES } from "../geometry/geometries.js";
import type { Geometry } from "../geometry/Geometry.js";
import { MOTION_TERMS } from "../motion/terms.js";
import { gather } from "../records/LayerModule.js";
import { MeshShape } from "../geometry/MeshShape.js";
import { heat } from "./heat.js";

const burst = options({
    /** Seconds into each round of `duration`. Default 0. */
    time: v.optional(is.nonNegative),
    /** How many particles. */
    count: is.count,
});

/** When a layer's particles are born. */
export const emissionOptions = {
    /** Particles a second, evenly spaced. Default 0. */
    rate: v.optional(is.nonNegative),
    /** Particles for each metre that the node travels. Default 0. */
    rateOverDistance: v.optional(
        is.numberWithin(0, LIMITS.rateOverDistance, `a number from 0 to ${LIMITS.rateOverDistance}`),
    ),
    /** Particles that spread out from the base when the effect is extinguished. Default 0. */
    puff: v.optional(is.count),
    /** Particles spawned all at once: an array of `{ time, count }`, repeated in each `duration`. */
    bursts: v.optional(is.list(burst, 0, LIMITS.bursts, `a list of at most ${LIMITS.bursts} bursts`)),
    /** Seconds before emission starts. Default 0. */
    delay: v.optional(is.nonNegative),
    /** Seconds that one cycle of emission lasts. Default 5. */
    duration: v.optional(is.seconds),
    /** Whether emission repeats for ever. Default true. */
    loop: v.optional(is.flag),
    /** Whether a looping layer starts in its steady state. Default true. */
    prewarm: v.optional(is.flag),
    /** Makes the layer a sub-emitter, whose particles start where those of another layer are. */
    from: v.nullish(
        options({
            /** That layer's `name`. */
            layer: v.pipe(v.string("a layer's name"), v.nonEmpty("a layer's name")),
            /** When each of its particles gives birth. Over its `"life"`, that is at this layer's `rate`. Default `"death"`. */
            on: v.optional(is.choice("birth", "life", "collision", "death")),
            /** Over a life, the share of it after which a parent gives birth no more. Default 1. */
            until: v.optional(is.share),
            /** Births each time. Default 1. */
            count: v.optional(is.wholeNumber(1, LIMITS.particles)),
            /** The share of that layer's particles that give birth. Default 1. */
            chance: v.optional(is.share),
        }),
    ),
};

export const termOptions = gather(MOTION_TERMS, "options");
const moduleDefaults = { ...gather(MOTION_TERMS, "defaults"), ...gather(GEOMETRIES, "defaults") };
type ModuleSettings = typeof moduleDefaults;

/** How particles move. */
export const motionOptions = {
    /** How long a particle lives, in seconds. Default 1. */
    lifetime: v.optional(is.ranged(is.seconds)),
    /** Where particles are born, and which way they set off. Default: a point. */
    shape: v.optional(shape),
    /** A particle's starting speed along its shape's direction, in metres a second. A negative speed sends it the opposite way, such as inward from a sphere. Default 0. */
    speed: v.optional(is.ranged(is.anyNumber)),
    /** The share of the node's velocity, or its parent particle's, that a particle is born with. Default 0. */
    inheritVelocity: v.optional(is.anyNumber),
    ...termOptions,
    /** In `"world"` space particles trail behind a moving node; in `"local"` space they go with it. Default world. */
    space: v.optional(is.choice("world", "local")),
};

/** Where a layer sits and how its quads are drawn. A bolt has no quads, and ignores what shapes and fades them. */
export const appearanceOptions = {
    /** The layer's offset from the node, in metres. */
    position: v.optional(is.vector3),
    /** A position, node or bone to follow instead of the effect's node. In `"local"` space its particles move with it. */
    attach: v.nullish(attachTarget),
    /** Turns the shape and a fixed quad: Euler angles in radians, as a node's `rotation`. */
    orientation: v.optional(is.vector3),
    /** When false, the layer keeps the world's axes however the node turns. Default true. */
    inheritRotation: v.optional(is.flag),
    /** The quad's height in metres, a trail's width, or what a mesh is scaled by, over life. Default 1. */
    size: v.optional(sizeCurve),
    /** Width over height, over life. Default 1. */
    aspect: v.optional(sizeCurve),
    /** The point in uv that sits on the particle. Default the centre. */
    pivot: v.optional(is.vector2),
    /** Radians anticlockwise, over life. A mesh also takes `{ x, y, z }`, as a node's `rotation`. Default 0. */
    rotation: v.optional(turnCurve),
    /** Radians a second over life, added to `rotation`. Default 0. */
    spin: v.optional(turnCurve),
    /** The shares of the particles that are mirrored. */
    flip: v.optional(
        options({
            /** Left for right, and top for bottom. Default 0. */
            u: v.optional(is.share),
            v: v.optional(is.share),
            /** Their `rotation` and `spin` go the other way. Default 0. */
            rotation: v.optional(is.share),
        }),
    ),
    /** The least and the most of the view's width that a quad's `size` covers. Default no limit. */
    screenSize: v.optional(is.vector2),
    /** Which particles are drawn over the layer's others. `"nearest"` sorts on the CPU, when the effect is large on the screen. Default oldest. */
    onTop: v.optional(is.choice("oldest", "youngest", "nearest")),
    /** Which frame of a flipbook shows, from 0, over life. Default: the look decides. */
    frame: v.optional(curve),
    /** Colour and opacity over life. Default white. */
    color: v.optional(gradient),
    /** Multiplies `color`, with random numbers of its own. */
    tint: v.nullish(gradient),
    /** Multiplies the colour in linear light: 1 is a plain colour, and more than 1 blooms. Default 1. */
    glow: v.optional(is.nonNegative),
    /** Two vec4 that each particle hands to its look. */
    customData: v.optional(customData),
    /** Faces the viewer, turns about the vertical, lies along the velocity, stays in the layer's XY plane, lies flat, or faces the way that it moves; or is a ribbon along its path, a mesh, or what a place or a blade sweeps. */
    geometry: v.optional(is.choice(...GEOMETRIES.map(({ name }) => name))),
    ...gather(GEOMETRIES, "options"),
    /** Two angles of the viewer above the level, in radians: gone at the first, full size at the second. */
    elevationFade: v.optional(is.vector2),
    /** Metres from the camera within which a particle fades out. Default 0. */
    nearFade: v.optional(is.nonNegative),
    /** Metres above the node over which a particle fades in, hiding its cut with the ground. Default 0. */
    groundFade: v.optional(is.nonNegative),
    /** `"alpha"` covers what is behind, and keeps its hue on a bright sky; `"additive"` only adds; `"opaque"` is for solid meshes. Default alpha. */
    blend: v.optional(is.choice("alpha", "additive", "opaque")),
    /** Whether the scene's lights, its environment and nearby fires shade it. Default true for smoke and `solidLook`, and false for what glows. */
    lit: v.optional(is.flag),
    /** Draws a quad nearer by this share of its radius, so that what it stands in does not cut it, or farther if it is negative. Default 0.5 to 0.9 for flames, fire and smoke, and otherwise 0. */
    depthBias: v.optional(is.numberWithin(-4, 4, "a number from -4 to 4")),
    /** Under reduced flashing, such a layer is dimmed, and its size and custom data hold still. Default false. */
    flashes: v.optional(is.flag),
    /** The light that the layer asks of `EnableFirelight`. Default false. */
    light: v.optional(light),
    /** The hot air that the layer asks of `EnableHeatHaze`. Default false. */
    heat: v.optional(heat),
};

/** A look, or a custom one, which stands for itself with its defaults. */
export type AnyLook = Look | { readonly look: Look };

export const look: v.GenericSchema<AnyLook, Look> = v.pipe(
    v.any(),
    v.transform((input) => (typeof input === "function" && "look" in input ? input.look : input)),
    v.instance(Look, "a look, such as smokeLook()"),
);

const layerOptions = {
    /** Lets `set` keep a layer's particles when the list of layers changes. */
    name: v.optional(v.string("a string")),
    /** Layers with the same seed, births and motion have the same particles, as a head and its trail do. Default: its name. */
    seed: v.optional(v.string("a string")),
    /** How it is shaded, such as `smokeLook()`. */
    look,
    /** Makes the layer one card that never dies, and so has no births or motion. Its curves repeat every this many seconds, from a seeded phase. */
    period: v.optional(is.seconds),
    /** When particles are spawned, and how many. */
    emission: v.optional(options(emissionOptions)),
    ...motionOptions,
    ...appearanceOptions,
};

/** One layer of an effect. */
export type LayerDefinition = OptionsInput<typeof layerOptions>;
export type ParsedLayer = OptionsOutput<typeof layerOptions>;
export const layer: v.GenericSchema<LayerDefinition, ParsedLayer> = options(layerOptions);

/** A layer with every default filled in. */
export interface Layer
    extends Required<Omit<ParsedLayer, "emission" | "shape" | keyof ModuleSettings>>, ModuleSettings {
    emission: Required<NonNullable<ParsedLayer["emission"]>>;
    shape: ResolvedShape;
    /** Whether it is local to the place that it is attached to. Its records are in world space all the same. */
    isCarried: boolean;
    /** Its `mesh`, as that was when the layer was made. */
    meshShape: MeshShape | undefined;
    /** For a sub-emitter. */
    parent: Parent | undefined;
    /** Seconds for which one of its births can still be seen, as itself or through its sub-emitters. */
    memory: number;
}

export const LAYER_DEFAULTS: Omit<
    Layer,
    "look" | "shape" | "isCarried" | "parent" | "memory" | "meshShape" | "lit" | "depthBias"
> = {
    name: "",
    seed: "",
    period: 0,
    emission: {
        rate: 0,
        rateOverDistance: 0,
        puff: 0,
        bursts: [],
        delay: 0,
        duration: 5,
        loop: true,
        prewarm: true,
        from: null,
    },
    lifetime: 1,
    speed: 0,
    inheritVelocity: 0,
    ...moduleDefaults,
    space: "world",
    position: [0, 0, 0],
    attach: null,
    orientation: [0, 0, 0],
    inheritRotation: true,
    size: 1,
    aspect: 1,
    pivot: [0.5, 0.5],
    rotation: 0,
    spin: 0,
    flip: { u: 0, v: 0, rotation: 0 },
    screenSize: [0, LIMITS.magnitude],
    onTop: "oldest",
    frame: -1,
    tint: null,
    color: [1, 1, 1, 1],
    glow: 1,
    customData: {},
    geometry: "billboard",
    elevationFade: [0, 0],
    nearFade: 0,
    groundFade: 0,
    blend: "alpha",
    flashes: false,
    light: false,
    heat: false,
};

/** The layer that a sub-emitter is born from, and when. */
export interface Parent {
    layer: Layer;
    on: "birth" | "life" | "collision" | "death";
    count: number;
    until: number;
}

export function resolveLayer(parsed: ParsedLayer): Layer {
    const merged = mergeOptions(LAYER_DEFAULTS, parsed);
    const shape = resolveShape(parsed.shape ?? { type: "point" });
    const attach = merged.emission.from ? null : (shape.mesh ?? merged.attach);
    const space = attach || isSweep(merged) ? "world" : isCard(merged) ? "local" : merged.space;
    const meshShape = merged.geometry === "mesh" && merged.mesh ? MeshShape.Of(merged.mesh) : undefined;
    const isCarried = attach !== null && merged.space === "local" && !isCard(merged);
    const { lit = parsed.look.kind.isLit!, depthBias = parsed.look.kind.depthBias! } = parsed;
    return {
        ...merged,
        lit,
        depthBias,
        attach,
        space,
        isCarried,
        look: parsed.look,
        shape,
        meshShape,
        parent: undefined,
        memory: longestLifetime(merged),
    };
}

/** Remembers what a function makes of each layer, so that copies of an effect share the work. */
export function perLayer<Result>(make: (layer: Layer) => Result): (layer: Layer) => Result {
    const made = new WeakMap<Layer, Result>();
    return (layer) => {
        if (!made.has(layer)) {
            made.set(layer, make(layer));
        }
        return made.get(layer)!;
    };
}

export const lightOf = perLayer((layer) => mergeOptions(LIGHT_DEFAULTS, layer.light));

export function geometryOf({ look, geometry }: Pick<ParsedLayer, "look" | "geometry">): Geometry {
    return look.kind.geometry ?? GEOMETRIES.find(({ name }) => name === (geometry ?? LAYER_DEFAULTS.geometry))!;
}

/** Whether it starts as if it had always been playing. */
export function isPrewarmed({ loop, prewarm, delay }: Layer["emission"]): boolean {
    return loop && prewarm && delay === 0;
}

export function isCard(layer: Pick<Layer, "period">): boolean {
    return layer.period > 0;
}

export function isSweep({ geometry }: Pick<ParsedLayer, "geometry">): boolean {
    return geometry === "sweep";
}

export function longestLifetime(layer: Pick<Layer, "lifetime">): number {
    return Math.max(...rangeEnds(layer.lifetime));
}
