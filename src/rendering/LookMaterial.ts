import "@babylonjs/core/Engines/Extensions/engine.alpha.js";
import { ShaderLanguage } from "@babylonjs/core/Materials/shaderLanguage.js";
import { ShaderMaterial } from "@babylonjs/core/Materials/shaderMaterial.js";
import type { Matrix } from "@babylonjs/core/Maths/math.vector.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { ALPHA_PREMULTIPLIED_PORTERDUFF } from "../babylonConstants.js";
import type { LookKind } from "../definition/Look.js";
import { OutputMode } from "./OutputMode.js";
import { composeShaders, samplerNames, type VertexStage } from "./shells.js";

/** The names that a vertex stage adds to a shader. */
export interface StageInputs {
    attributes: string[];
    uniforms: string[];
    samplers: string[];
}

/** A ShaderMaterial that shades with looks: premultiplied, two-sided, and writing no depth. */
export class LookMaterial extends ShaderMaterial {
    private readonly output: OutputMode;

    public constructor(name: string, kinds: readonly LookKind[], stage: VertexStage & StageInputs, scene: Scene) {
        const { isWebGPU } = scene.getEngine();
        super(name, scene, composeShaders(kinds, stage, isWebGPU), {
            shaderLanguage: isWebGPU ? ShaderLanguage.WGSL : ShaderLanguage.GLSL,
            attributes: [...stage.attributes],
            uniforms: ["viewProjection", ...stage.uniforms],
            samplers: [...stage.samplers, ...kinds.flatMap(samplerNames)],
            needAlphaBlending: true,
            useClipPlane: true,
        });
        this.alphaMode = ALPHA_PREMULTIPLIED_PORTERDUFF;
        this.backFaceCulling = false;
        this.disableDepthWrite = true;
        // A scene's performance priority would freeze it.
        this.checkReadyOnlyOnce = false;
        this.output = new OutputMode(scene);
        this.onDisposeObservable.add(this.output.dispose);
    }

    public override bindForSubMesh(world: Matrix, mesh: Mesh, subMesh: SubMesh): void {
        super.bindForSubMesh(world, mesh, subMesh);
        this.output.bind(subMesh.effect!, mesh);
    }

    /** Call before asking for readiness. Returns whether the defines may have changed. */
    protected followScene(): boolean {
        const { options, output } = this;
        if (!output.refresh()) {
            return false;
        }
        options.defines = output.defines;
        options.uniforms = [...new Set([...options.uniforms, ...output.uniforms])];
        options.samplers = [...new Set([...options.samplers, ...output.samplers])];
        return true;
    }
}
