import type { AbstractEngine } from "@babylonjs/core/Engines/abstractEngine.js";
import { Engine } from "@babylonjs/core/Engines/engine.js";
import { WebGPUEngine } from "@babylonjs/core/Engines/webgpuEngine.js";

export type Backend = "webgl2" | "webgpu";

export interface EngineOptions {
    antialias?: boolean;
    useLargeWorldRendering?: boolean;
}

export async function createEngine(
    canvas: HTMLCanvasElement,
    backend: Backend,
    options: EngineOptions = {},
): Promise<AbstractEngine> {
    const settings = { antialias: true, ...options };
    if (backend === "webgl2") {
        return new Engine(canvas, settings.antialias, settings);
    }
    const engine = new WebGPUEngine(canvas, settings);
    await engine.initAsync();
    return engine;
}
