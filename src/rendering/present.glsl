// The fragment stage around a look: turns the look's shade into a premultiplied pixel.
#include "varyings.glsl"

// Babylon's own, from its bloom and its approximate sRGB curve.
const vec3 LUMA = vec3(0.2126, 0.7152, 0.0722);
const float GAMMA = 2.2;
// 64 as linear light. It keeps a half-float target finite, however many lights are stacked.
const float MAX_LIGHT = 6.6219;

// The flags of an output mode: what becomes of the colour after the look.
// It is wanted linear, for image processing.
const int OUTPUT_LINEAR = 1;
const int OUTPUT_TONE_MAPPED = 2;
// That processing is a post-process, so the target itself holds linear light.
const int OUTPUT_DEFERRED = 4;
// The target is a glow layer's map, where an effect hides what is behind it. With the second flag it glows there too.
const int OUTPUT_GLOW_MAP = 8;
const int OUTPUT_SHINING = 16;
// The target is the depth map of a depth of field. It takes the pixels that are at least this opaque.
const int OUTPUT_FOCUS_MAP = 32;
const float FOCUS_ALPHA = 0.4;

// As the map has it. The depth test of Babylon's depth renderer is never logarithmic.
vec4 focusDepth(vec4 fragment, vec3 terms) {
    return vec4(dot(terms, vec3(1.0, fragment.z, 1.0 / fragment.w)), 0.0, 0.0, 1.0);
}

// Whether the material itself does the image processing.
bool isProcessedHere(int mode) {
    return (mode & (OUTPUT_LINEAR + OUTPUT_DEFERRED)) == OUTPUT_LINEAR;
}

// The shade's colour and coverage, after glow, fades and fog. It stays in sRGB, which may pass 1: most targets want
// that, and Babylon's standard material fogs in it.
vec4 toLight(Shade shade) {
    vec3 light = max(shade.color, 0.0) * pow(max(shade.brightness * corner.material.z, 0.0), 1.0 / GAMMA);
    float alpha = clamp(shade.alpha * corner.color.a, 0.0, 1.0) * smoothstep(0.0, 1.0, corner.spot.z);
    float emission = max(shade.emission, corner.material.w);
    loadView(0);
    light = mix(view.fogColor, light, mix(corner.detail.z, 1.0, emission));
    return vec4(min(light, MAX_LIGHT), alpha * mix(1.0, corner.detail.z, emission));
}

// `screen` is x, y and w in clip space.
ivec2 screenTexel(vec4 screen, vec2 size) {
    return ivec2(clamp((screen.xy / screen.z * 0.5 + 0.5) * size, vec2(0.0), size - 1.0));
}

// Fades a pixel out over `range` metres in front of what is `behind` it. That is 0 for the sky.
float depthFade(float behind, float depth, float range) {
    return behind == 0.0 || range <= 0.0 ? 1.0 : smoothstep(0.0, range, abs(behind) - depth);
}

float peakOf(vec3 color) {
    return max(color.r, max(color.g, color.b));
}

// The brightest colour of this hue that a screen shows. Clipping each channel would turn orange yellow, then white.
vec3 fitToScreen(vec3 light) {
    return light / max(peakOf(light), 1.0);
}

vec3 forTarget(vec4 light, int mode) {
    vec3 fitted = fitToScreen(light.rgb);
    // A tone mapper dims white and pales what is far above it, so it gets some of the light but not all.
    float kept = (mode & OUTPUT_TONE_MAPPED) != 0 ? max(peakOf(light.rgb), 1.0) : 1.0;
    // A glow layer adds its blur to the source too, so the deeper colour keeps a flame from bleaching.
    return (mode & (OUTPUT_LINEAR + OUTPUT_GLOW_MAP)) != 0 ? pow(fitted, vec3(GAMMA)) * kept : fitted;
}

// What `fitToScreen` took away, put back where the screen cannot show it: into the channels that are already full.
// The pixel keeps its hue, and its luma passes 1 for the bloom to find, however saturated the colour is.
vec3 surplusLight(vec3 shown, vec4 light, float peak, float covered, int mode) {
    if (peak <= 1.0 || mode == OUTPUT_LINEAR + OUTPUT_TONE_MAPPED + OUTPUT_DEFERRED) {
        return vec3(0.0);
    }
    vec3 full = smoothstep(0.98625, 1.0, fitToScreen(light.rgb));
    if ((mode & OUTPUT_DEFERRED) != 0) {
        // A game's own bloom would spread as much as the luma asks for into a halo of one primary colour.
        return full * (1.15 * (peak - 1.0) * covered);
    }
    float luma = dot(shown, LUMA);
    float wanted = mix(luma, peak, smoothstep(1.0, 1.21, peak));
    return full * (max(wanted - luma, 0.0) / dot(full, LUMA) * covered);
}

// Pale colours get less, or they would turn white.
vec3 glowOf(vec3 shown, float peak) {
    return shown * (0.66 * smoothstep(1.15, 2.1, peak) * (1.0 - 0.75 * sqrt(dot(shown, LUMA))));
}

vec4 toPixel(vec3 shown, vec4 light, Shade shade, int mode) {
    float peak = peakOf(light.rgb);
    if ((mode & OUTPUT_GLOW_MAP) != 0) {
        vec3 glow = (mode & OUTPUT_SHINING) != 0 ? glowOf(shown, peak) : vec3(0.0);
        return vec4(glow * light.a, light.a * (1.0 - corner.material.w));
    }
    // Only a covered pixel is full. On an edge, the surplus would show as a fringe.
    float covered = smoothstep(0.8, 1.0, max(light.a / max(corner.detail.z, 1e-3), shade.together)) * corner.detail.z;
    return vec4((shown + surplusLight(shown, light, peak, covered, mode)) * light.a, light.a * (1.0 - corner.material.w));
}
