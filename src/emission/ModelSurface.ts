import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { meshesOf, surfaceMesh } from "../options/meshes.js";
import { validateProperty } from "../options/validate.js";
import { ORIGIN } from "../records/effectRow.js";
import { RANDOM_BIRTH } from "../records/random.glsl.js";
import { hash, TO_UNIT } from "../records/random.js";
import { MeshSurface, type Step } from "./MeshSurface.js";
import { poseOnPath } from "./pose.js";
import type { Shaping } from "./Shaping.js";

const [pose, rootPose] = [0, 1].map(() => new Float64Array(12));
const sought = new Float64Array(1);

/** Picks points evenly over a mesh, or over all the meshes of a model. */
export class ModelSurface {
    private readonly parts: MeshSurface[];

    public constructor(private readonly root: TransformNode) {
        this.parts = meshesOf(root).map((mesh) => MeshSurface.Of(mesh));
    }

    /** In square metres, at rest. */
    public get area(): number {
        return this.parts.reduce((sum, { area }) => sum + area, 0);
    }

    /** Writes a place from the root's origin (0 to 2) and a unit normal (3 to 5), along the reference frame's axes. */
    public sample(seed: number, ofRoot: Shaping, step: Step, out: Float64Array): void {
        const part = this.pick(seed);
        const shaping = ofRoot.of(part.mesh);
        poseOnPath(shaping.path, step, pose);
        part.sample(seed, sought, pose, shaping, step, out);
        if (shaping !== ofRoot) {
            poseOnPath(ofRoot.path, step, rootPose);
            for (let axis = 0; axis < 3; axis++) {
                out[axis] += pose[ORIGIN + axis] - rootPose[ORIGIN + axis];
            }
        }
    }

    /** Leaves in `sought` how much of its area lies before the place. A part that has gone is passed over. */
    private pick(seed: number): MeshSurface {
        const { parts } = this;
        let area = 0;
        for (let index = parts.length - 1; index >= 0; index--) {
            if (parts.length > 1 && parts[index].mesh.isDisposed() && !this.root.isDisposed()) {
                parts.splice(index, 1);
            } else {
                area += parts[index].area;
            }
        }
        sought[0] = hash(seed, RANDOM_BIRTH + 2) * TO_UNIT * area;
        let index = 0;
        while (index < parts.length - 1 && sought[0] >= parts[index].area) {
            sought[0] -= parts[index++].area;
        }
        return parts[index];
    }
}

/** The area of a mesh's or a model's triangles in square metres, as it is scaled in the world. It is measured once for each scale. */
export function MeshArea(mesh: TransformNode): number {
    return new ModelSurface(validateProperty("MeshArea", "mesh", surfaceMesh, mesh)).area;
}
