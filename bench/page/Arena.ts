/** One contender's scene, driven from run.ts through `window.bench`. */
import { ArcRotateCamera } from "@babylonjs/core/Cameras/arcRotateCamera.js";
import { Engine } from "@babylonjs/core/Engines/engine.js";
import { WebGPUEngine } from "@babylonjs/core/Engines/webgpuEngine.js";
import { Color4 } from "@babylonjs/core/Maths/math.color.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Scene } from "@babylonjs/core/scene.js";
import { CreateCampfire, GetVfxSystem, ParticleSystemSimulation, type Simulation } from "../../index.js";
import type { Backend } from "../../sandbox/engine.js";
import { gpuParticleSystem, particleSystem } from "./babylonPeers.js";
import { greasedLines, kindlingBolts, ribbons } from "./bolts.js";
import type { Contender } from "./contender.js";
import { drawCalls, watchDrawCalls } from "./drawCalls.js";
import { quarks } from "./quarksPeer.js";

function kindling(simulation: Simulation | null): Contender {
    return (scene, places) => {
        places.forEach((place) => CreateCampfire("fire", { simulation }, scene).position.copyFrom(place));
        return () => GetVfxSystem(scene).stats.particles;
    };
}

const CONTENDERS = {
    "empty scene": () => () => 0,
    Kindling: kindling(null),
    "Kindling, ParticleSystemSimulation": kindling(ParticleSystemSimulation),
    ParticleSystem: particleSystem,
    GPUParticleSystem: gpuParticleSystem,
    "babylon.quarks": quarks,
    "Kindling bolts": kindlingBolts({ branches: 0, sparks: false, flash: 0 }),
    "Kindling bolts, with branches, sparks and flash": kindlingBolts({}),
    "Greased lines": greasedLines,
    Ribbons: ribbons,
} satisfies Record<string, Contender>;

export type ContenderName = keyof typeof CONTENDERS;

/** Proof of what a frame held. */
export interface Evidence {
    particles: number;
    drawCalls: number;
    /** Effects with a lit pixel where their flame, or their bolt's source, should be. */
    effectsSeen: number;
    litPixels: number;
    picture: string;
}

const SPACING = 3;
const PACE_MS = 33;
const canvas = Object.assign(document.createElement("canvas"), { width: 640, height: 360 });

async function createEngine(backend: Backend): Promise<Engine | WebGPUEngine> {
    if (backend === "webgl2") {
        return new Engine(canvas, false);
    }
    const engine = new WebGPUEngine(canvas, { antialias: false });
    // Only babylon.quarks loads these, to turn its GLSL into WGSL.
    await engine.initAsync(
        {
            jsPath: new URL("@babylonjs/core/assets/glslang/glslang.js", import.meta.url).href,
            wasmPath: new URL("@babylonjs/core/assets/glslang/glslang.wasm", import.meta.url).href,
        },
        {
            jsPath: new URL("@babylonjs/core/assets/twgsl/twgsl.js", import.meta.url).href,
            wasmPath: new URL("@babylonjs/core/assets/twgsl/twgsl.wasm", import.meta.url).href,
        },
    );
    return engine;
}

class Bench {
    private engine!: Engine | WebGPUEngine;
    private scene!: Scene;
    private camera!: ArcRotateCamera;
    private places: Vector3[] = [];
    private countParticles!: () => number;

    public async start(name: ContenderName, count: number, backend: Backend): Promise<void> {
        this.engine = await createEngine(backend);
        this.scene = new Scene(this.engine);
        this.scene.useConstantAnimationDeltaTime = true;
        this.scene.clearColor = new Color4(0, 0, 0, 1);
        const side = Math.ceil(Math.sqrt(count));
        const along = (index: number): number => (index - (side - 1) / 2) * SPACING;
        this.places = Array.from(
            { length: count },
            (_, i) => new Vector3(along(i % side), 0, along(Math.floor(i / side))),
        );
        this.camera = new ArcRotateCamera("camera", -1.3, 1.05, 1.25 * side * SPACING + 1.5, new Vector3(0, 1, 0));
        this.countParticles = CONTENDERS[name](this.scene, this.places);
        await this.scene.whenReadyAsync();
    }

    /** Runs frames with no pixels, which a software rasteriser would take minutes over, until the code is hot. */
    public async warmUp(leastFrames: number, mostFrames: number, seconds: number): Promise<void> {
        const stop = watchDrawCalls(true);
        const end = performance.now() + seconds * 1000;
        for (let frame = 0; frame < leastFrames || (frame < mostFrames && performance.now() < end); frame++) {
            this.drawFrame();
            if (frame % 10 === 0) {
                await this.waitForGpu();
            }
        }
        stop();
    }

    /**
     * Main-thread milliseconds of each frame. The GPU finishes between frames, so no call waits on it. All contenders
     * keep one pace, as a display would make them, because a thread that has slept longer starts colder.
     */
    public async time(frames: number): Promise<number[]> {
        const times: number[] = [];
        for (let frame = 0; frame < frames; frame++) {
            const start = performance.now();
            this.drawFrame();
            times.push(performance.now() - start);
            await this.waitForGpu();
            await new Promise((resolve) => setTimeout(resolve, start + PACE_MS - performance.now()));
        }
        return times;
    }

    public gatherEvidence(): Evidence {
        const stop = watchDrawCalls(false);
        this.drawFrame();
        stop();
        const { width, height } = canvas;
        const copy = Object.assign(document.createElement("canvas"), { width, height });
        copy.getContext("2d")!.drawImage(canvas, 0, 0);
        const { data } = copy.getContext("2d")!.getImageData(0, 0, width, height);
        const around = [-1, 0, 1].flatMap((right) => [-1, 0, 1].map((down) => [right, down]));
        const effectsSeen = this.places.filter((place) => {
            const { x, y } = Vector3.TransformCoordinates(
                place.add(new Vector3(0, 0.5, 0)),
                this.scene.getTransformMatrix(),
            );
            const [column, row] = [Math.floor(((1 + x) / 2) * width), Math.floor(((1 - y) / 2) * height)];
            return (
                Math.abs(x) < 1 &&
                Math.abs(y) < 1 &&
                around.some(([right, down]) => data[((row + down) * width + column + right) * 4] > 20)
            );
        }).length;
        const litPixels = data.filter((value, index) => index % 4 === 0 && value > 8).length;
        return {
            particles: this.countParticles(),
            drawCalls: drawCalls.count,
            effectsSeen,
            litPixels,
            picture: copy.toDataURL(),
        };
    }

    private drawFrame(): void {
        this.camera.alpha = -1.45 + 0.1 * Math.sin(this.scene.getFrameId() / 50);
        this.engine.beginFrame();
        this.scene.render();
        this.engine.endFrame();
    }

    private async waitForGpu(): Promise<void> {
        if (this.engine instanceof WebGPUEngine) {
            await (canvas.getContext("webgpu") as unknown as GPUCanvasContext)
                .getConfiguration()!
                .device.queue.onSubmittedWorkDone();
        } else {
            await this.engine.readPixels(0, 0, 1, 1);
        }
        await new Promise((resolve) => setTimeout(resolve));
    }
}

export type { Bench };
Object.assign(window, { bench: new Bench() });
