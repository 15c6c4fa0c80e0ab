// Finds what a vertex belongs to from its index alone, and places it on the quad that the evaluation pass has left.
#include "corner.glsl"
#include "../geometry/lighting.glsl"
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

// Changes `vertex.state`, in a shader that draws ribbons.
void chooseState();

// One vertex's place in its entry: which quad, which corner of that, and which quad's state it takes.
#pragma shared
struct Vertex {
    int block;
    int slot;
    vec2 uv;
    int state;
};

ivec2 stateTexel(int slot) {
    ivec2 block = ivec2(vertex.block & (STATE_ROW_ENTRIES - 1), vertex.block / STATE_ROW_ENTRIES);
    return block * ivec2(STATE_BLOCK_WIDTH, STATE_BLOCK_HEIGHT) + ivec2(slot & (STATE_BLOCK_WIDTH - 1), slot / STATE_BLOCK_WIDTH);
}

// `range` is the address of the draw's first entry, their number, and the first one's block of state. Past the last,
// the quad is left with no size.
void pullQuad(int quads, vec4 range) {
    int index = quads / PAGE_SLOTS;
    vertex.slot = quads & (PAGE_SLOTS - 1);
    if (index < int(range.y)) {
        loadEntry(int(range.x) + index * ENTRY_TEXELS);
        loadPage(entry.page);
        loadLayer(page.layer);
        loadEffect(entry.effect);
        vertex.block = int(range.z) + index;
        vertex.state = entry.part < 0.0 ? 0 : vertex.slot;
        chooseState();
        ivec2 texel = stateTexel(vertex.state);
        state.place = fetchState(texel, 0);
        state.sides = fetchState(texel, 1);
        state.paint = fetchState(texel, 2);
        state.rest = fetchState(texel, 3);
        unpackState();
        // The built-in looks find these where the rest of the custom data would be.
        particle.custom1.z = isCalmed() ? 1.0 : 0.0;
        if (layer.isLit == 1) {
            particle.custom1.zw = quad.detail < -1.5 ? unpackLight(quad.detail) : vec2(0.0);
            quad.detail = max(quad.detail, -1.0);
        }
    }
    describeCorner();
}

void pullVertex(int id, int instance, vec4 range) {
    vertex.uv = vec2(float(id & 1), float((id >> 1) & 1));
    pullQuad(instance * INSTANCE_QUADS + id / 4, range);
}

// Where the entry is bands of an outline, moves the vertex to its place on that.
void followOutline() {
    if (entry.part < 0.0) {
        // Across the quad's narrower side, as the eye sees it.
        vec4 sight = sightOf(quad.middle);
        float pixels = min(length(cross(quad.alongU, sight.xyz)), length(cross(quad.alongV, sight.xyz))) * sight.w;
        Edge edge = Edge(vertex.uv.x, float(vertex.slot) - 1.0 - entry.part + vertex.uv.y, OUTLINE_BLUR / max(pixels, 1.0));
        vertex.uv = wholeQuad(edge);
        if (pixels >= OUTLINE_PIXELS) {
            vertex.uv = outlineOf(layer.look, readSurface(), edge);
        }
    }
}

// The state has room for the two custom values that the built-in looks read. This reads all eight, at full precision.
void readAllCustomData() {
    corner.custom1 = sampleTrack(layer.custom1Track, heldLife(particle.life), particle.seed, RANDOM_CURVES + 8);
    readCustom2();
    corner.custom2 = particle.custom2;
}
