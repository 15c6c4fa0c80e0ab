import "@babylonjs/core/PostProcesses/RenderPipeline/postProcessRenderPipelineManagerSceneComponent.js";
import type { Camera } from "@babylonjs/core/Cameras/camera.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import { DefaultRenderingPipeline } from "@babylonjs/core/PostProcesses/RenderPipeline/Pipelines/defaultRenderingPipeline.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { bloomPasses, postProcessesOf } from "../babylonInternals.js";
import { validate } from "../options/validate.js";
import { resolveScene } from "../api/resolveScene.js";
import { GetVfxSystem } from "../api/VfxSystem.js";
import { Backdrop, isOverlay } from "./Backdrop.js";
import { type BloomOptions, bloomOptions } from "./bloomSettings.js";
import { OwnPipeline } from "./OwnPipeline.js";
import { PipelineBloom } from "./PipelineBloom.js";
import { type Feature, sharedByScene } from "./shared.js";

export interface Bloom {
    /** The active camera's: the game's own if it has one by now, and otherwise Kindling's. */
    readonly pipeline: DefaultRenderingPipeline;
    /** Takes back this call's options. After the last call's, the scene is as it was. */
    dispose(): void;
}

/** Keeps bloom on every camera, as the game adds and removes cameras and pipelines in any order. */
class SceneBloom implements Feature<BloomOptions> {
    private readonly options: BloomOptions = {};
    private blooms: PipelineBloom[] = [];
    private own: OwnPipeline | undefined;
    private backdrop: Backdrop | undefined;
    /** The cameras that drew over others when they were last active, and those of them that have seen an effect. */
    private readonly overlays = new WeakSet<Camera>();
    private readonly seeing = new WeakSet<Camera>();
    private readonly observers: { remove(defer: boolean): void }[];
    private hasWarned = false;
    private isDisposed = false;

    public constructor(private readonly scene: Scene) {
        this.observers = [
            scene.onBeforeRenderObservable.add(() => this.follow()),
            // Or a camera that is disposed would take along the passes that it shares with the rest.
            scene.onCameraRemovedObservable.add(() => scene.isDisposed || this.follow()),
            scene.onBeforeCameraRenderObservable.add(
                (camera) => this.needsBackdrop(camera) && this.backdrop?.capture(camera),
            ),
            // Ahead of the game's own drawing.
            scene.onBeforeDrawPhaseObservable.add(() => this.backdrop?.draw(scene.activeCamera!), undefined, true),
        ];
        scene.addIsReadyCheck(this);
        this.follow();
    }

    public get pipeline(): DefaultRenderingPipeline {
        const { activeCameras, activeCamera } = this.scene;
        const camera = activeCameras?.[0] ?? activeCamera!;
        if (!this.isDisposed) {
            this.follow();
        }
        return (this.blooms.find(({ pipeline }) => pipeline.cameras.includes(camera)) ?? this.blooms[0]).pipeline;
    }

    public isReady(): boolean {
        return !this.follow() && this.backdrop?.isReady !== false;
    }

    public configure(changes: BloomOptions): void {
        Object.assign(this.options, changes);
        this.follow();
        this.blooms.forEach((bloom) => bloom.configure(changes));
    }

    public dispose(): void {
        const present = this.pipelines();
        this.isDisposed = true;
        this.observers.forEach((observer) => observer.remove(true));
        this.scene.removeIsReadyCheck(this);
        this.backdrop?.dispose();
        for (const bloom of this.blooms.filter(({ pipeline }) => present.includes(pipeline))) {
            (bloom.pipeline === this.own?.pipeline ? this.own : bloom).dispose();
        }
    }

    /** Returns whether any camera has other post-processes now. */
    private follow(): boolean {
        const present = this.pipelines();
        const theirs = present.filter((pipeline) => pipeline !== this.own?.pipeline);
        const cameras = this.scene.cameras.filter(
            (camera) => this.wantsBloom(camera) && !theirs.some(({ cameras }) => cameras.includes(camera)),
        );
        if (this.own && (!present.includes(this.own.pipeline) || (cameras.length === 0 && theirs.length > 0))) {
            void (present.includes(this.own.pipeline) && this.own.dispose());
            this.own = undefined;
        }
        if (cameras.length > 0 || theirs.length === 0) {
            this.own ??= new OwnPipeline(this.scene);
        }
        const known = this.blooms;
        this.blooms = [...theirs, ...(this.own ? [this.own.pipeline] : [])].map(
            (pipeline) => known.find((bloom) => bloom.pipeline === pipeline) ?? this.join(pipeline),
        );
        this.blooms.forEach((bloom) => bloom.follow());
        this.warnOfGraph();
        return Boolean(this.own?.serve(cameras)) || this.blooms.some((bloom) => !known.includes(bloom));
    }

    private pipelines(): DefaultRenderingPipeline[] {
        const { supportedPipelines } = this.scene.postProcessRenderPipelineManager;
        return supportedPipelines.filter((pipeline) => pipeline instanceof DefaultRenderingPipeline);
    }

    private join(pipeline: DefaultRenderingPipeline): PipelineBloom {
        const bloom = new PipelineBloom(pipeline);
        bloom.configure(this.options);
        return bloom;
    }

    /** A camera that draws over another, as one for the interface does, needs none until it sees an effect. */
    private wantsBloom(camera: Camera): boolean {
        const { scene, overlays, seeing } = this;
        if (camera.isRigCamera || scene.frameGraph) {
            return false;
        }
        if (scene.activeCameras?.length ? scene.activeCameras.includes(camera) : camera === scene.activeCamera) {
            overlays[isOverlay(camera, scene) ? "add" : "delete"](camera);
        }
        if (!overlays.has(camera)) {
            return true;
        }
        if (
            !seeing.has(camera) &&
            GetVfxSystem(scene).manager?.effects.some(({ layerMask }) => layerMask & camera.layerMask)
        ) {
            seeing.add(camera);
        }
        this.backdrop ??= new Backdrop(scene);
        return seeing.has(camera) && this.backdrop.isReady;
    }

    /** Whether it is only our bloom that keeps an overlay from drawing straight on the canvas. */
    private needsBackdrop(camera: Camera): boolean {
        const owner = camera.rigParent ?? camera;
        if (!this.overlays.has(owner) || camera.rigCameras.length > 0 || !this.scene.postProcessesEnabled) {
            return false;
        }
        const passes = postProcessesOf(owner).filter(Boolean);
        return (
            passes.length > 0 &&
            this.blooms.some(({ pipeline, isOurs }) =>
                pipeline === this.own?.pipeline
                    ? pipeline.cameras.includes(owner)
                    : isOurs && passes.every((pass) => bloomPasses(pipeline).includes(pass!)),
            )
        );
    }

    private warnOfGraph(): void {
        const tasks = this.scene.frameGraph?.tasks ?? [];
        if (
            !this.hasWarned &&
            tasks.length > 0 &&
            !tasks.some((task) => task.getClassName() === "FrameGraphBloomTask")
        ) {
            this.hasWarned = true;
            Logger.Warn(
                "EnableBloom: a frame graph runs no pipeline. Add the task that CreateBloomTask makes to it instead.",
            );
        }
    }
}

const share = /* @__PURE__ */ sharedByScene<BloomOptions, SceneBloom>((scene) => new SceneBloom(scene));

/** Makes effects glow, through the game's DefaultRenderingPipeline where it has one, and through a new one elsewhere. */
export function EnableBloom(scene?: Scene, options: BloomOptions = {}): Bloom {
    const target = resolveScene("EnableBloom", scene);
    const { feature, dispose } = share(target, validate("EnableBloom", bloomOptions, options));
    return {
        get pipeline(): DefaultRenderingPipeline {
            return feature.pipeline;
        },
        dispose,
    };
}
