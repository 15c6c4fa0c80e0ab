/** What a game would bring: a flipbook, and a shader. */
import { RawTexture } from "@babylonjs/core/Materials/Textures/rawTexture.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { DefineLook } from "../index.js";

/** Four by four frames of a star that opens, turns and closes. */
export function flipbookTexture(scene: Scene): RawTexture {
    const cell = 96;
    const size = 4 * cell;
    const pixels = new Uint8Array(size * size * 4).fill(255);
    for (let index = 0; index < size * size; index++) {
        const [column, row] = [index % size, Math.floor(index / size)];
        const life = (Math.floor(column / cell) + 4 * (3 - Math.floor(row / cell)) + 0.5) / 16;
        const [x, y] = [column, row].map((at) => (2 * ((at % cell) + 0.5)) / cell - 1);
        const [u, v] = [x * Math.cos(life) + y * Math.sin(life), y * Math.cos(life) - x * Math.sin(life)];
        const inside = 0.95 * Math.sin(Math.PI * life ** 0.6) - (Math.abs(u) ** 0.55 + Math.abs(v) ** 0.55);
        pixels[index * 4 + 3] = 255 * Math.min(Math.max(inside * 18, 0), 1);
    }
    return RawTexture.CreateRGBATexture(pixels, size, size, scene);
}

/** A turning ring with gaps: `custom1.x` is its radius, and `custom1.y` its thickness. */
export const runeLook = DefineLook("rune", {
    emissive: true,
    glsl: `vec4 shade(Surface surface) {
        vec2 spoke = 2.0 * surface.uv - 1.0;
        float gaps = sin(3.0 * atan(spoke.y, spoke.x) + 4.0 * surface.age + 6.28 * surface.seed);
        float inside = surface.custom1.y * (0.6 + 0.8 * gaps) - abs(length(spoke) - 0.7 * surface.custom1.x);
        return vec4(surface.color, crispStep(0.01, inside));
    }`,
    wgsl: `fn shade(surface: Surface) -> vec4f {
        let spoke = 2.0 * surface.uv - 1.0;
        let gaps = sin(3.0 * atan2(spoke.y, spoke.x) + 4.0 * surface.age + 6.28 * surface.seed);
        let inside = surface.custom1.y * (0.6 + 0.8 * gaps) - abs(length(spoke) - 0.7 * surface.custom1.x);
        return vec4f(surface.color, crispStep(0.01, inside));
    }`,
});
