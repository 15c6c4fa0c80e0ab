// What every look is given and what it returns. A look is one function, `Shade shadeName(Surface surface)`.
#include "../records/layout.glsl"

// The look's own texture, repeating for noises and clamped for shapes.
vec4 textureRepeating(vec2 uv);
vec4 textureClamped(vec2 uv);
// A look may have two more.
vec4 textureClamped2(vec2 uv);
vec4 textureClamped3(vec2 uv);

// What the vertex stage hands to the fragment stage.
#pragma shared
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
    // Age, a number from the geometry to its look, how much of the particle shows through the fog, and the alpha
    // up to which a pixel is left out.
    vec4 detail;
};

// The same as a look sees it. It has no clock or address, which some drivers would cut to 16 bits in a struct.
struct Surface {
    // 0 to 1, with v = 0 at the bottom.
    vec2 uv;
    // The layer's colour at this moment of the particle's life, in sRGB.
    vec3 color;
    vec4 custom1;
    vec4 custom2;
    // Seconds since birth.
    float age;
    // 0 at birth and 1 at death.
    float life;
    // Drawn once for each particle, in [0, 1). `seed` is the first of the two.
    float seed;
    vec2 random;
    // The direction in uv that points up on the screen.
    vec2 up;
    // From the effect's node to the particle, in metres before scaling. It grows as the fire goes out.
    float range;
    // From the geometry. For a quad, it is the flipbook frame that the layer or Babylon chose, or -1.
    float detail;
};

struct Shade {
    // sRGB.
    vec3 color;
    float alpha;
    // Multiplies the colour in linear light, as the layer's glow does.
    float brightness;
    // 1 for light, which fog swallows; 0 for matter, which takes the fog's colour.
    float emission;
    // Where many quads overlap by design, the alpha that they reach together. Otherwise 0.
    float together;
};

// A look may also have `vec2 outlineName(Surface surface, Edge edge)`. A particle that is large on the screen is then
// drawn as a row of bands, whose corners that function puts in uv, around all that the look can light.
struct Edge {
    // Which end, 0 or 1, of which line. Band n lies between lines n and n + 1.
    float side;
    float line;
    // In uv: how far to stay outside the shape.
    float margin;
};

// What a look returns early, to spare an empty pixel its colours. It must have taken all its derivatives by then.
Shade emptyShade() {
    return Shade(vec3(0.0), 0.0, 0.0, 0.0, 0.0);
}

// The first band covers everything, and the rest nothing.
vec2 wholeQuad(Edge edge) {
    return vec2(edge.side, min(edge.line, 1.0));
}

// A look may have `Shade shadeFarName(Surface surface)` too: what it comes to when it is only a few pixels across.

Surface readSurface() {
    return Surface(
        corner.spot.xy, corner.color.rgb, corner.custom1, corner.custom2,
        corner.detail.x, corner.moment.z, corner.pose.x, corner.pose.xy, corner.pose.zw, corner.moment.w, corner.detail.y
    );
}

// The address of the look's packed struct.
int lookParameters() {
    return int(corner.material.y);
}

// time * speed, less whole repeats.
vec2 scroll(Surface surface, vec2 speed) {
    return cyclesAt(vec3(speed, 0.0), corner.moment.x, corner.moment.y).xy;
}

// 0 below `edge` and 1 above it, blended across one pixel.
float crispStep(float edge, float value) {
    float perPixel = length(vec2(dFdx(value), dFdy(value)));
    return clamp((value - edge) / max(perPixel * 1.3, 1e-4) + 0.5, 0.0, 1.0);
}
