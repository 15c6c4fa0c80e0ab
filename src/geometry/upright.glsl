#include "particle.glsl"

#pragma packed(fetchLayers)
struct Upright {
    float tilt;
    float lean;
    float parting;
    float hasOverhead;
};

// A particle left its mesh along the normal, which tells the top, the underside, the near side and the far one apart.
// The top carries the fire, the far side frames the mesh, and from underneath a low skirt licks up in front of it.
void partFlames(vec3 toEye, float size) {
    vec3 outward = normalizeOr(record.velocity, vec3(0.0));
    float onTop = smoothstep(0.55, 1.0, outward.y);
    float under = smoothstep(0.8, 0.98, -outward.y);
    outward.y = abs(outward.y);
    float near = smoothstep(-0.2, 0.15, dot(outward, toEye) + 0.3 * outward.y);
    float parted = upright.parting * near * (1.0 - 0.95 * onTop * (1.0 - 0.25 * abs(toEye.y)));
    // Those behind are cooler, since the mesh's edges would cut their cores in straight lines.
    float behind = min(2.0 * upright.parting, 1.0) * (1.0 - near);
    particle.custom1.x *= 1.0 - 0.12 * parted - 0.2 * behind;
    axes.right *= 1.0 - 0.66 * parted + 0.08 * onTop + 0.2 * behind;
    axes.up *= 1.0 - 0.46 * parted + 0.15 * behind;
    // Few are left on the near side. Many would read as drips.
    float lot = random4(particle.seed, RANDOM_LOOK).w;
    live.scale *= smoothstep(0.0, 0.1, lot + 0.56 - 2.0 * parted * (1.0 - onTop * onTop - under));
    // Those on top hang over the near edge, some farther than others, since it would otherwise draw a line across the fire.
    axes.offset = (toEye * vec3(0.06, 0.0, 0.06) * under - axes.up * ((0.02 + 0.09 * lot * lot * lot) * onTop * onTop)) * size;
    layer.depthBias *= near + 1.6 * onTop + 1.6 * under;
}

void orientUpright(int parameters, vec3 toEye, float size) {
    loadUpright(parameters);
    vec3 up = normalizeOr(mix(vec3(0.0, 1.0, 0.0), axes.up, upright.tilt), axes.up);
    // Tipped on the screen only: in depth it still stands, and does not sink into what lies behind it.
    float overhead = upright.hasOverhead * smoothstep(0.8, 0.985, abs(toEye.y));
    up += toEye * (toEye.y * (1.0 - overhead) - dot(up, toEye));
    if (overhead > 0.0) {
        // From above it lies across the middle of the flame, and its look is told how far.
        axes.offset = (vec3(0.0, 0.25, 0.0) - up * (0.5 - layer.pivot.y)) * (overhead * size);
        live.cell = overhead;
    }
    vec3 right = normalizeOr(axes.right * vec3(1.0, 0.0, 1.0), axes.right);
    if (upright.lean != 0.0) {
        // It leans by less than its height. In a gale it turns over and streams.
        vec3 lean = effect.lean * upright.lean;
        float streaming = smoothstep(0.7, 4.0, length(lean));
        up = up * (1.0 - 0.75 * streaming) + lean / (1.0 + length(lean));
        right = normalizeOr(mix(right, normalizeOr(cross(toEye, up), right) * view.handedness, streaming), right);
    }
    axes.right = right;
    axes.up = up;
    if (upright.parting > 0.0) {
        partFlames(toEye, size);
    }
}
