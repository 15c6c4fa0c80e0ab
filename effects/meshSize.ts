import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { MeshArea, type Shape } from "../src/index.js";

export interface Surface {
    shape: Shape;
    /** In the world: its area in square metres, and the side of a cube with as much. */
    area: number;
    side: number;
    /** Its least extent, in metres. */
    thickness: number;
}

/** Half its size along each axis: a mesh's own, and for a model the world's. */
function extentOf(model: TransformNode): Vector3 {
    const mesh = model as AbstractMesh;
    if (mesh.getTotalVertices?.() > 0) {
        return mesh.getBoundingInfo().boundingBox.extendSize.multiply(mesh.absoluteScaling);
    }
    const { min, max } = model.getHierarchyBoundingVectors();
    return max.subtract(min).scale(0.5);
}

/** The area is that of its triangles, or of its bounding box where folds and insides make them larger. */
function measure(mesh: TransformNode): Pick<Surface, "area" | "thickness"> {
    const triangles = MeshArea(mesh);
    const [x, y, z] = extentOf(mesh).asArray().map(Math.abs);
    // One that is about to grow from nothing is taken for a metre across.
    return { area: Math.min(triangles, 8 * (x * y + y * z + z * x), 1e8) || 6, thickness: 2 * Math.min(x, y, z) };
}

/** Without a mesh, a ball on the node. */
export function surfaceOf(mesh: TransformNode | undefined): Surface {
    const { area, thickness } = mesh ? measure(mesh) : { area: 1.5, thickness: 0.6 };
    return { shape: mesh ? { type: "mesh", mesh } : { type: "sphere", radius: 0.3 }, area, side: Math.sqrt(area / 6), thickness };
}
