import * as v from "valibot";
import { isPlainObject, oneOf, options } from "./validate.js";
import { choice, extent3, nonNegative, numberWithin, type Vector3Value } from "./values.js";

/** Where particles are born, and which way they set off. Lengths are in metres. */
export type Shape<Size = Vector3Value> =
    /** At the origin, in every direction. */
    | { type: "point" }
    /** Inside a ball, outward. Default radius 0.5. */
    | { type: "sphere"; radius?: number }
    /** On a level disc, upward and fanning out by up to `angle` radians. Defaults: radius 0, angle 0.4. */
    | { type: "cone"; radius?: number; angle?: number }
    /** Inside a box, upward. Default size 1 each way. */
    | { type: "box"; size?: Size }
    /** On a level disc, upward. Default radius 0.5. */
    | { type: "disc"; radius?: number };

export type ParsedShape = Shape<number[]>;

/** A shape with every measure that any type has, those of other types being 0. */
export interface ResolvedShape {
    type: Shape["type"];
    radius: number;
    angle: number;
    size: number[];
}

const type = choice("point", "sphere", "cone", "box", "disc");
const radius = v.optional(nonNegative);
const angle = v.optional(numberWithin(0, Math.PI, "an angle in radians, from 0 to π"));
const round = options({ type, radius });
const SCHEMAS = new Map<unknown, v.GenericSchema<unknown, unknown>>([
    ["point", options({ type })],
    ["sphere", round],
    ["disc", round],
    ["box", options({ type, size: v.optional(extent3) })],
]);
const cone = options({ type, radius, angle });

export const shape = oneOf<Shape, ParsedShape>(
    'a shape, such as { type: "cone" }',
    (input) => isPlainObject(input) && (SCHEMAS.get(input.type) ?? cone),
);

const measures = options({ radius, angle, size: v.optional(extent3) });

/** A shape, or only some measures of the one that is there already. */
export const shapeOrMeasures = oneOf<Shape | { radius?: number; angle?: number; size?: Vector3Value }, ParsedShape>(
    "a shape",
    (input) => (isPlainObject(input) && input.type === undefined ? measures : shape),
);

const DEFAULTS = {
    point: {},
    sphere: { radius: 0.5 },
    cone: { angle: 0.4 },
    box: { size: [1, 1, 1] },
    disc: { radius: 0.5 },
};

export function resolveShape(given: ParsedShape): ResolvedShape {
    const defined = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined));
    return { type: given.type, radius: 0, angle: 0, size: [0, 0, 0], ...DEFAULTS[given.type], ...defined };
}
