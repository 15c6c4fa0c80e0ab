import { blazeLook } from "./blaze.js";
import { charLook } from "./char.js";
import { chargeLook } from "./charge.js";
import { electricityLook } from "./electricity.js";
import { emberLook } from "./ember.js";
import { flameLook } from "./flame.js";
import { panelFireLook } from "./panelFire.js";
import { smokeLook } from "./smoke.js";
import { spriteLook } from "./sprite.js";
import { solidLook } from "./solid.js";
import { trailLook } from "./trail.js";
import { fireLook } from "./fire.js";
import { ringLook } from "./ring.js";

/** By their types in an effect file. Whatever imports this bundles them all. */
export const BUILT_IN_LOOKS = {
    flame: flameLook,
    smoke: smokeLook,
    ember: emberLook,
    sprite: spriteLook,
    solid: solidLook,
    trail: trailLook,
    fire: fireLook,
    blaze: blazeLook,
    ring: ringLook,
    panelFire: panelFireLook,
    electricity: electricityLook,
    char: charLook,
    charge: chargeLook,
};
