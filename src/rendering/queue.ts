/** Puts our draws in a pass's queue of transparent meshes, and takes them out again. */
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import type { SmartArray } from "@babylonjs/core/Misc/smartArray.js";
import type { ObjectRenderer } from "@babylonjs/core/Rendering/objectRenderer.js";
import type { RenderingGroup } from "@babylonjs/core/Rendering/renderingGroup.js";
import { ALPHA_DISABLE } from "../babylonConstants.js";
import { transparentQueue } from "../babylonInternals.js";
import { DrawProxy } from "./ParticleMesh.js";
import type { Pass } from "./passRules.js";

const diverted = new WeakSet<RenderingGroup>();

export function queueProxy(proxy: DrawProxy, { manager, sortsTransparent, isBlended }: Pass): void {
    const group = manager.getRenderingGroup(proxy.getMesh().renderingGroupId);
    // Not through the manager, which may be set to take each submesh only once.
    group.dispatch(proxy);
    if (!sortsTransparent && !diverted.has(group)) {
        drawBeforeTransparent(group, isBlended);
    }
}

/** With `taken`, adds them to it. */
export function unqueueProxies(queue: SmartArray<SubMesh>, taken?: DrawProxy[]): void {
    let kept = 0;
    for (let index = 0; index < queue.length; index++) {
        const subMesh = queue.data[index];
        if (subMesh instanceof DrawProxy) {
            taken?.push(subMesh);
        } else {
            queue.data[kept++] = subMesh;
        }
    }
    queue.length = kept;
}

/** Takes our draws out of a queue, and makes them after `first`. */
function drawApart(queue: SmartArray<SubMesh>, isBlended: boolean, first?: () => void): void {
    const taken: DrawProxy[] = [];
    unqueueProxies(queue, taken);
    first?.();
    for (const proxy of taken) {
        proxy.render(isBlended);
        proxy.getMesh().getEngine().setAlphaMode(ALPHA_DISABLE);
    }
}

/**
 * A pass may leave transparent meshes out, or peel them, which our blending does not allow. Effects then go first, as
 * Babylon's own particles do.
 */
function drawBeforeTransparent(group: RenderingGroup, isBlended: boolean): void {
    const { onBeforeTransparentRendering: theirs } = group;
    diverted.add(group);
    group.onBeforeTransparentRendering = () => {
        diverted.delete(group);
        group.onBeforeTransparentRendering = theirs;
        drawApart(transparentQueue(group), isBlended, theirs);
    };
}

/** A glow layer or a depth renderer would draw our queued draws with its own shader. Returns a function that undoes this. */
export function drawAfter(renderer: ObjectRenderer, isBlended: boolean): () => void {
    const theirs = renderer.customRenderFunction;
    renderer.customRenderFunction = (...queues) => drawApart(queues[2], isBlended, () => theirs(...queues));
    return () => (renderer.customRenderFunction = theirs);
}
