import "@babylonjs/core/Engines/Extensions/engine.alpha.js";
import { Constants } from "@babylonjs/core/Engines/constants.js";
import type { Effect } from "@babylonjs/core/Materials/effect.js";
import { ImageProcessingConfigurationDefines } from "@babylonjs/core/Materials/imageProcessingConfiguration.defines.js";
import {
    PrepareSamplersForImageProcessing,
    PrepareUniformsForImageProcessing,
} from "@babylonjs/core/Materials/imageProcessingConfiguration.functions.js";
import { ShaderLanguage } from "@babylonjs/core/Materials/shaderLanguage.js";
import { ShaderMaterial } from "@babylonjs/core/Materials/shaderMaterial.js";
import type { Matrix } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { keepCompiled } from "../babylonInternals.js";
import type { LookKind } from "../definition/Look.js";
import type { DataTexture } from "./DataTexture.js";
import type { LookTextures } from "./LookTextures.js";
import type { DrawProxy } from "./ParticleMesh.js";
import { OUTPUT_DEFERRED, OUTPUT_LINEAR, OUTPUT_TONE_MAPPED } from "./present.glsl.js";
import { composeShaders, samplerName, TABLES, usesTexture } from "./shells.js";

const TABLE_SAMPLERS = TABLES.map((name) => `kindling${name}`);
const kept = new WeakSet<Effect>();

/** One ShaderMaterial for a set of looks. It follows the scene's image processing, which ShaderMaterial ignores. */
export class ParticleMaterial extends ShaderMaterial {
    /** Whether a shader of it has ever been ready to draw. */
    public hasCompiled = false;
    private readonly textured: { id: number; sampler: string }[];
    private isProcessingStale = true;
    private appliesProcessing = false;
    /** The `sceneVariant` that each shader was found ready for. */
    private readyFor = new WeakMap<Effect, number>();

    public constructor(
        public readonly kinds: readonly LookKind[],
        private readonly tables: readonly DataTexture[],
        private readonly lookTextures: LookTextures,
        scene: Scene,
    ) {
        const { isWebGPU } = scene.getEngine();
        super("Kindling", scene, composeShaders(kinds, isWebGPU), {
            shaderLanguage: isWebGPU ? ShaderLanguage.WGSL : ShaderLanguage.GLSL,
            attributes: [],
            uniforms: ["viewProjection", "drawStart"],
            samplers: [...TABLE_SAMPLERS, ...kinds.filter(usesTexture).map(samplerName)],
            needAlphaBlending: true,
            useClipPlane: true,
        });
        this.alphaMode = Constants.ALPHA_PREMULTIPLIED_PORTERDUFF;
        this.backFaceCulling = false;
        this.disableDepthWrite = true;
        this.doNotSerialize = true;
        this.textured = kinds.filter(usesTexture).map((kind) => ({ id: kind.id, sampler: samplerName(kind) }));

        const observer = scene.imageProcessingConfiguration.onUpdateParameters.add(() => {
            this.isProcessingStale = true;
        });
        this.onDisposeObservable.add(() => observer?.remove());
    }

    /** ShaderMaterial rebuilds its list of defines on every call; this asks it only when they could have changed. */
    public override isReady(mesh?: AbstractMesh, useInstances?: boolean, subMesh?: SubMesh): boolean {
        if (this.isProcessingStale) {
            this.followImageProcessing();
        }
        const variant = this.sceneVariant();
        if (subMesh?.effect && this.readyFor.get(subMesh.effect) === variant && subMesh.effect.isReady()) {
            return true;
        }
        const isReady = super.isReady(mesh, useInstances, subMesh);
        if (isReady && subMesh?.effect) {
            this.hasCompiled = true;
            this.readyFor.set(subMesh.effect, variant);
            if (!kept.has(subMesh.effect)) {
                kept.add(subMesh.effect);
                keepCompiled(subMesh.effect);
            }
        }
        return isReady;
    }

    public override bindForSubMesh(world: Matrix, mesh: Mesh, subMesh: SubMesh): void {
        super.bindForSubMesh(world, mesh, subMesh);
        const effect = subMesh.effect!;
        const draw = (subMesh as DrawProxy).draw!;
        effect.setFloat2("drawStart", draw.viewAddress, draw.firstEntry);
        for (let index = 0; index < this.tables.length; index++) {
            effect.setTexture(TABLE_SAMPLERS[index], this.tables[index].texture);
        }
        for (let index = 0; index < this.textured.length; index++) {
            const { id, sampler } = this.textured[index];
            this.lookTextures.bind(effect, sampler, draw.textures[id]);
        }
        if (this.appliesProcessing) {
            this.getScene().imageProcessingConfiguration.bind(effect);
        }
    }

    /** One bit for each thing about the scene that ShaderMaterial turns into a define. */
    private sceneVariant(): number {
        const scene = this.getScene();
        const isMultiview = (scene.activeCamera?.outputRenderTarget?.getViewCount() ?? 1) > 1;
        return (
            (scene.clipPlane ? 1 : 0) |
            (scene.clipPlane2 ? 2 : 0) |
            (scene.clipPlane3 ? 4 : 0) |
            (scene.clipPlane4 ? 8 : 0) |
            (scene.clipPlane5 ? 16 : 0) |
            (scene.clipPlane6 ? 32 : 0) |
            (isMultiview ? 64 : 0)
        );
    }

    private followImageProcessing(): void {
        const configuration = this.getScene().imageProcessingConfiguration;
        const defines = new ImageProcessingConfigurationDefines();
        configuration.prepareDefines(defines);
        this.appliesProcessing = defines.IMAGEPROCESSING;
        const isLinear = defines.IMAGEPROCESSING || defines.IMAGEPROCESSINGPOSTPROCESS;
        const mode =
            (isLinear ? OUTPUT_LINEAR : 0) |
            (isLinear && configuration.toneMappingEnabled ? OUTPUT_TONE_MAPPED : 0) |
            (defines.IMAGEPROCESSINGPOSTPROCESS ? OUTPUT_DEFERRED : 0);
        const { options } = this;
        options.defines = [`#define OUTPUT_MODE ${mode}`];
        if (this.appliesProcessing) {
            options.defines.push(defines.toString());
            PrepareUniformsForImageProcessing(options.uniforms, defines);
            PrepareSamplersForImageProcessing(options.samplers, defines);
            options.uniforms = [...new Set(options.uniforms)];
            options.samplers = [...new Set(options.samplers)];
        }
        this.readyFor = new WeakMap();
        this.isProcessingStale = false;
    }
}
