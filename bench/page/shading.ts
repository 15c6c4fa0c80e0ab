/** Counts the pixels that a close-up of the campfire shades, with outlines and with whole quads. */
import { ArcRotateCamera } from "@babylonjs/core/Cameras/arcRotateCamera.js";
import { Engine } from "@babylonjs/core/Engines/engine.js";
import { Color4 } from "@babylonjs/core/Maths/math.color.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Scene } from "@babylonjs/core/scene.js";
import { type CampfireOptions, CreateCampfire, GetVfxSystem } from "../../index.js";
import { ownCopyOf } from "./ownCopy.js";

export interface CloseUp {
    /** Angle from straight above, distance, and height of the point looked at. */
    camera: [number, number, number];
    seed: number;
    options?: CampfireOptions;
}

/** Means over the frames. */
export interface Shading {
    whole: number;
    outlined: number;
    /** Pixels of the two pictures that differ by more than `ROUNDING`. */
    differing: number;
}

const [WIDTH, HEIGHT, FRAMES] = [1280, 720, 8];
/** Of 255. Vertices snap to a sixteenth of a pixel, which can change a bright, crisp edge by this much. */
const ROUNDING = 64;

/** Makes each fragment that the browser runs add 1 to red, whether its look would discard it or not. */
function countFragments(gl: WebGL2RenderingContext): void {
    const setSource = gl.shaderSource.bind(gl);
    gl.shaderSource = (shader, source) =>
        setSource(
            shader,
            source.replace(
                /void main\(void\) *\{(?=[^]*glFragColor)/,
                "$& glFragColor = vec4(1.0 / 255.0, 0, 0, 0); return;",
            ),
        );
}

function withWholeQuads(options: CampfireOptions, scene: Scene): CampfireOptions {
    return {
        ...options,
        flame: options.flame !== false && { ...options.flame, texture: ownCopyOf("flame", scene), toon: 1 },
        smoke: options.smoke !== false && { ...options.smoke, texture: ownCopyOf("smoke", scene), toon: 1 },
    };
}

/** The frames with whole quads, and then the same with outlines. */
async function drawFrames({ camera, seed, options = {} }: CloseUp, isCounted: boolean): Promise<Uint8Array[][]> {
    const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });
    const engine = new Engine(canvas, false);
    if (isCounted) {
        countFragments(canvas.getContext("webgl2")!);
    }
    const scene = Object.assign(new Scene(engine), { clearColor: new Color4(0, 0.3, 0.5, 1) });
    new ArcRotateCamera("camera", seed, camera[0], camera[1], new Vector3(0, camera[2], 0), scene).minZ = 0.1;
    GetVfxSystem(scene).autoUpdate = false;
    const runs: Uint8Array[][] = [];
    for (const given of [withWholeQuads(options, scene), options]) {
        const fire = CreateCampfire("fire", { ...given, seed }, scene);
        await scene.whenReadyAsync();
        runs.push([]);
        for (let frame = 0; frame < FRAMES; frame++) {
            fire.seek(frame * 1.37);
            scene.render();
            runs.at(-1)!.push((await engine.readPixels(0, 0, WIDTH, HEIGHT)) as Uint8Array);
        }
        fire.dispose();
    }
    engine.dispose();
    return runs;
}

function meanOf(frames: Uint8Array[], measure: (frame: number, at: number) => number): number {
    let sum = 0;
    for (let frame = 0; frame < frames.length; frame++) {
        for (let at = 0; at < frames[frame].length; at += 4) {
            sum += measure(frame, at);
        }
    }
    return sum / frames.length;
}

export async function measureShading(closeUp: CloseUp): Promise<Shading> {
    const counts = await drawFrames(closeUp, true);
    const [whole, outlined] = counts.map((frames) => meanOf(frames, (frame, at) => frames[frame][at]));
    const [plain, fitted] = await drawFrames(closeUp, false);
    // The background has no red, and the flame is full of it.
    const [plainFlame, fittedFlame] = [plain, fitted].map((frames) =>
        meanOf(frames, (frame, at) => Number(frames[frame][at] > 200)),
    );
    if (!(outlined > 0 && plainFlame > 0 && fittedFlame > 0)) {
        throw new Error("The campfire was not drawn, so there is nothing to compare.");
    }
    if (counts.some((frames) => meanOf(frames, (frame, at) => Number(frames[frame][at] > 200)) > fittedFlame / 2)) {
        throw new Error("The fragments were not counted: the shader still draws the flame.");
    }
    const differs = (frame: number, at: number): boolean => Math.abs(plain[frame][at] - fitted[frame][at]) > ROUNDING;
    const differing = meanOf(plain, (frame, at) => Number(differs(frame, at) || differs(frame, at + 2)));
    return { whole, outlined, differing };
}
