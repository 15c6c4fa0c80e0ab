// The vertex stages of things that Babylon draws in one of our looks.
#include "../rendering/quad.glsl"

// Followed by a View and an Effect. Only `layer` matters to a mesh.
#pragma packed(fetchDraws)
struct Guest {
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
Particle guestParticle(int salt, float age, float life) {
    Layer layer = loadLayer(loadGuest(0).layer);
    Effect effect = loadEffect(GUEST_TEXELS + VIEW_TEXELS);
    int seed = int(random4(effect.seed, salt).x * 16777216.0);
    vec2 times = life < 0.0 ? vec2(effect.clock + effect.epoch * EPOCH_SECONDS, cardLife(layer, effect, seed)) : vec2(age, life);
    return particleAt(layer, effect, loadView(GUEST_TEXELS), seed, times.x, times.y);
}

Corner placeOnMesh(vec3 position, vec2 uv, int instance) {
    Particle particle = guestParticle(instance, 0.0, -1.0);
    Corner corner = plainCorner(particle, position, position, uv);
    corner.color.a *= min(particle.effect.heat, 1.0);
    return corner;
}

// `times` is the age and the lifetime; `shape` the size, two scales and the angle.
Corner placeGpuParticle(vec3 position, vec3 direction, vec2 times, vec4 shape, vec4 color, float cell, int instance, vec2 uv) {
    if (times.x >= times.y) {
        return hiddenCorner();
    }
    Guest guest = loadGuest(0);
    // A slot is used again for each new particle, and only its lifetime tells them apart.
    Particle particle = guestParticle(instance * 8191 + int(fract(times.y) * 65536.0), times.x, times.x / times.y);
    vec4 tint = mix(color, guest.colorDead, particle.life);
    if (guest.colorTrack >= 0) {
        tint = sampleTrack(guest.colorTrack, particle.life, particle.seed, RANDOM_BIRTH);
    }
    mat3 axes = mat3(guest.axisX, guest.axisY, guest.axisZ);
    Live live = Live(tint, shape.x * shape.yz, shape.w, cell, guest.pivot, guest.geometry);
    return pointOf(placeQuad(particle, Motion(axes * position + guest.offset, axes * direction), live, particle.effect.origin.y), uv);
}
