import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { FloatArray, IndicesArray } from "@babylonjs/core/types.js";
import { axesToMatrix, scaleOf } from "./pose.js";
import type { Shaping } from "./Shaping.js";
import { RANDOM_BIRTH } from "../records/random.glsl.js";
import { hash, TO_UNIT } from "../records/random.js";
import { normalizeDirection } from "./shapes.js";
import { countBelow } from "../records/countBelow.js";

const corners = [new Vector3(), new Vector3(), new Vector3()];
const normal = new Vector3();
const point = new Vector3();
const surfaces = new WeakMap<AbstractMesh, MeshSurface>();
const world = Matrix.Identity();

/** A share of the last step, counted back from its end. */
export type Step = { behind: number };

/** The median. A model that was made in centimetres often has its scale in its bones. */
function scaleOfBones(mesh: AbstractMesh): number {
    const { skeleton } = mesh;
    skeleton?.prepare(true);
    const matrices = skeleton?.getTransformMatrices(mesh);
    const scales = skeleton?.bones.map((_, bone) => scaleOf(matrices!.subarray(16 * bone), 4)) ?? [];
    return Number(scales.sort((a, b) => a - b)[scales.length >> 1]?.toPrecision(2)) || 1;
}

/** Picks points evenly over a mesh, as it stands, and as its morph targets and bones shape it now. */
export class MeshSurface {
    private readonly positions: FloatArray;
    private readonly normals: FloatArray | null;
    private readonly indices: IndicesArray;
    /** A vertex's first four bones, and its next four if it has them. */
    private readonly skins: { indices: FloatArray; weights: FloatArray }[];
    /** How far each morph target moves any vertex. */
    private readonly morphSpans = new WeakMap<FloatArray, number>();
    /** For each triangle, its area and that of all before it. */
    private readonly areas: Float64Array;

    private constructor(
        public readonly mesh: AbstractMesh,
        private readonly key: string,
        scaling: Vector3,
    ) {
        this.positions = mesh.getVerticesData("position")!;
        this.normals = mesh.getVerticesData("normal");
        this.skins = ["", "Extra"].flatMap((suffix) => {
            const indices = mesh.getVerticesData(`matricesIndices${suffix}`);
            const weights = mesh.getVerticesData(`matricesWeights${suffix}`);
            return indices && weights ? [{ indices, weights }] : [];
        });
        const indices = mesh.getIndices();
        this.indices = indices?.length ? indices : Uint32Array.from({ length: mesh.getTotalVertices() }, (_, at) => at);
        let sum = 0;
        this.areas = new Float64Array(Math.floor(this.indices.length / 3)).map((_, triangle) => {
            corners.forEach((corner, at) => {
                corner.fromArray(this.positions, this.indices[triangle * 3 + at] * 3).multiplyInPlace(scaling);
            });
            return (sum += faceNormal().length() / 2);
        });
    }

    /** Measured once for all the layers that burn a mesh. */
    public static Of(mesh: AbstractMesh): MeshSurface {
        const { m } = mesh.computeWorldMatrix(true);
        const ofBones = scaleOfBones(mesh);
        // Rounded, so that a turn changes nothing. One that is about to grow from nothing is measured unscaled.
        const scales = [0, 4, 8].map(
            (at) => Number((ofBones * Math.hypot(m[at], m[at + 1], m[at + 2])).toPrecision(4)) || 1,
        );
        const key = `${mesh.getTotalVertices()} ${scales.join()}`;
        // A mesh that has burnt away has no data left, and its last flames still need a surface.
        if (!surfaces.has(mesh) || (surfaces.get(mesh)!.key !== key && !mesh.isDisposed())) {
            surfaces.set(mesh, new MeshSurface(mesh, key, Vector3.FromArray(scales)));
        }
        return surfaces.get(mesh)!;
    }

    /** In square metres, at rest. */
    public get area(): number {
        return this.areas.at(-1) ?? 0;
    }

    /** The most that its morph targets move a vertex now, in metres. */
    public morphReach(): number {
        const { mesh, morphSpans, positions } = this;
        let reach = 0;
        for (let index = 0; index < (mesh.morphTargetManager?.numTargets ?? 0); index++) {
            const target = mesh.morphTargetManager!.getTarget(index);
            const moved = target.getPositions() ?? positions;
            if (!morphSpans.has(moved)) {
                const most = Array.from(moved).reduce(
                    (most, to, at) => Math.max(most, Math.abs(to - positions[at])),
                    0,
                );
                morphSpans.set(moved, Math.sqrt(3) * most);
            }
            reach += Math.abs(target.influence) * morphSpans.get(moved)!;
        }
        const { x, y, z } = mesh.absoluteScaling;
        return reach * Math.max(Math.abs(x), Math.abs(y), Math.abs(z));
    }

    /**
     * Writes a place from the mesh's origin (0 to 2) and a unit normal (3 to 5), along the reference frame's axes.
     * `sought` holds how much of the area lies before its triangle, and `axes` the mesh's pose.
     */
    public sample(
        seed: number,
        sought: Float64Array,
        axes: Float64Array,
        shaping: Shaping,
        step: Step,
        out: Float64Array,
    ): void {
        const first = countBelow(this.areas, this.areas.length - 1, sought, 0) * 3;
        axesToMatrix(axes, world);
        const root = Math.sqrt(hash(seed, RANDOM_BIRTH + 3) * TO_UNIT);
        const split = hash(seed, RANDOM_BIRTH + 4) * TO_UNIT;
        normal.setAll(0);
        out.fill(0);
        for (let at = 0; at < 3; at++) {
            const vertex = this.indices[first + at];
            const share = at === 0 ? 1 - root : root * (at === 1 ? split : 1 - split);
            Vector3.TransformNormalToRef(
                this.bend(this.positions, vertex, 1, shaping, step, corners[at]),
                world,
                corners[at],
            );
            out[0] += corners[at].x * share;
            out[1] += corners[at].y * share;
            out[2] += corners[at].z * share;
            if (this.normals) {
                this.bend(this.normals, vertex, 0, shaping, step, point).scaleAndAddToRef(share, normal);
            }
        }
        (this.normals ? Vector3.TransformNormalToRef(normal, world, normal) : faceNormal()).toArray(out as never, 3);
        normalizeDirection(out);
    }

    /** A vertex's position (`w` is 1) or normal (0), moved by its morph targets and then by its bones. */
    private bend(
        data: FloatArray,
        vertex: number,
        w: number,
        { bones, startBones }: Shaping,
        { behind }: Step,
        out: Vector3,
    ): Vector3 {
        const { mesh, skins } = this;
        out.fromArray(data, vertex * 3);
        for (let index = 0; index < (mesh.morphTargetManager?.numTargets ?? 0); index++) {
            const target = mesh.morphTargetManager!.getTarget(index);
            const moved = (w === 1 ? target.getPositions() : target.getNormals()) ?? data;
            out.x += target.influence * (moved[vertex * 3] - data[vertex * 3]);
            out.y += target.influence * (moved[vertex * 3 + 1] - data[vertex * 3 + 1]);
            out.z += target.influence * (moved[vertex * 3 + 2] - data[vertex * 3 + 2]);
        }
        if (bones.length === 0 || skins.length === 0) {
            return out;
        }
        const { x, y, z } = out;
        out.setAll(0);
        // Each bone twice: as it lies now, and as it lay.
        for (let index = 0; index < skins.length * 8; index++) {
            const { indices, weights } = skins[index >> 3];
            const m = index & 4 ? startBones : bones;
            const bone = indices[vertex * 4 + (index & 3)] * 16;
            const weight = weights[vertex * 4 + (index & 3)] * (index & 4 ? behind : 1 - behind);
            out.x += weight * (m[bone] * x + m[bone + 4] * y + m[bone + 8] * z + m[bone + 12] * w);
            out.y += weight * (m[bone + 1] * x + m[bone + 5] * y + m[bone + 9] * z + m[bone + 13] * w);
            out.z += weight * (m[bone + 2] * x + m[bone + 6] * y + m[bone + 10] * z + m[bone + 14] * w);
        }
        return out;
    }
}

/** Of the triangle in `corners`, which it uses up. Its length is twice the area. */
function faceNormal(): Vector3 {
    return Vector3.CrossToRef(corners[2].subtractInPlace(corners[0]), corners[1].subtractInPlace(corners[0]), normal);
}
