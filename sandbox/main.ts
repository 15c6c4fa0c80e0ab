import { WebGPUEngine } from "@babylonjs/core/Engines/webgpuEngine.js";
import { addControls } from "./controls.js";
import { createEngine } from "./engine.js";
import { Sandbox } from "./Sandbox.js";

const canvas = document.querySelector("canvas")!;
const hasWebGPU = await WebGPUEngine.IsSupportedAsync;
const backend = hasWebGPU && new URLSearchParams(location.search).get("backend") === "webgpu" ? "webgpu" : "webgl2";
const engine = await createEngine(canvas, backend);
engine.setHardwareScalingLevel(1 / Math.min(devicePixelRatio, 2));

const sandbox = new Sandbox(engine);
sandbox.camp.camera.attachControl();
addControls(sandbox, backend, { WebGL2: "webgl2", ...(hasWebGPU && { WebGPU: "webgpu" }) });
addEventListener("resize", () => engine.resize());
engine.runRenderLoop(() => sandbox.scene.render());
