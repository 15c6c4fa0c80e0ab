// Texture: R the core's shape, G the outer shape, B and A two noises.
#include "surface.glsl"

#pragma packed(fetchLayers)
struct Flame {
    vec3 coreColor;
    float noiseStrength;
    vec3 outerColor;
    float noiseBias;
    vec2 tilingB;
    vec2 speedB;
    vec2 tilingA;
    vec2 speedA;
    vec2 coreAxes;
    vec2 outerAxes;
    vec3 tipColor;
    float toon;
    float stagger;
    float petals;
};

Shade shadeFlame(Surface surface) {
    Flame flame = loadFlame(surface.parameters);
    vec2 uv = surface.uv;
    vec2 noiseUv = uv;
    if (flame.petals > 0.0) {
        // Seen from above: the same flame laid out in a ring, its base at the centre and its tips at the rim.
        vec2 spoke = 2.0 * uv - 1.0;
        float radius = length(spoke);
        float twist = 0.7 * radius;
        spoke = spoke * cos(twist) + vec2(-spoke.y, spoke.x) * sin(twist);
        float turn = atan(spoke.y, spoke.x + 1e-6) / 6.2831853;
        float across = 0.5 + 0.5 * cos(6.2831853 * turn * flame.petals);
        uv = vec2(0.5 + 0.2 * across * smoothstep(0.1, 0.6, radius), 0.16 + 0.98 * radius);
        // Mirrored about the ring, since a jump in the coordinate would draw a seam.
        noiseUv = vec2(abs(turn) * flame.petals * 0.55, 0.8 * radius + 0.2 * spoke.y);
    }
    vec2 stagger = surface.random * flame.stagger;
    float b = textureRepeating(noiseUv * flame.tilingB + scroll(surface, flame.speedB) + stagger).b;
    // The toon style bends the whole flame, tongues and all, and keeps the noise off its round base.
    float sway = (b - 0.5) * uv.y * 0.5 * flame.toon;
    float hold = mix(1.0, smoothstep(0.0, 0.45, uv.y), flame.toon);
    uv.x += sway;
    noiseUv.x += sway;
    float a = textureRepeating(noiseUv * flame.tilingA + scroll(surface, flame.speedA) + stagger.yx).a;

    float strength = flame.noiseStrength * surface.custom1.x;
    vec2 coreUv = uv + flame.coreAxes * (b - flame.noiseBias / 2.0) * uv.y * strength;
    vec2 outerUv = uv + flame.outerAxes * (b + a - flame.noiseBias) * strength * hold;
    outerUv.y = mix(outerUv.y, max(outerUv.y, min(uv.y, 0.18)), flame.toon);
    vec2 inner = textureClamped(coreUv).rg;
    float outer = textureClamped(outerUv).g;
    float heat = inner.r + outer + inner.g / 2.0;
    vec4 plain = vec4(mix(flame.outerColor, flame.coreColor, inner.r), clamp(heat, 0.0, 1.0));

    // It then cuts the same sum into three bands, and lets the last scraps shrink before they reach the card's edge.
    heat -= 0.25 * smoothstep(0.8, 1.0, uv.y);
    vec3 body = mix(flame.outerColor, flame.tipColor, smoothstep(0.1, 0.8, uv.y));
    vec3 warm = mix(flame.outerColor, flame.coreColor, 0.42 - 0.35 * uv.y);
    vec3 core = mix(flame.coreColor, warm, 0.6 * smoothstep(0.18, 0.6, uv.y));
    body = mix(body, warm, crispStep(0.9, heat - 0.35 * inner.r));
    float inCore = crispStep(0.92, 0.55 * inner.r + outer);
    vec4 banded = vec4(mix(body, core, inCore), crispStep(0.5, heat));

    vec4 shaded = mix(plain, banded, flame.toon);
    return Shade(shaded.rgb * surface.color, shaded.a, surface.custom1.y, 1.0, 0.0);
}
