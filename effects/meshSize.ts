import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Shape } from "../src/index.js";

export interface Surface {
    shape: Shape;
    /** In the world: its area in square metres, and the side of a cube with as much. */
    area: number;
    side: number;
}

/** Each `set` asks again, and a character has tens of thousands of triangles. */
const measured = new WeakMap<AbstractMesh, { key: string; area: number }>();

/** That of its triangles, or of its bounding box where folds and insides make them larger. */
function areaOf(mesh: AbstractMesh): number {
    mesh.computeWorldMatrix(true);
    const scaling = mesh.absoluteScaling;
    const { x, y, z } = mesh.getBoundingInfo().boundingBox.extendSize.multiply(scaling);
    const key = `${mesh.getTotalVertices()} ${[scaling.x, scaling.y, scaling.z, x, y, z].map((side) => side.toPrecision(4)).join()}`;
    if (measured.get(mesh)?.key === key) {
        return measured.get(mesh)!.area;
    }
    const [positions, indices] = [mesh.getVerticesData("position") ?? [], mesh.getIndices() ?? []];
    const corners = [new Vector3(), new Vector3(), new Vector3()];
    const [a, b, c] = corners;
    let area = 0;
    for (let first = 0; first < (indices.length || positions.length / 3); first += 3) {
        corners.forEach((corner, at) => corner.fromArray(positions, 3 * (indices[first + at] ?? first + at)).multiplyInPlace(scaling));
        area += Vector3.CrossToRef(b.subtractInPlace(a), c.subtractInPlace(a), a).length() / 2;
    }
    area = Math.min(area, 8 * (Math.abs(x * y) + Math.abs(y * z) + Math.abs(z * x)), 1e8);
    measured.set(mesh, { key, area });
    return area;
}

/** Without a mesh, a ball on the node. */
export function surfaceOf(mesh: AbstractMesh | undefined): Surface {
    // One that is about to grow from nothing is taken for a metre across.
    const area = mesh ? areaOf(mesh) || 6 : 1.5;
    return { shape: mesh ? { type: "mesh", mesh } : { type: "sphere", radius: 0.3 }, area, side: Math.sqrt(area / 6) };
}
