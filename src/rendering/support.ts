import type { AbstractEngine } from "@babylonjs/core/Engines/abstractEngine.js";
import type { ThinEngine } from "@babylonjs/core/Engines/thinEngine.js";

/** A NullEngine says that it is WebGL1, and has no driver to name. */
export function isHeadless(engine: AbstractEngine): boolean {
    return !engine.isWebGPU && !(engine as ThinEngine).getGlInfo().version;
}

/** It has neither whole-number texture reads nor a vertex's index, so no effect can be drawn on it. */
export function isWebGL1(engine: AbstractEngine): boolean {
    return !engine.isWebGPU && (engine as ThinEngine).webGLVersion < 2 && !isHeadless(engine);
}
