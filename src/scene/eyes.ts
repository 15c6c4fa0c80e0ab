import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Scene } from "@babylonjs/core/scene.js";

/** Fills a list with where the scene's active cameras are. */
export function findEyes({ activeCameras, activeCamera }: Scene, eyes: Vector3[]): Vector3[] {
    const count = activeCameras?.length || (activeCamera ? 1 : 0);
    for (let index = 0; index < count; index++) {
        const camera = activeCameras?.[index] ?? activeCamera!;
        // This brings its position up to date.
        camera.getViewMatrix();
        eyes[index] = camera.globalPosition;
    }
    eyes.length = count;
    return eyes;
}
