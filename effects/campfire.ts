import { type OptionsOf, Schemas } from "../src/index.js";
import { DefineBuiltIn } from "./builtIn.js";
import { embers } from "./embers.js";
import { flame, flameLayers } from "./flame.js";
import { smoke } from "./smoke.js";
import { layerOf } from "./layerOf.js";

const parts = {
    /** The flame. */
    flame: flame.optional,
    /** The smoke. */
    smoke: smoke.optional,
    /** The sparks that it throws. */
    embers: embers.optional,
    /** What the flame asks of `EnableFirelight`. Default: a light that suits its size and colour. */
    light: Schemas.light,
};

export const smokeAboveFlame = {
    size: { min: [[0, 0.25], [0.3, 0.5], [1, 1.1]], max: [[0, 0.4], [0.3, 0.8], [1, 1.55]] },
    // From above it would hide the fire.
    elevationFade: [1.85, 0.6],
    position: [0, 0.5, 0],
    firelightColor: [0.62, 0.22, 0],
    firelightRange: 2.3,
    puff: 9,
};
export const embersInFlame = { position: [0, 0.25, 0] };

/** A flame about 1 m tall that stands on the node, with smoke and embers. `glow` is that of the flame and embers. */
export const CreateCampfire = /* @__PURE__ */ DefineBuiltIn("CreateCampfire", parts, ({ glow, light, ...given }) => [
    ...layerOf(smoke, "smoke", smokeAboveFlame, given.smoke),
    ...layerOf(embers, "embers", embersInFlame, { glow }, given.embers),
    ...(given.flame === false ? [] : flameLayers({ glow, light }, given.flame)),
]);

export type CampfireOptions = OptionsOf<typeof CreateCampfire>;
