// Texture: R shading, G dissolve, B noise, A mask.
#include "surface.glsl"

#pragma packed(fetchLayers)
struct Smoke {
    vec2 flowTiling;
    vec2 flowSpeed;
    vec3 firelightColor;
    float firelightRange;
    float flowStrength;
    float relief;
};

Shade shadeSmoke(Surface surface) {
    Smoke smoke = loadSmoke(surface.parameters);
    // No fract here: the sampler repeats, and a jump in the coordinate would draw a seam of the smallest mipmap.
    float n = textureRepeating(surface.uv * smoke.flowTiling + scroll(surface, smoke.flowSpeed) + surface.random).b;
    vec2 flowUv = surface.uv + (n - 0.5) * smoke.flowStrength * surface.custom1.y;
    vec4 texel = textureClamped(flowUv);
    // Clamped before squaring: a negative sum would bring dissolved smoke back.
    float density = max(texel.g + surface.custom1.x, 0.0);
    float alpha = clamp(density * density * 8.0 * texel.a, 0.0, 1.0);

    // The mask is also the puff's height, so its slope tells a bulge's top from its underside, however it has turned.
    float above = textureClamped(flowUv + surface.up * 0.06).a;
    float facing = (texel.a - above) * 1.5 + dot(surface.uv - 0.5, surface.up) * 2.0;
    vec3 color = surface.color * texel.r * (1.0 + smoke.relief * (smoothstep(-0.3, 0.5, facing) - 0.5));
    // The fire's light reaches all round the nearest puffs, and only the undersides of those higher up.
    float nearness = clamp(1.0 - surface.range / max(smoke.firelightRange, 1e-6), 0.0, 1.0);
    float underside = smoothstep(-0.5, 0.5, nearness - 0.6 - facing);
    color += smoke.firelightColor * nearness * (0.2 * nearness + 0.8 * underside);
    return Shade(color, alpha, 1.0, 0.0, 0.0);
}
