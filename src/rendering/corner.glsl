// Fills in a corner: the part of the vertex stage that every geometry shares.
#include "track.glsl"
#include "varyings.glsl"

const int FOG_EXP = 1;
const int FOG_EXP2 = 2;
const int FOG_LINEAR = 3;

// One particle at this moment, and all that it belongs to.
struct Particle {
    Layer layer;
    Effect effect;
    View view;
    int seed;
    float age;
    float life;
};

vec3 normalizeOr(vec3 direction, vec3 fallback) {
    float squared = dot(direction, direction);
    return squared > 1e-12 ? direction * inversesqrt(squared) : fallback;
}

float throughFog(View view, float range) {
    float density = range * view.fogDensity;
    if (view.fogMode == FOG_EXP) {
        return exp(-density);
    }
    if (view.fogMode == FOG_EXP2) {
        return exp(-density * density);
    }
    if (view.fogMode == FOG_LINEAR) {
        return clamp((view.fogEnd - range) / (view.fogEnd - view.fogStart), 0.0, 1.0);
    }
    return 1.0;
}

Corner hiddenCorner() {
    vec4 none = vec4(0.0);
    return Corner(none.xyz, none.xyz, none, none, none, none, none, none, none, none);
}

// A card never dies, so its curves repeat.
float cardLife(Layer layer, Effect effect, int seed) {
    return fract(cyclesAt(vec3(layer.cyclesPerSecond), effect.clock, effect.epoch).x + random4(seed, RANDOM_PHASE).x);
}

// From relative to the effect's anchor, to where the view's matrices expect it.
vec3 toScene(Particle particle, vec3 position) {
    return (particle.effect.anchor - particle.view.originCoarse) - particle.view.originFine + position;
}

// The direction to the eye, and the pixels that a metre covers there.
vec4 sightOf(View view, vec3 position) {
    if (view.isOrthographic == 1) {
        return vec4(-view.forward, view.pixelsPerMetre);
    }
    float depth = max(dot(position - view.eye, view.forward), 1e-3);
    return vec4(normalizeOr(view.eye - position, -view.forward), view.pixelsPerMetre / depth);
}

// A corner at `position`, with the particle's curves and nothing else on it. `centre` is where fog is measured.
Corner plainCorner(Particle particle, vec3 position, vec3 centre, vec2 uv) {
    Layer layer = particle.layer;
    return Corner(
        position,
        vec3(uv, 1.0),
        sampleTrack(layer.colorTrack, particle.life, particle.seed, RANDOM_COLOR),
        sampleTrack(layer.custom1Track, particle.life, particle.seed, RANDOM_CUSTOM1),
        sampleTrack(layer.custom2Track, particle.life, particle.seed, RANDOM_CUSTOM2),
        vec4(float(layer.look), float(layer.lookParameters), layer.glow, layer.additive),
        vec4(particle.effect.clock, particle.effect.epoch, particle.life, 0.0),
        vec4(random4(particle.seed, RANDOM_LOOK).xy, 0.0, 1.0),
        vec4(particle.view.fogColor, throughFog(particle.view, distance(centre, particle.view.eye))),
        vec4(particle.age, -1.0, 0.0, 0.0)
    );
}
