// The part of a pixel that goes into the bloom, on a target that holds linear light.
vec4 linearHighlight(vec4 pixel, float threshold) {
    float peak = max(max(pixel.r, pixel.g), max(pixel.b, 1e-4));
    return vec4(max(pixel.rgb, 0.0) * (clamp(peak - 1.25 * threshold, 0.0, 8.0) / peak), pixel.a);
}

// The same on a target that holds the screen's own values.
vec4 screenHighlight(vec4 pixel, float threshold) {
    vec3 weights = vec3(0.2126, 0.7152, 0.0722);
    vec3 shown = clamp(pixel.rgb, 0.0, 1.0);
    float surplus = clamp(dot(pixel.rgb, weights) - threshold, 0.0, 8.0);
    // The glow also lands on its source, where a full channel cannot rise and the others would. So that it does not
    // bleach a flame, it is a little deeper than the source, and pale colours give less of it.
    return vec4(pow(shown, vec3(1.45)) * surplus * (1.7 - 1.4 * dot(shown, weights)), pixel.a);
}
