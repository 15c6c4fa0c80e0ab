import type { Camera } from "@babylonjs/core/Cameras/camera.js";
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import { Observable } from "@babylonjs/core/Misc/observable.js";
import type { RenderingManager } from "@babylonjs/core/Rendering/renderingManager.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { FocusMap, GlowLayer } from "./passRules.js";

/** What `EnableDepthFade` supplies. */
export interface DepthSource {
    /** The share of a particle's size over which it fades. */
    softness: number;
    /** For a pass that has no depth. */
    blank: BaseTexture;
    /** Camera-space depth, or 0 where there is nothing. */
    depthOf(camera: Camera): BaseTexture | undefined;
}

/** How a scene treats depth, and what the present pass is for. Every shader of ours must follow both. */
class PassState {
    public depthSource: DepthSource | undefined;
    /** Whether it is a camera's own picture, rather than a mirror's or another target's. */
    public isView = false;
    /** Set while it draws the depth that a depth of field goes by. */
    public focusMap: FocusMap | undefined;
    /** The glow layer whose map it draws, if any. */
    public glowLayer: GlowLayer | undefined;
    /** Fires as such a pass starts. */
    public readonly onGlowPassObservable = new Observable<RenderingManager>();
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

export type { PassState };

const states = new WeakMap<Scene, PassState>();

export function passStateOf(scene: Scene): PassState {
    states.set(scene, states.get(scene) ?? new PassState(scene));
    return states.get(scene)!;
}
