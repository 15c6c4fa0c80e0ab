/** Where a particle system stands among its file's objects. */
import { Matrix, Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CLASS, type Fields, group, idOf, items, number, refuse, type UnityFile, vector } from "./UnityFile.js";

const TRANSFORMS = [4, 224];

export interface Placement {
    name: string;
    isActive: boolean;
    renderer: Fields | undefined;
    /** The id of its topmost transform, and that one's position. */
    root: string | undefined;
    rootPosition: Vector3;
    /** Whether a parent's data is in another file. */
    isUnderStub: boolean;
    position: Vector3;
    rotation: Quaternion;
    localScale: number[];
    worldScale: number[];
}

export function axisOf(axis: number): Vector3 {
    return Vector3.FromArray([0, 1, 2].map((each) => Number(each === axis)));
}

/** What a scale does along a unit direction: negative where it mirrors that. */
export function scaleAlong(direction: Vector3, scale: number[]): number {
    const scaled = direction.multiply(Vector3.FromArray(scale));
    return Number(scaled.length().toPrecision(7)) * (scaled.dot(direction) < 0 ? -1 : 1);
}

function rotationOf(transform: Fields): Quaternion {
    const [x, y, z] = vector(transform, "m_LocalRotation");
    return new Quaternion(x, y, z, number(group(transform, "m_LocalRotation"), "w", 1)).normalize();
}

/** Unity writes at least a stub for every object that another refers to. */
function requireAll(file: UnityFile, ids: (string | undefined)[]): void {
    const missing = ids.find((id) => id !== undefined && !file.has(id));
    if (missing) {
        refuse(`the file is cut off: a particle system needs the object ${missing}, which is not in it.`);
    }
}

export function place(file: UnityFile, system: Fields): Placement {
    const ownerId = idOf(system, "m_GameObject");
    const owner = file.get(ownerId) ?? {};
    // An entry is `component: {fileID}`, or in old files `<class>: {fileID}`.
    const components = items(owner, "m_Component").flatMap((entry) => idOf(entry, Object.keys(entry)[0]) ?? []);
    requireAll(file, [...components, ownerId]);
    const ofClass = (...classes: number[]): string | undefined =>
        components.find((id) => classes.includes(file.classOf(id)!));
    const placement: Placement = {
        name: typeof owner.m_Name === "string" && owner.m_Name !== "" ? owner.m_Name : "Particle System",
        isActive: true,
        renderer: file.get(ofClass(CLASS.renderer)),
        root: undefined,
        rootPosition: Vector3.Zero(),
        isUnderStub: ownerId !== undefined && !file.get(ownerId),
        position: Vector3.Zero(),
        rotation: Quaternion.Identity(),
        localScale: vector(file.get(ofClass(...TRANSFORMS)) ?? {}, "m_LocalScale", 1),
        worldScale: [1, 1, 1],
    };
    const visited = new Set<string>();
    for (let id = ofClass(...TRANSFORMS); id !== undefined && !visited.has(id);) {
        const transform = file.get(id);
        if (!transform) {
            placement.isUnderStub = true;
            break;
        }
        visited.add(id);
        requireAll(file, [
            idOf(transform, "m_Father"),
            ...items(transform, "m_Children").map((child) => idOf({ child }, "child")),
        ]);
        const scale = vector(transform, "m_LocalScale", 1);
        const rotation = rotationOf(transform);
        placement.root = id;
        placement.rootPosition = Vector3.FromArray(vector(transform, "m_LocalPosition"));
        if (transform.m_AnchoredPosition) {
            [placement.rootPosition.x, placement.rootPosition.y] = vector(transform, "m_AnchoredPosition");
        }
        placement.position = Vector3.TransformCoordinates(
            placement.position,
            Matrix.Compose(Vector3.FromArray(scale), rotation, Vector3.Zero()),
        ).add(placement.rootPosition);
        // A parent's scale lies along its own axes, which the child's may cross.
        placement.worldScale = placement.worldScale.map((size, axis) => {
            const direction = axisOf(axis).applyRotationQuaternion(placement.rotation);
            return size * scaleAlong(visited.size === 1 ? axisOf(axis) : direction, scale);
        });
        placement.rotation = rotation.multiply(placement.rotation);
        id = idOf(transform, "m_Father");
        // A prefab for a pool is often saved with its root off, and switched on when it is used.
        placement.isActive &&=
            (id === undefined && !file.isScene) ||
            number(file.get(idOf(transform, "m_GameObject")) ?? {}, "m_IsActive", 1) !== 0;
    }
    return placement;
}
