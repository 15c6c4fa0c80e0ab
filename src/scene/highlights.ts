/**
 * Our pipeline's choice of what glows. Babylon's takes a pixel whole once its luma passes the threshold, so embers pop
 * and the halo has the colour of the surplus (see present.glsl). This takes the colour that the screen shows, as
 * strongly as the luma is past the threshold.
 */
import { ShaderStore } from "@babylonjs/core/Engines/shaderStore.js";
import type { DefaultRenderingPipeline } from "@babylonjs/core/PostProcesses/RenderPipeline/Pipelines/defaultRenderingPipeline.js";
import { highlightsPass } from "../babylonInternals.js";
import { source } from "./highlights.glsl.js";

const NAME = "kindlingHighlights";

const GLSL = `varying vec2 vUV;
uniform sampler2D textureSampler;
uniform float threshold;
${source.glsl}
void main(void) {
    gl_FragColor = highlight(texture2D(textureSampler, vUV), threshold);
}`;

const WGSL = `varying vUV: vec2f;
var textureSampler: texture_2d<f32>;
var textureSamplerSampler: sampler;
uniform threshold: f32;
${source.wgsl}
@fragment
fn main(input: FragmentInputs) -> FragmentOutputs {
    fragmentOutputs.color = highlight(textureSample(textureSampler, textureSamplerSampler, input.vUV), uniforms.threshold);
}`;

/** Call after each build of the pipeline, which may put Babylon's shader back. */
export function useHueKeepingHighlights(pipeline: DefaultRenderingPipeline): void {
    ShaderStore.ShadersStore[`${NAME}PixelShader`] = GLSL;
    ShaderStore.ShadersStoreWGSL[`${NAME}PixelShader`] = WGSL;
    highlightsPass(pipeline).updateEffect(null, null, null, undefined, undefined, undefined, undefined, NAME);
}
