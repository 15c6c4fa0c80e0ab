import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { isPresent, meshesOf, surfaceMesh } from "../options/meshes.js";
import { validateProperty } from "../options/validate.js";
import { ORIGIN } from "../records/effectRow.js";
import { TO_UNIT } from "../records/random.js";
import { MeshSurface, type Step } from "./MeshSurface.js";
import { poseOnPath } from "./pose.js";
import type { Attachment } from "./Attachment.js";

const pose = new Float64Array(12);
const sought = new Float64Array(1);

/** Picks points evenly over a mesh, or over all the meshes of a model. */
export class ModelSurface {
    private readonly parts: MeshSurface[];

    public constructor(root: TransformNode) {
        this.parts = meshesOf(root).map((mesh) => MeshSurface.Of(mesh));
    }

    /** In square metres, at rest. */
    public get area(): number {
        return this.parts.reduce((sum, { area }) => sum + area, 0);
    }

    /** Writes a place from the attachment's (0 to 2) and a unit normal (3 to 5), along the reference frame's axes. */
    public sample(seed: number, lot: number, attachment: Attachment, step: Step, out: Float64Array): void {
        const part = this.pick(lot);
        const shaping = attachment.shaping!.of(part.mesh);
        poseOnPath(shaping.path, step, pose);
        part.sample(seed, sought, pose, shaping, step, out);
        const { x, y, z } = attachment.positionAt(step);
        out[0] += pose[ORIGIN] - x;
        out[1] += pose[ORIGIN + 1] - y;
        out[2] += pose[ORIGIN + 2] - z;
    }

    /** Leaves in `sought` how much of its area lies before the place. Parts that are gone or disabled are passed over, until all are. */
    private pick(lot: number): MeshSurface {
        const { parts } = this;
        let area = 0;
        for (let index = 0; index < parts.length; index++) {
            area += isPresent(parts[index].mesh) ? parts[index].area : 0;
        }
        sought[0] = lot * TO_UNIT * (area || this.area);
        let index = 0;
        for (; index < parts.length - 1; index++) {
            const own = area === 0 || isPresent(parts[index].mesh) ? parts[index].area : 0;
            if (sought[0] < own) {
                break;
            }
            sought[0] -= own;
        }
        return parts[index];
    }
}

/** The area of a mesh's or a model's triangles in square metres, as it is scaled in the world. It is measured once for each scale. */
export function MeshArea(mesh: TransformNode): number {
    return new ModelSurface(validateProperty("MeshArea", "mesh", surfaceMesh, mesh)).area;
}
