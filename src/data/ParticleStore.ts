import { BlockTable } from "./BlockTable.js";
import { PagePool } from "./PagePool.js";

/** All that a scene's simulations write and its shaders read. layout.glsl declares what is in each part. */
export class ParticleStore {
    public readonly records = new PagePool();
    /** Layers' settings, their looks' parameters and their baked curves. */
    public readonly layers = new BlockTable();
}
