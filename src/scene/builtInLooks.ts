import { electricityLook } from "../bolts/electricityLook.js";
import { emberLook } from "../looks/ember.js";
import { flameLook } from "../looks/flame.js";
import { panelFireLook } from "../looks/panelFire.js";
import { smokeLook } from "../looks/smoke.js";
import { spriteLook } from "../looks/sprite.js";

/** By their types in an effect file. Whatever imports this bundles them all. */
export const BUILT_IN_LOOKS = {
    flame: flameLook,
    smoke: smokeLook,
    ember: emberLook,
    sprite: spriteLook,
    panelFire: panelFireLook,
    electricity: electricityLook,
};
