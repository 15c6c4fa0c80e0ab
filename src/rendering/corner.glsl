// Turns a particle and its quad into a corner: the part of the vertex stage that every draw shares.
#include "../geometry/particle.glsl"
#include "varyings.glsl"

const int FOG_EXP = 1;
const int FOG_EXP2 = 2;
const int FOG_LINEAR = 3;

float throughFog(float range) {
    float density = range * view.fogDensity;
    if (view.fogMode == FOG_LINEAR) {
        return clamp((view.fogEnd - range) / (view.fogEnd - view.fogStart), 0.0, 1.0);
    }
    return exp(view.fogMode == FOG_EXP ? -density : view.fogMode == FOG_EXP2 ? -density * density : 0.0);
}

// Fills in what is the same all over the quad.
void describeCorner() {
    loadView(0);
    corner.spot.w = quad.isSoft * sqrt(min(dot(quad.alongU, quad.alongU), dot(quad.alongV, quad.alongV)));
    corner.color = particle.color;
    corner.custom1 = particle.custom1;
    corner.custom2 = particle.custom2;
    corner.material = vec4(float(layer.look), float(layer.lookParameters), particle.glow, layer.additive);
    corner.moment = vec4(effect.clock, effect.epoch, particle.life, quad.range);
    corner.pose = vec4(random4(particle.seed, RANDOM_LOOK).xy, quad.up);
    corner.detail = vec4(particle.age, quad.detail, throughFog(distance(quad.middle, view.eye)), 0.0);
}

// And the rest.
void placeCornerAt(vec3 position, vec2 uv, float ground) {
    corner.position = position;
    corner.depth = dot(position - view.eye, view.forward);
    corner.spot.xyz = vec3(uv, ground);
}

void placeCorner(vec2 uv) {
    vec2 fromMiddle = uv - 0.5;
    placeCornerAt(quad.middle + quad.alongU * fromMiddle.x + quad.alongV * fromMiddle.y, uv, quad.ground.x + dot(quad.ground.yz, fromMiddle));
}

// For a noise that runs through all of a layer's particles: where the corner is, in metres from the node along the
// quad's own sides, as the eye sees them. The built-in looks find it in `custom2`. What has no sides gives its uv.
void placeInSharedNoise() {
    vec3 fromNode = (corner.position - effect.anchor - turned(effect.origin, effect.turn)) / effect.scale;
    vec3 toEye = sightOf(quad.middle).xyz;
    vec3 u = normalizeOr(quad.alongU, vec3(0.0));
    vec3 v = normalizeOr(quad.alongV, vec3(0.0));
    float area = dot(cross(u, v), toEye);
    vec2 along = vec2(dot(cross(fromNode, v), toEye), dot(cross(u, fromNode), toEye)) * (area / max(area * area, 0.01));
    corner.custom2 = vec4(area == 0.0 ? corner.spot.xy : along, random4(effect.seed, RANDOM_LOOK).xy);
}
