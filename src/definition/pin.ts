import type { Node } from "@babylonjs/core/node.js";
import * as v from "valibot";
import { isPlainObject, oneOf, options } from "./validate.js";
import { hasKey, vector3, type Vector3Value } from "./values.js";

/**
 * A place that is followed live: a point in the world, a node, a bone, or `{ offset }` in the effect's own space. A
 * `Vector3` is kept, not copied, so changing it moves the place.
 */
export type PinTarget = Vector3Value | Node | { offset: Vector3Value };

export function isNode(value: unknown): value is Node {
    return !isPlainObject(value) && hasKey(value, "getWorldMatrix");
}

/** Whether a bolt's target is a list of places, rather than one. */
export function isChain(target: unknown): target is unknown[] {
    return Array.isArray(target) && typeof target[0] !== "number";
}

const offset = options({ offset: vector3 });
const EXPECTED = "a Vector3, a node or a bone";
const point = v.custom((input) => v.is(vector3, input), `${EXPECTED}, with finite coordinates`);

export const pinTarget = oneOf<PinTarget>(
    EXPECTED,
    [isNode, v.any()],
    [(input) => hasKey(input, "offset"), offset],
    [(input) => Array.isArray(input) || hasKey(input, "x"), point],
);
