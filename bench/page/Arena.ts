/** One contender's scene, driven through `window.arena`. */
import { ArcRotateCamera } from "@babylonjs/core/Cameras/arcRotateCamera.js";
import { Engine } from "@babylonjs/core/Engines/engine.js";
import { WebGPUEngine } from "@babylonjs/core/Engines/webgpuEngine.js";
import { DirectionalLight } from "@babylonjs/core/Lights/directionalLight.js";
import { HemisphericLight } from "@babylonjs/core/Lights/hemisphericLight.js";
import { Color4 } from "@babylonjs/core/Maths/math.color.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Scene } from "@babylonjs/core/scene.js";
import type { Backend } from "../../sandbox/engine.js";
import { hash, TO_UNIT } from "../../src/records/random.js";
import { watchGpuCalls } from "./gpuCalls.js";
import { type ContenderName, findContender } from "./scenarios.js";
import { measureShading } from "./shading.js";
import { type Trial, WORKLOADS } from "./workloads.js";

/** Proof of what a frame held. */
export interface Evidence {
    particles: number;
    drawCalls: number;
    /** Effects with a lit pixel where their flame, or their bolt's source, should be. */
    effectsSeen: number;
    uploadedBytes: number;
    /** What the 32-bit textures hold, which is where Kindling keeps its particles. */
    tableBytes: number;
    picture: string;
}

/** Milliseconds to the end of a frame's calls, and to the end of the GPU's work. */
export interface FrameTime {
    main: number;
    whole: number;
}

const SPACING = 3;
const PACE_MS = 33;
/** Longer than the longest lifetime, so that every peer is in its steady state. */
const STEADY_FRAMES = 280;
const HOT = { frames: 4000, ms: 4000 };
const UPLOAD_FRAMES = 10;
const FIRST_SIGHT_LIMIT_MS = 60_000;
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

class Arena {
    private engine!: Engine | WebGPUEngine;
    private scene!: Scene;
    private camera!: ArcRotateCamera;
    private swayPhase = 0;
    private places: Vector3[] = [];
    private countParticles!: () => number;

    /** Returns the milliseconds from the call that makes the effects to its end, and to the first frame that shows them. */
    public async start(name: ContenderName, { work, backend, seed }: Trial): Promise<[number, number]> {
        const { count, scenario, view, cycle = 1 } = WORKLOADS[work];
        const contender = await findContender(scenario, name, cycle);
        this.engine = await createEngine(backend);
        this.scene = new Scene(this.engine);
        this.scene.useConstantAnimationDeltaTime = true;
        this.scene.clearColor = new Color4(0, 0, 0, 1);
        // Kindling's smoke takes these. The peers' particles are unlit.
        new HemisphericLight("sky", Vector3.Up(), this.scene);
        new DirectionalLight("sun", new Vector3(0.5, -0.7, 0.4), this.scene);
        const side = Math.ceil(Math.sqrt(count));
        const jitter = (index: number, which: number): number =>
            (hash(seed + index, which) * TO_UNIT - 0.5) * Math.min(side - 1, 1);
        const along = (index: number): number => (index - (side - 1) / 2) * SPACING;
        this.places = Array.from(
            { length: count },
            (_, i) => new Vector3(along(i % side) + jitter(i, 0), 0, along(Math.floor(i / side)) + jitter(i, 1)),
        );
        this.camera = new ArcRotateCamera("camera", 0, 1.05, 1.25 * side * SPACING + 1.5, new Vector3(0, 1, 0));
        this.swayPhase = seed;
        if (view) {
            const { target, ...lens } = view;
            Object.assign(this.camera, lens).target.fromArray(target);
        }
        this.drawFrame();
        await this.waitForGpu();
        const start = performance.now();
        this.countParticles = contender(this.scene, this.places);
        const making = performance.now() - start;
        while (name !== "empty scene" && count === 1 && this.look().effectsSeen === 0) {
            if (performance.now() - start > FIRST_SIGHT_LIMIT_MS) {
                throw new Error(`${name} showed nothing in ${FIRST_SIGHT_LIMIT_MS} ms.`);
            }
            await this.waitForGpu();
        }
        const firstSight = performance.now() - start;
        await this.scene.whenReadyAsync();
        return [making, firstSight];
    }

    /** Runs until the particles are steady and the code is hot. */
    public async warmUp(): Promise<void> {
        const end = performance.now() + HOT.ms;
        await this.runBlind(STEADY_FRAMES);
        while (this.scene.getFrameId() < HOT.frames && performance.now() < end) {
            await this.runBlind(20);
        }
    }

    /** Runs on to this frame of a cycle. The warm-up ends by the clock, so it leaves each contender at another. */
    public async skipTo(frame: number, cycle: number): Promise<void> {
        await this.runBlind((frame + cycle - (this.scene.getFrameId() % cycle)) % cycle);
        await this.waitForGpu();
    }

    /** Runs frames with no pixels, which a software rasteriser would take minutes over. Returns the bytes uploaded. */
    public async runBlind(frames: number): Promise<number> {
        const calls = watchGpuCalls(true);
        for (let frame = 1; frame <= frames; frame++) {
            this.drawFrame();
            if (frame % 10 === 0) {
                await this.waitForGpu();
            }
        }
        calls.stop();
        return calls.uploadedBytes;
    }

    /**
     * The GPU finishes between frames, so no call waits on it. All contenders
     * keep one pace, as a display would make them, because a thread that has slept longer starts colder.
     */
    public async time(frames: number): Promise<FrameTime[]> {
        const times: FrameTime[] = [];
        for (let frame = 0; frame < frames; frame++) {
            const start = performance.now();
            this.drawFrame();
            const main = performance.now() - start;
            times.push({ main, whole: (await this.waitForGpu()) - start });
            await new Promise((resolve) => setTimeout(resolve, start + PACE_MS - performance.now()));
        }
        return times;
    }

    public async gatherEvidence(): Promise<Evidence> {
        const { drawCalls, effectsSeen, copy } = this.look();
        const tables = this.engine
            .getLoadedTexturesCache()
            .filter(({ type }) => [Engine.TEXTURETYPE_FLOAT, Engine.TEXTURETYPE_UNSIGNED_INTEGER].includes(type));
        return {
            drawCalls,
            effectsSeen,
            picture: copy.toDataURL(),
            tableBytes: tables.reduce(
                (sum, { width, height, depth }) => sum + width * height * Math.max(depth, 1) * 16,
                0,
            ),
            uploadedBytes: (await this.runBlind(UPLOAD_FRAMES)) / UPLOAD_FRAMES,
            // Last, since counting has effects that are out of sight work out their births.
            particles: this.countParticles(),
        };
    }

    private look(): { drawCalls: number; effectsSeen: number; copy: HTMLCanvasElement } {
        const calls = watchGpuCalls(false);
        this.drawFrame();
        calls.stop();
        const { width, height } = canvas;
        const copy = Object.assign(document.createElement("canvas"), { width, height });
        copy.getContext("2d")!.drawImage(canvas, 0, 0);
        const { data } = copy.getContext("2d")!.getImageData(0, 0, width, height);
        const around = [-1, 0, 1].flatMap((right) => [-1, 0, 1].map((down) => [right, down]));
        const effectsSeen = this.places.filter((place) => {
            const { x, y } = Vector3.TransformCoordinates(
                place.add(new Vector3(0, 0.3, 0)),
                this.scene.getTransformMatrix(),
            );
            const [column, row] = [Math.floor(((1 + x) / 2) * width), Math.floor(((1 - y) / 2) * height)];
            return (
                Math.abs(x) < 1 &&
                Math.abs(y) < 1 &&
                around.some(([right, down]) => data[((row + down) * width + column + right) * 4] > 20)
            );
        }).length;
        return { drawCalls: calls.draws, effectsSeen, copy };
    }

    private drawFrame(): void {
        this.camera.alpha = -1.45 + 0.1 * Math.sin(this.scene.getFrameId() / 50 + this.swayPhase);
        this.engine.beginFrame();
        this.scene.render();
        this.engine.endFrame();
    }

    /** Returns the moment at which it had finished. */
    private async waitForGpu(): Promise<number> {
        if (this.engine instanceof WebGPUEngine) {
            await (canvas.getContext("webgpu") as unknown as GPUCanvasContext)
                .getConfiguration()!
                .device.queue.onSubmittedWorkDone();
        } else {
            await this.engine.readPixels(0, 0, 1, 1);
        }
        const finished = performance.now();
        await new Promise((resolve) => setTimeout(resolve));
        return finished;
    }
}

export type { Arena };
Object.assign(window, { arena: new Arena(), measureShading });
