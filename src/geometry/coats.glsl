// A look that is drawn in coats has all its layer's quads drawn once for each: their smoke, then their outer flames, and
// so on inward. So neighbours merge into one shape. A quad's heat is its `custom1.x`.

const int COATS = 4;

// How far in from the quad's edge the flames have died at this heat, as a share of its radius.
float burntIn(float heat) {
    return 0.62 * max(0.75 - heat, 0.0) + 0.4 * max(0.15 - heat, 0.0) / 0.15;
}

// The same for the smoke, which takes over from the flames and then wears away.
float wornIn(float heat) {
    return 1.3 * max(heat - 0.25, 0.0) - 0.7 * min(heat, 0.0) - 0.03;
}

// How much of the quad a coat, from 1, can reach at this heat. The look cuts its bands to match.
float coatSize(int coat, float heat) {
    float inner = float(coat - 2);
    bool isThere = coat == 1 ? heat < 0.62 && heat > -1.0 : heat > 0.0 && heat >= 0.24 * inner;
    float reach = 1.0 - (coat == 1 ? wornIn(heat) : burntIn(heat) + 0.14 * inner);
    return isThere ? min(max(reach, 0.75 * reach + 0.15), 1.0) : 0.0;
}
