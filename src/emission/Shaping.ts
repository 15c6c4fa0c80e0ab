import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { readPose, startPath } from "./pose.js";
import type { ReferenceFrame } from "./ReferenceFrame.js";

/** How a mesh stands and how its bones lie, at both ends of an emitter's path. */
export class Shaping {
    public readonly path = new Float64Array(24);
    /** Its skeleton's matrices, if it has one. */
    public bones = new Float32Array(0);
    public startBones = this.bones;
    private isRead = false;
    /** For the root of a model, those of the meshes under it that particles have been born on. */
    private readonly parts: Shaping[] = [];

    public constructor(
        private readonly mesh: TransformNode & Partial<Pick<AbstractMesh, "skeleton">>,
        private readonly frame: ReferenceFrame | undefined,
    ) {
        this.read();
        this.startPath();
    }

    /** That of this mesh, or of one under it. */
    public of(mesh: AbstractMesh): Shaping {
        const { parts } = this;
        return mesh === this.mesh
            ? this
            : (parts.find((part) => part.mesh === mesh) ?? parts[parts.push(new Shaping(mesh, this.frame)) - 1]);
    }

    public read(): void {
        const { mesh } = this;
        // A part that has gone has left its parent, and keeps its last place.
        if (mesh.isDisposed() && this.isRead) {
            return;
        }
        this.isRead = true;
        this.parts.forEach((part) => part.read());
        const bones = mesh.skeleton?.getTransformMatrices(mesh as AbstractMesh);
        const { m } = mesh.getWorldMatrix();
        readPose(this.frame?.matrixFromWorld(m, false) ?? m, this.path);
        if ((bones?.length ?? 0) !== this.bones.length) {
            [this.bones, this.startBones] = [0, 1].map(() => Float32Array.from(bones ?? []));
        } else if (bones) {
            this.bones.set(bones);
        }
    }

    public startPath(): void {
        this.parts.forEach((part) => part.startPath());
        startPath(this.path);
        this.startBones.set(this.bones);
    }
}
