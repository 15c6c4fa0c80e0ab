import type { Observer } from "@babylonjs/core/Misc/observable.js";
import type { ObjectRenderer } from "@babylonjs/core/Rendering/objectRenderer.js";
import type { RenderingManager } from "@babylonjs/core/Rendering/renderingManager.js";
import type { Scene } from "@babylonjs/core/scene.js";

export interface PassListener {
    /** The pass has its matrices and its meshes, and has drawn nothing yet. */
    startPass(manager: RenderingManager): void;
    endPass(): void;
}

/**
 * Finds the passes that effects belong in, by the rule that Babylon has for its own particles: each camera, and each
 * render target with `renderParticles`, whatever its render list. So mirrors, water and probes need no set-up.
 */
export class Passes {
    private readonly observers: Observer<never>[];
    private readonly hooked = new Map<ObjectRenderer, Observer<number>[]>();
    private newest: ObjectRenderer | undefined;

    public constructor(
        private readonly scene: Scene,
        private readonly listener: PassListener,
    ) {
        this.observers = [
            scene.onBeforeDrawPhaseObservable.add(() => {
                this.hookRenderers();
                listener.startPass(scene.renderingManager);
            }),
            scene.onAfterDrawPhaseObservable.add(() => listener.endPass()),
            // Babylon announces a new target on a timer, which is too late for a screenshot. This comes within its pass.
            scene.onAfterParticlesRenderingObservable.add(() => this.hookRenderers()),
        ] as Observer<never>[];
        this.hookRenderers();
    }

    public dispose(): void {
        [...this.observers, ...[...this.hooked.values()].flat()].forEach((observer) => observer.remove(true));
    }

    private hookRenderers(): void {
        const { objectRenderers } = this.scene;
        if (objectRenderers.length !== this.hooked.size || objectRenderers.at(-1) !== this.newest) {
            this.rehook(objectRenderers);
        }
    }

    /** Apart from the check, because a function with a closure in it allocates on every call. */
    private rehook(objectRenderers: ObjectRenderer[]): void {
        const known = new Map(this.hooked);
        this.hooked.clear();
        objectRenderers.forEach((renderer) => this.hooked.set(renderer, known.get(renderer) ?? this.hook(renderer)));
        this.newest = objectRenderers.at(-1);
    }

    private hook(renderer: ObjectRenderer): Observer<number>[] {
        const start = (): void => {
            // Shadows, depth and glow draw meshes with shaders of their own.
            if (renderer.renderParticles && !renderer.customRenderFunction) {
                this.listener.startPass(renderer.renderingManager);
            }
        };
        return [
            renderer.onBeforeRenderingManagerRenderObservable.add(start),
            renderer.onFastPathRenderObservable.add(start),
            renderer.onAfterRenderingManagerRenderObservable.add(() => this.listener.endPass()),
        ];
    }
}
