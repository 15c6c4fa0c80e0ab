import type { DefaultRenderingPipeline } from "@babylonjs/core/PostProcesses/RenderPipeline/Pipelines/defaultRenderingPipeline.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { bloomPasses, isHdr } from "../babylonInternals.js";
import { isDeferred } from "../rendering/OutputMode.js";
import { BLOOM_KEYS, bloomDefaults, type BloomOptions, type BloomSettings } from "./bloomSettings.js";
import { useHueKeepingHighlights } from "./highlights.js";

const PROPERTIES = { weight: "bloomWeight", kernel: "bloomKernel", threshold: "bloomThreshold" } as const;
const BABYLON_DEFAULTS = { weight: 0.15, kernel: 64, threshold: 0.9 };

/** A pipeline sets `autoClear` whenever it is built, as if nothing else were drawn on the canvas. */
export function keepingAutoClear<Result>(scene: Scene, change: () => Result): Result {
    const { autoClear } = scene;
    const result = change();
    scene.autoClear = autoClear;
    return result;
}

/** Bloom on one pipeline: turned on and tuned, unless the game has done so itself. */
export class PipelineBloom {
    /** Whether it was we who turned it on. */
    public readonly isOurs: boolean;
    private readonly before: BloomSettings;
    private readonly given: BloomOptions = {};
    private readonly observer: { remove(): void };
    private isLinear: boolean;

    public constructor(public readonly pipeline: DefaultRenderingPipeline) {
        const { bloomEnabled, bloomWeight: weight, bloomKernel: kernel, bloomThreshold: threshold } = pipeline;
        this.isOurs = !bloomEnabled;
        this.before = { weight, kernel, threshold };
        this.isLinear = isDeferred(pipeline.scene);
        this.observer = pipeline.onBuildObservable.add(() => this.swapShader());
        if (this.isOurs) {
            BLOOM_KEYS.forEach((key) => (pipeline[PROPERTIES[key]] = this.usual(key)));
            this.switchTo(true);
        }
    }

    public configure(changes: BloomOptions): void {
        Object.assign(this.given, changes);
        for (const key of BLOOM_KEYS.filter((each) => each in changes)) {
            this.pipeline[PROPERTIES[key]] = this.wanted(key);
        }
    }

    /** Call each frame: the game may have moved its image processing to a post-process, or back. */
    public follow(): void {
        if (this.isLinear !== isDeferred(this.pipeline.scene)) {
            this.retune();
        }
    }

    /** Puts the pipeline back as it was. */
    public dispose(): void {
        this.observer.remove();
        this.untouched().forEach((key) => (this.pipeline[PROPERTIES[key]] = this.before[key]));
        if (this.isOurs) {
            bloomPasses(this.pipeline)[0].updateEffect();
            this.switchTo(false);
        }
    }

    /** Whatever the game has changed from Babylon's defaults is its choice, and stays. */
    private usual(key: keyof BloomSettings): number {
        const isChosen = !this.isOurs || this.before[key] !== BABYLON_DEFAULTS[key];
        return (isChosen ? this.before : bloomDefaults(isHdr(this.pipeline), this.isLinear))[key];
    }

    private wanted(key: keyof BloomSettings): number {
        return this.given[key] ?? this.usual(key);
    }

    /** The settings that are as we left them. What the game has set since is its choice, and stays. */
    private untouched(): (keyof BloomSettings)[] {
        return BLOOM_KEYS.filter((key) => this.pipeline[PROPERTIES[key]] === this.wanted(key));
    }

    private retune(): void {
        const untouched = this.untouched();
        this.isLinear = !this.isLinear;
        untouched.forEach((key) => (this.pipeline[PROPERTIES[key]] = this.wanted(key)));
        this.swapShader();
    }

    private swapShader(): void {
        if (this.isOurs && isHdr(this.pipeline)) {
            useHueKeepingHighlights(bloomPasses(this.pipeline)[0], this.isLinear);
        }
    }

    private switchTo(isOn: boolean): void {
        const { pipeline } = this;
        keepingAutoClear(pipeline.scene, () => {
            pipeline.bloomEnabled = isOn;
            if (!pipeline.automaticBuild) {
                pipeline.prepare();
            }
        });
    }
}
