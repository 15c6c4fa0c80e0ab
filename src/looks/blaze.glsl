// Fire whose particles only say where it is hot. One noise rises through them all, so each tongue runs on from one to
// the next. `custom1.x` is the heat, and `detail` the coat, or -1 where one quad has to show them all.
// Texture: see fireTexture.ts.
#include "surface.glsl"
#include "../geometry/coats.glsl"

#pragma packed(fetchLayers)
struct Blaze {
    // quad.glsl reads these two as well, so they come first.
    float belly;
    float isRooted;
    float baseRoughness;
    float tongueWidth;
    vec3 coreColor;
    float roughness;
    vec3 warmColor;
    float noiseSpeed;
    vec3 outerColor;
    vec3 tipColor;
};

Shade shadeBlaze(Surface surface) {
    loadBlaze(lookParameters());
    int coat = int(surface.detail);
    vec4 crop = blazeCrop(coat, surface.custom1.x, blaze.belly, blaze.isRooted);
    // From -1 to 1 across, and from -1 at the base through 0 at the belly to 1 at the top.
    vec2 place = crop.xy + surface.uv * crop.zw - vec2(0.5, blaze.belly);
    place /= vec2(0.5, max(place.y > 0.0 ? 1.0 - blaze.belly : blaze.belly, 1e-3));
    vec2 noiseUv = surface.custom2.xy * vec2(1.0, 0.42) / (7.0 * blaze.tongueWidth) + surface.custom2.zw;
    float sway = textureRepeating(noiseUv * vec2(0.4, 1.0) - scroll(surface, vec2(0.02, 1.45 * blaze.noiseSpeed))).b - 0.5;
    float noise = textureRepeating(noiseUv + vec2(0.085 * sway, 0.0) - scroll(surface, vec2(0.0, blaze.noiseSpeed))).g;

    // The noise leaves its base round, and tears its top.
    float torn = blaze.roughness * noise * mix(blaze.baseRoughness, 1.0, smoothstep(-0.5, 0.3, place.y));
    // Round below its belly, and pointed above.
    float drop = 1.0 - place.x * place.x - abs(place.y) * mix(min(abs(place.y), 1.0) * (1.0 - blaze.isRooted), 1.0, smoothstep(0.0, 0.2, place.y));
    float hot = max(drop, 0.0) * min(surface.custom1.x, 1.0) - torn - 0.02;
    float inward = hot + 0.15 * torn + 0.5 * max(surface.custom1.x - 1.0, 0.0) - 0.25 * max(place.y, 0.0);
    // No band is wider than its coat.
    vec3 bands = vec3(crispStep(0.0, hot), crispStep(BLAZE_WARM_FROM, min(inward, drop)), crispStep(BLAZE_CORE_FROM, min(inward + 0.1 * torn, drop)));
    vec3 outer = mix(blaze.outerColor, blaze.tipColor, smoothstep(0.0, 0.7, place.y + 0.6 * max(0.8 - surface.custom1.x, 0.0)));
    vec3 warm = mix(blaze.warmColor, blaze.outerColor, 0.6 * max(place.y, 0.0));
    vec3 core = mix(blaze.coreColor, vec3(1.0), 0.85 * smoothstep(1.1, 1.7, surface.custom1.x));
    vec3 color = coat == BLAZE_OUTER ? outer : coat == BLAZE_WARM ? warm : coat == BLAZE_CORE ? core : mix(mix(outer, warm, bands.y), core, bands.z);
    float alpha = coat == BLAZE_WARM ? bands.y : coat == BLAZE_CORE ? bands.z : bands.x;
    // Its roots are round, with gaps between them that point up.
    float root = place.y + 0.92 - 1.75 * blaze.baseRoughness * noise * noise - 0.4 * place.x * place.x + 9.0 * (1.0 - blaze.isRooted);
    alpha *= crispStep(0.0, root - (coat == BLAZE_CORE ? 0.33 : coat == BLAZE_WARM ? 0.2 : 0.0));
    return Shade(color * surface.color, alpha, surface.custom1.y, 1.0, 0.0);
}
