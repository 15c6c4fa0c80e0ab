import { curveCeiling, DefineCardPart, flameLook, type LayerDefinition } from "../src/index.js";

export const flame = DefineCardPart(flameLook, {
    period: 7.3,
    geometry: "upright",
    inheritRotation: false,
    size: 1.5,
    aspect: 0.72,
    pivot: [0.5, 0.075],
    tilt: 0.5,
    overhead: true,
    // That is in front of small logs too, which show through its torn base instead.
    depthBias: 0.6,
    roughBase: 0.12,
    noiseStrength: 0.72,
    tilingA: [0.74, 0.36],
    wind: 0.2,
    glow: 6,
    nearFade: 0.3,
});

type FlameOptions = Parameters<typeof flame.toLayer>[1];

export function flameLayers(...options: FlameOptions[]): LayerDefinition[] {
    const { size, outerColor } = flame.merge(...options);
    const height = curveCeiling(size!);
    // Its light goes by its size and its colour.
    const light = { color: outerColor, intensity: 1.55 * Math.sqrt(height), range: 4.6 * Math.sqrt(height) + 0.01, height: 0.42 * height };
    const heat = { points: [0.5, 1.15].map((share) => [0, share * height, 0]), radius: 0.32 * height + 0.001 };
    return [flame.toLayer("flame", { light, heat }, ...options)];
}
