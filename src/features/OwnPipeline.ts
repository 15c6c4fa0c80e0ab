import type { Camera } from "@babylonjs/core/Cameras/camera.js";
import type { PostProcess } from "@babylonjs/core/PostProcesses/postProcess.js";
import { DefaultRenderingPipeline } from "@babylonjs/core/PostProcesses/RenderPipeline/Pipelines/defaultRenderingPipeline.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { bloomPasses, postProcessesOf, stopWatchingCameras, withoutImageProcessing } from "../babylonInternals.js";
import { keepingAutoClear } from "./PipelineBloom.js";

/** The pipeline of the cameras that the game has given none. */
export class OwnPipeline {
    public readonly pipeline: DefaultRenderingPipeline;
    private readonly passes: Set<PostProcess | null>;
    /** The game's choice, which it loses if it changes the pipeline. */
    private autoClear: boolean;

    public constructor(private readonly scene: Scene) {
        const before = scene.postProcesses.length;
        const pipeline = (this.pipeline = new DefaultRenderingPipeline("Kindling bloom", true, scene, [], false));
        this.autoClear = scene.autoClear;
        this.passes = new Set(scene.postProcesses.slice(before));
        // A saved scene would load them as loose post-processes.
        this.passes.forEach((pass) => (pass!.doNotSerialize = true));
        withoutImageProcessing(pipeline);
        // A post-process takes over from the canvas, and would lose its antialiasing.
        pipeline.samples = scene.getEngine().getCreationOptions().antialias ? 4 : 1;
        pipeline.automaticBuild = true;
        pipeline.onBuildObservable.add(() => {
            scene.autoClear = this.autoClear;
            this.passes.add(pipeline.fxaa);
            stopWatchingCameras(pipeline);
        });
    }

    /** Returns whether anything has changed. */
    public serve(cameras: readonly Camera[]): boolean {
        const { pipeline } = this;
        const leaving = pipeline.cameras.filter((camera) => !cameras.includes(camera));
        const coming = cameras.filter((camera) => !pipeline.cameras.includes(camera));
        const hasChanged = leaving.length + coming.length > 0;
        this.autoClear = this.scene.autoClear;
        if (hasChanged) {
            pipeline.automaticBuild = false;
            leaving.forEach((camera) => pipeline.removeCamera(camera));
            coming.forEach((camera) => pipeline.addCamera(camera));
            pipeline.automaticBuild = true;
            pipeline.prepare();
        }
        cameras.forEach((camera) => this.goFirst(camera));
        return hasChanged;
    }

    public dispose(): void {
        keepingAutoClear(this.scene, () => this.pipeline.dispose());
    }

    /** The scene is drawn to the first post-process's texture. That of the game's is likely to hold nothing above white. */
    private goFirst(camera: Camera): void {
        const first = postProcessesOf(camera).find(Boolean);
        if (first && !this.passes.has(first) && this.pipeline.bloomEnabled) {
            const passes = bloomPasses(this.pipeline);
            passes.forEach((pass) => camera.detachPostProcess(pass));
            passes.toReversed().forEach((pass) => camera.attachPostProcess(pass, 0));
            passes[0].samples = Math.max(passes[0].samples, first.samples);
        }
    }
}
