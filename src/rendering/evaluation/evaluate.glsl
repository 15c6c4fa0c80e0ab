// Works out one particle for one view: its motion, its curves and its quad.
#include "../entry.glsl"
#include "state.glsl"

// How far a card has grown in, or not yet shrunk away.
float cardGrowth(Record record, float age) {
    return smoothstep(0.0, CARD_FADE_SECONDS, min(age, record.lifetime - age));
}

State hiddenState() {
    uvec4 none = uvec4(0u);
    return State(none, none, none, none);
}

// One quad of one entry.
struct Job {
    Entry entry;
    int quad;
    int view;
    // Past the end of its run.
    bool isSpare;
};

// `run` is the address of the view, the run's first entry, their number, and the first row of its state.
Job jobAt(ivec2 texel, ivec4 run) {
    ivec2 block = texel / ivec2(STATE_BLOCK_WIDTH, STATE_BLOCK_HEIGHT);
    int index = (block.y - run.w) * STATE_ROW_ENTRIES + block.x;
    int quad = (texel.x & (STATE_BLOCK_WIDTH - 1)) + (texel.y & (STATE_BLOCK_HEIGHT - 1)) * STATE_BLOCK_WIDTH;
    return Job(loadEntry(run.y, min(index, run.z - 1)), quad, run.x, index >= run.z);
}

State evaluateParticle(Job job) {
    Entry entry = job.entry;
    bool isBand = entry.flags == ENTRY_BANDS;
    // All the bands of an entry share the state of its first.
    if (job.isSpare || isRibbon(entry) || (isBand && job.quad > 0)) {
        return hiddenState();
    }
    // Backwards: older particles have risen toward the usual camera, so they are drawn last.
    int slot = PAGE_TEXELS + (isBand ? entry.code & (PAGE_SLOTS - 1) : PAGE_SLOTS - 1 - job.quad) * RECORD_TEXELS;
    Record record = loadRecord(entry.page + slot);
    Effect effect = loadEffect(entry.effect);
    float age = effect.clock - record.birthTime;
    if (age < 0.0 || age >= record.lifetime) {
        return hiddenState();
    }
    Page page = loadPage(entry.page);
    Layer layer = loadLayer(page.layer);
    float ground = effect.origin.y;
    if (page.frames > 0) {
        BirthFrame frame = loadBirthFrame(page.frames - 1 + slot);
        effect.axisX = frame.axisX;
        effect.axisY = frame.axisY;
        effect.axisZ = frame.axisZ;
        effect.scale = frame.scale;
        ground = frame.height;
    }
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
    Particle particle = particleAt(layer, effect, loadView(job.view), record.seed, age, life);
    return packState(placeQuad(particle, moveParticle(record, effect, layer, age), live, ground), record.seed);
}
