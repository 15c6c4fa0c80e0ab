import type { Scene } from "@babylonjs/core/scene.js";
import { type CommonOptions, CreateCampfire, CreateEmbers, CreateSmoke, type Vfx } from "../index.js";

/** One thing that the sandbox can show in the camp. */
export interface Exhibit {
    /** How strongly it lights the camp; a campfire is 1. */
    firelight: number;
    create(options: CommonOptions, scene: Scene): Vfx<CommonOptions>[];
}

export const GALLERY: Record<string, Exhibit> = {
    Campfire: { firelight: 1, create: (options, scene) => [CreateCampfire("camp", options, scene)] },
    Smoke: { firelight: 0.15, create: (options, scene) => [CreateSmoke("smoke", options, scene)] },
    Embers: { firelight: 0.3, create: (options, scene) => [CreateEmbers("embers", options, scene)] },
};
