import type { Observer } from "@babylonjs/core/Misc/observable.js";
import type { RenderingGroupInfo } from "@babylonjs/core/Rendering/renderingManager.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { PAGE_SLOTS } from "../data/layout.glsl.js";
import { ParticleStore } from "../data/ParticleStore.js";
import { Renderer } from "../rendering/Renderer.js";
import { Effect } from "../simulation/Effect.js";

/** One advance of the scene's clock. */
export interface Step {
    seconds: number;
    readonly wind: Float64Array;
    /** Changes whenever the wind does. */
    windVersion: number;
}

/** What the stage needs of the node that owns an effect. */
export interface Actor {
    advance(step: Step): void;
    /** Tells the game what has happened: a hit, or the effect's end. */
    announce(): void;
}

/** What the stage needs of the scene's clock. */
export interface Clock {
    /** Fills in this frame's step. */
    readFrame(): Step;
}

/**
 * Everything that exists only while a scene has effects: their data, the renderer, and the hooks into the frame.
 *
 * Effects advance as late as they can, just before the first pass that draws them. By then the game's callbacks,
 * animations and skeletons have all moved their nodes.
 */
export class Stage {
    public readonly renderer: Renderer;
    /** `actors[i]` owns `effects[i]`. */
    public readonly effects: Effect[] = [];
    /** The sum of what each effect has alive at its fullest. */
    public reservedParticles = 0;
    /** While the game's code may be running inside one of our loops. Removals wait for that to end. */
    public isBusy = false;

    private readonly actors: Actor[] = [];
    private readonly store = new ParticleStore();
    private readonly observers: Observer<never>[];
    private readonly announcers: Actor[] = [];
    private readonly leaving: Effect[] = [];
    private frameId = -1;

    public constructor(
        private readonly scene: Scene,
        private readonly clock: Clock,
        private readonly onEmpty: () => void,
        public readonly report: (error: Error) => void,
    ) {
        this.renderer = new Renderer(scene, this.store, report);
        this.observers = [
            scene.onBeforeRenderingGroupObservable.add((pass) => this.startPass(pass)),
            scene.onAfterRenderingGroupObservable.add(() => this.renderer.endPass()),
            scene.onAfterRenderObservable.add(() => this.endFrame()),
        ] as Observer<never>[];
    }

    /** What the limit on particles is held against. Bursts from `emit` can take more than was reserved. */
    public get particlesInUse(): number {
        return Math.max(this.reservedParticles, this.store.records.usedCount * PAGE_SLOTS);
    }

    public add(actor: Actor, name: string): Effect {
        const effect = new Effect(name, this.scene, this.store);
        this.actors.push(actor);
        this.effects.push(effect);
        return effect;
    }

    public remove(effect: Effect): void {
        effect.isVisible = false;
        this.leaving.push(effect);
        if (!this.isBusy) {
            this.sweep();
        }
    }

    public requestAnnouncement(actor: Actor): void {
        this.announcers.push(actor);
    }

    /** Advances by the game's own call, outside of rendering. */
    public update(step: Step): void {
        // Babylon computes a world matrix once for each render id, and would miss what has moved since.
        this.scene.incrementRenderId();
        this.advance(step);
        this.announce();
    }

    private startPass(pass: RenderingGroupInfo): void {
        if (this.renderer.isIn(pass)) {
            this.startFrame();
            this.renderer.startPass(pass, this.effects);
        }
    }

    private startFrame(): void {
        if (this.frameId !== this.scene.getFrameId()) {
            this.frameId = this.scene.getFrameId();
            this.renderer.startFrame();
            this.advance(this.clock.readFrame());
        }
    }

    private endFrame(): void {
        this.startFrame();
        this.announce();
    }

    private advance(step: Step): void {
        this.isBusy = true;
        for (let index = 0; index < this.actors.length; index++) {
            this.actors[index].advance(step);
        }
    }

    private announce(): void {
        try {
            while (this.announcers.length > 0) {
                this.announcers.shift()!.announce();
            }
        } finally {
            this.isBusy = false;
            this.sweep();
        }
    }

    private sweep(): void {
        if (this.leaving.length === 0) {
            return;
        }
        for (const effect of this.leaving.splice(0)) {
            const index = this.effects.lastIndexOf(effect);
            this.effects.splice(index, 1);
            this.actors.splice(index, 1);
            effect.dispose();
        }
        if (this.effects.length === 0) {
            this.observers.forEach((observer) => observer.remove(true));
            this.renderer.dispose();
            this.onEmpty();
        }
    }
}
