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

/** An engine that fills its canvas: WebGPU if the address has `?backend=webgpu` and the browser can, else WebGL2. */
export async function startEngine(canvas: HTMLCanvasElement): Promise<AbstractEngine> {
    const wantsWebGPU = new URLSearchParams(location.search).get("backend") === "webgpu";
    const engine = await createEngine(
        canvas,
        wantsWebGPU && (await WebGPUEngine.IsSupportedAsync) ? "webgpu" : "webgl2",
    );
    engine.setHardwareScalingLevel(1 / Math.min(devicePixelRatio, 2));
    new ResizeObserver(() => engine.onBeginFrameObservable.addOnce(() => engine.resize())).observe(canvas);
    return engine;
}
