/**
 * Composes the shaders for a set of looks. Only what differs by language is written here twice: inputs, texture
 * reads and Babylon's includes. The rest comes from the .glsl files.
 */
import "@babylonjs/core/Shaders/ShadersInclude/clipPlaneFragment.js";
import "@babylonjs/core/Shaders/ShadersInclude/clipPlaneFragmentDeclaration.js";
import "@babylonjs/core/Shaders/ShadersInclude/clipPlaneVertex.js";
import "@babylonjs/core/Shaders/ShadersInclude/clipPlaneVertexDeclaration.js";
import "@babylonjs/core/Shaders/ShadersInclude/helperFunctions.js";
import "@babylonjs/core/Shaders/ShadersInclude/imageProcessingDeclaration.js";
import "@babylonjs/core/Shaders/ShadersInclude/imageProcessingFunctions.js";
import "@babylonjs/core/ShadersWGSL/ShadersInclude/clipPlaneFragment.js";
import "@babylonjs/core/ShadersWGSL/ShadersInclude/clipPlaneFragmentDeclaration.js";
import "@babylonjs/core/ShadersWGSL/ShadersInclude/clipPlaneVertex.js";
import "@babylonjs/core/ShadersWGSL/ShadersInclude/clipPlaneVertexDeclaration.js";
import "@babylonjs/core/ShadersWGSL/ShadersInclude/helperFunctions.js";
import "@babylonjs/core/ShadersWGSL/ShadersInclude/imageProcessingDeclaration.js";
import "@babylonjs/core/ShadersWGSL/ShadersInclude/imageProcessingFunctions.js";
import { source as layout, TEXTURE_WIDTH } from "../data/layout.glsl.js";
import type { LookKind } from "../definition/Look.js";
import { source as surface } from "../looks/surface.glsl.js";
import { source as motion } from "../simulation/motion.glsl.js";
import { source as corner } from "./corner.glsl.js";
import { source as present } from "./present.glsl.js";
import { source as track } from "./track.glsl.js";

/** The float textures. Each has a sampler `kindling<Name>`, and is read through `fetch<Name>`. */
export const TABLES = ["Records", "Layers", "Draws"] as const;

/** The fields of `Corner` that are the same all over a quad. */
const FLAT = ["color", "custom1", "custom2", "material", "moment", "pose", "fog"];

const TEXTURE_READ = /texture(Repeating|Clamped)/g;

interface Sources {
    vertexSource: string;
    fragmentSource: string;
}

export function usesTexture(kind: LookKind): boolean {
    return kind.source.glsl.search(TEXTURE_READ) >= 0;
}

export function samplerName(kind: LookKind): string {
    return `look${kind.id}Texture`;
}

function lines<Item>(items: readonly Item[], line: (item: Item) => string): string {
    return items.map(line).join("\n");
}

function lookCode(kind: LookKind, language: "glsl" | "wgsl"): string {
    return kind.source[language].replace(TEXTURE_READ, `$&${kind.id}`);
}

const TEXEL = `texel % ${TEXTURE_WIDTH}, texel / ${TEXTURE_WIDTH}`;

function glslTable(name: string): string {
    return `uniform highp sampler2D kindling${name};
vec4 fetch${name}(int texel) { return texelFetch(kindling${name}, ivec2(${TEXEL}), 0); }`;
}

function wgslTable(name: string): string {
    return `var kindling${name}: texture_2d<f32>;
fn fetch${name}(texel: i32) -> vec4f { return textureLoad(kindling${name}, vec2i(${TEXEL}), 0); }`;
}

function glslSampler(kind: LookKind): string {
    const name = samplerName(kind);
    return `uniform sampler2D ${name};
vec4 textureRepeating${kind.id}(vec2 uv) { return texture(${name}, uv); }
vec4 textureClamped${kind.id}(vec2 uv) {
    vec2 edge = 0.5 / vec2(textureSize(${name}, 0));
    return texture(${name}, clamp(uv, edge, 1.0 - edge));
}`;
}

function wgslSampler(kind: LookKind): string {
    const name = samplerName(kind);
    return `var ${name}: texture_2d<f32>;
var ${name}Sampler: sampler;
fn textureRepeating${kind.id}(uv: vec2f) -> vec4f { return textureSample(${name}, ${name}Sampler, uv); }
fn textureClamped${kind.id}(uv: vec2f) -> vec4f {
    let edge = 0.5 / vec2f(textureDimensions(${name}));
    return textureSample(${name}, ${name}Sampler, clamp(uv, edge, 1.0 - edge));
}`;
}

function composeGlsl(kinds: readonly LookKind[]): Sources {
    const shared = `
precision highp float;
precision highp int;
${lines(TABLES, glslTable)}
varying vec3 v_spot;
${lines(FLAT, (name) => `flat varying vec4 v_${name};`)}
${layout.glsl}`;
    const vertexSource = `${shared}
#include<clipPlaneVertexDeclaration>
uniform mat4 viewProjection;
#ifdef MULTIVIEW
uniform mat4 viewProjectionR;
#endif
uniform vec2 drawStart;
${motion.glsl}${track.glsl}${corner.glsl}
void main(void) {
    Corner corner = placeCorner(gl_VertexID, int(drawStart.x), int(drawStart.y));
    vec4 worldPos = vec4(corner.position, 1.0);
    gl_Position = viewProjection * worldPos;
#ifdef MULTIVIEW
    if (gl_ViewID_OVR != 0u) { gl_Position = viewProjectionR * worldPos; }
#endif
${lines(["spot", ...FLAT], (name) => `v_${name} = corner.${name};`)}
#include<clipPlaneVertex>
}`;
    const fragmentSource = `${shared}
#include<clipPlaneFragmentDeclaration>
#ifdef IMAGEPROCESSING
#include<helperFunctions>
#include<imageProcessingDeclaration>
#include<imageProcessingFunctions>
#endif
${lines(kinds.filter(usesTexture), glslSampler)}
${surface.glsl}${present.glsl}
${lines(kinds, (kind) => lookCode(kind, "glsl"))}
void main(void) {
#include<clipPlaneFragment>
    Surface surface = readSurface(v_spot, v_color, v_custom1, v_custom2, v_material, v_moment, v_pose);
    Shade shade = Shade(vec3(0.0), 0.0, 0.0, 0.0);
${lines(kinds, (kind) => `if (int(v_material.x) == ${kind.id}) { shade = shade${kind.name}(surface); }`)}
    if (shade.alpha <= 0.0) { discard; }
    vec4 light = toLight(shade, v_spot, v_color, v_material, v_fog);
    vec3 shown = forTarget(light, OUTPUT_MODE);
#ifdef IMAGEPROCESSING
    shown = applyImageProcessing(vec4(shown, 1.0)).rgb;
#endif
    gl_FragColor = toPixel(shown, light, v_material, v_fog, OUTPUT_MODE);
}`;
    return { vertexSource, fragmentSource };
}

function composeWgsl(kinds: readonly LookKind[]): Sources {
    const shared = `
${lines(TABLES, wgslTable)}
varying v_spot: vec3f;
${lines(FLAT, (name) => `flat varying v_${name}: vec4f;`)}
${layout.wgsl}`;
    const vertexSource = `${shared}
#include<clipPlaneVertexDeclaration>
uniform viewProjection: mat4x4f;
uniform drawStart: vec2f;
${motion.wgsl}${track.wgsl}${corner.wgsl}
@vertex
fn main(input: VertexInputs) -> FragmentInputs {
    let corner = placeCorner(i32(input.vertexIndex), i32(uniforms.drawStart.x), i32(uniforms.drawStart.y));
    let worldPos = vec4f(corner.position, 1.0);
    vertexOutputs.position = uniforms.viewProjection * worldPos;
${lines(["spot", ...FLAT], (name) => `vertexOutputs.v_${name} = corner.${name};`)}
#include<clipPlaneVertex>
}`;
    // The look is the same all over a triangle, so sampling inside its branch is sound, though WGSL cannot prove it.
    const fragmentSource = `#define DISABLE_UNIFORMITY_ANALYSIS
${shared}
#include<clipPlaneFragmentDeclaration>
#ifdef IMAGEPROCESSING
#include<helperFunctions>
#include<imageProcessingDeclaration>
#include<imageProcessingFunctions>
#endif
${lines(kinds.filter(usesTexture), wgslSampler)}
${surface.wgsl}${present.wgsl}
${lines(kinds, (kind) => lookCode(kind, "wgsl"))}
@fragment
fn main(input: FragmentInputs) -> FragmentOutputs {
#include<clipPlaneFragment>
    let surface = readSurface(input.v_spot, input.v_color, input.v_custom1, input.v_custom2, input.v_material, input.v_moment, input.v_pose);
    var shade = Shade();
${lines(kinds, (kind) => `if (i32(input.v_material.x) == ${kind.id}) { shade = shade${kind.name}(surface); }`)}
    if (shade.alpha <= 0.0) { discard; }
    let light = toLight(shade, input.v_spot, input.v_color, input.v_material, input.v_fog);
    var shown = forTarget(light, OUTPUT_MODE);
#ifdef IMAGEPROCESSING
    shown = applyImageProcessing(vec4f(shown, 1.0)).rgb;
#endif
    fragmentOutputs.color = toPixel(shown, light, input.v_material, input.v_fog, OUTPUT_MODE);
}`;
    return { vertexSource, fragmentSource };
}

export function composeShaders(kinds: readonly LookKind[], isWebGPU: boolean): Sources {
    return isWebGPU ? composeWgsl(kinds) : composeGlsl(kinds);
}
