// Billowing fire for particles, cut into the same bands as the flame. `custom1.x` is the heat: white from 1 up, out at 0, and
// dissolved as smoke at -1. `detail` is the coat, or -1 where one quad has to show them all. Texture: see fireTexture.ts.
#include "surface.glsl"
#include "../geometry/coats.glsl"

#pragma packed(fetchLayers)
struct Fire {
    float roughness;
    float tiling;
    float noiseSpeed;
};

// This follows, and only a pixel that shows reads it.
#pragma packed(fetchLayers)
struct FirePaint {
    vec3 coreColor;
    vec3 warmColor;
    vec3 outerColor;
    vec3 tipColor;
    vec4 smokeColor;
};

// `body` is 0 at the outline. The smoke is a little larger than the flames that it takes over from.
Shade fireSmoke(Surface surface, float body, float facing) {
    float heat = surface.custom1.x;
    float worn = body - wornIn(heat) + min(heat, 0.0) * max(0.1 - facing, 0.0);
    if (worn <= 0.0) {
        return emptyShade();
    }
    loadFirePaint(lookParameters() + FIRE_TEXELS);
    loadView(0);
    vec3 light = view.lamps < 0 ? vec3(1.0) : min(sqrt(view.ambient + view.keyColor), 1.1);
    vec3 color = firePaint.smokeColor.rgb * light * (0.62 + 0.32 * smoothstep(-0.14, -0.08, facing) + 0.3 * smoothstep(0.2, 0.26, facing)) * (1.0 - 0.5 * min(heat, 0.0));
    // The flames light its undersides and its hollows.
    color = mix(color, firePaint.tipColor * 0.6, smoothstep(-0.1, 0.4, heat) * (0.15 + 0.6 * smoothstep(0.2, 0.26, 0.6 * heat - facing)));
    float alpha = smoothstep(0.0, 0.04 - 0.12 * min(heat, 0.0), worn) * firePaint.smokeColor.a * clamp(min(1.0 + 0.6 * heat, 3.0 + 3.0 * heat), 0.0, 1.0);
    return Shade(color * surface.color, alpha, 1.0 / max(corner.material.z, 1e-3), 0.0, 0.0);
}

Shade shadeFire(Surface surface) {
    loadFire(lookParameters());
    float heat = surface.custom1.x;
    int coat = int(surface.detail);
    vec2 place = (2.0 * surface.uv - 1.0) * (coat > 0 ? coatSize(coat, heat) : 1.0);
    vec3 noises = textureRepeating(place * fire.tiling + surface.random - scroll(surface, vec2(0.0, fire.noiseSpeed))).rgb;
    float body = 1.0 - length(place) - fire.roughness * (0.55 * noises.r + 0.12 * noises.b);
    float facing = dot(place, surface.up) * 0.5 + 0.3 - noises.r * 0.7;
    if (coat == 1 || heat <= 0.0) {
        return fireSmoke(surface, body, facing);
    }

    // As it cools, each billow crusts over from its top, and the fire is left in the cracks between them.
    float billows = min(2.0 * fire.roughness, 1.0);
    float crack = 0.35 * (noises.r - facing + 0.5 * noises.b) + 0.8 * heat + 2.5 * max(heat - 0.5, 0.0) + 1.49 - 2.0 * billows;
    float unburnt = body - burntIn(heat);
    float hot = min(unburnt, crack);
    float inward = unburnt + 0.42 * (min(heat, 1.3) - 0.85);
    inward += billows * mix(0.4, 0.12 * facing - 0.22 * noises.r + 0.1, smoothstep(0.33, 0.65, heat));
    // Its core shrinks as a whole lobe. Left in the cracks, it would draw rings and hooks.
    float lobe = min(inward, hot + 0.14 + billows * max(unburnt - hot, 0.0)) - billows * max(0.68 - heat, 0.0) * (0.4 + 3.0 * noises.b);
    inward = min(inward, 0.12 + 1.1 * crack);
    // They all change at about the same rate, so one derivative makes each edge a pixel wide.
    vec4 edges = vec4(hot, min(inward, hot + 0.06 + 0.06 * billows) - 0.23, min(lobe - 0.49, inward - 0.25), -facing - 0.16);
    vec4 bands = clamp(edges / max(fwidth(body) + 0.3 * fwidth(facing), 1e-4) + 0.5, 0.0, 1.0);
    float alpha = coat == 3 ? bands.y : coat == 4 ? bands.z : bands.x;
    if (alpha <= 0.0) {
        return emptyShade();
    }
    loadFirePaint(lookParameters() + FIRE_TEXELS);
    vec3 outer = mix(firePaint.tipColor * mix(0.5, 1.0, smoothstep(0.1, 0.5, heat)), firePaint.outerColor, smoothstep(0.35, 0.95, heat));
    outer = mix(outer, firePaint.tipColor * 0.82, 0.7 * billows * bands.w * smoothstep(0.45, 0.6, heat));
    // A cooling billow darkens from its rim inward.
    outer *= 1.0 - 0.6 * billows * (1.0 - smoothstep(0.25, 0.6, heat)) * (1.0 - smoothstep(0.04, 0.1, hot));
    vec3 warm = mix(firePaint.outerColor, firePaint.warmColor, smoothstep(0.45, 0.9, heat));
    vec3 core = mix(firePaint.coreColor, vec3(1.0), 0.85 * smoothstep(1.1, 1.55, heat));
    vec3 color = coat == 2 ? outer : coat == 3 ? warm : coat == 4 ? core : mix(mix(outer, warm, bands.y), core, bands.z);
    return Shade(color * surface.color, alpha, surface.custom1.y * mix(0.3, 1.0, smoothstep(0.1, 0.7, heat)), 1.0, 0.0);
}
