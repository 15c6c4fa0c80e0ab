// Everything that TypeScript hands to the GPU, declared once. The build turns each packed struct into a global and a
// loader for the shaders, and a table of offsets for TypeScript. An address is a texel index; whole numbers are stored as floats.

// Rows of this length are not a multiple of 256 bytes, which keeps Babylon on WebGPU's direct upload path.
const int TEXTURE_WIDTH = 1020;
const int PAGE_SLOTS = 8;
// An effect's clock is split into whole epochs and a rest, so that 32 bits stay precise for months.
const float EPOCH_SECONDS = 1024.0;
const int SPAN_BASE = 512;
const int MAX_LAMPS = 4;
const float CARD_FADE_SECONDS = 0.35;

// How the evaluation moves a record: by its age, not at all, or on from the last step of a simulation.
const int MOTION_AGED = 0;
const int MOTION_CARD = 1;
const int MOTION_LIVE = 2;
// Live, with births that are Babylon's own. Intensity cannot thin them, so it dims them.
const int MOTION_MIRRORED = 3;

// How a track uses a particle's random numbers: one for each curve, one for all four, or one in place of the life.
const int PICK_APART = 0;
const int PICK_TOGETHER = 1;
const int PICK_POINT = 2;

vec4 fetchRecords(int texel);
vec4 fetchLayers(int texel);
vec4 fetchDraws(int texel);
vec4 fetchView(int texel);

// One item of the draw list, which stands for PAGE_SLOTS quads.
#pragma packed(fetchDraws)
struct Entry {
    int page;
    int effect;
    // For a page of quads, what their opacity is multiplied by. Below 0, the quads are bands of one particle's outline,
    // and this is -1 less the number of the first. A geometry that evaluates itself may give it another meaning above 0.
    float part;
    // Which of its quads are drawn: the first, plus SPAN_BASE times the one past the last. For a look that is
    // drawn in several coats, add SPAN_BASE squared times the coat.
    int span;
};

// A page is this header and PAGE_SLOTS records.
#pragma packed(fetchRecords)
struct Page {
    int layer;
    // For live records, the address of a second page, which has a `Live` in each slot.
    int live;
    // One past the address of a page with a `BirthFrame` in each slot, or 0 while the node's frame has not changed.
    int frames;
    // For a sweep, how many of its slots are in use.
    int filled;
};

// The node as it was at a birth. Its place is from the effect's anchor.
#pragma packed(fetchRecords)
struct BirthFrame {
    vec3 axisX;
    float x;
    vec3 axisY;
    float y;
    vec3 axisZ;
    float z;
};

// One particle. In world space it is relative to the effect's anchor. A lifetime of 0 marks an empty slot.
#pragma packed(fetchRecords)
struct Record {
    vec3 position;
    float birthTime;
    vec3 velocity;
    float lifetime;
    vec3 windAtBirth;
    int seed;
};

// What Babylon's ParticleSystem says about a particle's appearance. It is applied on top of the layer's own.
#pragma packed(fetchRecords)
struct Live {
    vec4 color;
    vec2 scale;
    float angle;
    // The frame of a flipbook, or -1.
    float cell;
    vec2 pivot;
    // Replaces the layer's, unless it is -1.
    int geometry;
};

// What changes while an effect's particles live. Each view lists it for the effects that it can see.
#pragma packed(fetchDraws)
struct Effect {
    // Every vertex reads these, so they share a texel.
    float clock;
    float epoch;
    // 1 under reduced flashing.
    int isCalm;
    int seed;
    // How far the wind has carried the air, in metres.
    vec3 windTravel;
    vec3 wind;
    // Where the view's matrices have the anchor, a point near the effect that its positions are relative to.
    vec3 anchor;
    vec3 origin;
    float scale;
    vec3 axisX;
    // Seconds since live records were last written.
    float lag;
    vec3 axisY;
    float intensity;
    vec3 axisZ;
    // The intensity, dying away after a stop.
    float heat;
    // The air as the moving node feels it, a moment ago.
    vec3 lean;
    vec3 tint;
    // 1 where its reference frame is a node's, rather than the world's with some up.
    int isRiding;
    // A quaternion from the reference frame's axes, which the other vectors are in, to the world's.
    vec4 turn;
    // The anchor in that frame.
    vec3 base;
};

// What every layer has. `look` and `geometry` pick functions; tracks and parameters are addresses.
#pragma packed(fetchLayers)
struct Layer {
    // Every vertex reads from these two texels, and from no others.
    int look;
    int lookParameters;
    float additive;
    int isLit;
    int flashes;
    int motion;
    int geometry;
    int geometryParameters;
    int shapeTrack;
    int colorTrack;
    int custom1Track;
    int custom2Track;
    // Its own axes, in the node's space.
    vec3 axisX;
    int isLocal;
    vec3 axisY;
    int inheritsRotation;
    vec2 pivot;
    float aspect;
    // 0 where its quads ignore their rotation.
    float turns;
    vec2 elevationFade;
    float nearFade;
    float groundFade;
    // Or -1. A layer with the second has the first, and its `aspect` is 1.
    int tintTrack;
    int aspectTrack;
    int motionParameters;
    float cyclesPerSecond;
    float glow;
    float depthBias;
    vec2 screenSize;
    // The shares that are mirrored along u and v, and that turn the other way.
    vec3 flip;
    // 1 where the youngest are drawn last.
    int isReversed;
};

// Four curves over a particle's life: this header, then knots joined by straight lines.
#pragma packed(fetchLayers)
struct Track {
    int knots;
    int pick;
};

#pragma packed(fetchLayers)
struct Knot {
    float time;
    vec4 low;
    vec4 high;
};

// The camera of one pass, in uniforms. The eye is relative to the scene's floating origin.
#pragma packed(fetchView)
struct View {
    vec3 eye;
    int isOrthographic;
    vec3 forward;
    // Pixels that a metre covers, at one metre's depth.
    float pixelsPerMetre;
    vec3 up;
    float handedness;
    vec3 fogColor;
    // The opacity below which a speck cannot be told from its neighbours.
    float faintest;
    int fogMode;
    float fogDensity;
    float fogStart;
    float fogEnd;
    // The scene's light: what comes from all round, and the sum of what comes from afar.
    vec3 ambient;
    // -1 where the scene has no light at all.
    int lamps;
    vec3 keyColor;
    // A quad may be moved toward the eye as far as this depth. It is very large where none may be.
    float nearest;
    // Toward that light, and shorter than 1 where it comes from several sides.
    vec3 keyDirection;
    // What is left of it all on the side that is turned away.
    vec3 shade;
    // In pixels.
    float width;
};

// A point light, a spot light or a fire. These follow the `View`.
#pragma packed(fetchView)
struct Lamp {
    vec3 position;
    float range;
    vec3 color;
    // The cosine of half its cone.
    float cone;
    vec3 direction;
};

// The first, and the one past the last, of what the entry draws.
ivec2 spanOfEntry() {
    return ivec2(entry.span & (SPAN_BASE - 1), (entry.span / SPAN_BASE) & (SPAN_BASE - 1));
}

// fract(time * speed) for the effect's whole time, without the rounding of a large product.
vec3 cyclesAt(vec3 speed, float clock, float epoch) {
    return fract(fract(epoch * fract(speed * EPOCH_SECONDS)) + fract(clock * speed));
}
