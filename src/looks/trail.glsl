// A ribbon's look: hottest along one line, and worn away with its age. Texture: the flame's noises.
#include "surface.glsl"
#include "../records/random.glsl"

#pragma packed(fetchLayers)
struct Streak {
    vec3 coreColor;
    float hotLine;
    vec2 tiling;
    float speed;
    float roughness;
    float softness;
    float strands;
    float crackleRate;
    float sheet;
};

// Straight lines between random points.
float streakZigzag(float along, float salt) {
    vec2 ends = random4(int(salt * 512.0), int(along)).xy;
    return mix(ends.x, ends.y, fract(along)) - 0.5;
}

// How near the nearest strand of lightning is: 1 on it, and 0 at the edge of its glow.
float streakStrands(Surface surface, float across) {
    // Each at its own moment: on a round number, the last bits of the clock would have neighbouring pixels disagree.
    float tick = floor(scroll(surface, vec2(mix(streak.crackleRate, min(streak.crackleRate, 2.5), surface.custom1.z) / 16.0)).x * 16.0 + surface.seed) + surface.seed;
    float nearest = 0.0;
    for (float strand = 0.0; strand < streak.strands; strand += 1.0) {
        float salt = tick * 1.7 + strand * 5.3;
        float v = surface.uv.y;
        float stray = streakZigzag(v * 6.0, salt) + 0.42 * streakZigzag(v * 18.0, salt + 2.0);
        float line = mix(streak.hotLine, 0.5, 0.45 + 0.9 * strand / streak.strands) + stray * (0.26 + 0.36 * v);
        float width = (0.21 - 0.07 * v) / (1.0 + 0.7 * strand);
        nearest = max(nearest, 1.0 - abs(across - line) / width - smoothstep(0.7, 1.0, v + 0.25 * fract(salt * 0.37)) - (1.0 - min(4.0 * streak.sheet, 1.0)) * (1.0 - smoothstep(0.0, 0.3, v)));
    }
    return nearest;
}

Shade shadeTrail(Surface surface) {
    loadStreak(lookParameters());
    vec2 uv = surface.uv;
    float off = abs(uv.x - streak.hotLine) / max(streak.hotLine, 1.0 - streak.hotLine);
    vec2 noiseUv = uv * streak.tiling + surface.random - scroll(surface, vec2(0.0, streak.speed));
    float noise = textureRepeating(noiseUv).b + textureRepeating(noiseUv * vec2(2.0, 1.0) + 0.37).a - 1.0;
    float heat = 1.0 - off * (0.75 + 0.25 * uv.y) - uv.y + noise * streak.roughness * surface.custom1.x * min(0.25 + 1.5 * uv.y + off, 1.0);
    // Nothing is cut off by the ribbon's sides or its end.
    heat -= smoothstep(0.8, 1.0, max(off, uv.y)) * 0.6;
    float alpha = crispStep(0.0, heat) * mix(1.0, smoothstep(-0.1, 0.8, heat), streak.softness) * crispStep(0.004, min(uv.x, 1.0 - uv.x));
    vec3 deep = surface.color * mix(surface.color / max(max(surface.color.r, surface.color.g), max(surface.color.b, 1e-3)), vec3(1.0), 0.25);
    vec3 color = mix(deep, surface.color, crispStep(0.16, heat));
    color = mix(color, streak.coreColor, 0.45 * crispStep(0.42, heat) + 0.55 * crispStep(0.66, heat));
    if (streak.strands > 0.0) {
        float near = max(streakStrands(surface, uv.x), 0.0);
        // The sheet has a bright rim along its hot line.
        near = max(near, min(4.0 * streak.sheet, 1.0) * (1.05 - 0.45 * uv.y - 8.0 * off) * (1.0 - smoothstep(0.8, 1.0, uv.y)));
        color = mix(surface.color, streak.coreColor, max(crispStep(0.8, near), 0.3 * streak.sheet * crispStep(0.6, heat)));
        alpha = max(streak.sheet * alpha, 0.3 * near + 0.7 * smoothstep(0.35, 0.7, near));
    }
    return Shade(color, alpha, surface.custom1.y, 1.0, 0.0);
}
