// The vertex stage of what Babylon draws itself, in one of our looks: a game's mesh, or a GPUParticleSystem.
#include "corner.glsl"

// Followed by an Effect. Only `layer` matters to a mesh.
#pragma packed(fetchDraws)
struct Direct {
    int layer;
    int geometry;
    vec2 pivot;
    // From a GPUParticleSystem's own space to the effect's anchor.
    vec3 axisX;
    vec3 axisY;
    vec3 axisZ;
    vec3 offset;
    vec4 colorDead;
    // Its colour gradients as a track, or -1.
    int colorTrack;
};

// A `life` below 0 stands for a card's.
void readDirectParticle(int salt, float age, float life) {
    loadDirect(0);
    loadLayer(direct.layer);
    loadEffect(DIRECT_TEXELS);
    int seed = int(random4(effect.seed, salt).x * 16777216.0);
    vec2 times = life < 0.0 ? vec2(effect.clock + effect.epoch * EPOCH_SECONDS, cardLife(seed)) : vec2(age, life);
    readParticle(seed, times.x, times.y);
    readCustom2();
}

void placeOnMesh(vec3 position, vec2 uv, int instance) {
    readDirectParticle(instance, 0.0, -1.0);
    particle.color.a *= min(effect.heat, 1.0);
    quad.middle = position;
    quad.ground.x = 1.0;
    quad.up.y = 1.0;
    quad.detail = -1.0;
    describeCorner();
    placeCorner(uv);
}
