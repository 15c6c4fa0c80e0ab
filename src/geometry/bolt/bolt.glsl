// What a bolt's two stages share. Parameters are the look's; strands follow their effect in the draw list.
#include "../../records/layout.glsl"

// An entry's `part` is these flags, plus BOLT_FLAGS times a code for its run of segments, plus BOLT_FLAGS * BOLT_CODES
// times how far its strand lies from its effect. A bolt is drawn twice, its glow and then its core.
const int BOLT_CORE = 1;
const int BOLT_BRANCH = 2;
const int BOLT_FLAGS = 4;
const int BOLT_CODES = 128;
// A branch has up to this many runs, and so twice as many codes.
const int BRANCH_RUNS = 4;
// An entry's `span` counts in these too.
const int MAX_SEGMENTS = 256;
// The width of the core's bell curve, and of the glow's, as shares of the bolt's width.
const float CORE_SPREAD = 0.13;
const float GLOW_SPREAD = 1.5;
// The least spread in pixels. A bolt stays a visible line from far away.
const float CORE_MIN_PIXELS = 0.55;
const float GLOW_MIN_PIXELS = 4.0;
// A quad reaches this many spreads to each side of its segment, and this many past its ends, where it fades.
const float BOLT_REACH = 1.9;
const float CORE_OVERLAP = 1.8333;
const float GLOW_OVERLAP = 0.7;

#pragma packed(fetchLayers)
struct Bolt {
    vec3 coreColor;
    float amplitude;
    // Each wave's radians along the bolt, and its height as a share of all four.
    vec4 frequencyY;
    vec4 frequencyZ;
    vec4 heightY;
    vec4 heightZ;
    float helixRadius;
    float helixTurns;
    float crackle;
    float branchLength;
    float growSeconds;
    float sideStrandWidth;
    int isStrike;
    int strands;
};

#pragma packed(fetchDraws)
struct Strand {
    // Relative to the effect's anchor.
    vec3 source;
    int index;
    vec3 end;
    // Counts up each time that the crackle changes.
    int tick;
    // Each wave's phase, reduced in double precision.
    vec4 phaseY;
    vec4 phaseZ;
};
