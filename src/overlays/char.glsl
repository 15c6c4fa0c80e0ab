// A surface that chars. Distances are shares of the way across the mesh.
#pragma lazy
#include "pattern.glsl"

// How far the edge lags behind a straight line, at most.
const float CHAR_RAGGEDNESS = 0.46;
// From the first scorch to the last of the edge's glow.
const float CHAR_BAND = 0.24;

vec3 charNoise(vec3 place) {
    vec3 cell = floor(place);
    vec3 share = smoothstep(vec3(0.0), vec3(1.0), place - cell);
    vec3 sum = vec3(0.0);
    for (int index = 0; index < 8; index++) {
        vec3 corner = vec3(float(index & 1), float((index >> 1) & 1), float(index >> 2));
        vec3 weight = mix(1.0 - share, share, corner);
        sum += overlayHash(cell + corner) * weight.x * weight.y * weight.z;
    }
    return sum;
}

// How far a place is from a crack between two lumps of coal, and a random number for its lump.
vec2 charLump(vec3 place) {
    vec3 cell = floor(place);
    float nearest = 9.0;
    float second = 9.0;
    float lot = 0.0;
    for (int index = 0; index < 8; index++) {
        vec3 corner = cell + vec3(float(index & 1), float((index >> 1) & 1), float(index >> 2));
        vec3 random = overlayHash(corner);
        float away = distance(place, corner + 0.6 * (random - 0.5));
        lot = away < nearest ? fract(7.0 * random.x) : lot;
        second = min(second, max(away, nearest));
        nearest = min(nearest, away);
    }
    return vec2(second - nearest, lot);
}

// `place.w` is how far a straight edge has passed it, and `glow.a` is the heat.
vec3 shadeChar(vec3 lit, float gamma, vec4 place, vec4 glow) {
    vec3 turned = overlayTurned(place.xyz);
    vec3 broad = charNoise(3.1 * turned);
    vec3 fine = charNoise(9.3 * turned);
    vec2 lump = charLump(4.6 * turned + 0.35 * fine);
    float depth = (place.w - CHAR_RAGGEDNESS * (0.76 * broad.x + 0.24 * fine.x)) / CHAR_BAND;
    float blur = clamp(fwidth(depth), 0.004, 0.1);
    float crackBlur = max(0.7 * fwidth(lump.x), 0.004);
    if (depth <= 0.0) {
        return lit;
    }
    vec3 shown = pow(max(lit, vec3(0.0)), vec3(1.0 / gamma));
    float light = min(dot(shown, vec3(0.33)), 1.0);
    vec3 scorched = shown * mix(vec3(1.0), vec3(0.42, 0.27, 0.2), smoothstep(0.0, 0.4, depth));
    // The surface's own lights and darks stay, so that it is still the same thing. What is light there turns to ash.
    float ash = 0.095 * smoothstep(0.08, 0.32, light) + 0.05 * light;
    vec3 coal = vec3(1.0, 0.9, 0.88) * (0.022 + ash * (0.85 + 0.3 * lump.y)) * (0.7 + 0.3 * overlayStep(0.05, lump.x, crackBlur));
    float isBurnt = overlayStep(0.42, depth, blur);

    // Lumps cool from their middles, so the edge breaks up into a net of cracks, of which patches smoulder on.
    float smoulder = 0.66 * smoothstep(0.28, 0.68, broad.y);
    float warmth = max(exp(-1.15 * max(depth - 0.42, 0.0)), smoulder);
    float crack = 1.0 - overlayStep(0.15 * warmth - 0.03, lump.x, crackBlur);
    float rim = depth + 0.3 * min(lump.x, 0.5);
    float heat = max(crack * (0.15 + 0.65 * warmth), 0.68 - 0.3 * overlayStep(0.76, rim, blur) - 0.38 * overlayStep(0.95, rim, blur));
    // The coal beside a hot crack glows dully.
    heat = max(heat, 0.42 * max(warmth - 0.25, 0.0) * (1.0 - smoothstep(0.0, 0.38, lump.x)));
    heat = max(heat, 1.0 - overlayStep(0.52, depth, blur)) * min(glow.a, 1.0);
    // The colour's weaker channels fall away first as it cools, and it whitens when it is hottest.
    vec3 ember = pow(max(glow.rgb, vec3(1e-4)), vec3(mix(2.4, 0.35, heat))) * 1.75 * heat + 0.1 * smoothstep(0.8, 1.0, heat);
    return pow(mix(scorched, coal + ember, isBurnt), vec3(gamma));
}
