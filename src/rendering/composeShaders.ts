/**
 * Composes shaders from a set of looks and a vertex stage. Only what differs by language is written twice: inputs,
 * texture reads, and the shell around them with Babylon's includes. The rest comes from the .glsl files.
 */
import type { LookKind } from "../definition/Look.js";
import { loaded } from "../shaders/loaded.js";
import { link, type ShaderSource } from "../shaders/ShaderSource.js";
import { source as present } from "./present.glsl.js";
import { VIEW_TABLE } from "./tables.js";
import { composeGlsl } from "./webgl/glslShell.js";
import { loadWebGpu } from "./webgpu/load.js";
import type { ComposedShaders } from "./Shell.js";

/** What one kind of draw puts in its shaders. */
export interface VertexStage {
    attributes: string[];
    uniforms: string[];
    samplers: string[];
    /** `fetchRecords`, `fetchLayers` and `fetchDraws`, which the fragment stage gets too. */
    tables: ShaderSource[];
    declarations: ShaderSource[];
    /** Statements that fill in `corner`. */
    main: { glsl: string; wgsl: string };
    /** Whether looks use their far shading. */
    isFar?: boolean;
}

const loadImageProcessing = (): Promise<unknown> => import("./webgl/imageProcessing.js");

export function samplerNames(kind: LookKind): string[] {
    return Array.from({ length: kind.textureCount ?? 0 }, (_, index) => `look${kind.id}Texture${index + 1}`);
}

function samplerSource(name: string, isVertex: boolean): ShaderSource {
    const sample = (uv: string): string =>
        isVertex
            ? `textureSampleLevel(${name}, ${name}Sampler, ${uv}, 0.0)`
            : `textureSample(${name}, ${name}Sampler, ${uv})`;
    return {
        glsl: `uniform sampler2D ${name};
vec4 ${name}Repeating(vec2 uv) { return texture(${name}, uv); }
vec4 ${name}Clamped(vec2 uv) {
    vec2 edge = 0.5 / vec2(textureSize(${name}, 0));
    return texture(${name}, clamp(uv, edge, 1.0 - edge));
}`,
        wgsl: `var ${name}: texture_2d<f32>;
var ${name}Sampler: sampler;
fn ${name}Repeating(uv: vec2f) -> vec4f { return ${sample("uv")}; }
fn ${name}Clamped(uv: vec2f) -> vec4f {
    let edge = 0.5 / vec2f(textureDimensions(${name}));
    return ${sample("clamp(uv, edge, 1.0 - edge)")};
}`,
    };
}

function withOwnSamplers(code: string, { id, textureNames = ["texture"] }: LookKind): string {
    const reads = new RegExp(`\\b(${textureNames.join("|")})(Repeating|Clamped)([23]?)\\b`, "g");
    return code.replace(
        reads,
        (_, name, wrap, index) => `look${id}Texture${index || textureNames.indexOf(name) + 1}${wrap}`,
    );
}

/** The looks' functions, each reading its own textures. */
export function lookSources(kinds: readonly LookKind[], isVertex: boolean): ShaderSource[] {
    return kinds.flatMap((kind) => [
        ...samplerNames(kind).map((name) => samplerSource(name, isVertex)),
        { ...kind.source, rewrite: (code) => withOwnSamplers(code, kind) },
    ]);
}

/** Gives nothing while code is being downloaded. `isProcessed` is whether they may have to do the scene's image processing. */
export function composeShaders(
    kinds: readonly LookKind[],
    stage: VertexStage,
    isProcessed: boolean,
    isWebGPU: boolean,
): ComposedShaders | undefined {
    const vertex = link([...stage.tables, VIEW_TABLE, ...stage.declarations], isWebGPU);
    const fragment = link([...stage.tables, VIEW_TABLE, present, ...lookSources(kinds, false)], isWebGPU);
    const compose = isWebGPU
        ? loaded(loadWebGpu)?.composeWgsl
        : (!isProcessed || loaded(loadImageProcessing)) && composeGlsl;
    if (!vertex || !fragment || typeof compose !== "function") {
        return undefined;
    }
    const shading = kinds.map(({ id, name, farPixels }) => {
        const far = farPixels && stage.isFar ? "Far" : "";
        return `if (corner_material.x == ${id}.0) { shaded = shade${far}${name}(readSurface()); }`;
    });
    const processing = ["helperFunctions", "imageProcessingDeclaration", "imageProcessingFunctions"];
    return compose({
        vertex,
        main:
            stage.main[isWebGPU ? "wgsl" : "glsl"] +
            (kinds.some((kind) => kind.sharesNoise) ? "placeInSharedNoise();" : ""),
        fragment: `#ifdef IMAGEPROCESSING
${isProcessed ? processing.map((name) => `#include<${name}>`).join("\n") : ""}
#endif
${fragment}`,
        shading: shading.join("\n"),
    });
}
