import type { IImageProcessingConfigurationDefines } from "@babylonjs/core/Materials/imageProcessingConfiguration.defines.js";
import { ImageProcessingConfiguration } from "@babylonjs/core/Materials/imageProcessingConfiguration.js";
import { MaterialDefines } from "@babylonjs/core/Materials/materialDefines.js";
import type { Effect } from "@babylonjs/core/Materials/effect.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { drawToGeometryTextures } from "../babylonInternals.js";
import type { FocusMap } from "./passRules.js";
import { type PassState, passStateOf } from "./PassState.js";
import {
    OUTPUT_DEFERRED,
    OUTPUT_FOCUS_MAP,
    OUTPUT_GLOW_MAP,
    OUTPUT_LINEAR,
    OUTPUT_SHINING,
    OUTPUT_TONE_MAPPED,
} from "./present.glsl.js";

/** Whether what is drawn now goes to a target that holds linear light, for a post-process to finish. */
export function isDeferred({ imageProcessingConfiguration: { applyByPostProcess, isEnabled } }: Scene): boolean {
    return applyByPostProcess && isEnabled;
}

/** As `focusDepth` in present.glsl takes them. */
function bindFocusTerms(effect: Effect, scene: Scene, map: FocusMap): void {
    const { minZ, maxZ } = scene.activeCamera!;
    // What the map holds at the near plane, and how much more at the far one. A view looks down -Z if it is right-handed.
    const sign = scene.useRightHandedSystem ? -1 : 1;
    const near = map === "share" ? 0 : sign * minZ;
    const span = map === "share" ? 1 : sign * (maxZ - minZ);
    if (scene.getProjectionMatrix().m[15] === 0) {
        const perMetre = span / (maxZ - minZ);
        effect.setFloat3("focusTerms", near - minZ * perMetre, 0, perMetre);
    } else {
        const isReversed = scene.getEngine().useReverseDepthBuffer;
        effect.setFloat3("focusTerms", isReversed ? near + span : near, isReversed ? -span : span, 0);
    }
}

/**
 * What a shader needs in order to follow the scene's image processing and its depth, which ShaderMaterial ignores. What
 * differs from pass to pass is a uniform, so that a shader that is ready for one pass is ready for all.
 */
export class OutputMode {
    public defines: string[] = [];
    public uniforms: string[] = [];
    public samplers: string[] = [];
    public readonly dispose: () => void;
    private isStale = true;
    /** Whether the shader has to do the image processing itself, in some passes. */
    public isApplied = false;
    /** Whether the lists were made in a pass that may have `disableImageProcessing`, which tells no observer. */
    private wasDeferred = false;
    private readonly pass: PassState;
    private isLogarithmic = false;
    private isFaded = false;

    public constructor(private readonly scene: Scene) {
        this.pass = passStateOf(scene);
        const observer = scene.imageProcessingConfiguration.onUpdateParameters.add(() => (this.isStale = true));
        this.dispose = () => observer.remove();
    }

    /** Brings the three lists up to date. Returns whether they may have changed. */
    public refresh(): boolean {
        const { isLogarithmic, depthSource } = this.pass;
        const isFaded = depthSource !== undefined;
        this.isStale ||= this.wasDeferred && !isDeferred(this.scene);
        if (!this.isStale && isLogarithmic === this.isLogarithmic && isFaded === this.isFaded) {
            return false;
        }
        // Babylon's class for these is not on its global, which the script build uses.
        const defines = new MaterialDefines() as MaterialDefines & IImageProcessingConfigurationDefines;
        this.scene.imageProcessingConfiguration.prepareDefines(defines);
        defines.rebuild();
        this.defines = [];
        this.uniforms = ["outputMode", "focusTerms"];
        this.samplers = [];
        this.wasDeferred = isDeferred(this.scene);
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
        if ((this.isFaded = isFaded)) {
            this.defines.push("#define DEPTH_FADE");
            this.uniforms.push("depthSoftness");
            this.samplers.push("kindlingDepth");
        }
        this.isStale = false;
        return true;
    }

    /** `mesh` is what a glow layer is asked about. */
    public bind(effect: Effect, mesh: AbstractMesh): void {
        const { scene, pass } = this;
        effect.setFloat("outputMode", this.modeFor(mesh));
        if (pass.focusMap) {
            bindFocusTerms(effect, scene, pass.focusMap);
        }
        drawToGeometryTextures(effect, pass.focusMap === "metres");
        if (this.isApplied) {
            scene.imageProcessingConfiguration.bind(effect);
        }
        if (this.isLogarithmic) {
            effect.setFloat("logarithmicDepthConstant", 2 / Math.log2(scene.activeCamera!.maxZ + 1));
        }
        if (this.isFaded) {
            const source = pass.depthSource!;
            const depth = pass.isView ? source.depthOf(scene.activeCamera!) : undefined;
            effect.setFloat("depthSoftness", depth ? source.softness : 0);
            effect.setTexture("kindlingDepth", depth ?? source.blank);
        }
    }

    private modeFor(mesh: AbstractMesh): number {
        const { scene, pass } = this;
        if (pass.focusMap) {
            return OUTPUT_FOCUS_MAP;
        }
        if (pass.glowLayer) {
            return OUTPUT_GLOW_MAP | (pass.glowLayer.hasMesh(mesh) ? OUTPUT_SHINING : 0);
        }
        const toneMapped = scene.imageProcessingConfiguration.toneMappingEnabled ? OUTPUT_TONE_MAPPED : 0;
        if (isDeferred(scene)) {
            return OUTPUT_LINEAR | OUTPUT_DEFERRED | toneMapped;
        }
        return this.isApplied ? OUTPUT_LINEAR | toneMapped : 0;
    }
}
