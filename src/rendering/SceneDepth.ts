import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { Scene } from "@babylonjs/core/scene.js";

/** What `EnableDepthFade` supplies. */
export interface DepthSource {
    /** Camera-space depth, or 0 where there is nothing. In a pass that has none, any float texture. */
    texture: BaseTexture;
    /** The share of a particle's size over which it fades; 0 in a pass that has no depth. */
    softness: number;
}

/** How a scene treats depth, which every shader of ours must follow. */
class SceneDepth {
    public source: DepthSource | undefined;
    private renderId = -1;
    private wasLogarithmic = false;

    public constructor(private readonly scene: Scene) {}

    /** Babylon has this switch on each material, and all that share a depth buffer must agree. */
    public get isLogarithmic(): boolean {
        const { materials } = this.scene;
        if (this.renderId !== this.scene.getRenderId()) {
            this.renderId = this.scene.getRenderId();
            this.wasLogarithmic = false;
            for (let index = 0; index < materials.length && !this.wasLogarithmic; index++) {
                this.wasLogarithmic = materials[index].useLogarithmicDepth === true;
            }
        }
        return this.wasLogarithmic;
    }
}

export type { SceneDepth };

const depths = new WeakMap<Scene, SceneDepth>();

export function depthOf(scene: Scene): SceneDepth {
    depths.set(scene, depths.get(scene) ?? new SceneDepth(scene));
    return depths.get(scene)!;
}
