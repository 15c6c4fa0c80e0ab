import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Node } from "@babylonjs/core/node.js";
import * as v from "valibot";
import { isNode } from "./attachTarget.js";
import { LIMITS } from "./limits.js";
import { isPlainObject, oneOf, options, otherwise } from "./validate.js";
import { anyNumber, hasMethods, list, wholeNumber } from "./values.js";

const known = new WeakSet<AbstractMesh>();

function hasTriangles(input: unknown): input is AbstractMesh {
    const mesh = input as AbstractMesh;
    return (
        isNode(input) &&
        hasMethods(input, "getTotalVertices", "getVerticesData", "getIndices", "getBoundingInfo") &&
        !mesh.isDisposed() &&
        mesh.getTotalVertices() >= 3 &&
        mesh.getVerticesData("position") !== null
    );
}

export function isPresent(part: Node): boolean {
    return !part.isDisposed() && part.isEnabled();
}

const lastMeshes = new WeakMap<TransformNode, AbstractMesh[]>();

function shownUnder(node: Node): AbstractMesh[] {
    return node
        .getChildren()
        .flatMap((child) =>
            child.isEnabled(false)
                ? [...(hasTriangles(child) && child.isVisible ? [child] : []), ...shownUnder(child)]
                : [],
        );
}

/** A mesh that has triangles; or, for the root of a loaded model or an unseen collider, those that show under it. What has gone is as it last was. */
export function meshesOf(model: TransformNode): AbstractMesh[] {
    const own = hasTriangles(model) ? [model] : [];
    const under = own[0]?.isVisible ? [] : shownUnder(model);
    const meshes = under.length > 0 ? under : own;
    if (meshes.length > 0) {
        lastMeshes.set(model, meshes);
    }
    return lastMeshes.get(model) ?? meshes;
}

export const surfaceMesh = v.custom<TransformNode>(
    (input) => isNode(input) && hasMethods(input, "setParent") && meshesOf(input as Node as TransformNode).length > 0,
    "a mesh that has triangles and has not been disposed, or a node with such meshes showing under it",
);

const singleMesh = v.custom<AbstractMesh>(
    // One that an effect has had before may be gone, while its last particles live.
    (input) => known.has(input as AbstractMesh) || (hasTriangles(input) && Boolean(known.add(input))),
    "a mesh that has triangles",
);

/** Triangles as plain numbers, laid out as in Babylon's `VertexData`. */
export interface MeshData {
    positions: readonly number[];
    /** Default: each three vertices make a triangle. */
    indices?: readonly number[];
    normals?: readonly number[];
    uvs?: readonly number[];
}

const numbers = (least: number, most: number, item = anyNumber): v.GenericSchema<readonly number[]> =>
    list(item, least, most, `a list of ${least} to ${most} numbers`);

function isWhole({ positions, indices, normals, uvs }: MeshData): boolean {
    const count = positions.length / 3;
    return (
        Number.isInteger(count) &&
        (indices?.length ?? count) % 3 === 0 &&
        (indices ?? []).every((index) => index < count) &&
        (normals ?? positions).length === 3 * count &&
        (uvs?.length ?? 2 * count) === 2 * count
    );
}

export const meshData: v.GenericSchema<MeshData> = v.pipe(
    options({
        positions: numbers(9, 3 * LIMITS.meshVertices),
        indices: v.optional(numbers(3, 12 * LIMITS.meshVertices, wholeNumber(0, LIMITS.meshVertices))),
        normals: v.optional(numbers(9, 3 * LIMITS.meshVertices)),
        uvs: v.optional(numbers(6, 2 * LIMITS.meshVertices)),
    }),
    v.check(isWhole, "whole triangles, with a position, a normal and a uv for each vertex that they use"),
);

export const particleMesh = oneOf<AbstractMesh | MeshData>(
    "a mesh",
    [isPlainObject, meshData],
    [
        otherwise,
        v.pipe(
            singleMesh,
            v.check(
                (mesh) => mesh.getTotalVertices() <= LIMITS.meshVertices,
                `a mesh of at most ${LIMITS.meshVertices} vertices`,
            ),
        ),
    ],
);
