// The vertex stage: finds a particle from the vertex index, ages it, and places one corner of its quad.
#include "track.glsl"

// A particle narrower than this is widened and dimmed instead, so that it cannot sparkle between pixels.
const float MIN_PIXELS = 2.5;
const int CORNERS_PER_QUAD = 6;

const int FOG_EXP = 1;
const int FOG_EXP2 = 2;
const int FOG_LINEAR = 3;

// The position, and the varyings that present.glsl unpacks. A hidden particle is all zeros.
struct Corner {
    vec3 position;
    // uv, then the height above the node in units of the ground fade.
    vec3 spot;
    vec4 color;
    vec4 custom1;
    vec4 custom2;
    // look, its parameters, glow, additive.
    vec4 material;
    // clock, epoch, life, distance from the node.
    vec4 moment;
    // Two random numbers, then the world's up in uv.
    vec4 pose;
    // The fog's colour, and how much of the particle shows through it.
    vec4 fog;
};

struct Axes {
    vec3 right;
    vec3 up;
};

vec3 normalizeOr(vec3 direction, vec3 fallback) {
    float squared = dot(direction, direction);
    return squared > 1e-12 ? direction * inversesqrt(squared) : fallback;
}

// Faces the eye and keeps the world's up, so that nothing rolls with the head. Only when looking straight up or down,
// where the world's up gives no direction, does the camera's take over.
Axes facingAxes(vec3 toEye, View view) {
    float steepness = toEye.y * toEye.y * toEye.y * toEye.y;
    vec3 up = vec3(0.0, 1.0, 0.0) + view.up * (steepness * steepness);
    vec3 right = normalizeOr(cross(toEye, up), vec3(1.0, 0.0, 0.0));
    return Axes(right * view.handedness, cross(right, toEye));
}

// The quad's directions before its rotation, each scaled by its share of the size.
Axes quadAxes(Layer layer, Effect effect, View view, vec3 toEye, vec3 velocity, float size) {
    if (layer.geometry == GEOMETRY_FIXED) {
        return Axes(
            toWorld(layer.fixedRight, effect, layer) / effect.scale,
            toWorld(layer.fixedUp, effect, layer) / effect.scale
        );
    }
    Axes facing = facingAxes(toEye, view);
    if (layer.geometry == GEOMETRY_UPRIGHT) {
        vec3 up = normalizeOr(mix(vec3(0.0, 1.0, 0.0), facing.up, layer.tilt), facing.up);
        // Tipped on the screen only: in depth it still stands, and does not sink into what lies behind it.
        up += toEye * (toEye.y - dot(up, toEye));
        if (layer.motion == MOTION_CARD) {
            // A card cannot drift, so it leans: never by more than its height.
            vec3 lean = effect.wind * layer.wind;
            up += lean / (1.0 + length(lean));
        }
        return Axes(normalizeOr(facing.right * vec3(1.0, 0.0, 1.0), facing.right), up);
    }
    if (layer.geometry == GEOMETRY_STRETCHED) {
        vec3 across = velocity - toEye * dot(velocity, toEye);
        vec3 along = normalizeOr(across, facing.up);
        return Axes(cross(toEye, along) * view.handedness, along + across * (layer.stretch / size));
    }
    return facing;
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

// `firstEntry` is where the draw's pages start in the draw list, counted in floats.
Corner placeCorner(int vertexIndex, int viewAddress, int firstEntry) {
    vec4 none = vec4(0.0);
    Corner hidden = Corner(none.xyz, none.xyz, none, none, none, none, none, none, none);

    int quad = vertexIndex / CORNERS_PER_QUAD;
    int entry = firstEntry + quad / PAGE_SLOTS * ENTRY_FLOATS;
    vec4 entries = fetchDraws(entry / 4);
    ivec2 addresses = ivec2((entry & 2) == 0 ? entries.xy : entries.zw);
    // Backwards: older particles have risen toward the usual camera, so they are drawn last.
    int slot = PAGE_SLOTS - 1 - (quad & (PAGE_SLOTS - 1));
    Record record = loadRecord(addresses.x + PAGE_TEXELS + slot * RECORD_TEXELS);
    Effect effect = loadEffect(addresses.y);
    float age = effect.clock - record.birthTime;
    if (age < 0.0 || age >= record.lifetime) {
        return hidden;
    }

    Layer layer = loadLayer(loadPage(addresses.x).layer);
    View view = loadView(viewAddress);
    bool isCard = layer.motion == MOTION_CARD;
    float life = age / record.lifetime;
    if (isCard) {
        float cycles = cyclesAt(vec3(layer.cyclesPerSecond), effect.clock, effect.epoch).x;
        life = fract(cycles + random4(record.seed, RANDOM_PHASE).x);
    }
    // Size, rotation, spin.
    vec4 shape = sampleTrack(layer.shapeTrack, life, record.seed, RANDOM_SHAPE_TRACK);
    float size = shape.x * effect.scale;
    float angle = shape.y + shape.z * age;
    if (isCard) {
        size *= smoothstep(0.0, CARD_FADE_SECONDS, min(age, record.lifetime - age));
        angle = shape.y + TAU * cyclesAt(vec3(shape.z / TAU), effect.clock, effect.epoch).x;
    }

    Motion motion = moveParticle(record, effect, layer, age);
    vec3 anchor = (effect.anchor - view.originCoarse) - view.originFine;
    vec3 centre = anchor + motion.position;
    vec3 toEye = -view.forward;
    float depth = dot(centre - view.eye, view.forward);
    float pixelsPerMetre = view.pixelsPerMetre;
    float opacity = 1.0;
    if (view.isOrthographic == 0) {
        toEye = normalizeOr(view.eye - centre, toEye);
        pixelsPerMetre /= max(depth, 1e-3);
        if (layer.nearFade > 0.0) {
            opacity = smoothstep(0.25, 1.0, depth / (layer.nearFade * effect.scale));
        }
    }
    if (layer.elevationFade.x != layer.elevationFade.y) {
        float elevation = asin(min(abs(toEye.y), 1.0));
        float shown = (elevation - layer.elevationFade.x) / (layer.elevationFade.y - layer.elevationFade.x);
        size *= mix(0.55, 1.0, smoothstep(0.0, 1.0, shown));
        opacity *= smoothstep(0.0, 0.5, shown);
    }
    if (size <= 0.0 || opacity <= 0.0) {
        return hidden;
    }

    Axes axes = quadAxes(layer, effect, view, toEye, motion.velocity, size);
    if (layer.geometry != GEOMETRY_STRETCHED) {
        axes = Axes(axes.right * cos(angle) + axes.up * sin(angle), axes.up * cos(angle) - axes.right * sin(angle));
    }
    vec2 extent = size * vec2(layer.aspect, 1.0);
    vec2 pixels = extent * vec2(length(axes.right), length(axes.up)) * pixelsPerMetre;
    vec2 coverage = clamp(pixels / MIN_PIXELS, 1e-3, 1.0);

    // Two triangles: the bits of each number are one coordinate of the six corners.
    int corner = vertexIndex - quad * CORNERS_PER_QUAD;
    vec2 uv = vec2(float((22 >> corner) & 1), float((52 >> corner) & 1));
    vec2 reach = (uv - layer.pivot) * extent / coverage;
    vec3 offset = axes.right * reach.x + axes.up * reach.y;
    vec3 fromNode = motion.position - effect.origin;
    float height = layer.groundFade > 0.0 ? (fromNode.y + offset.y) / (layer.groundFade * effect.scale) : 1.0;

    vec4 color = sampleTrack(layer.colorTrack, life, record.seed, RANDOM_COLOR);
    Axes facing = facingAxes(toEye, view);
    return Corner(
        centre + offset,
        vec3(uv, height),
        vec4(color.rgb, color.a * opacity * coverage.x * coverage.y),
        sampleTrack(layer.custom1Track, life, record.seed, RANDOM_CUSTOM1),
        sampleTrack(layer.custom2Track, life, record.seed, RANDOM_CUSTOM2),
        vec4(float(layer.look), float(layer.lookParameters), layer.glow, layer.additive),
        vec4(effect.clock, effect.epoch, life, length(fromNode) / effect.scale),
        vec4(random4(record.seed, RANDOM_LOOK).xy, dot(facing.up, axes.right), dot(facing.up, axes.up)),
        vec4(view.fogColor, throughFog(view, distance(centre, view.eye)))
    );
}
