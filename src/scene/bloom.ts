import "@babylonjs/core/PostProcesses/RenderPipeline/postProcessRenderPipelineManagerSceneComponent.js";
import type { Camera } from "@babylonjs/core/Cameras/camera.js";
import { DefaultRenderingPipeline } from "@babylonjs/core/PostProcesses/RenderPipeline/Pipelines/defaultRenderingPipeline.js";
import type { Scene } from "@babylonjs/core/scene.js";
import * as v from "valibot";
import { isHdr, withoutImageProcessing } from "../babylonInternals.js";
import { mergeOptions } from "../definition/merge.js";
import { options as optionsSchema, type OptionsInput, validate } from "../definition/validate.js";
import { nonNegative, numberWithin } from "../definition/values.js";
import { useHueKeepingHighlights } from "./highlights.js";
import { resolveScene } from "./resolveScene.js";

const bloomOptions = {
    /** How strong the glow is. Default: what suits the pipeline, 0.7 on ours. */
    weight: v.optional(nonNegative),
    /** How wide it is, in pixels. Default 160. */
    kernel: v.optional(numberWithin(1, 1024, "a number of pixels from 1 to 1024")),
    /** The brightness above which a pixel glows. Default: just above white, which leaves the scene alone. */
    threshold: v.optional(nonNegative),
};

export type BloomOptions = OptionsInput<typeof bloomOptions>;

export interface Bloom {
    /** The game's own pipeline if it has one, and otherwise a new one. */
    readonly pipeline: DefaultRenderingPipeline;
    /** Puts the scene back as it was. */
    dispose(): void;
}

const DEFAULTS = { weight: 0.7, kernel: 160, threshold: 1.02 };
/** Light added before the conversion to sRGB shows far more in the dark. */
const LINEAR_DEFAULTS = { ...DEFAULTS, weight: 0.35 };
/** A pipeline without HDR holds nothing above white, so only a threshold below it finds the fire. */
const LOW_RANGE_DEFAULTS = { weight: 0.3, kernel: 96, threshold: 0.68 };

/** One for each scene with bloom, however many times it was enabled. */
interface Shared {
    pipeline: DefaultRenderingPipeline;
    users: number;
    undo(): void;
}

const sharedByScene = new WeakMap<Scene, Shared>();

function applyOptions(pipeline: DefaultRenderingPipeline, { weight, kernel, threshold }: BloomOptions): void {
    pipeline.bloomWeight = weight ?? pipeline.bloomWeight;
    pipeline.bloomKernel = kernel ?? pipeline.bloomKernel;
    pipeline.bloomThreshold = threshold ?? pipeline.bloomThreshold;
}

function prepareIfManual(pipeline: DefaultRenderingPipeline): void {
    if (!pipeline.automaticBuild) {
        pipeline.prepare();
    }
}

function joinPipeline(pipeline: DefaultRenderingPipeline): Shared {
    const { bloomEnabled, bloomWeight: weight, bloomKernel: kernel, bloomThreshold: threshold } = pipeline;
    const restoreHighlights = !bloomEnabled && isHdr(pipeline) ? useHueKeepingHighlights(pipeline) : undefined;
    if (!bloomEnabled) {
        // Whatever the game has changed from Babylon's defaults is its choice, and stays.
        const chosen = {
            weight: weight === 0.15 ? undefined : weight,
            kernel: kernel === 64 ? undefined : kernel,
            threshold: threshold === 0.9 ? undefined : threshold,
        };
        const hdrDefaults = pipeline.imageProcessingEnabled ? LINEAR_DEFAULTS : DEFAULTS;
        applyOptions(pipeline, mergeOptions(isHdr(pipeline) ? hdrDefaults : LOW_RANGE_DEFAULTS, chosen));
        pipeline.bloomEnabled = true;
        prepareIfManual(pipeline);
    }
    const undo = (): void => {
        if (pipelinesOf(pipeline.scene).includes(pipeline)) {
            applyOptions(pipeline, { weight, kernel, threshold });
            restoreHighlights?.();
            pipeline.bloomEnabled = bloomEnabled;
            prepareIfManual(pipeline);
        }
    };
    return { pipeline, users: 0, undo };
}

function createPipeline(scene: Scene): Shared {
    const { autoClear } = scene;
    const pipeline = new DefaultRenderingPipeline("Kindling bloom", true, scene, scene.cameras, false);
    withoutImageProcessing(pipeline);
    applyOptions(pipeline, DEFAULTS);
    pipeline.bloomEnabled = true;
    // A post-process takes over from the canvas, and would lose its antialiasing.
    pipeline.samples = scene.getEngine().getCreationOptions().antialias ? 4 : 1;
    useHueKeepingHighlights(pipeline);
    pipeline.automaticBuild = true;
    pipeline.prepare();
    const observers = [
        scene.onNewCameraAddedObservable.add((camera: Camera) => {
            if (!camera.isRigCamera && !pipeline.cameras.includes(camera)) {
                pipeline.addCamera(camera);
            }
        }),
        scene.onCameraRemovedObservable.add((camera: Camera) => {
            if (pipeline.cameras.includes(camera)) {
                pipeline.removeCamera(camera);
            }
        }),
    ];
    const undo = (): void => {
        observers.forEach((observer) => observer.remove());
        if (pipelinesOf(scene).includes(pipeline)) {
            pipeline.dispose();
        }
        scene.autoClear = autoClear;
    };
    return { pipeline, users: 0, undo };
}

function pipelinesOf(scene: Scene): DefaultRenderingPipeline[] {
    const { supportedPipelines } = scene.postProcessRenderPipelineManager;
    return supportedPipelines.filter((pipeline) => pipeline instanceof DefaultRenderingPipeline);
}

/** Makes effects glow, through the game's DefaultRenderingPipeline if it has one and through a new one if not. */
export function EnableBloom(scene?: Scene, options: BloomOptions = {}): Bloom {
    const target = resolveScene("EnableBloom", scene);
    const given = validate("EnableBloom", optionsSchema(bloomOptions), options);
    const pipelines = pipelinesOf(target);
    const known = sharedByScene.get(target);
    const inUse = pipelines.find(({ cameras }) => cameras.includes(target.activeCamera!)) ?? pipelines[0];
    const shared =
        known && pipelines.includes(known.pipeline) ? known : inUse ? joinPipeline(inUse) : createPipeline(target);
    sharedByScene.set(target, shared);
    applyOptions(shared.pipeline, given);
    shared.users++;

    let isDisposed = false;
    const dispose = (): void => {
        if (!isDisposed && --shared.users === 0 && !target.isDisposed) {
            if (sharedByScene.get(target) === shared) {
                sharedByScene.delete(target);
            }
            shared.undo();
        }
        isDisposed = true;
    };
    return { pipeline: shared.pipeline, dispose };
}
