// What a geometry works with: one particle's curves, the view, and the quad that it is to leave.
#include "../motion/term.glsl"

const float CALM_GLOW = 2.0;
const float CALM_LIFE = 0.6;

#pragma shared
struct Particle {
    int seed;
    float age;
    float life;
    // Its curves. The shape is size, rotation, the mean spin so far, and the frame of a flipbook.
    vec4 shape;
    float aspect;
    vec4 color;
    vec4 custom1;
    vec4 custom2;
    float glow;
};

// One whose sides are left at 0 is not drawn.
#pragma shared
struct Quad {
    vec3 middle;
    vec3 alongU;
    vec3 alongV;
    // The height above the node in units of the ground fade: at the middle, and how it changes along each side.
    vec3 ground;
    // 1 where the depth fade applies.
    float isSoft;
    // These three are for its look. See `Surface`.
    float range;
    vec2 up;
    float detail;
};

// The record that a quad is of.
#pragma shared
struct Picked {
    // Its address within its page.
    int slot;
    // Seconds before now at which its place is wanted.
    float lag;
};

// A quad's directions before its rotation, each scaled by its share of the size.
#pragma shared
struct Axes {
    vec3 right;
    vec3 up;
    // Metres that the whole quad is moved.
    vec3 offset;
};

// Backwards: older particles have risen toward the usual camera, so they are drawn last. A quad outside its entry's
// span gets no record.
void pickRecord(int index) {
    ivec2 span = spanOfEntry();
    picked.slot = PAGE_TEXELS + (PAGE_SLOTS - 1 - index) * RECORD_TEXELS;
    if (index >= span.x && index < span.y) {
        loadRecord(entry.page + picked.slot);
    }
}

// Loads the view as the effect has it: from its anchor, and with its reference frame's up as +Y.
void enterFrame() {
    loadView(0);
    vec4 back = vec4(-effect.turn.xyz, effect.turn.w);
    view.eye = turned(view.eye - effect.anchor, back);
    view.forward = turned(view.forward, back);
    view.up = turned(view.up, back);
}

// Puts the quad where the view's matrices expect it.
void leaveFrame() {
    quad.middle = effect.anchor + turned(quad.middle, effect.turn);
    quad.alongU = turned(quad.alongU, effect.turn);
    quad.alongV = turned(quad.alongV, effect.turn);
}

// The direction to the eye, and the pixels that a metre covers there.
vec4 sightOf(vec3 position) {
    if (view.isOrthographic == 1) {
        return vec4(-view.forward, view.pixelsPerMetre);
    }
    float depth = max(dot(position - view.eye, view.forward), 1e-3);
    return vec4(normalizeOr(view.eye - position, -view.forward), view.pixelsPerMetre / depth);
}

// A card never dies, so its curves repeat.
float cardLife(int seed) {
    return fract(cyclesAt(vec3(layer.cyclesPerSecond), effect.clock, effect.epoch).x + random4(seed, RANDOM_PHASE).x);
}

bool isCalmed() {
    return layer.flashes * effect.isCalm == 1;
}

// Under reduced flashing, a layer that flashes holds its size and custom data still.
float heldLife(float life) {
    return isCalmed() ? CALM_LIFE : life;
}

// All but `custom2`, which a state has no room for. In a loop, since a driver's time to compile grows with each copy of
// `sampleTrack` that it inlines.
void readParticle(int seed, float age, float life) {
    particle.seed = seed;
    particle.age = age;
    particle.life = life;
    particle.aspect = layer.aspect;
    particle.color = vec4(effect.tint, isCalmed() ? 0.7 : 1.0);
    particle.glow = layer.glow * max(effect.intensity, 1.0);
    if (isCalmed()) {
        particle.glow = min(particle.glow, CALM_GLOW);
    }
    ivec4 tracks = ivec4(layer.shapeTrack, layer.colorTrack, layer.custom1Track, layer.tintTrack);
    for (int index = 0; index < (layer.tintTrack < 0 ? 3 : layer.aspectTrack < 0 ? 4 : 5); index++) {
        bool isColor = (index & 1) == 1;
        int address = index == 4 ? layer.aspectTrack : tracks[index & 3];
        int firstRandom = index == 4 ? RANDOM_ASPECT : RANDOM_CURVES + 4 * (index == 3 ? 4 : index);
        vec4 value = sampleTrack(address, isColor ? life : heldLife(life), seed, firstRandom);
        if (isColor) {
            particle.color *= value;
        } else if (index == 0) {
            particle.shape = value;
        } else if (index == 2) {
            particle.custom1 = value;
        } else {
            particle.aspect = value.x;
        }
    }
}

void readCustom2() {
    particle.custom2 = sampleTrack(layer.custom2Track, heldLife(particle.life), particle.seed, RANDOM_CURVES + 12);
}
