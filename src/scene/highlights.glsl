// The part of a pixel that goes into the bloom.
vec4 highlight(vec4 pixel, float threshold) {
    float luma = dot(pixel.rgb, vec3(0.2126, 0.7152, 0.0722));
    // The glow also lands on its source, where a full channel cannot rise and the others would: so it is a little deeper.
    return vec4(pow(clamp(pixel.rgb, 0.0, 1.0), vec3(1.45)) * clamp(luma - threshold, 0.0, 8.0), pixel.a);
}
