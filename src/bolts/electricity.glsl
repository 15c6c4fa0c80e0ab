// Shades one segment of a bolt. uv is across and along it, in spreads.
//
// Each segment adds its share of a bell-shaped density, and alpha is 1 - exp(-density). Blending multiplies what gets
// through, so the densities of overlapping segments add up to that of one smooth line, however it is cut.
#include "../looks/surface.glsl"
#include "bolt.glsl"

// At a squared distance from the line.
float boltDensity(bool isCore, float squared) {
    float bell = max(exp(-squared) - exp(-BOLT_REACH * BOLT_REACH), 0.0);
    // The glow is a solid sheath, which keeps the bolt's hue by day, inside a faint haze.
    return isCore ? 5.0 * bell : 3.0 * exp(-7.0 * squared) + 0.4 * bell;
}

Shade shadeElectricity(Surface surface) {
    bool isCore = surface.detail.x > 0.0;
    vec2 fromEnds = surface.uv.y - vec2(0.0, abs(surface.detail.x));
    vec2 passed = smoothstep(-BOLT_REACH, BOLT_REACH, fromEnds * (isCore ? 1.2 : 2.0));
    float across = surface.uv.x * surface.uv.x;
    float density = boltDensity(isCore, across) * surface.detail.y * (passed.x - passed.y) * surface.detail.z;
    float beyond = max(max(-fromEnds.x, fromEnds.y), 0.0);
    float together = 1.0 - exp(-boltDensity(isCore, across + 0.4 * beyond * beyond) * surface.detail.y);
    vec3 color = isCore ? loadBolt(surface.parameters).coreColor : surface.color;
    return Shade(color, 1.0 - exp(-density), surface.custom1.y, 1.0, together);
}
