import { ImageProcessingConfigurationDefines } from "@babylonjs/core/Materials/imageProcessingConfiguration.defines.js";
import {
    PrepareSamplersForImageProcessing,
    PrepareUniformsForImageProcessing,
} from "@babylonjs/core/Materials/imageProcessingConfiguration.functions.js";
import type { Effect } from "@babylonjs/core/Materials/effect.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { OUTPUT_DEFERRED, OUTPUT_LINEAR, OUTPUT_TONE_MAPPED } from "./present.glsl.js";

/** What a shader needs in order to follow the scene's image processing, which ShaderMaterial ignores. */
export class OutputMode {
    public defines: string[] = [];
    public uniforms: string[] = [];
    public samplers: string[] = [];
    public readonly dispose: () => void;
    private isStale = true;
    private isApplied = false;

    public constructor(private readonly scene: Scene) {
        const observer = scene.imageProcessingConfiguration.onUpdateParameters.add(() => (this.isStale = true));
        this.dispose = () => observer.remove();
    }

    /** Brings the three lists up to date. Returns whether they may have changed. */
    public refresh(): boolean {
        if (!this.isStale) {
            return false;
        }
        const configuration = this.scene.imageProcessingConfiguration;
        const defines = new ImageProcessingConfigurationDefines();
        configuration.prepareDefines(defines);
        const isLinear = defines.IMAGEPROCESSING || defines.IMAGEPROCESSINGPOSTPROCESS;
        const mode =
            (isLinear ? OUTPUT_LINEAR : 0) |
            (isLinear && configuration.toneMappingEnabled ? OUTPUT_TONE_MAPPED : 0) |
            (defines.IMAGEPROCESSINGPOSTPROCESS ? OUTPUT_DEFERRED : 0);
        this.defines = [`#define OUTPUT_MODE ${mode}`];
        this.uniforms = [];
        this.samplers = [];
        this.isApplied = defines.IMAGEPROCESSING;
        if (this.isApplied) {
            this.defines.push(defines.toString());
            PrepareUniformsForImageProcessing(this.uniforms, defines);
            PrepareSamplersForImageProcessing(this.samplers, defines);
        }
        this.isStale = false;
        return true;
    }

    public bind(effect: Effect): void {
        if (this.isApplied) {
            this.scene.imageProcessingConfiguration.bind(effect);
        }
    }
}
