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
        float turn = atan(spoke.y, spoke.x + 1e-6) / 6.2831853;
        float across = abs(fract(turn * flame.petals) * 2.0 - 1.0);
        uv = vec2(0.5 + 0.3 * across * smoothstep(0.05, 0.6, radius), 0.16 + 0.84 * radius);
        // Mirrored about the ring, since a jump in the coordinate would draw a seam.
        noiseUv = vec2(abs(turn) * flame.petals * 0.6 + 0.35 * spoke.y, radius);
    }
    float b = textureRepeating(noiseUv * flame.tilingB + scroll(surface, flame.speedB) + surface.random * flame.stagger).b;
    float a = textureRepeating(noiseUv * flame.tilingA + scroll(surface, flame.speedA) + surface.random.yx * flame.stagger).a;
    float strength = flame.noiseStrength * surface.custom1.x;
    vec2 coreUv = uv + flame.coreAxes * (b - flame.noiseBias / 2.0) * uv.y * strength;
    vec2 outerUv = uv + flame.outerAxes * (b + a - flame.noiseBias) * strength;
    vec2 inner = textureClamped(coreUv).rg;
    float outer = textureClamped(outerUv).g;

    float heat = inner.r + outer + inner.g / 2.0;
    vec4 plain = vec4(mix(flame.outerColor, flame.coreColor, inner.r), clamp(heat, 0.0, 1.0));

    // The toon style cuts the same sum into bands with crisp edges.
    vec3 body = mix(flame.outerColor, flame.tipColor, smoothstep(0.15, 0.85, uv.y));
    vec3 warm = mix(flame.outerColor, flame.coreColor, 0.4 - 0.4 * uv.y);
    body = mix(body, warm, crispStep(0.95, heat));
    vec3 core = mix(flame.coreColor, warm, 0.5 * smoothstep(0.15, 0.6, uv.y));
    vec4 banded = vec4(mix(body, core, crispStep(0.8, inner.r + 0.45 * outer)), crispStep(0.5, heat));

    vec4 shaded = mix(plain, banded, flame.toon);
    return Shade(shaded.rgb * surface.color, shaded.a, surface.custom1.y, 1.0);
}
