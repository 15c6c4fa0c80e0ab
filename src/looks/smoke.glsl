// Texture: R shading, G dissolve, B noise, A mask. The second is its outline: see smokeOutline.ts.
#include "surface.glsl"

const int SMOKE_BANDS = 8;
const int SMOKE_OUTLINE_SIZE = 16;

#pragma packed(fetchLayers)
struct Smoke {
    vec2 flowTiling;
    vec2 flowSpeed;
    vec3 firelightColor;
    float firelightRange;
    float flowStrength;
    float relief;
    float toon;
};

// How far the noise pushes a point, along u and v alike.
float smokeFlow(Surface surface, vec2 uv) {
    // No fract here: the sampler repeats, and a jump in the coordinate would draw a seam of the smallest mipmap.
    float n = textureRepeating(uv * smoke.flowTiling + scroll(surface, smoke.flowSpeed) + surface.random).b;
    return (n - 0.5) * smoke.flowStrength * surface.custom1.y;
}

// The way toward the light in uv. Where the scene has none, it is from the upper left. It is turned toward the side, so
// that the puffs of a column share one lit side, rather than lie on each other like stones.
vec2 smokeLight(Surface surface) {
    vec2 side = vec2(surface.up.y, -surface.up.x);
    vec2 light = surface.custom1.zw == vec2(0.0) ? 0.5 * (surface.up - side) : surface.custom1.zw;
    float aside = dot(light, side) / (abs(dot(light, side)) + 0.15);
    return light * (0.8 - 0.65 * abs(aside)) + side * (0.7 * aside);
}

Shade paintSmoke(Surface surface, vec4 texel) {
    // Clamped before squaring: a negative sum would bring dissolved smoke back.
    float density = max(texel.g + surface.custom1.x, 0.0);
    float alpha = clamp(density * density * 8.0 * texel.a, 0.0, 1.0);
    // The toon style gives it an outline, as the flame has, which softens as it wears away.
    float wear = clamp(-surface.custom1.x, 0.0, 1.0);
    float outlined = smoothstep(0.0, 0.025 + 0.36 * max(wear - 0.4, 0.0), min(density, texel.a));
    alpha = mix(alpha, outlined, smoke.toon);
    if (alpha <= 0.0) {
        return emptyShade();
    }

    // The mask is also the puff's height, so each bulge has a round cap toward the light, however the puff has turned.
    vec2 light = smokeLight(surface);
    float facing = 0.42 * max(texel.a, 0.25) + 1.7 * dot(surface.uv - 0.5, light) + 0.3 * max(0.5 - dot(light, light), 0.0);
    // The brightest band runs out to the rim. As a cap, it would look like a glint on something wet.
    float bands = 0.58 * smoothstep(0.19, 0.21 + 0.025 * wear, facing) + 0.42 * smoothstep(0.42, 0.44 + 0.03 * wear, facing + 0.26 * (0.8 - max(texel.a, 0.25)));
    loadView(0);
    vec3 shading = mix(surface.custom1.zw == vec2(0.0) ? vec3(0.66) : view.shade, vec3(1.44), bands);
    vec3 color = surface.color * texel.r * mix(vec3(1.0), shading, smoke.relief * 1.3);

    // The fire's light reaches all round the nearest puffs, and only the undersides of those higher up.
    float nearness = clamp(1.0 - surface.range / max(smoke.firelightRange, 1e-6), 0.0, 1.0);
    float underside = smoothstep(-0.06, 0.06, 0.9 * nearness - 0.62 - 1.3 * dot(surface.uv - 0.5, surface.up) - 0.25 * max(texel.a, 0.35));
    color += smoke.firelightColor * nearness * (0.9 * underside);
    return Shade(color, alpha, 1.0, 0.0, 0.0);
}

Shade shadeSmoke(Surface surface) {
    loadSmoke(lookParameters());
    return paintSmoke(surface, textureClamped(surface.uv + smokeFlow(surface, surface.uv)));
}

// The flow would move it by less than a pixel.
Shade shadeFarSmoke(Surface surface) {
    loadSmoke(lookParameters());
    return paintSmoke(surface, textureClamped(surface.uv));
}

// The lines run along the diagonal, as the flow does, so it only slides their ends. A point is `along` times (1, 1)
// plus `across` times (-1, 1) from the centre.
vec2 outlineSmoke(Surface surface, Edge edge) {
    loadSmoke(lookParameters());
    float size = float(SMOKE_OUTLINE_SIZE);
    vec4 line = textureClamped2((vec2(edge.line, floor(-surface.custom1.x * size)) + 0.5) / size) - 0.5;
    float reach = 0.5 * abs(smoke.flowStrength * surface.custom1.y);
    if (line.a < 0.0 || reach > 0.3) {
        return wholeQuad(edge);
    }
    float outward = 2.0 * edge.side - 1.0;
    float across = line.z + edge.margin * (2.0 * edge.line / float(SMOKE_BANDS) - 1.0);
    float end = outward * mix(line.x, line.y, edge.side) + edge.margin;
    // From the farthest that the flow could reach, inward to where it first brings the shape, on the line or beside it.
    float along = end + reach;
    float gap = 0.0;
    for (int index = 0; index < 8; index++) {
        float before = gap;
        gap = 1.0;
        for (float beside = -0.04; beside < 0.05; beside += 0.04) {
            vec2 uv = 0.5 + outward * along + vec2(-1.0, 1.0) * (across + beside);
            gap = min(gap, along + outward * smokeFlow(surface, uv) - end - 0.1 * reach);
        }
        if (gap <= 0.0) {
            along += reach / 4.0 * gap / min(gap - before, -1e-6);
            break;
        }
        along -= reach / 4.0;
    }
    return 0.5 + outward * min(along, 0.5 - abs(across)) + vec2(-across, across);
}
