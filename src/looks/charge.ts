import * as v from "valibot";
import { CALM_CHANGES } from "../geometry/bolt/Strands.js";
import { surfaceMesh } from "../options/meshes.js";
import * as is from "../options/values.js";
import { CHARGE_ARC_TICKS, source } from "../overlays/charge.glsl.js";
import { lookFactory } from "./lookFactory.js";
import { overlayLook } from "./overlayLook.js";

const kind = { name: "Charge", source, sweeps: false };

const chargeOptions = {
    /** What the arcs crawl over. They show on a Standard or a PBR material. */
    mesh: v.optional(surfaceMesh),
    /** Of the arcs, and of the light that they throw on the surface. */
    color: v.optional(is.color),
    /** How many times a second their kinks change. Each arc lasts five changes. */
    crackleRate: v.optional(is.nonNegative),
};

const DEFAULTS = { color: [0.25, 0.49, 1], crackleRate: 20 };
/** The arcs repeat after this many changes. */
const TICKS = 400 * CHARGE_ARC_TICKS;

/** Paints arcs of lightning on a mesh's own surface while its layer emits. The layer itself draws nothing. */
export const chargeLook = lookFactory("chargeLook", chargeOptions, DEFAULTS, ({ crackleRate, ...settings }) =>
    overlayLook({
        ...settings,
        kind,
        // In the middle of a tick, so that all pixels round it alike.
        momentAt: (seconds, isCalm) =>
            (Math.floor(seconds * Math.min(crackleRate, isCalm ? CALM_CHANGES : Infinity)) % TICKS) + 0.5,
        fadeSeconds: 0.15,
        leavesMark: false,
    }),
);
