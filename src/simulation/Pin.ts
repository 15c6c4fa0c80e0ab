import type { Bone } from "@babylonjs/core/Bones/bone.js";
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Node } from "@babylonjs/core/node.js";
import { isNode, type PinTarget } from "../definition/pin.js";
import type { Vector3Value } from "../definition/values.js";

const found = new Vector3();
const product = new Matrix();

function readPoint(point: Vector3Value): void {
    if ("x" in point) {
        found.copyFrom(point as Vector3);
    } else {
        found.fromArray(point as number[]);
    }
}

/** A place in the world that a layer is tied to. When its node is disposed, it stays where that last was. */
export class Pin {
    /** What layers use. It changes only on `commit`, after they have caught up under the old one. */
    public readonly position = new Vector3();
    public readonly latest = new Vector3();
    public isLost = false;
    /** Whether a layer is born on its mesh's surface, so that a turn or a bend counts as a move. */
    public isSurface = false;
    /** For such a mesh: whether it may have turned or bent, and how far it reaches from its origin. */
    public hasTurned = false;
    public radius = 0;
    private matrixVersion = -1;
    private readonly node: Node | undefined;
    private readonly bone: Bone | undefined;

    public constructor(public readonly target: PinTarget) {
        this.node = isNode(target) ? target : undefined;
        if (this.node && "getSkeleton" in this.node) {
            // A bone's matrix is in the space of the mesh that it moves.
            const bone = this.node as Bone;
            const mesh = bone.getScene().meshes.find(({ skeleton }) => skeleton === bone.getSkeleton());
            this.node = bone.getTransformNode() ?? mesh;
            this.bone = bone.getTransformNode() ? undefined : bone;
        }
        // It may be disposed already, as when a bolt leaps on from what it has just killed.
        this.node?.computeWorldMatrix(true).getTranslationToRef(this.latest);
    }

    /** Finds `latest`. `owner` is the world matrix of the effect's node. */
    public read(owner: Matrix): void {
        const { target, node, bone } = this;
        this.isLost = node?.isDisposed() ?? false;
        if (this.isLost) {
            return;
        }
        if (bone) {
            bone.getSkeleton().prepare(true);
            const matrix = bone.getFinalMatrix();
            (node ? matrix.multiplyToRef(node.getWorldMatrix(), product) : matrix).getTranslationToRef(found);
        } else if (node) {
            node.getWorldMatrix().getTranslationToRef(found);
            if (this.isSurface) {
                this.readSurface(node as AbstractMesh);
            }
        } else if ("offset" in target) {
            readPoint(target.offset);
            Vector3.TransformCoordinatesToRef(found, owner, found);
        } else {
            readPoint(target as Vector3Value);
        }
        if (Number.isFinite(found.x + found.y + found.z)) {
            this.latest.copyFrom(found);
        }
    }

    private readSurface(mesh: AbstractMesh): void {
        const { updateFlag } = mesh.getWorldMatrix();
        const { centerWorld, radiusWorld } = mesh.getBoundingInfo().boundingSphere;
        mesh.skeleton?.prepare(true);
        this.hasTurned = updateFlag !== this.matrixVersion || mesh.skeleton !== null;
        this.matrixVersion = updateFlag;
        // Bounds are those of the rest pose.
        this.radius = Vector3.Distance(centerWorld, found) + radiusWorld * (mesh.skeleton ? 2 : 1);
    }
}
