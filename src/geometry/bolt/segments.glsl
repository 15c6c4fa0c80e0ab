// Evaluates a bolt. Each segment is a quad of its own that faces the eye and overlaps its neighbours, so
// the bolt has one width from every side, and nothing can pinch or flip at a corner.
#include "../particle.glsl"
#include "bolt.glsl"

// The loaded strand, ready to evaluate.
#pragma shared
struct Path {
    // From the source to the end, and the two axes across that.
    vec3 along;
    vec3 acrossY;
    vec3 acrossZ;
    float amplitude;
    float segments;
    int seed;
    // How far along the bolt has come.
    float grown;
};

#pragma shared
struct Segment {
    vec3 from;
    vec3 to;
    // How far along the bolt it lies, from 0 to 1.
    float place;
    // A share of the bolt's width, or 0 for a segment that is not there.
    float thickness;
    float opacity;
};

float waveSum(float v, vec4 frequency, vec4 phase, vec4 height) {
    // With fewer segments, waves that they cannot follow are dropped.
    vec4 kept = path.segments >= float(MAX_SEGMENTS) ? vec4(1.0) : clamp(path.segments * 2.2 / max(abs(frequency), 1.0) - 1.0, 0.0, 1.0);
    return dot(sin(v * frequency + phase), height * kept);
}

// Straight lines between random points, 0 at both ends.
vec2 zigzag(int seed, float v, int cells) {
    float at = v * float(cells);
    int cell = min(int(at), cells - 1);
    vec2 before = cell == 0 ? vec2(0.5) : random4(seed + cells, cell * 2).xy;
    vec2 after = cell == cells - 1 ? vec2(0.5) : random4(seed + cells, cell * 2 + 2).xy;
    return mix(before, after, at - float(cell)) * 2.0 - 1.0;
}

vec3 strandPoint(float v) {
    vec2 bend = vec2(
        waveSum(v, bolt.frequencyY, strand.phaseY, bolt.heightY),
        waveSum(v, bolt.frequencyZ, strand.phaseZ, bolt.heightZ)
    );
    float turn = TAU * (v * bolt.helixTurns + float(strand.index) / float(bolt.strands));
    vec2 offset = (bend * path.amplitude + vec2(cos(turn), sin(turn)) * bolt.helixRadius) * (1.0 - abs(2.0 * v - 1.0));
    if (bolt.crackle > 0.0) {
        int seed = path.seed + strand.tick * 131;
        offset += bolt.crackle * (zigzag(seed, v, 16) + 0.3 * zigzag(seed, v, 64)) * path.amplitude;
    }
    return strand.source + path.along * v + (path.acrossY * offset.x + path.acrossZ * offset.y) * length(path.along);
}

vec3 branchOffset(int seed, float t) {
    vec4 pick = random4(seed, 4);
    vec2 heading = vec2(cos(TAU * pick.x), sin(TAU * pick.x)) * mix(0.45, 0.9, pick.y);
    vec2 offset = heading * t * (1.0 - 0.25 * t) + 0.11 * zigzag(seed, t, 4) + 0.045 * zigzag(seed, t, 16) + 0.015 * zigzag(seed, t, 32);
    vec3 across = (path.acrossY * offset.x + path.acrossZ * offset.y) * length(path.along);
    return (path.along * (0.75 * t) + across) * bolt.branchLength * mix(0.45, 1.0, pick.z);
}

// Where a segment starts and ends, from 0 to 1. The code is the number of runs, a power of two, plus this run's index.
vec2 endsOf(int code, int index) {
    int runs = int(exp2(floor(log2(float(code) + 0.5))) + 0.5);
    path.segments = float(runs * PAGE_SLOTS);
    return (float((code - runs) * PAGE_SLOTS + index) + vec2(0.0, 1.0)) / path.segments;
}

void findStrandSegment(int code, int index) {
    vec2 v = endsOf(code, index);
    segment.from = strandPoint(v.x);
    segment.to = strandPoint(min(v.y, path.grown));
    segment.place = (v.x + v.y) / 2.0;
    segment.thickness = v.x >= path.grown ? 0.0 : strand.index == 0 ? 1.0 : bolt.sideStrandWidth;
    segment.opacity = 1.0;
}

// Each branch lasts three ticks, out of step with the others, and sits out a third of its turns.
void findBranchSegment(int code, int index) {
    int branch = code / (2 * BRANCH_RUNS);
    int seed = path.seed + (strand.tick + branch) / 3 * 977 + branch * 7919;
    vec2 t = endsOf(code - branch * 2 * BRANCH_RUNS, index);
    float middle = (t.x + t.y) / 2.0;
    float fork = floor(mix(2.0, 14.0, random4(seed, 0).x)) / 16.0;
    if (random4(seed, 8).x < 0.33 || fork + t.x * bolt.branchLength > path.grown) {
        return;
    }
    path.segments = float(MAX_SEGMENTS);
    vec3 root = strandPoint(fork);
    // Shorter near the end, so that it does not run on past the target.
    float room = min((1.0 - fork) / max(bolt.branchLength, 1e-3), 1.0);
    segment.from = root + branchOffset(seed, t.x) * room;
    segment.to = root + branchOffset(seed, t.y) * room;
    segment.place = fork + 0.5 * t.x * bolt.branchLength * room;
    segment.thickness = mix(0.62, 0.25, middle);
    segment.opacity = 1.0 - middle * middle;
}

void placeSegment(bool isCore) {
    quad.middle = (segment.from + segment.to) / 2.0;
    vec4 sight = sightOf(quad.middle);
    float wanted = particle.shape.x * effect.scale * segment.thickness * (isCore ? CORE_SPREAD : GLOW_SPREAD);
    float spread = max(wanted, (isCore ? CORE_MIN_PIXELS : GLOW_MIN_PIXELS) / sight.w);

    // A thin strand's glow is widened less, and is the brighter for it.
    float tight = isCore ? spread : max(wanted, sqrt(segment.thickness) * GLOW_MIN_PIXELS / sight.w);
    // A widened line is dimmed, though less than its area would say, as a bright one is to the eye.
    float dimming = pow(wanted / spread, 0.25) * spread / tight;
    spread = tight;

    vec3 line = segment.to - segment.from;
    vec3 onScreen = line - sight.xyz * dot(line, sight.xyz);
    vec3 along = normalizeOr(onScreen, view.up);
    float span = max(length(onScreen) / spread, 1e-3);
    quad.alongU = cross(sight.xyz, along) * (2.0 * BOLT_REACH * spread);
    quad.alongV = line + along * (2.0 * (isCore ? CORE_OVERLAP : GLOW_OVERLAP) * spread);
    quad.ground = vec3(1.0, 0.0, 0.0);
    float strength = segment.opacity * particle.color.a * sqrt(segment.thickness) * dimming;
    // A segment that points at the eye still counts for part of its length.
    quad.up = vec2(strength, max(0.3 * length(line) / spread / span, 1.0));
    quad.detail = isCore ? span : -span;
    particle.color = vec4(isCore ? bolt.coreColor : particle.color.rgb, 1.0);
}

void evaluateBolt(int index) {
    int part = int(entry.part);
    loadRecord(entry.page + PAGE_TEXELS);
    loadStrand(entry.effect + part / (BOLT_FLAGS * BOLT_CODES));
    loadBolt(layer.lookParameters);
    float age = effect.clock - record.birthTime;
    if (age < 0.0) {
        return;
    }
    float life = min(age / record.lifetime, 1.0);
    float opacity = min(effect.intensity, 1.0);
    if (bolt.isStrike == 0) {
        life = cardLife(record.seed);
        opacity *= smoothstep(0.0, CARD_FADE_SECONDS, record.lifetime - age);
    } else if (isCalmed()) {
        opacity *= (1.0 - life) * (1.0 - life);
    }
    readParticle(record.seed + strand.index, age, life);
    particle.color.a *= opacity;

    path.along = strand.end - strand.source;
    path.acrossZ = normalizeOr(cross(path.along, vec3(0.0, 1.0, 0.0)), vec3(0.0, 0.0, 1.0));
    path.acrossY = normalizeOr(cross(path.acrossZ, path.along), vec3(0.0, 1.0, 0.0));
    path.amplitude = bolt.amplitude * particle.custom1.x;
    path.seed = particle.seed * 31;
    // It starts a quarter of the way out, so that it shows on its first frame.
    path.grown = bolt.growSeconds > 0.0 ? 0.25 + 0.75 * age / bolt.growSeconds : 2.0;

    int code = (part / BOLT_FLAGS) & (BOLT_CODES - 1);
    if ((part & BOLT_BRANCH) == 0) {
        findStrandSegment(code, index);
    } else {
        findBranchSegment(code, index);
    }
    if (bolt.isStrike == 1) {
        // As it dies, it breaks into pieces that taper.
        float lasting = 0.78 + 0.22 * zigzag(path.seed, min(segment.place, 1.0), 11).x;
        segment.thickness *= smoothstep(0.0, 0.14, lasting + 0.05 - life);
    }
    ivec2 span = spanOfEntry();
    int place = int(segment.place * float(MAX_SEGMENTS));
    if (segment.thickness > 0.0 && place >= span.x && place < span.y) {
        placeSegment((part & BOLT_CORE) != 0);
    }
}
