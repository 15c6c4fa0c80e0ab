/** Where a particle system stands among its file's objects. */
import { Matrix, Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { type Fields, group, idOf, items, number, refuse, text, vector } from "./fields.js";
import type { Prefab } from "./Prefab.js";
import { CLASS } from "./UnityFile.js";

export interface Pose {
    isActive: boolean;
    /** Whether a variant has taken it or a parent away. */
    isRemoved: boolean;
    /** The id of its topmost transform, and that one's name, position and turn. */
    root: string | undefined;
    rootName: string;
    rootPosition: Vector3;
    rootRotation: Quaternion;
    isRoot: boolean;
    /** Whether a parent's data is in a file that is missing. */
    isUnderStub: boolean;
    position: Vector3;
    rotation: Quaternion;
    localScale: number[];
    worldScale: number[];
}

export interface Placement extends Pose {
    name: string;
    renderer: Fields | undefined;
}

export function axisOf(axis: number): Vector3 {
    return Vector3.FromArray([0, 1, 2].map((each) => Number(each === axis)));
}

/** What a scale does along a unit direction: negative where it mirrors that. */
export function scaleAlong(direction: Vector3, scale: number[]): number {
    const scaled = direction.multiply(Vector3.FromArray(scale));
    return Number(scaled.length().toPrecision(7)) * (scaled.dot(direction) < 0 ? -1 : 1);
}

/** Unity writes at least a stub for every object that another refers to. */
function requireAll(prefab: Prefab, ids: (string | undefined)[]): void {
    const missing = ids.find((id) => id !== undefined && !prefab.has(id));
    if (missing) {
        refuse(`the file is cut off: a particle system needs the object ${missing}, which is not in it.`);
    }
}

interface Local {
    position: Vector3;
    rotation: Quaternion;
    scale: number[];
    matrix: Matrix;
}

/** Read once, however many systems are under each. */
const locals = new WeakMap<Fields, Local>();

function localOf(prefab: Prefab, transform: Fields): Local {
    if (!locals.has(transform)) {
        const children = items(transform, "m_Children").map((child) => idOf({ child }, "child"));
        requireAll(prefab, [idOf(transform, "m_Father"), ...children]);
        const [x, y, z] = vector(transform, "m_LocalRotation");
        const rotation = new Quaternion(x, y, z, number(group(transform, "m_LocalRotation"), "w", 1)).normalize();
        const position = Vector3.FromArray(vector(transform, "m_LocalPosition"));
        if (transform.m_AnchoredPosition) {
            [position.x, position.y] = vector(transform, "m_AnchoredPosition");
        }
        const scale = vector(transform, "m_LocalScale", 1);
        const matrix = Matrix.Compose(Vector3.FromArray(scale), rotation, Vector3.Zero());
        locals.set(transform, { position, rotation, scale, matrix });
    }
    return locals.get(transform)!;
}

export function poseOf(prefab: Prefab, transformId: string | undefined): Pose {
    const pose: Pose = {
        isActive: true,
        isRemoved: false,
        root: undefined,
        rootName: "effect",
        rootPosition: Vector3.Zero(),
        rootRotation: Quaternion.Identity(),
        isRoot: true,
        isUnderStub: false,
        position: Vector3.Zero(),
        rotation: Quaternion.Identity(),
        localScale: vector(prefab.get(transformId) ?? {}, "m_LocalScale", 1),
        worldScale: [1, 1, 1],
    };
    const visited = new Set<string>();
    for (let id = transformId; id !== undefined && !visited.has(id);) {
        const transform = prefab.get(id);
        if (!transform) {
            pose.isUnderStub = true;
            break;
        }
        visited.add(id);
        const { position, rotation, scale, matrix } = localOf(prefab, transform);
        const owner = prefab.get(idOf(transform, "m_GameObject")) ?? {};
        pose.isRemoved ||= prefab.isRemoved(id);
        pose.root = id;
        pose.rootName = text(owner, "m_Name") || pose.rootName;
        pose.rootPosition = position;
        pose.rootRotation = rotation;
        pose.isRoot = id === transformId;
        pose.position = Vector3.TransformCoordinates(pose.position, matrix).add(position);
        // A parent's scale lies along its own axes, which the child's may cross.
        pose.worldScale = pose.worldScale.map(
            (size, axis) => size * scaleAlong(axisOf(axis).applyRotationQuaternion(pose.rotation), scale),
        );
        pose.rotation = rotation.multiply(pose.rotation);
        id = idOf(transform, "m_Father");
        // A prefab for a pool is often saved with its root off, and switched on when it is used.
        pose.isActive &&= (id === undefined && !prefab.isScene) || number(owner, "m_IsActive", 1) !== 0;
    }
    return pose;
}

export function place(prefab: Prefab, system: Fields): Placement {
    const ownerId = idOf(system, "m_GameObject");
    const owner = prefab.get(ownerId);
    // An entry is `component: {fileID}`, or in old files `<class>: {fileID}`.
    const components = items(owner ?? {}, "m_Component").map((entry) => idOf(entry, Object.keys(entry)[0]));
    requireAll(prefab, [...components, ownerId]);
    const pose = poseOf(prefab, prefab.componentOf(ownerId, CLASS.transform));
    const renderer = prefab.get(prefab.componentOf(ownerId, CLASS.renderer));
    if (renderer && !("m_RenderMode" in renderer)) {
        refuse("the file is cut off: a particle system's renderer ends too soon.");
    }
    return {
        ...pose,
        name: text(owner ?? {}, "m_Name") || "Particle System",
        renderer,
        isUnderStub: pose.isUnderStub || (ownerId !== undefined && !owner),
    };
}
