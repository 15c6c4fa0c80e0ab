import type { IImageProcessingConfigurationDefines } from "@babylonjs/core/Materials/imageProcessingConfiguration.defines.js";
import { ImageProcessingConfiguration } from "@babylonjs/core/Materials/imageProcessingConfiguration.js";
import { MaterialDefines } from "@babylonjs/core/Materials/materialDefines.js";
import type { Effect } from "@babylonjs/core/Materials/effect.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { OUTPUT_DEFERRED, OUTPUT_LINEAR, OUTPUT_TONE_MAPPED } from "./present.glsl.js";
import { depthOf, type SceneDepth } from "./SceneDepth.js";

/** What a shader needs in order to follow the scene's image processing and its depth, which ShaderMaterial ignores. */
export class OutputMode {
    public defines: string[] = [];
    public uniforms: string[] = [];
    public samplers: string[] = [];
    public readonly dispose: () => void;
    private isStale = true;
    private isApplied = false;
    private readonly depth: SceneDepth;
    private isLogarithmic = false;
    private isFaded = false;

    public constructor(private readonly scene: Scene) {
        this.depth = depthOf(scene);
        const observer = scene.imageProcessingConfiguration.onUpdateParameters.add(() => (this.isStale = true));
        this.dispose = () => observer.remove();
    }

    /** Brings the three lists up to date. Returns whether they may have changed. */
    public refresh(): boolean {
        const { isLogarithmic, source } = this.depth;
        if (!this.isStale && isLogarithmic === this.isLogarithmic && (source !== undefined) === this.isFaded) {
            return false;
        }
        const configuration = this.scene.imageProcessingConfiguration;
        // Babylon's class for these is not on its global, which the script build uses.
        const defines = new MaterialDefines() as MaterialDefines & IImageProcessingConfigurationDefines;
        configuration.prepareDefines(defines);
        defines.rebuild();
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
            ImageProcessingConfiguration.PrepareUniforms(this.uniforms, defines);
            ImageProcessingConfiguration.PrepareSamplers(this.samplers, defines);
        }
        if ((this.isLogarithmic = isLogarithmic)) {
            this.defines.push("#define LOGARITHMICDEPTH");
            this.uniforms.push("logarithmicDepthConstant");
        }
        if ((this.isFaded = source !== undefined)) {
            this.defines.push("#define DEPTH_FADE");
            this.uniforms.push("depthSoftness");
            this.samplers.push("kindlingDepth");
        }
        this.isStale = false;
        return true;
    }

    public bind(effect: Effect): void {
        if (this.isApplied) {
            this.scene.imageProcessingConfiguration.bind(effect);
        }
        if (this.isLogarithmic) {
            effect.setFloat("logarithmicDepthConstant", 2 / Math.log2(this.scene.activeCamera!.maxZ + 1));
        }
        if (this.isFaded) {
            effect.setFloat("depthSoftness", this.depth.source!.softness);
            effect.setTexture("kindlingDepth", this.depth.source!.texture);
        }
    }
}
