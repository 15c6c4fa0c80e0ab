import type { ShaderSource } from "../shaders/ShaderSource.js";

/** A pattern that is painted over what a mesh's own material shows. */
export interface OverlayKind {
    /** `source` has `vec3 shade<name>(vec3 lit, float gamma, vec4 place, vec4 glow)`. */
    name: string;
    source: ShaderSource;
    /** Whether `place.w` is its `moment` less the share of the way across the mesh, rather than that moment alone. */
    sweeps: boolean;
}

/** How an overlay stands now. */
export interface OverlayState {
    /** Nothing shows at 0. */
    readonly moment: number;
    /** How brightly it glows, from 0 up. */
    readonly presence: number;
    readonly color: readonly number[];
}
