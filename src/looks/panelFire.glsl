// Three textures, each read from R: a noise, a gradient that is 1 at the base, and a mask.
#include "surface.glsl"

#pragma packed(fetchLayers)
struct PanelFire {
    vec3 color;
    float multiplies;
    vec2 noiseTiling;
    vec2 noiseOffset;
    vec2 speed;
    float endValue;
    float colorChange;
    float brightness;
    float maskOffset;
    float noiseLength;
    float opacity;
    float stagger;
};

Shade shadePanelFire(Surface surface) {
    PanelFire fire = loadPanelFire(surface.parameters);
    vec2 uv = surface.uv;
    vec2 offset = fire.noiseOffset + scroll(surface, fire.speed) + surface.random * fire.stagger;
    float n = textureRepeating(uv * fire.noiseTiling + offset).r;
    float g = textureClamped2(uv).r;

    float green = clamp((1.0 - g) * fire.endValue * n * fire.colorChange + fire.color.g, 0.0, 1.0);
    vec3 color = mix(vec3(fire.color.r, green, fire.color.b), fire.color * g * n, fire.multiplies);
    float maskU = uv.x + (2.0 * n - 1.0) * n * 0.1 * fire.maskOffset * surface.custom1.x;
    // A GPU leaves smoothstep undefined between equal edges, where this must be a step.
    float cut = fire.noiseLength > 0.0 ? smoothstep(0.0, 1.0, (g - n) / fire.noiseLength + 1.0) : step(n, g);
    float alpha = cut * min(g * textureClamped3(vec2(maskU, uv.y)).r * fire.opacity, 1.0);
    return Shade(color * fire.brightness * surface.custom1.y * surface.color, alpha, 1.0, 1.0, 0.0);
}
