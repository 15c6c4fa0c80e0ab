// Texture: R the core's shape, G the outer shape, B and A two noises.
#include "surface.glsl"

const int FLAME_BANDS = 16;
// The height at which the generated flame is widest.
const float FLAME_BELLY = 0.18;
// The average of its noise of tongues.
const float FLAME_MEAN_TONGUE = 0.5;

#pragma packed(fetchLayers)
struct Flame {
    vec3 coreColor;
    float noiseStrength;
    vec3 outerColor;
    float noiseBias;
    vec2 tilingB;
    vec2 speedB;
    vec2 tilingA;
    vec2 speedA;
    vec2 coreAxes;
    vec2 outerAxes;
    vec3 tipColor;
    float toon;
    float stagger;
    float petals;
    float softBase;
    float roughBase;
};

float flameNoiseB(Surface surface, vec2 uv) {
    return textureRepeating(uv * flame.tilingB + scroll(surface, flame.speedB) + surface.random * flame.stagger).b;
}

// The toon style bends the whole flame, tongues and all, and keeps the noise off its round base.
float flameSway(float b, float v) {
    return (b - 0.5) * v * 0.5 * flame.toon;
}

float flameHold(float v) {
    return mix(1.0, smoothstep(0.0, 0.45, v), flame.toon);
}

// The core's shape and the outer one, both where the smooth noise puts the core.
vec2 flameInner(vec2 uv, float b, float strength) {
    return textureClamped(uv + flame.coreAxes * (b - flame.noiseBias / 2.0) * uv.y * strength).rg;
}

float flameHeat(vec2 inner, float outer) {
    return inner.r + outer + inner.g / 2.0;
}

// It lets the last scraps shrink before they reach the card's edge.
float flameCooling(float v) {
    return 0.25 * smoothstep(0.8, 1.0, v);
}

vec2 flameOuterUv(vec2 uv, float noises, float strength) {
    vec2 pushed = uv + flame.outerAxes * (noises - flame.noiseBias) * strength * flameHold(uv.y);
    return vec2(pushed.x, mix(pushed.y, max(pushed.y, min(uv.y, FLAME_BELLY)), flame.toon));
}

// At height v, from the shapes.
Shade paintFlame(Surface surface, float v, vec2 inner, float outer) {
    float heat = flameHeat(inner, outer);
    vec4 plain = vec4(mix(flame.outerColor, flame.coreColor, inner.r), clamp(heat, 0.0, 1.0));

    // The toon style cuts the same sum into three bands.
    heat -= flameCooling(v);
    vec3 body = mix(flame.outerColor, flame.tipColor, smoothstep(0.1, 0.8, v));
    vec3 warm = mix(flame.outerColor, flame.coreColor, 0.42 - 0.35 * v);
    vec3 core = mix(flame.coreColor, warm, 0.6 * smoothstep(0.18, 0.6, v));
    body = mix(body, warm, crispStep(0.9, heat - 0.35 * inner.r));
    float inCore = crispStep(0.92, 0.55 * inner.r + outer);
    vec4 banded = vec4(mix(body, core, inCore), crispStep(0.5, heat));

    vec4 shaded = mix(plain, banded, flame.toon);
    // A soft base deepens as it fades, since faint yellow over a dark surface would look green.
    float rooted = flame.softBase > 0.0 ? smoothstep(0.0, flame.softBase, v) : 1.0;
    return Shade(mix(flame.tipColor * flame.tipColor, shaded.rgb, rooted) * surface.color, shaded.a * rooted, surface.custom1.y, 1.0, 0.0);
}

// How far it has turned into the view from above.
float flameOverhead(Surface surface) {
    return flame.petals > 0.0 ? 1.0 : max(surface.detail, 0.0);
}

// From the hottest point, reaching 1 at the card's edges.
vec2 flameSpoke(vec2 uv, float overhead) {
    float middle = mix(0.2, 0.5, overhead);
    return vec2(2.0 * uv.x - 1.0, (uv.y - middle) / (uv.y > middle ? 1.0 - middle : middle));
}

// How far inside a tongue a point is, up to 1: round behind, and drawn out along `lean` to a waving point.
float flameTongue(vec2 away, vec2 lean, float wave) {
    float along = dot(away, lean);
    float up = max(along, 0.0);
    float across = dot(away, vec2(lean.y, -lean.x)) + 0.22 * sin(4.4 * along + wave) * up;
    return 1.0 - length(vec2(2.4 * across, 2.0 * (along - up))) - up * up / (up + 0.4);
}

// The same for all the tongues seen from above. One stays in the middle. Each of the others starts beside it, swells as
// it rises toward the viewer, leans away and up the screen, cools and pinches off.
float flameCluster(Surface surface, vec2 spoke, float tongues) {
    float clock = 16.0 * scroll(surface, vec2(flame.speedA.y * -0.14, 0.0)).x + surface.seed * flame.stagger;
    float depth = 1.2 * flameTongue((spoke + vec2(0.0, 0.15)) / vec2(1.15, 0.8), vec2(0.0, 1.0), -12.566371 * clock);
    for (float index = 0.0; index < tongues; index += 1.0) {
        float lives = clock + index * 0.618;
        float life = fract(lives);
        float angle = 6.2831853 * (index + 0.9 * fract(mod(floor(lives), 16.0) * 0.382 + surface.seed)) / tongues;
        vec2 outward = vec2(cos(angle), sin(angle));
        vec2 lean = normalize(outward + vec2(0.0, 1.1 + 0.9 * life));
        vec2 root = outward * vec2(0.27 + 0.38 * life, 0.24 + 0.26 * life) + lean * (0.6 * life * life) - vec2(0.0, 0.15);
        float inside = flameTongue((spoke - root) / (1.5 * sqrt(life) * (1.0 - life) + 1e-3), lean, 9.0 * angle - 8.0 * life);
        inside = min(inside, inside * (1.3 - 1.25 * life));
        depth = max(depth, inside) + 0.5 * pow(max(0.3 - abs(depth - inside), 0.0), 2.0);
    }
    // The tips end before the card does.
    return depth - 4.0 * max(max(abs(spoke.x), spoke.y) - 0.85, 0.0);
}

// The flame from above, as the shapes of the side view: the core's, the outer one where the core is and where the
// tongues are, and the height that each place stands for.
vec4 flameFromAbove(float radius, float depth) {
    return vec4(0.0, 0.9 * max(depth, 0.0), max(0.5 + 0.6 * depth, 0.0), 0.08 + 0.72 * radius);
}

// The side view keeps its belly on the hottest point, as that moves to the middle.
vec2 flameSideUv(Surface surface) {
    float lift = 0.3 * flameOverhead(surface);
    return vec2(surface.uv.x, (surface.uv.y - lift) / (1.0 - lift));
}

Shade shadeFlame(Surface surface) {
    loadFlame(lookParameters());
    vec2 uv = flameSideUv(surface);
    float strength = flame.noiseStrength * surface.custom1.x;
    float b = flameNoiseB(surface, uv);
    uv.x += flameSway(b, uv.y);
    float a = textureRepeating(uv * flame.tilingA + scroll(surface, flame.speedA) + surface.random.yx * flame.stagger).a;
    vec4 shapes = vec4(flameInner(uv, b, strength), textureClamped(flameOuterUv(uv, b + a, strength)).g, uv.y);
    float overhead = flameOverhead(surface);
    if (overhead > 0.0) {
        vec2 spoke = flameSpoke(surface.uv, overhead) + vec2(b - 0.5, 0.3 * (a - 0.5)) * (0.4 * strength);
        float tongues = flame.petals > 0.0 ? min(flame.petals, 24.0) : 10.0 * sign(overhead);
        float depth = flameCluster(surface, spoke, tongues);
        shapes = mix(shapes, flameFromAbove(length(spoke), depth), overhead);
    }
    Shade shade = paintFlame(surface, shapes.w, shapes.xy, shapes.z);
    if (flame.roughBase > 0.0) {
        // Round roots, with gaps between them that point up.
        float along = 8.0 * surface.uv.x + 2.2 * b + surface.seed;
        float gap = 1.0 - abs(sin(3.1415927 * along));
        float middle = max(1.0 - 3.2 * abs(surface.uv.x - 0.5), 0.0);
        shade.alpha *= crispStep(0.0, uv.y + overhead - flame.roughBase * (0.25 + 0.3 * middle + 0.45 * gap * (0.7 + 0.3 * sin(1.9 * along))));
    }
    return shade;
}

// One read of the texture, with a wave for each noise.
Shade shadeFarFlame(Surface surface) {
    loadFlame(lookParameters());
    vec2 uv = flameSideUv(surface);
    vec2 turns = uv.x * vec2(flame.tilingB.x, flame.tilingA.x) + uv.y * vec2(flame.tilingB.y, flame.tilingA.y) + scroll(surface, vec2(flame.speedB.y, flame.speedA.y));
    vec2 noises = vec2(0.5, FLAME_MEAN_TONGUE) + vec2(0.35, 0.5) * (abs(fract(2.0 * turns + surface.random) - 0.5) - 0.25);
    float strength = flame.noiseStrength * surface.custom1.x;
    uv.x += flameSway(noises.x, uv.y);
    vec2 read = textureClamped(flameOuterUv(uv, noises.x + noises.y, strength)).rg;
    // The core is read where the tongues have pushed the outer shape, so it is kept from following them up.
    vec4 shapes = vec4(read.r * (1.0 - 0.5 * uv.y), read.gg, uv.y);
    float overhead = flameOverhead(surface);
    float radius = length(flameSpoke(surface.uv, overhead));
    shapes = mix(shapes, flameFromAbove(radius, 1.15 - radius * (1.11 + noises.y)), overhead);
    Shade shade = paintFlame(surface, shapes.w, shapes.xy, shapes.z);
    shade.alpha *= flame.roughBase > 0.0 ? crispStep(0.55 * flame.roughBase, uv.y + overhead) : 1.0;
    return shade;
}

// How far from the middle the toon flame could reach on one side at height v, whatever its tongues do. Below 0, it
// cannot be there at all. Each shape is read as near to its belly as the noises could push it.
float flameReach(Surface surface, float outward, float v) {
    float strength = flame.noiseStrength * surface.custom1.x;
    float before = -1.0;
    for (float reach = 0.5; reach > -0.11; reach -= 0.06) {
        vec2 uv = vec2(0.5 + outward * reach, v);
        float b = flameNoiseB(surface, uv);
        uv.x += flameSway(b, v);
        vec2 pushed = v + flame.outerAxes.y * (b + vec2(0.0, 1.0) - flame.noiseBias) * strength * flameHold(v);
        float nearest = clamp(FLAME_BELLY, min(pushed.x, pushed.y), max(pushed.x, pushed.y));
        float outer = textureClamped(vec2(uv.x, max(nearest, min(v, FLAME_BELLY)))).g;
        float excess = flameHeat(flameInner(uv, b, strength), outer) - flameCooling(v) - 0.46;
        if (excess > 0.0) {
            return reach + 0.06 * excess / (excess - before);
        }
        before = excess;
    }
    return -1.0;
}

vec2 outlineFlame(Surface surface, Edge edge) {
    loadFlame(lookParameters());
    if (surface.detail > 0.0) {
        return wholeQuad(edge);
    }
    float outward = 2.0 * edge.side - 1.0;
    float reach = -1.0;
    for (float beside = -1.0; beside <= 1.0; beside += 0.66) {
        reach = max(reach, flameReach(surface, outward, clamp((edge.line + beside) / float(FLAME_BANDS), 0.0, 1.0)));
    }
    return vec2(0.5 + outward * clamp(reach + edge.margin, 0.0, 0.5), edge.line / float(FLAME_BANDS));
}
