// Shades a particle as a ball would be, by the lights that Lighting.ts has gathered.
#include "particle.glsl"

const float LIGHT_STEPS = 512.0;

// The eye makes up for much of the dark.
vec3 adapted(vec3 light) {
    float peak = max(max(light.r, light.g), max(light.b, 1e-4));
    return mix(light / peak, vec3(1.0), 0.4) * min(pow(peak, 0.55), 1.15);
}

// Multiplies the particle's colour, and returns the way toward its light, which is shorter the more even that is.
vec3 lightParticle(vec3 toEye) {
    vec4 back = vec4(-effect.turn.xyz, effect.turn.w);
    vec3 toKey = turned(view.keyDirection, back);
    vec3 light = view.ambient + view.keyColor * (0.88 + 0.12 * dot(toKey, toEye));
    // Moonlight looks grey, where the dim edge of a lamp's light keeps its colour.
    float peak = max(max(light.r, light.g), light.b);
    light = mix(light, vec3(peak), max(0.8 - peak, 0.0));
    vec3 toLight = toKey * view.keyColor.g;
    for (int index = 0; index < view.lamps; index++) {
        loadLamp(VIEW_TEXELS + index * LAMP_TEXELS);
        vec3 toLamp = lamp.position - effect.anchor - turned(motion.position, effect.turn);
        float nearness = max(1.0 - length(toLamp) / lamp.range, 0.0);
        toLamp = normalizeOr(toLamp, vec3(0.0));
        vec3 share = lamp.color * (pow(nearness, 4.0) * smoothstep(lamp.cone - 0.02, lamp.cone + 0.02, -dot(toLamp, lamp.direction)));
        light += share;
        toLight += turned(toLamp, back) * dot(share, vec3(0.33));
    }
    particle.color.rgb *= adapted(light);
    return toLight / max(dot(light, vec3(0.33)), 1e-4);
}

// A direction in uv as one number below -1, which a state has room for in place of a frame.
float packLight(vec2 toward) {
    vec2 steps = floor((toward / max(length(toward), 1.0) * 0.5 + 0.5) * (LIGHT_STEPS - 2.0) + 0.5);
    return -2.0 - steps.x - LIGHT_STEPS * steps.y;
}

vec2 unpackLight(float code) {
    float row = floor((-1.5 - code) / LIGHT_STEPS);
    return vec2(-2.0 - code - row * LIGHT_STEPS, row) / (LIGHT_STEPS - 2.0) * 2.0 - 1.0;
}
