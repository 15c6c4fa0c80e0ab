// Carries a corner from the vertex stage to the fragment stage.
#include "../looks/surface.glsl"

// Interpolation disturbs the last bits even of a value that is the same at every corner, and a look may take its floor
// or hash it. So such values are sent without those bits, and rounded back to what was sent.
vec4 withoutLastBits(vec4 value, uint bias) {
    return uintBitsToFloat((floatBitsToUint(value) + uvec4(bias)) & uvec4(0xffffffc0u));
}

void steadyCorner(uint bias) {
    vec4 exact = withoutLastBits(vec4(corner.pose.xy, corner.moment.z, corner.detail.y), bias);
    corner.custom1 = withoutLastBits(corner.custom1, bias);
    corner.custom2 = withoutLastBits(corner.custom2, bias);
    corner.pose.xy = exact.xy;
    corner.moment.z = exact.z;
    corner.detail.y = exact.w;
    // Times can spare only four bits. A card's age grows without end, and after an epoch can spare none.
    vec2 times = uintBitsToFloat((floatBitsToUint(vec2(corner.moment.x, corner.detail.x)) + uvec2(bias / 4u)) & uvec2(0xfffffff0u));
    corner.moment.x = times.x;
    corner.detail.x = times.y < EPOCH_SECONDS ? times.y : corner.detail.x;
}

void sendCorner() {
    steadyCorner(0u);
}

void receiveCorner() {
    steadyCorner(32u);
    corner.material.xy = floor(corner.material.xy + 0.5);
    corner.moment.y = floor(corner.moment.y + 0.5);
}
