import * as v from "valibot";
import { mergeOptions } from "../options/merge.js";
import { surfaceMesh } from "../options/meshes.js";
import { points } from "../options/points.js";
import {
    type Form,
    isPlainObject,
    oneOf,
    options,
    type OptionsInput,
    type OptionsOutput,
    otherwise,
} from "../options/validate.js";
import { choice, extent3, hasKey, nonNegative, numberWithin, seconds, share, vector3 } from "../options/values.js";

const MEASURES = {
    /** The shape's radius, in metres. Default 0.5, or 0 for a cone or a path. */
    radius: v.optional(nonNegative),
    /** The share of the radius, from the outside in, that particles are born in. Default 1. */
    thickness: v.optional(share),
    /** How far round the shape goes from +X, in radians. Default all the way. */
    arc: v.optional(numberWithin(0, 2 * Math.PI, "an angle in radians, from 0 to 2π")),
    /** How far it fans out, in radians. Default 0.4 for a cone, and 0 for a path. */
    angle: v.optional(numberWithin(0, Math.PI, "an angle in radians, from 0 to π")),
    /** Metres along its way that a cone's particle may be born. Default 0. */
    length: v.optional(nonNegative),
    /** Of a box, in metres. Default 1 each way. */
    size: v.optional(extent3),
    /** Stretches the shape along its own axes. */
    scale: v.optional(vector3),
    /** Moves the shape within the layer, in metres, and leaves the middle of an `orbit` where it is. */
    centre: v.optional(vector3),
    /** Each birth is moved by up to this many metres, in a random direction. Default 0. */
    jitter: v.optional(nonNegative),
    /** Births round the shape, or along a box's X, fall on multiples of this share of the way. Default 0, for anywhere. */
    spacing: v.optional(share),
    /** Turns the shape within the layer: Euler angles in radians. */
    rotation: v.optional(vector3),
    /** How far each direction is turned toward a random one. Default 0. */
    scatter: v.optional(share),
    /** Its surface, followed live, bones included. A model's root stands for the meshes under it. */
    mesh: v.optional(surfaceMesh),
    /** The corners of a path, in the layer's space: a list, a `Path3D` or a `Curve3`. They are copied. */
    points: v.optional(points),
    /** Takes the places along a path, round a ring or along a box's X in order: by the clock, there and back, or spacing each burst evenly. Default `"random"`. */
    walk: v.optional(choice("random", "loop", "pingPong", "even")),
    /** How long a walk from one end to the other takes. Default 1. */
    walkSeconds: v.optional(seconds),
};

const placed = ["scale", "rotation", "centre", "jitter", "scatter", "walk", "walkSeconds"] as const;
const round = ["radius", "thickness", "arc", "spacing", ...placed] as const;
const MEASURES_OF = {
    /** At the origin, in every direction. */
    point: [],
    /** Inside a ball, outward. */
    sphere: round,
    /** Inside the upper half of a ball, outward. */
    hemisphere: round,
    /** On a level disc, upward and fanning out. */
    cone: [...round, "angle", "length"],
    /** Inside a box, upward. */
    box: ["size", "spacing", ...placed],
    /** On a level disc, upward. */
    disc: round,
    /** On a level disc, outward. */
    ring: round,
    /** On a mesh, along its normal. */
    mesh: ["mesh", "scatter"],
    /** Along a line, evenly by length, upward. */
    path: ["points", "radius", "angle", ...placed],
} as const;

type ShapeType = keyof typeof MEASURES_OF;
type Measures = OptionsInput<typeof MEASURES>;

/** Where particles are born, and which way they set off. */
export type Shape = {
    [Type in ShapeType]: { type: Type } & Pick<Measures, (typeof MEASURES_OF)[Type][number]>;
}[ShapeType];
export type ParsedShape = { type: ShapeType } & OptionsOutput<typeof MEASURES>;
/** A shape with every measure that any type has, those of other types being neutral. */
export type ResolvedShape = Required<Omit<ParsedShape, "mesh">> & Pick<ParsedShape, "mesh">;

const TYPES = Object.keys(MEASURES_OF) as ShapeType[];
const REQUIRED: v.ObjectEntries = { mesh: surfaceMesh, points };
const typed = TYPES.map((type): Form => {
    const entries = MEASURES_OF[type].map((name) => [name, REQUIRED[name] ?? MEASURES[name]]);
    return [
        (input) => hasKey(input, "type") && input.type === type,
        options({ type: choice(type), ...Object.fromEntries(entries) }),
    ];
});

export const shape = oneOf<Shape, ParsedShape>('a shape, such as { type: "cone" }', ...typed, [
    isPlainObject,
    // Only to word the fault: no type of its is left.
    v.pipe(options({ type: choice(...TYPES), ...MEASURES }), v.metadata({ isUnreachable: true })),
]);

/** A shape, or only some measures of the one that is there already. */
export const shapeOrMeasures = oneOf<Shape | Measures, ParsedShape>(
    "a shape",
    [(input) => isPlainObject(input) && input.type === undefined, options(MEASURES)],
    [otherwise, shape],
);

export function resolveShape(given: ParsedShape): ResolvedShape {
    const { type } = given;
    const neutral = {
        type,
        radius: ["point", "cone", "box", "mesh", "path"].includes(type) ? 0 : 0.5,
        thickness: 1,
        arc: 2 * Math.PI,
        angle: type === "cone" ? 0.4 : 0,
        length: 0,
        size: type === "box" ? [1, 1, 1] : [0, 0, 0],
        scale: [1, 1, 1],
        rotation: [0, 0, 0],
        centre: [0, 0, 0],
        jitter: 0,
        spacing: 0,
        scatter: 0,
        points: [],
        walk: "random" as const,
        walkSeconds: 1,
    };
    return mergeOptions(neutral, given);
}
