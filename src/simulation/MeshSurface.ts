import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { FloatArray, IndicesArray } from "@babylonjs/core/types.js";
import { RANDOM_BIRTH } from "./random.glsl.js";
import { hash, TO_UNIT } from "./random.js";
import { normalizeDirection } from "./shapes.js";

const corners = [new Vector3(), new Vector3(), new Vector3()];
const normal = new Vector3();
const point = new Vector3();
const surfaces = new WeakMap<AbstractMesh, MeshSurface>();

/** Picks points evenly over a mesh, as it stands and as its bones bend it now. */
export class MeshSurface {
    private readonly positions: FloatArray;
    private readonly normals: FloatArray | null;
    private readonly indices: IndicesArray;
    private readonly boneIndices: FloatArray | null;
    private readonly boneWeights: FloatArray | null;
    /** For each triangle, its area and that of all before it. */
    private readonly areas: Float64Array;

    private constructor(
        private readonly mesh: AbstractMesh,
        private readonly key: string,
    ) {
        this.positions = mesh.getVerticesData("position")!;
        this.normals = mesh.getVerticesData("normal");
        this.boneIndices = mesh.getVerticesData("matricesIndices");
        this.boneWeights = mesh.getVerticesData("matricesWeights");
        const indices = mesh.getIndices();
        this.indices = indices?.length ? indices : Uint32Array.from({ length: mesh.getTotalVertices() }, (_, at) => at);
        // One that is about to grow from nothing is measured as it will be.
        const scaling = mesh.scaling.x * mesh.scaling.y * mesh.scaling.z === 0 ? Vector3.One() : mesh.scaling;
        let sum = 0;
        this.areas = new Float64Array(Math.floor(this.indices.length / 3)).map((_, triangle) => {
            corners.forEach((corner, at) => {
                corner.fromArray(this.positions, this.indices[triangle * 3 + at] * 3).multiplyInPlace(scaling);
            });
            return (sum += faceNormal().length());
        });
    }

    /** Measured once for all the layers that burn a mesh. */
    public static Of(mesh: AbstractMesh): MeshSurface {
        const key = `${mesh.getTotalVertices()} ${mesh.scaling}`;
        // A mesh that has burnt away has no data left, and its last flames still need a surface.
        if (!surfaces.has(mesh) || (surfaces.get(mesh)!.key !== key && !mesh.isDisposed())) {
            surfaces.set(mesh, new MeshSurface(mesh, key));
        }
        return surfaces.get(mesh)!;
    }

    /** Writes a place from the mesh's origin (0 to 2) and a unit normal (3 to 5), along the world's axes. */
    public sample(seed: number, out: Float64Array): void {
        const first = this.pickTriangle(seed) * 3;
        const world = this.mesh.getWorldMatrix();
        const root = Math.sqrt(hash(seed, RANDOM_BIRTH + 3) * TO_UNIT);
        const split = hash(seed, RANDOM_BIRTH + 4) * TO_UNIT;
        normal.setAll(0);
        out.fill(0);
        for (let at = 0; at < 3; at++) {
            const vertex = this.indices[first + at];
            const share = at === 0 ? 1 - root : root * (at === 1 ? split : 1 - split);
            Vector3.TransformNormalToRef(this.bend(this.positions, vertex, 1, corners[at]), world, corners[at]);
            out[0] += corners[at].x * share;
            out[1] += corners[at].y * share;
            out[2] += corners[at].z * share;
            if (this.normals) {
                this.bend(this.normals, vertex, 0, point).scaleAndAddToRef(share, normal);
            }
        }
        (this.normals ? Vector3.TransformNormalToRef(normal, world, normal) : faceNormal()).toArray(out as never, 3);
        normalizeDirection(out);
    }

    private pickTriangle(seed: number): number {
        const { areas } = this;
        const area = hash(seed, RANDOM_BIRTH + 2) * TO_UNIT * areas[areas.length - 1];
        let low = 0;
        let high = areas.length - 1;
        while (low < high) {
            const middle = (low + high) >> 1;
            if (areas[middle] > area) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }

    /** A vertex's position (`w` is 1) or normal (0), moved by its bones. */
    private bend(data: FloatArray, vertex: number, w: number, out: Vector3): Vector3 {
        const { mesh, boneIndices, boneWeights } = this;
        out.fromArray(data, vertex * 3);
        if (!mesh.skeleton || !boneIndices || !boneWeights) {
            return out;
        }
        const m = mesh.skeleton.getTransformMatrices(mesh);
        const { x, y, z } = out;
        out.setAll(0);
        for (let at = vertex * 4; at < vertex * 4 + 4; at++) {
            const bone = boneIndices[at] * 16;
            out.x += boneWeights[at] * (m[bone] * x + m[bone + 4] * y + m[bone + 8] * z + m[bone + 12] * w);
            out.y += boneWeights[at] * (m[bone + 1] * x + m[bone + 5] * y + m[bone + 9] * z + m[bone + 13] * w);
            out.z += boneWeights[at] * (m[bone + 2] * x + m[bone + 6] * y + m[bone + 10] * z + m[bone + 14] * w);
        }
        return out;
    }
}

/** Of the triangle in `corners`, which it uses up. Its length is twice the area. */
function faceNormal(): Vector3 {
    return Vector3.CrossToRef(corners[2].subtractInPlace(corners[0]), corners[1].subtractInPlace(corners[0]), normal);
}
