// A look that is drawn in coats has all its layer's quads drawn once for each: their smoke, then their outer flames, and
// so on inward. So neighbours merge into one shape. A quad's heat is its `custom1.x`.

// Coats count from 1. Billows have the first four, and a blaze the rest.
const int BLAZE_OUTER = 5;
const int BLAZE_WARM = 6;
const int BLAZE_CORE = 7;
// How hot a blaze is where its warm band starts, and where its core does.
const float BLAZE_WARM_FROM = 0.27;
const float BLAZE_CORE_FROM = 0.54;

// How far in from the quad's edge the flames have died at this heat, as a share of its radius.
float burntIn(float heat) {
    return 0.62 * max(0.75 - heat, 0.0) + 0.4 * max(0.15 - heat, 0.0) / 0.15;
}

// The same for the smoke, which takes over from the flames and then wears away.
float wornIn(float heat) {
    return 1.3 * max(heat - 0.25, 0.0) - 0.7 * min(heat, 0.0) - 0.03;
}

// How much of the quad a coat of billows can reach at this heat. The look cuts its bands to match.
float coatSize(int coat, float heat) {
    float inner = float(coat - 2);
    bool isThere = coat == 1 ? heat < 0.62 && heat > -1.0 : heat > 0.0 && heat >= 0.24 * inner;
    float reach = 1.0 - (coat == 1 ? wornIn(heat) : burntIn(heat) + 0.14 * inner);
    return isThere ? min(max(reach, 0.75 * reach + 0.15), 1.0) : 0.0;
}

// The part of its quad that a blaze's coat can reach, whatever the noise: a corner in uv, and a size.
vec4 blazeCrop(int coat, float heat, float belly, float isRooted) {
    if (coat <= BLAZE_OUTER) {
        return vec4(0.0, 0.0, 1.0, step(0.01, heat));
    }
    float from = coat == BLAZE_WARM ? BLAZE_WARM_FROM : BLAZE_CORE_FROM;
    float needed = from - 0.5 * max(heat - 1.0, 0.0);
    float most = clamp(heat, 0.01, 1.0);
    float room = 1.0 - max(from, needed / most);
    // From the belly: to each side, down and up.
    vec3 reach = min(vec3(vec2(sqrt(max(room, 0.0))), max(min(room, (most - needed) / (most + 0.25)), 0.2)) + 0.03, 1.0);
    reach.y = mix(reach.y, 0.75, isRooted) * belly;
    return vec4(0.5 - 0.5 * reach.x, belly - reach.y, reach.x, step(0.0, room) * (reach.y + reach.z * (1.0 - belly)));
}
