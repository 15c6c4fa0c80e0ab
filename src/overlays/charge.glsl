// Lightning that crawls over a surface. Each arc is where a crumpled plane cuts the mesh, so it follows every corner.
// Distances are shares of the way across the mesh.
#pragma lazy
#include "pattern.glsl"

// An arc lasts this many ticks, and its kinks change with each.
const float CHARGE_ARC_TICKS = 5.0;

vec3 chargeZigzag(vec3 place) {
    return 4.0 * abs(fract(place) - 0.5) - 1.0;
}

// `place.w` is the tick and a half, and `glow.a` is the strength.
vec3 shadeCharge(vec3 lit, float gamma, vec4 place, vec4 glow) {
    vec3 turned = overlayTurned(place.xyz);
    float pixel = 0.5 * length(fwidth(turned));
    vec3 outward = cross(dFdx(turned), dFdy(turned));
    if (place.w < 0.25) {
        return lit;
    }
    outward /= max(length(outward), 1e-30);
    float tick = floor(place.w);
    float strength = min(glow.a, 1.0);
    // The core, the sheath round it, and the light that they throw on the surface.
    vec3 cover = vec3(0.0);
    for (float arc = 0.0; arc < CHARGE_ARC_TICKS; arc += 1.0) {
        float age = (tick + arc + 0.5) / CHARGE_ARC_TICKS;
        vec3 pick = overlayHash(vec3(floor(age), 7.0 * arc, 3.0));
        vec3 shake = 9.0 * overlayHash(vec3(tick, 7.0 * arc, 5.0));
        vec3 bent = turned + 0.085 * chargeZigzag(1.5 * turned.yzx + 9.0 * pick);
        bent += 0.036 * chargeZigzag(4.1 * bent.zxy + shake);
        bent += 0.011 * chargeZigzag(10.7 * turned.yzx + shake.zxy);
        vec3 normal = normalize(pick - 0.499);
        float across = 1.05 * dot(bent, normal) + 7.0 * pick.x + 0.06 * fract(age);
        float away = abs(fract(across) - 0.5) / 1.05;
        // It swells and tapers along its length, and those swellings run on as it fades.
        float swell = dot(sin(3.4 * cross(turned, normal) + 20.0 * pick + 2.0 * fract(age)), vec3(0.4));
        float weight = clamp(1.5 * swell + strength - 0.28 - 0.6 * fract(age), 0.0, 1.0) * strength;
        // A plane that lies along the surface would leave a blot.
        weight *= 1.0 - smoothstep(0.72, 0.92, abs(dot(outward, normal)));
        // A young arc leads, and the older ones are thin beside it.
        float width = mix(0.036, 0.012, fract(age)) * weight;
        vec2 widths = vec2(0.34, 1.0) * width;
        vec2 line = clamp((widths - away) / max(pixel, 1e-5) + 0.5, vec2(0.0), min(2.0 * widths / max(pixel, 1e-5), 1.0));
        cover = max(cover, vec3(line, sqrt(weight) * exp(-10.0 * away)));
    }
    vec3 shown = pow(max(lit, vec3(0.0)), vec3(1.0 / gamma));
    // The surface takes the light's hue, and is darkened a little so that the arcs stand out by day.
    shown = mix(shown * (1.0 - 0.25 * strength), glow.rgb * (0.4 + 0.45 * cover.z + dot(shown, vec3(0.4))), 0.85 * cover.z + 0.1 * strength);
    shown = mix(mix(shown, 1.15 * glow.rgb + 0.05, cover.y), 1.15 + 0.6 * glow.rgb, cover.x);
    return pow(shown, vec3(gamma));
}
