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

Surface readSurface(Corner v) {
    return Surface(
        v.spot.xy, v.color.rgb, v.custom1, v.custom2,
        v.detail.x, v.moment.z, v.pose.x, v.pose.xy, v.pose.zw, v.moment.w,
        v.moment.x, v.moment.y, int(v.material.y), v.detail.yzw
    );
}
