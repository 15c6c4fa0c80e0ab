// Shades one segment of a bolt. `detail` is its length in spreads, below 0 for the glow, and `up` holds its strength
// and how much more it counts for when seen end on.
//
// Each segment adds its share of a bell-shaped density, and alpha is 1 - exp(-density). Blending multiplies what gets
// through, so the densities of overlapping segments add up to that of one smooth line, however it is cut.
#include "surface.glsl"
#include "../geometry/bolt/bolt.glsl"

// At a squared distance from the line.
float boltDensity(bool isCore, float squared) {
    float bell = max(exp(-squared) - exp(-BOLT_REACH * BOLT_REACH), 0.0);
    // The glow is a solid sheath, which keeps the bolt's hue by day, inside a faint haze.
    return isCore ? 5.0 * bell : 3.0 * exp(-7.0 * squared) + 0.4 * bell;
}

Shade shadeElectricity(Surface surface) {
    bool isCore = surface.detail > 0.0;
    float overlap = isCore ? CORE_OVERLAP : GLOW_OVERLAP;
    // Across and along it, in spreads.
    vec2 place = (2.0 * surface.uv - 1.0) * vec2(BOLT_REACH, overlap) + vec2(0.0, surface.uv.y * abs(surface.detail));
    vec2 fromEnds = place.y - vec2(0.0, abs(surface.detail));
    vec2 passed = smoothstep(-1.0, 1.0, fromEnds / overlap);
    float across = place.x * place.x;
    float density = boltDensity(isCore, across) * surface.up.x * (passed.x - passed.y) * surface.up.y;
    float beyond = max(max(-fromEnds.x, fromEnds.y), 0.0);
    float together = 1.0 - exp(-boltDensity(isCore, across + 0.4 * beyond * beyond) * surface.up.x);
    return Shade(surface.color, 1.0 - exp(-density), surface.custom1.y, 1.0, together);
}
