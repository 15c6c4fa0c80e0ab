import type { Observer } from "@babylonjs/core/Misc/observable.js";
import type { IParticleSystem } from "@babylonjs/core/Particles/IParticleSystem.js";
import type { ObjectRenderer } from "@babylonjs/core/Rendering/objectRenderer.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { drawsParticles, focusMapOf, glowLayerOf, isView, type Pass } from "./passRules.js";
import { type PassState, passStateOf } from "./PassState.js";
import { drawAfter } from "./queue.js";

export interface PassListener {
    /** The pass has its matrices and its meshes, and has drawn nothing yet. */
    startPass(pass: Pass): void;
    endPass(): void;
}

/**
 * Finds the passes that effects belong in, by the rule that Babylon has for its own particles: each camera, and each
 * render target with `renderParticles`, whatever its render list. So mirrors, water and probes need no set-up. The map
 * of a glow layer has them too, as has that of a depth of field.
 */
export class Passes {
    private readonly observers: Observer<never>[];
    /** What undoes each one's hooks. */
    private readonly hooked = new Map<ObjectRenderer, () => void>();
    private readonly state: PassState;
    private readonly pass: Pass;
    private newest: ObjectRenderer | undefined;

    public constructor(
        private readonly scene: Scene,
        private readonly listener: PassListener,
    ) {
        this.state = passStateOf(scene);
        this.pass = { manager: scene.renderingManager, sortsTransparent: true, isBlended: true, systems: undefined };
        this.observers = [
            scene.onBeforeDrawPhaseObservable.add(() => {
                this.hookRenderers();
                this.state.isView = true;
                this.start(undefined);
            }),
            scene.onAfterDrawPhaseObservable.add(() => this.end()),
            // Babylon announces a new target on a timer, which is too late for a screenshot. This comes within its pass.
            scene.onAfterParticlesRenderingObservable.add(() => this.hookRenderers()),
        ] as Observer<never>[];
        this.hookRenderers();
    }

    public dispose(): void {
        this.end();
        this.observers.forEach((observer) => observer.remove(true));
        this.hooked.forEach((unhook) => unhook());
    }

    private start(renderer: ObjectRenderer | undefined): void {
        const { scene, pass } = this;
        const listed = renderer?.particleSystemList;
        pass.manager = (renderer ?? scene).renderingManager;
        pass.isBlended = this.state.focusMap === undefined;
        pass.sortsTransparent =
            this.state.glowLayer !== undefined ||
            this.state.focusMap === "share" ||
            (pass.isBlended &&
                !scene.useOrderIndependentTransparency &&
                renderer?.renderTransparentMeshes !== false &&
                !renderer?.customRenderTransparentSubMeshes);
        // A frame graph hands over the scene's own list, which may be empty, and stands for all that the scene has.
        pass.systems = !scene.particlesEnabled ? NONE : listed && listed !== scene.particleSystems ? listed : undefined;
        this.listener.startPass(pass);
    }

    private end(): void {
        this.listener.endPass();
        this.state.isView = false;
        this.state.glowLayer = this.state.focusMap = undefined;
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

    private hook(renderer: ObjectRenderer): () => void {
        const { scene, state } = this;
        let isIn = false;
        let restore: (() => void) | undefined;
        const start = (): void => {
            const glowLayer = glowLayerOf(renderer, scene);
            const focusMap = focusMapOf(renderer, scene);
            isIn = Boolean(glowLayer ?? focusMap) || drawsParticles(renderer, scene);
            if (glowLayer || focusMap === "share") {
                restore ??= drawAfter(renderer, !focusMap);
            }
            if (glowLayer) {
                state.onGlowPassObservable.notifyObservers(renderer.renderingManager);
            }
            if (isIn) {
                state.glowLayer = glowLayer;
                state.focusMap = focusMap;
                state.isView = !focusMap && isView(renderer, scene);
                this.start(renderer);
            }
        };
        const observers = [
            renderer.onBeforeRenderingManagerRenderObservable.add(start),
            renderer.onFastPathRenderObservable.add(() => (start(), isIn && this.end())),
            renderer.onAfterRenderingManagerRenderObservable.add(() => isIn && this.end()),
        ];
        return () => {
            observers.forEach((observer) => observer.remove(true));
            restore?.();
        };
    }
}

const NONE: readonly IParticleSystem[] = [];
