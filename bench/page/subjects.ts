import { RawTexture } from "@babylonjs/core/Materials/Textures/rawTexture.js";
import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { embers } from "../../effects/embers.js";
import { smoke } from "../../effects/smoke.js";
import { flame } from "../../effects/flame.js";
import { evaluateCurve, rangeEnds, toKeyed } from "../../src/curves/curve.js";
import { layer, resolveLayer } from "../../src/definition/layer.js";
import { validate } from "../../src/definition/validate.js";
import type { LayerDefinition } from "../../src/index.js";

export const FRAME_SECONDS = 0.016;

/** Fills a scene with campfires, and returns a count of the living particles. */
export type Contender = (scene: Scene, places: Vector3[]) => () => number;

/** One layer of the campfire, in terms that every peer has. */
export interface PeerLayer {
    kind: "flame" | "smoke" | "embers";
    rate: number;
    lifetime: [number, number];
    speed: [number, number];
    radius: number;
    angle: number;
    height: number;
    buoyancy: number;
    drag: number;
    aspect: number;
    /** At birth and at death. */
    size: [number, number];
    color: [number, number, number];
}

function toPeerLayer(
    kind: PeerLayer["kind"],
    definition: LayerDefinition,
    height: number,
    color: PeerLayer["color"],
): PeerLayer {
    const own = resolveLayer(validate("benchmark", layer, definition));
    const [low, high] = rangeEnds(own.size).map(toKeyed);
    const sizeAt = (life: number): number => (evaluateCurve(low, life) + evaluateCurve(high, life)) / 2;
    return {
        kind,
        rate: own.emission.rate,
        lifetime: rangeEnds(own.lifetime),
        speed: rangeEnds(own.speed),
        radius: own.shape.radius,
        angle: own.shape.angle,
        height,
        buoyancy: own.gravity[1],
        drag: own.drag,
        aspect: own.aspect,
        size: [sizeAt(0), sizeAt(1)],
        color,
    };
}

/**
 * Read from the prefab itself, so that counts and sizes stay equal. The peers are spared the rest of its work:
 * turbulence, wind, custom data, sorting, and the second flame card.
 */
export const PEER_LAYERS: PeerLayer[] = [
    toPeerLayer("smoke", smoke.toLayer("smoke"), 0.5, [0.35, 0.33, 0.4]),
    toPeerLayer("embers", embers.toLayer("embers"), 0.25, [1, 0.6, 0.15]),
    toPeerLayer("flame", flame.toLayer("flame"), 0.6, [1, 0.5, 0.1]),
];

/** One soft disc for all of a peer's layers, which lets it batch as much as it can. */
export function discTexture(scene: Scene): RawTexture {
    const size = 64;
    const pixels = new Uint8Array(size * size * 4).map((_, index) => {
        const radius = Math.hypot(((index >> 2) % size) - size / 2, (index >> 2) / size - size / 2) / (size / 2);
        return index % 4 < 3 ? 255 : 255 * Math.min(Math.max(3 - 4 * radius, 0), 1);
    });
    const texture = RawTexture.CreateRGBATexture(pixels, size, size, scene);
    texture.hasAlpha = true;
    return texture;
}
