import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { CommonOptions, Vfx, VfxFile } from "../index.js";

/** What the sandbox does with an effect, whatever its options. */
export type Effect = Pick<
    Vfx,
    | "play"
    | "pause"
    | "seek"
    | "restart"
    | "ignite"
    | "extinguish"
    | "dispose"
    | "position"
    | "rotation"
    | "time"
    | "flicker"
    | "intensity"
    | "timeScale"
    | "particleSystems"
>;

export interface Shown {
    effects: Effect[];
    /** Whatever else must go with them. */
    props?: { dispose(): void }[];
}

/** One thing in the gallery: an effect file to edit, or a demonstration. */
export interface Exhibit {
    file?: VfxFile;
    demo?(options: CommonOptions, scene: Scene): Shown;
    /** What it stands on, or burns. */
    prop?(): Mesh;
    /** What it comes out of, which goes along with it. */
    held?(): Mesh;
    /** How it is best seen moving, by its clock. */
    move?(this: void, seconds: number, node: Pick<Effect, "position" | "rotation">): void;
    /** Set where the fireplace would be in its way. */
    isInTheOpen?: boolean;
    /** How strongly it lights the camp; a campfire is 1. */
    light: number;
    lightColor?: string;
    /** The camera's angle from straight above, its distance, and the height of the point that it looks at. */
    view?: [number, number, number];
}
