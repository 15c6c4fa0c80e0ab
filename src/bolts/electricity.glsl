// Shades one segment of a bolt. uv is across and along it, in spreads.
//
// Each segment adds its share of a bell-shaped density, and alpha is 1 - exp(-density). Blending multiplies what gets
// through, so the densities of overlapping segments add up to that of one smooth line, however it is cut.
#include "../looks/surface.glsl"
#include "bolt.glsl"

Shade shadeElectricity(Surface surface) {
    bool isCore = surface.detail.x > 0.0;
    float across = surface.uv.x * surface.uv.x;
    float bell = max(exp(-across) - exp(-BOLT_REACH * BOLT_REACH), 0.0);
    // The glow is a solid sheath, which keeps the bolt's hue by day, inside a faint haze.
    float density = (isCore ? 5.0 * bell : 2.6 * exp(-9.0 * across) + 0.42 * bell) * surface.detail.y;
    vec2 passed = smoothstep(-BOLT_REACH, BOLT_REACH, (surface.uv.y - vec2(0.0, abs(surface.detail.x))) * (isCore ? 1.2 : 1.5));
    float alpha = 1.0 - exp(-density * (passed.x - passed.y) * surface.detail.z);
    vec3 color = isCore ? loadBolt(surface.parameters).coreColor : surface.color;
    return Shade(color, alpha, surface.custom1.y, 1.0, 1.0 - exp(-2.2 * density));
}
