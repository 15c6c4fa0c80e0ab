/**
 * Every use of a member that Babylon keeps private, each with its reason. __tests__/unit/internals.test.js fails if
 * one of them changes its meaning, or a browser test does where only a GPU can tell.
 */
import type { Camera } from "@babylonjs/core/Cameras/camera.js";
import type { AbstractEngine } from "@babylonjs/core/Engines/abstractEngine.js";
import type { RenderTargetWrapper } from "@babylonjs/core/Engines/renderTargetWrapper.js";
import type { ThinEngine } from "@babylonjs/core/Engines/thinEngine.js";
import type { WebGPUDrawContext } from "@babylonjs/core/Engines/WebGPU/webgpuDrawContext.js";
import type { WebGPUEngine } from "@babylonjs/core/Engines/webgpuEngine.js";
import type { ClusteredLightContainer } from "@babylonjs/core/Lights/Clustered/clusteredLightContainer.js";
import type { Effect } from "@babylonjs/core/Materials/effect.js";
import type { EffectWrapper } from "@babylonjs/core/Materials/effectRenderer.js";
import type { Material } from "@babylonjs/core/Materials/material.js";
import type { MaterialPluginBase } from "@babylonjs/core/Materials/materialPluginBase.js";
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { InternalTexture } from "@babylonjs/core/Materials/Textures/internalTexture.js";
import type { RenderTargetTexture } from "@babylonjs/core/Materials/Textures/renderTargetTexture.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Observer } from "@babylonjs/core/Misc/observable.js";
import type { SmartArray } from "@babylonjs/core/Misc/smartArray.js";
import type { ParticleSystem } from "@babylonjs/core/Particles/particleSystem.js";
import type { PostProcess } from "@babylonjs/core/PostProcesses/postProcess.js";
import type { DefaultRenderingPipeline } from "@babylonjs/core/PostProcesses/RenderPipeline/Pipelines/defaultRenderingPipeline.js";
import type { ThinBloomEffect } from "@babylonjs/core/PostProcesses/thinBloomEffect.js";
import type { DepthRenderer } from "@babylonjs/core/Rendering/depthRenderer.js";
import type { RenderingGroup } from "@babylonjs/core/Rendering/renderingGroup.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { DrawWrapper } from "@babylonjs/core/Materials/drawWrapper.js";
import type { Matrix } from "@babylonjs/core/Maths/math.vector.js";
import type { DataBuffer } from "@babylonjs/core/Buffers/dataBuffer.js";
import type { Node } from "@babylonjs/core/node.js";

/**
 * The transparent submeshes that a pass is about to sort and draw. Effects have to be ordered among them, and no
 * public list covers mirrors, render targets and frozen scenes.
 */
export function transparentQueue(group: RenderingGroup): SmartArray<SubMesh> {
    return (group as unknown as { _transparentSubMeshes: SmartArray<SubMesh> })._transparentSubMeshes;
}

/**
 * Makes meshes, materials and textures that are in none of the scene's lists, as Babylon's loaders do for an
 * AssetContainer. Taking them out afterwards would still announce them to the game's observers.
 */
export function unlisted<Made>(scene: Scene, make: () => Made): Made {
    const wasBlocked = scene._blockEntityCollection;
    scene._blockEntityCollection = true;
    try {
        return make();
    } finally {
        scene._blockEntityCollection = wasBlocked;
    }
}

/** Has each mesh list its lights in the scene's order again. Babylon puts one that is switched back on last. */
export function reorderLights(scene: Scene): void {
    scene.meshes.forEach((mesh) => mesh._resyncLightSources());
}

/** Runs `change` with materials not marking their meshes, for which each would search the scene. The public switch marks them all afterwards. */
export function withoutMarking(scene: Scene, change: () => void): void {
    const wasBlocked = scene.blockMaterialDirtyMechanism;
    scene._forceBlockMaterialDirtyMechanism(true);
    change();
    scene._forceBlockMaterialDirtyMechanism(wasBlocked);
}

/** Has a mesh's materials look at its lights again. */
export function markLightsChanged(mesh: Mesh): void {
    mesh._markSubMeshesAsLightDirty();
}

/** Has a cluster sort its lights into tiles for the camera that `choose` gives. Babylon has no setting for that. */
export function tileLightsFor(cluster: ClusteredLightContainer, choose: () => Camera | undefined): void {
    const update = cluster._updateBatches.bind(cluster);
    cluster._updateBatches = (camera) => update(choose() ?? camera);
}

/** Does that sorting now. A frame graph's task does it only if it was made with `enableClusteredLights`. */
export function tileLights(cluster: ClusteredLightContainer): void {
    cluster._updateBatches().render();
}

/** Keeps the material and the geometry that a cluster makes for itself out of saved scenes. */
export function keepClusterUnsaved(cluster: ClusteredLightContainer): void {
    const proxy = (cluster as unknown as { _proxyMesh: Mesh })._proxyMesh;
    cluster.doNotSerialize = proxy.doNotSerialize = proxy.material!.doNotSerialize = true;
}

/**
 * Adds and enables a plugin that has only `externalUniforms`, and leaves the material's shaders in place. Babylon would throw
 * them away, and every mesh that shares the material would vanish until they had compiled again.
 */
export function addPluginQuietly<Plugin extends MaterialPluginBase>(material: Material, plugin: Plugin): Plugin {
    const wasBuilt = material._uniformBufferLayoutBuilt;
    material._uniformBufferLayoutBuilt = false;
    const manager = material.pluginManager as unknown as { _uniformList: string[]; _defineNamesFromPlugins: unknown };
    // These are the key of the material's shaders. With a new one, a mesh that is cloned later would compile again.
    const names = manager._defineNamesFromPlugins;
    material.pluginManager!._addPlugin(plugin);
    manager._defineNamesFromPlugins = names;
    material._uniformBufferLayoutBuilt = wasBuilt;
    material.pluginManager!._activatePlugin(plugin);
    if (wasBuilt) {
        manager._uniformList.push(...plugin.getUniforms().externalUniforms!);
    }
    return plugin;
}

/** Whether a submesh has the shader that its defines ask for. */
export function isUpToDate(subMesh: SubMesh): boolean {
    return subMesh._drawWrapper._wasPreviouslyReady && subMesh.materialDefines?.isDirty === false;
}

/** Has its next draw ask its material again, even if that or the scene is frozen. `markDirty` would hide a frozen mesh for good. */
export function askMaterialAgain(subMesh: SubMesh): void {
    subMesh._drawWrapper._wasPreviouslyReady = false;
    const mesh = subMesh.getRenderingMesh() as unknown as { _internalMeshDataInfo: { _effectiveMaterial: null } };
    mesh._internalMeshDataInfo._effectiveMaterial = null;
}

/** False for a node that an AssetContainer has taken out of its scene. The public way is to search the scene's list. */
export function isInScene(node: TransformNode): boolean {
    return node._indexInSceneTransformNodesArray >= 0;
}

/** The mesh that was given to `attachToBone`. The node's `parent` is only the bone. */
export function boneHolderOf(node: TransformNode): TransformNode | null {
    return (node as unknown as { _transformToBoneReferal?: TransformNode | null })._transformToBoneReferal ?? null;
}

/** What draws go to now, or null for the canvas. Post-processes, the prepass and frame graphs each bind their own. */
export function currentTargetOf(engine: AbstractEngine): RenderTargetWrapper | null {
    return engine._currentRenderTarget;
}

/** As a post-process binds its input. The public `setTexture` needs a wrapper, whose wrap modes it would impose. */
export function bindTexture(effect: Effect, sampler: string, texture: InternalTexture): void {
    effect._bindTexture(sampler, texture);
}

/** Fills a texture from WebGL's canvas on the GPU. The public `updateDynamicTexture` may go through the CPU. */
export function copyCanvasTo(engine: ThinEngine, texture: InternalTexture): void {
    const gl = contextOf(engine);
    const format = gl.getContextAttributes()?.alpha ? gl.RGBA : gl.RGB;
    engine._bindTextureDirectly(gl.TEXTURE_2D, texture, true);
    gl.copyTexImage2D(gl.TEXTURE_2D, 0, format, 0, 0, texture.width, texture.height, 0);
    engine._bindTextureDirectly(gl.TEXTURE_2D, null);
    texture.isReady = true;
}

/** The map that `scene.enableDepthRenderer` has made for a camera. That call would make one where there is none. */
export function depthMapOf(camera: Camera | null): RenderTargetTexture | undefined {
    return camera?.getScene()._depthRenderer?.[camera.uniqueId]?.getDepthMap();
}

/** Whether draws go to several textures at once, other than the prepass's, which binds one alone for a plain shader. */
export function isDrawingToSeveral(scene: Scene): boolean {
    const target = currentTargetOf(scene.getEngine());
    return (target?.textures?.length ?? 1) > 1 && scene.prePassRenderer?.getRenderTarget()?.renderTarget !== target;
}

/** A frame graph's geometry task skips any other shader. Publicly that is settled as a shader is compiled. */
export function drawToGeometryTextures(effect: Effect, isDrawn: boolean): void {
    effect._multiTarget = isDrawn;
}

/** Has glow layers draw a material's meshes with it. Publicly that is set for each mesh on each layer. */
export function drawInGlowLayers(material: Material): void {
    Object.defineProperty(material, "_supportGlowLayer", { value: true });
}

/** In order, with a gap for each that was detached. A camera has no public list. */
export function postProcessesOf(camera: Camera): readonly (PostProcess | null)[] {
    return camera._postProcesses;
}

/** Whether WebGPU is playing recorded draws again rather than taking new ones. The engine tells only that it may be. */
export function isReplayingSnapshot(engine: AbstractEngine): boolean {
    return (
        engine.snapshotRendering &&
        (engine as unknown as { _snapshotRendering: { play: boolean } })._snapshotRendering.play
    );
}

/**
 * Keeps a compiled shader in the engine's cache after its material is gone, so that an effect created after a pause
 * shows at once. Babylon's only public switch does this for every shader of the game.
 */
export function keepCompiled(effect: Effect): void {
    effect._refCount++;
}

/**
 * Lets a system that never draws itself hold more particles. Its capacity is fixed when it is made, and a new system
 * would lose the attractors and functions that the game has set on this one.
 */
export function raiseCapacity(system: ParticleSystem, capacity: number): void {
    (system as unknown as { _capacity: number })._capacity = Math.max(system.getCapacity(), capacity);
}

interface PipelineInternals {
    _hdr: boolean;
    _imageProcessingEnabled: boolean;
    _imageProcessingConfigurationObserver: Observer<unknown> | null;
    bloom: { _effects: PostProcess[] };
}

/** A pipeline does not say whether it holds values above white, and the bloom threshold depends on it. */
export function isHdr(pipeline: DefaultRenderingPipeline): boolean {
    return (pipeline as unknown as PipelineInternals)._hdr;
}

/** The passes of a pipeline's bloom, of which the first picks what glows. The pipeline has no public way to them. */
export function bloomPasses(pipeline: DefaultRenderingPipeline): PostProcess[] {
    return (pipeline as unknown as PipelineInternals).bloom._effects;
}

/** That first pass, of a frame graph's bloom. */
export function highlightsPassOf(bloom: ThinBloomEffect): EffectWrapper {
    return bloom._downscale;
}

/**
 * Leaves image processing to the scene's materials. The public `imageProcessingEnabled = false` turns it off in them
 * too, and a scene with tone mapping or exposure would change all over.
 */
export function withoutImageProcessing(pipeline: DefaultRenderingPipeline): void {
    const internals = pipeline as unknown as PipelineInternals;
    internals._imageProcessingEnabled = false;
    internals._imageProcessingConfigurationObserver?.remove();
}

/** A pipeline that has been built switches `autoClear` on whenever the scene's cameras change, which would wipe a scene below. */
export function stopWatchingCameras(pipeline: DefaultRenderingPipeline): void {
    const internals = pipeline as unknown as Record<
        `_active${"Camera" | "Cameras"}ChangedObserver`,
        { remove(): void } | null
    >;
    internals._activeCameraChangedObserver?.remove();
    internals._activeCamerasChangedObserver?.remove();
}

/**
 * Has a mesh draw as many of its triangles, as many times over, as `draw` asks of the engine: filled, even under
 * `forceWireframe`. The public `forcedInstanceCount` would turn on thin instances.
 */
export function drawTrianglesWith(mesh: Mesh, draw: (subMesh: SubMesh, fillMode: number) => void): void {
    mesh._getRenderingFillMode = (fillMode) => fillMode;
    mesh._draw = (subMesh, fillMode) => {
        const { drawContext } = subMesh._drawWrapper;
        // Or WebGPU, outside its compatibility mode, would repeat the first frame's counts for ever.
        if (drawContext) {
            (drawContext as WebGPUDrawContext).fastBundle = undefined;
        }
        draw(subMesh, fillMode);
        return mesh;
    };
}

/** These three let the evaluation pass run inside one of Babylon's passes, which its own targets cannot. */
export function contextOf(engine: ThinEngine): WebGL2RenderingContext {
    return engine._gl as WebGL2RenderingContext;
}

export function deviceOf(engine: WebGPUEngine): GPUDevice {
    return engine._device;
}

export function nativeTextureOf<Native>(texture: BaseTexture): Native {
    return texture.getInternalTexture()!._hardwareTexture!.underlyingResource;
}

/** A depth renderer imports its shaders when it is made, and a scene does not wait for that. */
export function isLoadingShaders(renderer: DepthRenderer): boolean {
    return (renderer as unknown as { _shadersLoaded?: boolean })._shadersLoaded === false;
}

/** The second eye's view and projection under multiview, which ShaderMaterial reads the same way. */
export function rightEyeTransformOf(scene: Scene): Matrix {
    return scene._transformMatrixR;
}

/** What holds a submesh's shader for the present pass. The public `setEffect` cannot tell which defines that has. */
export function drawWrapperOf(subMesh: SubMesh): DrawWrapper {
    return subMesh._drawWrapper;
}

/** Under the aggressive performance priority, a mesh draws only what its material has marked so. */
export function markReady(wrapper: DrawWrapper): void {
    wrapper._wasPreviouslyReady = true;
}

/** What every material does last as it binds: it notes itself as bound, and turns depth writing off until `unbind`. */
export function finishBinding(material: Material, mesh: Mesh, subMesh: SubMesh): void {
    (material as unknown as { _afterBind(...args: unknown[]): void })._afterBind(mesh, subMesh.effect, subMesh);
}

/** The public `createIndexBuffer` has no public opposite. */
export function releaseBuffer(engine: AbstractEngine, buffer: DataBuffer): void {
    engine._releaseBuffer(buffer);
}

/** `getChildren` makes an array, and games set the intensity of each effect in every frame. */
export function hasChildren(node: Node): boolean {
    return Boolean((node as unknown as { _children: Node[] | null })._children?.length);
}
