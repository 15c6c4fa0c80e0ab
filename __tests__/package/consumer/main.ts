// The least that a game imports: an engine, a scene, a camera and the package.
import { FreeCamera } from "@babylonjs/core/Cameras/freeCamera.js";
import { Engine } from "@babylonjs/core/Engines/engine.js";
import { WebGPUEngine } from "@babylonjs/core/Engines/webgpuEngine.js";
import { Color4 } from "@babylonjs/core/Maths/math.color.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Scene } from "@babylonjs/core/scene.js";
import { CreateCampfire, EnableBloom } from "babylon-kindling";

const canvas = document.querySelector("canvas")!;

async function draw(backend: string): Promise<number[]> {
    const engine = backend === "webgpu" ? new WebGPUEngine(canvas) : new Engine(canvas, true);
    if (engine instanceof WebGPUEngine) {
        await engine.initAsync();
    }
    const scene = new Scene(engine);
    scene.clearColor = new Color4(0, 0, 0, 1);
    new FreeCamera("camera", new Vector3(0, 0.3, -3), scene);

    EnableBloom(scene);
    const fire = CreateCampfire("camp", { smoke: { customData: { custom1: { y: { min: 0.5, max: 1 } } } } }, scene);
    fire.set({ embers: false });
    // @ts-expect-error The options are typed.
    void ((): unknown => fire.set({ ember: false }));

    await scene.whenReadyAsync();
    engine.beginFrame();
    scene.render();
    engine.endFrame();
    const copy = new OffscreenCanvas(128, 128).getContext("2d")!;
    copy.drawImage(canvas, 0, 0);
    return [...copy.getImageData(0, 0, 128, 128).data];
}

Object.assign(window, { draw });
