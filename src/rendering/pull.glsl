// Finds what a vertex belongs to from its index alone, and places it on the quad that the evaluation pass has left.
#include "entry.glsl"
#include "evaluation/state.glsl"

// One index buffer of this many quads serves any draw, as instances.
const int INSTANCE_QUADS = 1024;
// A particle narrower than this many pixels is a whole quad: its outline would save less than it costs.
const float OUTLINE_PIXELS = 96.0;
// How far filtering carries a shape past its outline, in pixels.
const float OUTLINE_BLUR = 1.0;

// The outline function of the look with this id.
vec2 outlineOf(int look, Surface surface, Edge edge);
uvec4 fetchState(ivec2 texel, int layer);

// One vertex's place in the draw list.
struct Pull {
    Entry entry;
    int view;
    // The entry's place among those that have state.
    int block;
    // Which quad of the entry, and which corner of that.
    int slot;
    vec2 uv;
    // Past the end of its draw.
    bool isSpare;
};

// `range` is the address of the draw's view, its first entry, their number, and the first one's block of state.
Pull pullVertex(int vertex, int instance, vec4 range) {
    int quad = instance * INSTANCE_QUADS + vertex / 4;
    int index = quad / PAGE_SLOTS;
    return Pull(
        loadEntry(int(range.y), index),
        int(range.x),
        int(range.w) + index,
        quad & (PAGE_SLOTS - 1),
        vec2(float(vertex & 1), float((vertex >> 1) & 1)),
        index >= int(range.z)
    );
}

State stateOf(Pull pull) {
    int quad = pull.entry.flags == ENTRY_BANDS ? 0 : pull.slot;
    ivec2 block = ivec2(pull.block & (STATE_ROW_ENTRIES - 1), pull.block / STATE_ROW_ENTRIES);
    ivec2 texel = block * ivec2(STATE_BLOCK_WIDTH, STATE_BLOCK_HEIGHT) + ivec2(quad & (STATE_BLOCK_WIDTH - 1), quad / STATE_BLOCK_WIDTH);
    return State(fetchState(texel, 0), fetchState(texel, 1), fetchState(texel, 2), fetchState(texel, 3));
}

// Across the quad's narrower side, as the eye sees it.
float pixelsAcross(Quad quad, View view) {
    vec4 sight = sightOf(view, pointOf(quad, vec2(0.5)).position);
    return min(length(cross(quad.alongU, sight.xyz)), length(cross(quad.alongV, sight.xyz))) * sight.w;
}

Quad quadOf(Pull pull) {
    Layer layer = loadLayer(loadPage(pull.entry.page).layer);
    return unpackState(stateOf(pull), layer, loadEffect(pull.entry.effect), loadView(pull.view));
}

Corner placeParticle(Pull pull) {
    return pointOf(quadOf(pull), pull.uv);
}

// The same, where an entry may be the bands of an outline.
Corner placeOutlined(Pull pull) {
    Quad quad = quadOf(pull);
    vec2 uv = pull.uv;
    if (pull.entry.flags == ENTRY_BANDS) {
        float pixels = pixelsAcross(quad, loadView(pull.view));
        float line = float(pull.entry.code / PAGE_SLOTS * PAGE_SLOTS + pull.slot) + uv.y;
        Edge edge = Edge(uv.x, line, OUTLINE_BLUR / max(pixels, 1.0));
        uv = wholeQuad(edge);
        if (pixels >= OUTLINE_PIXELS) {
            uv = outlineOf(int(quad.corner.material.x), readSurface(quad.corner), edge);
        }
    }
    return pointOf(quad, uv);
}

// The state has room for the two custom values that the built-in looks read. This reads all eight, at full precision.
Corner withAllCustomData(Corner placed, Pull pull) {
    Layer layer = loadLayer(loadPage(pull.entry.page).layer);
    float life = heldLife(layer, loadEffect(pull.entry.effect), placed.moment.z);
    int seed = seedOf(stateOf(pull));
    Corner corner = placed;
    corner.custom1 = sampleTrack(layer.custom1Track, life, seed, RANDOM_CURVES + 8);
    corner.custom2 = sampleTrack(layer.custom2Track, life, seed, RANDOM_CURVES + 12);
    return corner;
}
