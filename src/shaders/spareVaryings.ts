import type { Effect } from "@babylonjs/core/Materials/effect.js";

/** In WGSL as Babylon finishes it, every varying but the overlays'. */
const OWN_VARYINGS = /@location\(\d+\) +@interpolate\([^)]*\) +(?!vKindling)\w/g;

const counted = new WeakMap<Effect, number>();

/** How many more a game's compiled WGSL shader could have. On WebGPU, one too many loses the whole frame. */
export function spareVaryings(effect: Effect): number {
    if (!counted.has(effect)) {
        // Babylon's fragment shaders all take `front_facing`, which counts as one.
        const used = 1 + (effect.fragmentSourceCode.match(OWN_VARYINGS)?.length ?? 0);
        counted.set(effect, effect.getEngine().getCaps().maxVaryingVectors - used);
    }
    return counted.get(effect)!;
}
