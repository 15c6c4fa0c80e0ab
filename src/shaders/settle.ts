import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import { askMaterialAgain, isUpToDate } from "../babylonInternals.js";

/** What has changed the shader that some of a game's submeshes need. */
export interface ShaderChange {
    concerns(subMesh: SubMesh): boolean;
    /** Whether its defines show the change. Default: if they are not dirty. */
    isIn?(subMesh: SubMesh): boolean;
}

const awaited = new WeakMap<Mesh, Set<ShaderChange>>();

/** Returns whether any submesh still lacked one of the changes. */
function urge(mesh: Mesh, changes: Set<ShaderChange>): boolean {
    const behind = (mesh.subMeshes ?? []).filter((subMesh) =>
        [...changes].some(
            (change) => change.concerns(subMesh) && !(isUpToDate(subMesh) && (change.isIn?.(subMesh) ?? true)),
        ),
    );
    behind.forEach(askMaterialAgain);
    return behind.length > 0;
}

/** Has a mesh ask its materials for their shaders until they have the change, as a frozen mesh or material would not. */
export function settle(mesh: Mesh, change: ShaderChange): void {
    const known = awaited.get(mesh);
    const changes = (known ?? new Set<ShaderChange>()).add(change);
    urge(mesh, changes);
    if (known) {
        return;
    }
    awaited.set(mesh, changes);
    let [frameId, wasBehind] = [NaN, true];
    const observer = mesh.onBeforeRenderObservable.add(() => {
        const isBehind = urge(mesh, changes);
        // Each pass has a shader of its own, so it takes a whole frame with none behind.
        if (frameId !== mesh.getScene().getFrameId()) {
            frameId = mesh.getScene().getFrameId();
            if (!wasBehind && !isBehind) {
                observer.remove(true);
                awaited.delete(mesh);
            }
            wasBehind = false;
        }
        wasBehind ||= isBehind;
    });
}
