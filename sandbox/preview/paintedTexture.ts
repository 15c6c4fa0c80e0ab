import { RawTexture } from "@babylonjs/core/Materials/Textures/rawTexture.js";
import { Texture } from "@babylonjs/core/Materials/Textures/texture.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { gradientNoise, type Noise } from "../../src/textures/noise.js";

const SIZE = 128;

/** A repeating texture for one of Babylon's materials. `paint` gives RGB, or RGBA, from 0 to 1. */
export function paintedTexture(scene: Scene, paint: (u: number, v: number, noise: Noise) => number[]): RawTexture {
    const noise = gradientNoise(7, 6);
    const colors = Array.from({ length: SIZE * SIZE }, (_, at) =>
        [...paint(((at % SIZE) + 0.5) / SIZE, (Math.floor(at / SIZE) + 0.5) / SIZE, noise), 1].slice(0, 4),
    );
    const pixels = new Uint8Array(Uint8ClampedArray.from(colors.flat(), (value) => value * 255).buffer);
    return Object.assign(RawTexture.CreateRGBATexture(pixels, SIZE, SIZE, scene), {
        wrapU: Texture.WRAP_ADDRESSMODE,
        wrapV: Texture.WRAP_ADDRESSMODE,
    });
}
