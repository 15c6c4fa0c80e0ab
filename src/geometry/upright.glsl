#include "particle.glsl"

#pragma packed(fetchLayers)
struct Upright {
    float tilt;
    float lean;
    float parting;
    float hasOverhead;
};

// A particle left its mesh along the normal, which tells the near side from the far one.
void partFlames(vec3 toEye, float size) {
    vec3 outward = normalizeOr(record.velocity, vec3(0.0));
    float onTop = max(outward.y, 0.0);
    outward.y = abs(outward.y);
    float near = smoothstep(-0.2, 0.15, dot(outward, toEye) + 0.3 * outward.y);
    // What is on top or underneath hides the mesh less.
    float parted = upright.parting * near * (1.0 - (0.55 * outward.y + 0.4 * onTop) * (1.0 - 0.25 * abs(toEye.y)));
    // Few flames are left there. Many thin ones would read as drips.
    float isKept = smoothstep(0.0, 0.25, random4(particle.seed, RANDOM_LOOK).w + 0.5 - 1.9 * parted * (1.0 - onTop));
    particle.custom1.x *= 1.0 - 0.2 * parted;
    axes.right *= max(1.0 - 0.6 * parted + 0.4 * onTop, 0.0);
    axes.up *= 1.0 - 0.55 * parted;
    live.scale *= isKept;
    // And it hangs over the near edge, which would otherwise draw a line across the fire.
    axes.offset = axes.up * (-0.06 * size * onTop);
    layer.depthBias *= near + 1.6 * onTop;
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
