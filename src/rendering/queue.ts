/** Puts our draws in a pass's queue of transparent meshes, and takes them out again. */
import type { RenderingGroup } from "@babylonjs/core/Rendering/renderingGroup.js";
import type { RenderingManager } from "@babylonjs/core/Rendering/renderingManager.js";
import { ALPHA_DISABLE } from "../babylonConstants.js";
import { transparentQueue } from "../babylonInternals.js";
import { DrawProxy } from "./ParticleMesh.js";

const diverted = new WeakSet<RenderingGroup>();

export function queueProxy(proxy: DrawProxy, manager: RenderingManager): void {
    const mesh = proxy.getMesh();
    const group = manager.getRenderingGroup(mesh.renderingGroupId);
    // Not through the manager, which may be set to take each submesh only once.
    group.dispatch(proxy);
    if (mesh.getScene().useOrderIndependentTransparency && !diverted.has(group)) {
        drawBeforePeeling(group);
    }
}

export function unqueueProxies(group: RenderingGroup, draws = false): void {
    const queue = transparentQueue(group);
    let kept = 0;
    for (let index = 0; index < queue.length; index++) {
        const subMesh = queue.data[index];
        if (!(subMesh instanceof DrawProxy)) {
            queue.data[kept++] = subMesh;
        } else if (draws) {
            subMesh.render(true);
            subMesh.getMesh().getEngine().setAlphaMode(ALPHA_DISABLE);
        }
    }
    queue.length = kept;
}

/**
 * Order-independent transparency cannot peel our blending, and what it excludes is drawn afterwards with no depth to
 * test against. So effects go first, as Babylon's own particles do.
 */
function drawBeforePeeling(group: RenderingGroup): void {
    const { onBeforeTransparentRendering: theirs } = group;
    diverted.add(group);
    group.onBeforeTransparentRendering = () => {
        diverted.delete(group);
        group.onBeforeTransparentRendering = theirs;
        theirs?.();
        unqueueProxies(group, true);
    };
}
