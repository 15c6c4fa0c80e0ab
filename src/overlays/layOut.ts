import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { FloatArray } from "@babylonjs/core/types.js";
import type { OverlayKind } from "./OverlayKind.js";

const point = new Vector3();

/** A mesh's vertices at rest, and its world matrix. */
interface Placed {
    positions: FloatArray;
    m: Matrix["m"];
}

/** One that is about to grow from nothing is measured unscaled. */
function place(mesh: AbstractMesh): Placed {
    const matrix = mesh.computeWorldMatrix(true);
    const { m } = matrix.determinant() === 0 ? Matrix.Identity() : matrix;
    return { positions: mesh.getVerticesData("position") ?? [], m };
}

/** A direction in the world as a mesh has it: a vertex's dot product with this, plus the last, is how far along it lies. */
function planeOf({ m }: Placed, { x, y, z }: Vector3): number[] {
    return [0, 4, 8, 12].map((at) => m[at] * x + m[at + 1] * y + m[at + 2] * z);
}

/** The least that any vertex, at rest, lies along a direction of the world, and how much more the farthest does. */
function spanOf(meshes: readonly Placed[], direction: Vector3): { least: number; length: number } {
    let [least, most] = [Infinity, -Infinity];
    for (const mesh of meshes) {
        const { positions } = mesh;
        const plane = planeOf(mesh, direction);
        const axis = Vector3.FromArray(plane);
        for (let at = 0; at < positions.length; at += 3) {
            const along = point.fromArray(positions, at).dot(axis) + plane[3];
            least = Math.min(least, along);
            most = Math.max(most, along);
        }
    }
    return { least, length: most - least };
}

/**
 * Two vec4 for each mesh of a model: what scales a vertex into the pattern, with the seed; and the plane that gives
 * its share of the way across the whole model.
 */
export function layOut({ sweeps }: OverlayKind, model: readonly AbstractMesh[], seed: number): number[][] {
    const meshes = model.map(place);
    const axesOf = ({ m }: Placed): Vector3[] => [0, 4, 8].map((at) => Vector3.FromArray(m, at));
    const extents = axesOf(meshes[0]).map((axis) => spanOf(meshes, axis.normalize()).length);
    const [longest, middle] = extents.toSorted((a, b) => b - a);
    const size = Math.sqrt(longest * middle) || 1;
    // Upward and a little aslant, so that the edge crosses a level face too.
    const heading = new Vector3(0.45 * Math.cos(seed * 2 * Math.PI), 1, 0.45 * Math.sin(seed * 2 * Math.PI));
    const { least, length } = spanOf(sweeps ? meshes : [], heading);
    return meshes.map((mesh) => {
        const plane = planeOf(mesh, heading).map((value, at) =>
            sweeps ? (at === 3 ? value - least : value) / (length || 1) : 0,
        );
        return [...axesOf(mesh).map((axis) => axis.length() / size), seed, ...plane];
    });
}
