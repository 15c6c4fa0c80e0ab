import { OverlayLook, type OverlaySettings } from "../emission/OverlayLayer.js";
import { emberLook } from "./ember.js";

/** A look that paints a mesh, and draws no particles. */
export function overlayLook(settings: OverlaySettings): OverlayLook {
    // Every look names a particle shader, and this is the smallest.
    const { kind, parameters } = emberLook();
    return new OverlayLook(kind, parameters, settings);
}
