/** What an object renderer's pass is for, which decides whether effects are in it. */
import type { FrameGraphTask } from "@babylonjs/core/FrameGraph/frameGraphTask.js";
import type { FrameGraphGeometryRendererTask } from "@babylonjs/core/FrameGraph/Tasks/Rendering/geometryRendererTask.js";
import type { ThinEffectLayer } from "@babylonjs/core/Layers/thinEffectLayer.js";
import type { IParticleSystem } from "@babylonjs/core/Particles/IParticleSystem.js";
import type { PostProcess } from "@babylonjs/core/PostProcesses/postProcess.js";
import type { RenderingManager } from "@babylonjs/core/Rendering/renderingManager.js";
import type { ObjectRenderer } from "@babylonjs/core/Rendering/objectRenderer.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { depthMapOf, isDrawingToSeveral, postProcessesOf } from "../babylonInternals.js";

export interface Pass {
    manager: RenderingManager;
    /** Whether its transparent meshes are drawn in the usual way, so that effects can be ordered among them. */
    sortsTransparent: boolean;
    /** Where they are not: whether effects blend, or each overwrites the colour and leaves the depth alone. */
    isBlended: boolean;
    /** Where the game has chosen its particle systems, those. */
    systems: readonly IParticleSystem[] | undefined;
}

/** A `GlowLayer`, or that of a frame graph's task. */
export type GlowLayer = Pick<ThinEffectLayer, "hasMesh" | "getEffectName">;

/** A frame graph's task. One that draws the scene has the first members, and one for an effect layer the last. */
type AnyTask = FrameGraphTask &
    Partial<
        Pick<
            FrameGraphGeometryRendererTask,
            | "objectRenderer"
            | "camera"
            | "renderParticles"
            | "disableImageProcessing"
            | "targetTexture"
            | "depthTexture"
            | "textureDescriptions"
            | "geometryViewDepthTexture"
        >
    > & {
        layer?: ThinEffectLayer;
    };

/** Those of a frame graph's tasks that draw effects. */
export function drawingTasks(tasks: readonly AnyTask[]): AnyTask[] {
    return tasks.filter(({ renderParticles, disabled }) => renderParticles && !disabled);
}

function taskOf(renderer: ObjectRenderer, { frameGraphs }: Scene): AnyTask | undefined {
    for (const graph of frameGraphs) {
        for (const task of graph.tasks as AnyTask[]) {
            if ((task.layer ?? task).objectRenderer === renderer) {
                return task;
            }
        }
    }
    return undefined;
}

/** Whether it draws a camera's own picture, as a frame graph's task does. */
export function isView(renderer: ObjectRenderer, scene: Scene): boolean {
    return taskOf(renderer, scene)?.objectRenderer === renderer;
}

export function glowLayerOf(renderer: ObjectRenderer, scene: Scene): GlowLayer | undefined {
    if (!renderer.customRenderFunction) {
        return undefined;
    }
    let layer: GlowLayer | undefined = taskOf(renderer, scene)?.layer;
    for (const each of scene.effectLayers) {
        layer = each.mainTexture?.renderPassId === renderer.renderPassId ? each : layer;
    }
    return layer?.getEffectName() === "GlowLayer" ? layer : undefined;
}

/** How the depth map that a depth of field blurs by holds depth: from the near plane to the far one, or in metres. */
export type FocusMap = "share" | "metres";

/** Nothing for any other pass. */
export function focusMapOf(renderer: ObjectRenderer, scene: Scene): FocusMap | undefined {
    const { activeCamera, renderPassId } = renderer;
    if (depthMapOf(activeCamera)?.renderPassId === renderPassId) {
        return postProcessesOf(activeCamera!).some(isFocusing) ? "share" : undefined;
    }
    const task = taskOf(renderer, scene);
    return task?.textureDescriptions?.length === 1 && task.targetTexture === undefined && isFocusedBy(task, scene)
        ? "metres"
        : undefined;
}

function isFocusedBy({ geometryViewDepthTexture }: AnyTask, { frameGraph }: Scene): boolean {
    const isFocusingTask = (task: AnyTask): boolean =>
        task.getClassName() === "FrameGraphDepthOfFieldTask" &&
        !task.disabled &&
        task.depthTexture === geometryViewDepthTexture;
    return frameGraph?.tasks.some(isFocusingTask) ?? false;
}

const isFocusing = (pass: PostProcess | null): boolean => pass?.getClassName() === "CircleOfConfusionPostProcess";

/**
 * Whether it gives every mesh another material, and so holds data about them rather than a picture: a UV mask, ids
 * for picking, velocities. A mirror or a probe that does so is only saving time.
 */
function holdsData({ renderList, renderPassId, options }: ObjectRenderer, scene: Scene): boolean {
    if (!renderList?.length || scene.clipPlane || options.numPasses > 1) {
        return false;
    }
    for (const mesh of renderList) {
        if (!mesh?.getMaterialForRenderPass(renderPassId)) {
            return false;
        }
    }
    return true;
}

/** Babylon's own rule for particles, less the passes whose data a particle would spoil. */
export function drawsParticles(renderer: ObjectRenderer, scene: Scene): boolean {
    return (
        renderer.renderParticles &&
        !renderer.customRenderFunction &&
        !isDrawingToSeveral(scene) &&
        (Boolean(renderer.particleSystemList) || !holdsData(renderer, scene))
    );
}
