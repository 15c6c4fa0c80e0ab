// What the vertex stage hands to the fragment stage.
#include "../looks/surface.glsl"

// A hidden particle is all zeros.
struct Corner {
    vec3 position;
    // Metres along the view.
    float depth;
    // uv, the height above the node in units of the ground fade, and the size in metres that the depth fade goes by.
    vec4 spot;
    vec4 color;
    vec4 custom1;
    vec4 custom2;
    // look, its parameters, glow, additive.
    vec4 material;
    // clock, epoch, life, distance from the node.
    vec4 moment;
    // Two random numbers, then the world's up in uv.
    vec4 pose;
    // The fog's colour, and how much of the particle shows through it.
    vec4 fog;
    // Age, then three numbers from the geometry to its look.
    vec4 detail;
};

// Interpolation disturbs the last bits even of a value that is the same at every corner, and a look may take its floor
// or hash it. So such values are sent without those bits, and rounded back to what was sent.
vec4 withoutLastBits(vec4 value, uint bias) {
    return uintBitsToFloat((floatBitsToUint(value) + uvec4(bias)) & uvec4(0xffffffc0u));
}

Corner steadied(Corner corner, uint bias) {
    Corner v = corner;
    vec4 exact = withoutLastBits(vec4(v.pose.xy, v.moment.z, v.detail.y), bias);
    v.custom1 = withoutLastBits(v.custom1, bias);
    v.custom2 = withoutLastBits(v.custom2, bias);
    v.pose.xy = exact.xy;
    v.moment.z = exact.z;
    v.detail.y = exact.w;
    return v;
}

Corner toVaryings(Corner corner) {
    return steadied(corner, 0u);
}

Corner fromVaryings(Corner corner) {
    Corner v = steadied(corner, 32u);
    v.material.xy = floor(v.material.xy + 0.5);
    v.moment.y = floor(v.moment.y + 0.5);
    return v;
}

Surface readSurface(Corner v) {
    return Surface(
        v.spot.xy, v.color.rgb, v.custom1, v.custom2,
        v.detail.x, v.moment.z, v.pose.x, v.pose.xy, v.pose.zw, v.moment.w,
        v.moment.x, v.moment.y, int(v.material.y), v.detail.yzw
    );
}
