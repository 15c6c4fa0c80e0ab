// Random patterns in three dimensions, which need no uv and have no seams.
#pragma lazy

vec3 overlayHash(vec3 cell) {
    vec3 scattered = fract(cell * vec3(0.1031, 0.103, 0.0973));
    scattered += dot(scattered, scattered.yxz + 33.33);
    return fract((scattered.xxy + scattered.yxx) * scattered.zyx);
}

// Turned, so that a pattern's grid lines up with no face of a box.
vec3 overlayTurned(vec3 place) {
    return mat3(0.0, 0.8, 0.6, -0.8, 0.36, -0.48, -0.6, -0.48, 0.64) * place;
}

float overlayStep(float edge, float value, float blur) {
    return smoothstep(edge - blur, edge + blur, value);
}
