import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { meshesOf } from "../options/meshes.js";
import { isNode, type PinTarget } from "../options/attachTarget.js";
import type { Vector3Value } from "../options/values.js";
import { Followed } from "./Followed.js";
import { MeshSurface, type Step } from "./MeshSurface.js";
import { Shaping } from "./Shaping.js";
import { FARTHEST, isPlace } from "./pose.js";
import type { ReferenceFrame } from "./ReferenceFrame.js";

const [found, between, low, high] = [0, 1, 2, 3].map(() => new Vector3());

function readPoint(point: Vector3Value): Vector3 {
    // Not `copyFrom`, which reads fields that only Babylon's own vectors have.
    return "x" in point ? found.set(point.x, point.y, point.z) : found.fromArray(point as number[]);
}

/** A place that a layer is tied to, in its effect's reference frame. When its node is disposed, it stays where that last was. */
export class Attachment {
    /** What layers use. It changes only on `commit`, after they have caught up under the old one. */
    public readonly position = new Vector3();
    public readonly latest = new Vector3();
    /** Where it was as the emitter's present path started. */
    public readonly startPosition = new Vector3();
    /** For a mesh that particles are born on. */
    public shaping: Shaping | undefined;
    public isLost = false;
    /** For a surface: whether it may have turned or bent, and how far it reaches from its origin. */
    public hasTurned = false;
    public radius = 0;
    /** Whether that mesh's matrix holds something that is not a number. */
    public isNowhere = false;
    private isCommitted = false;
    private matrixVersion = -1;
    private meshes: AbstractMesh[] = [];
    private morphing: (MeshSurface | undefined)[] = [];
    private readonly followed: Followed | undefined;

    public constructor(
        public readonly target: PinTarget,
        public readonly frame: ReferenceFrame | undefined,
    ) {
        this.followed = isNode(target) ? new Followed(target) : undefined;
        // It may be disposed already, as when a bolt leaps on from what it has just killed.
        if (this.followed?.node) {
            this.takeFromWorld(this.followed.node.getWorldMatrix().getTranslationToRef(found));
        }
    }

    /** Whether a layer is born on its surface, so that a turn or a bend counts as a move. */
    public get isSurface(): boolean {
        return this.meshes.length > 0;
    }

    public set isSurface(isSurface: boolean) {
        this.meshes = isSurface ? meshesOf(this.target as TransformNode) : [];
        this.morphing = [];
    }

    public commit(): void {
        this.position.copyFrom(this.latest);
        if (this.isSurface) {
            this.shaping ??= new Shaping(this.target as TransformNode, this.frame);
        }
        if (!this.isNowhere && !this.isLost) {
            this.shaping?.read();
        }
        if (!this.isCommitted) {
            this.isCommitted = true;
            this.startPath();
        }
    }

    public startPath(): void {
        this.startPosition.copyFrom(this.position);
        this.shaping?.startPath();
    }

    /** Where it was, a share of the way back along the path. The next call writes over the result. */
    public positionAt({ behind }: Step): Vector3 {
        const { position, startPosition } = this;
        between.x = position.x + (startPosition.x - position.x) * behind;
        between.y = position.y + (startPosition.y - position.y) * behind;
        between.z = position.z + (startPosition.z - position.z) * behind;
        return between;
    }

    /** Finds `latest`. `m` is the matrix of the effect's node, in the frame. */
    public read(m: readonly number[]): void {
        const { target, followed } = this;
        if (followed) {
            this.isLost = followed.isLost;
            if (!this.isLost) {
                followed.worldMatrix().getTranslationToRef(found);
                if (this.isSurface) {
                    this.readSurface(target as TransformNode);
                }
            }
            if (!this.isLost) {
                this.takeFromWorld(found);
            }
        } else if ("offset" in target) {
            const { x, y, z } = readPoint(target.offset);
            found.x = x * m[0] + y * m[4] + z * m[8] + m[12];
            found.y = x * m[1] + y * m[5] + z * m[9] + m[13];
            found.z = x * m[2] + y * m[6] + z * m[10] + m[14];
            this.take(found);
        } else {
            this.takeFromWorld(readPoint(target as Vector3Value));
        }
    }

    private takeFromWorld(point: Vector3): void {
        this.take(this.frame?.pointFromWorld(point) ?? point);
    }

    private take(point: Vector3): void {
        if (Math.abs(point.x) + Math.abs(point.y) + Math.abs(point.z) < FARTHEST) {
            this.latest.copyFrom(point);
        }
    }

    /** A mesh stands at its origin, unless its triangles lie well away from that: then `found` moves to their middle. */
    private moveToMeshes(): void {
        const { meshes } = this;
        low.setAll(Infinity);
        high.setAll(-Infinity);
        for (let index = 0; index < meshes.length; index++) {
            if (!meshes[index].isDisposed()) {
                meshes[index].getWorldMatrix();
                const { minimumWorld, maximumWorld } = meshes[index].getBoundingInfo().boundingBox;
                low.minimizeInPlace(minimumWorld);
                high.maximizeInPlace(maximumWorld);
            }
        }
        const toMiddle = low.addToRef(high, between).scaleInPlace(0.5).subtractInPlace(found);
        const radii = (2 * toMiddle.length()) / Vector3.Distance(low, high);
        if (radii > 2) {
            toMiddle.scaleAndAddToRef(Math.min(radii - 2, 1), found);
        } else if (low.x > high.x && this.isCommitted) {
            this.isLost = true;
        }
    }

    private readSurface(root: TransformNode): void {
        const { meshes, morphing } = this;
        const { updateFlag, m } = root.getWorldMatrix();
        let version = updateFlag;
        let radius = 0;
        let isBending = this.frame?.hasTurned ?? false;
        this.isNowhere = !isPlace(m);
        this.moveToMeshes();
        for (let index = 0; index < meshes.length && !this.isNowhere; index++) {
            const mesh = meshes[index];
            if (mesh.isDisposed()) {
                continue;
            }
            const matrix = mesh.getWorldMatrix();
            const { centerWorld, radiusWorld } = mesh.getBoundingInfo().boundingSphere;
            mesh.skeleton?.prepare(true);
            // Bounds are those of the rest pose.
            const morphed = mesh.morphTargetManager ? (morphing[index] ??= MeshSurface.Of(mesh)).morphReach() : 0;
            radius = Math.max(
                radius,
                Vector3.Distance(centerWorld, found) + (radiusWorld + morphed) * (mesh.skeleton ? 2 : 1),
            );
            version = Math.max(version, matrix.updateFlag);
            isBending ||= Boolean(mesh.skeleton ?? mesh.morphTargetManager);
            this.isNowhere = !isPlace(matrix.m);
        }
        if (!this.isNowhere && !this.isLost) {
            this.hasTurned = isBending || version !== this.matrixVersion;
            this.matrixVersion = version;
            this.radius = radius;
        }
    }
}
