// Finds what a vertex belongs to from its index alone.
#include "quad.glsl"

const int CORNERS_PER_QUAD = 6;
// A particle narrower than this many pixels is a whole quad: its outline would save less than it costs.
const float OUTLINE_PIXELS = 96.0;
// How far filtering carries a shape past its outline, in pixels.
const float OUTLINE_BLUR = 1.0;

// The outline function of the look with this id.
vec2 outlineOf(int look, Surface surface, Edge edge);

// One vertex's place in the draw list.
struct Pull {
    // Addresses.
    int page;
    int effect;
    int view;
    int code;
    int flags;
    // Which quad of the entry, and which corner of that.
    int slot;
    vec2 uv;
    // Past the end of its draw.
    bool isSpare;
};

// `range` is the address of the draw's view, where its entries start in the list, counted in floats, and their number.
Pull pullVertex(int vertexIndex, vec3 range) {
    int quad = vertexIndex / CORNERS_PER_QUAD;
    int at = int(range.y) + quad / PAGE_SLOTS * ENTRY_FLOATS;
    vec4 entries = fetchDraws(at / 4);
    ivec2 entry = ivec2((at & 2) == 0 ? entries.xy : entries.zw);
    // Two triangles: the bits of each number are one coordinate of the six corners.
    int corner = vertexIndex - quad * CORNERS_PER_QUAD;
    return Pull(
        entry.x / ENTRY_CODES * (PAGE_TEXELS + PAGE_SLOTS * RECORD_TEXELS),
        entry.y / ENTRY_FLAGS,
        int(range.x),
        entry.x & (ENTRY_CODES - 1),
        entry.y & (ENTRY_FLAGS - 1),
        quad & (PAGE_SLOTS - 1),
        vec2(float((22 >> corner) & 1), float((52 >> corner) & 1)),
        quad / PAGE_SLOTS >= int(range.z)
    );
}

// How far a card has grown in, or not yet shrunk away.
float cardGrowth(Record record, float age) {
    return smoothstep(0.0, CARD_FADE_SECONDS, min(age, record.lifetime - age));
}

Quad quadOf(Pull pull, int slotIndex) {
    int slot = PAGE_TEXELS + slotIndex * RECORD_TEXELS;
    Record record = loadRecord(pull.page + slot);
    Effect effect = loadEffect(pull.effect);
    float age = effect.clock - record.birthTime;
    if (age < 0.0 || age >= record.lifetime) {
        return hiddenQuad();
    }
    Page page = loadPage(pull.page);
    Layer layer = loadLayer(page.layer);
    Live live = neutralLive();
    float life = age / record.lifetime;
    if (layer.motion >= MOTION_LIVE) {
        live = loadLive(page.live + slot);
    } else if (layer.motion == MOTION_CARD) {
        live.scale = vec2(cardGrowth(record, age) * sqrt(effect.intensity));
        life = cardLife(layer, effect, record.seed);
        // Its record is written again whenever it moves, so its age is the effect's.
        age = effect.clock + effect.epoch * EPOCH_SECONDS;
    }
    Particle particle = particleAt(layer, effect, loadView(pull.view), record.seed, age, life);
    return placeQuad(particle, moveParticle(record, effect, layer, age), live);
}

Corner placeParticle(Pull pull) {
    bool isBand = pull.flags == ENTRY_BANDS;
    // Backwards: older particles have risen toward the usual camera, so they are drawn last.
    Quad quad = quadOf(pull, isBand ? pull.code & (PAGE_SLOTS - 1) : PAGE_SLOTS - 1 - pull.slot);
    vec2 uv = pull.uv;
    if (isBand) {
        Edge edge = Edge(uv.x, float(pull.code / PAGE_SLOTS * PAGE_SLOTS + pull.slot) + uv.y, OUTLINE_BLUR / max(quad.pixels, 1.0));
        uv = wholeQuad(edge);
        if (quad.pixels >= OUTLINE_PIXELS) {
            uv = outlineOf(int(quad.corner.material.x), readSurface(quad.corner), edge);
        }
    }
    return pointOf(quad, uv);
}
