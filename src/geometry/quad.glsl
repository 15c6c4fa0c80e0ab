// Places a particle's quad.
#include "lighting.glsl"
#include "coats.glsl"

// A particle narrower than this is widened and dimmed instead, so that it cannot sparkle between pixels.
const float MIN_PIXELS = 2.5;

// Calls the function of the geometry with this id, which changes `axes`.
void orientQuad(int geometry, vec3 toEye, float size);

// Faces the eye and keeps the frame's up, so that nothing rolls with the head. Only when looking straight up or down,
// where that gives no direction, does the camera's take over.
void faceEye(vec3 toEye) {
    float steepness = toEye.y * toEye.y * toEye.y * toEye.y;
    vec3 right = normalizeOr(cross(toEye, vec3(0.0, 1.0, 0.0) + view.up * (steepness * steepness)), vec3(1.0, 0.0, 0.0));
    axes.right = right * view.handedness;
    axes.up = cross(right, toEye);
}

// Of the specks that are too faint to tell apart, a few stand in for the rest, with their light. Returns 0 for the
// rest, and otherwise what to multiply the opacity by.
float thinningOf(float coverage) {
    float share = min(coverage * max(particle.custom1.x, 1.0) / view.faintest, 1.0);
    return random4(particle.seed, RANDOM_LOOK).z < share ? 1.0 / share : 0.0;
}

// What the size and the opacity are multiplied by.
vec2 fadesOf(vec3 toEye) {
    vec2 fades = vec2(1.0, layer.motion == MOTION_MIRRORED ? min(effect.intensity, 1.0) : 1.0);
    if (isCalmed() && layer.motion != MOTION_CARD) {
        fades.y *= 1.0 - particle.life;
    }
    if (view.isOrthographic == 0 && layer.nearFade > 0.0) {
        fades.y *= smoothstep(0.25, 1.0, dot(motion.position - view.eye, view.forward) / (layer.nearFade * effect.scale));
    }
    if (layer.elevationFade.x != layer.elevationFade.y) {
        float elevation = asin(min(abs(toEye.y), 1.0));
        float shown = (elevation - layer.elevationFade.x) / (layer.elevationFade.y - layer.elevationFade.x);
        fades *= vec2(mix(0.55, 1.0, smoothstep(0.0, 1.0, shown)), smoothstep(0.0, 0.5, shown));
    }
    return fades;
}

// `rises` are the heights of the quad's middle above its particle, and of its two sides.
vec3 groundFadeOf(float ground, vec3 rises) {
    float height = motion.position.y - ground;
    // A particle that sinks shows that there is no floor there, so the fade drops away beneath it.
    vec3 heights = rises + vec3(max(height, -3.0 * height), 0.0, 0.0);
    return layer.groundFade > 0.0 ? heights / (layer.groundFade * effect.scale) : vec3(1.0, 0.0, 0.0);
}

// What does not depend on its shape.
void finishQuad(float opacity) {
    quad.isSoft = 1.0;
    quad.range = distance(motion.position, effect.origin) / (effect.scale * sqrt(max(effect.heat, 1e-6)));
    quad.detail = live.cell < 0.0 ? particle.shape.w : live.cell;
    particle.color *= live.color * vec4(1.0, 1.0, 1.0, opacity);
    if (layer.isLit == 1 && view.lamps >= 0) {
        vec3 toEye = sightOf(motion.position).xyz;
        vec3 toLight = lightParticle(toEye);
        vec3 right = normalizeOr(quad.alongU, vec3(0.0));
        vec2 toward = vec2(dot(toLight, right), dot(toLight, normalizeOr(quad.alongV, cross(right, toEye))));
        quad.detail = quad.detail < 0.0 ? packLight(toward) : quad.detail;
    }
}

// Slides the quad toward the eye, where it covers the same pixels, so that what it stands in does not cut it. Or away.
void bringForward(float metres) {
    float depth = dot(quad.middle - view.eye, view.forward);
    float room = depth - 0.5 * (abs(dot(quad.alongU, view.forward)) + abs(dot(quad.alongV, view.forward))) - view.nearest;
    float moved = min(max(0.5 * room, 0.0), depth > 0.0 ? metres : 0.0);
    float share = view.isOrthographic == 1 || moved == 0.0 ? 1.0 : 1.0 - moved / depth;
    quad.middle += view.isOrthographic == 1 ? -moved * view.forward : (view.eye - quad.middle) * (1.0 - share);
    quad.alongU *= share;
    quad.alongV *= share;
}

// -1 or 1, for u, v and the rotation.
vec3 flips() {
    return step(layer.flip, random4(particle.seed, RANDOM_FLIP).xyz) * 2.0 - 1.0;
}

// The angle that a rotation and a mean spin come to.
vec3 angleOf(vec3 rotation, vec3 spin, float seconds) {
    return rotation + (layer.motion == MOTION_CARD ? TAU * cyclesAt(spin / TAU, effect.clock, effect.epoch) : spin * seconds);
}

// Needs `particle`, `motion` and `live`. `ground` is the height of the node that the particle was born from, and
// `weight` how many particles it stands for.
void placeQuad(float ground, float weight) {
    vec4 shape = particle.shape;
    vec3 flip = flips();
    float angle = (angleOf(shape.yyy, shape.zzz, particle.age).x + live.angle) * layer.turns * flip.z;
    vec4 sight = sightOf(motion.position);
    vec2 fades = fadesOf(sight.xyz);
    float size = shape.x * effect.scale * fades.x;
    if (size <= 0.0 || fades.y <= 0.0) {
        return;
    }

    vec2 limits = layer.screenSize * (view.width / sight.w);
    size = min(max(size, limits.x), limits.y);
    faceEye(sight.xyz);
    vec3 screenUp = axes.up;
    orientQuad(live.geometry < 0 ? layer.geometry : live.geometry, sight.xyz, size);
    vec3 right = axes.right * cos(angle) + axes.up * sin(angle);
    vec3 up = axes.up * cos(angle) - axes.right * sin(angle);
    vec2 extent = size * vec2(particle.aspect, 1.0) * live.scale;
    vec2 coverage = clamp(abs(extent) * vec2(length(right), length(up)) * (sight.w / MIN_PIXELS), 1e-3, 1.0);
    float covered = coverage.x * coverage.y * weight;
    covered *= thinningOf(covered);
    if (covered == 0.0) {
        return;
    }

    quad.alongU = right * (extent.x / coverage.x);
    quad.alongV = up * (extent.y / coverage.y);
    vec2 toMiddle = 0.5 - layer.pivot - live.pivot;
    vec3 offset = axes.offset + axes.right * live.pivot.x + axes.up * live.pivot.y + quad.alongU * toMiddle.x + quad.alongV * toMiddle.y;
    quad.middle = motion.position + offset;
    quad.alongU *= flip.x;
    quad.alongV *= flip.y;
    quad.ground = groundFadeOf(ground, vec3(offset.y, quad.alongU.y, quad.alongV.y));
    quad.up = vec2(dot(screenUp, right), dot(screenUp, up)) * flip.xy;
    finishQuad(fades.y * covered);
    bringForward(0.5 * layer.depthBias * min(abs(extent.x), abs(extent.y)));
}

// All the bands of an outline share the state of their entry's first.
void pickQuad(int index) {
    ivec2 span = spanOfEntry();
    pickRecord(entry.part < 0.0 ? span.x + index : layer.isReversed == 1 ? span.x + span.y - 1 - index : index);
}

// Leaves the part of the quad that starts at this uv and has this size.
void cropQuad(vec4 crop) {
    vec2 shift = crop.xy + 0.5 * crop.zw - 0.5;
    quad.middle += quad.alongU * shift.x + quad.alongV * shift.y;
    quad.ground = vec3(quad.ground.x + dot(quad.ground.yz, shift), quad.ground.yz * crop.zw);
    quad.alongU *= crop.z;
    quad.alongV *= crop.w;
}

void placeWholeQuad() {
    int coat = entry.span / (SPAN_BASE * SPAN_BASE);
    if (coat > 0) {
        live.scale *= coat < BLAZE_OUTER ? coatSize(coat, particle.custom1.x) : 1.0;
        live.cell = float(coat);
    }
    if (motion.isEnded == 0 && live.scale != vec2(0.0)) {
        placeQuad(motion.source.y, max(entry.part, 1.0));
        // Afterwards, since a geometry may change the heat.
        if (coat >= BLAZE_OUTER) {
            vec4 drop = fetchLayers(layer.lookParameters);
            cropQuad(blazeCrop(coat, particle.custom1.x, drop.x, drop.y));
        }
    }
}
