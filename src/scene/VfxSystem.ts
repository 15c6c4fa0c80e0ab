import { EngineStore } from "@babylonjs/core/Engines/engineStore.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import { Observable } from "@babylonjs/core/Misc/observable.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { validateProperty } from "../definition/validate.js";
import { hasKey, nonNegative, vector3 } from "../definition/values.js";
import { Stage, type Step } from "./Stage.js";

/** What a scene's effects amount to now. */
export interface VfxStats {
    effects: number;
    /** Alive, seen or not. */
    particles: number;
    /** In the last frame, added up over its views. */
    visibleEffects: number;
    drawCalls: number;
}

/** What Babylon takes a frame to last under `useConstantAnimationDeltaTime`. */
const CONSTANT_FRAME_MS = 16;

/** The clock and the wind that all the effects of a scene share. Get it from `GetVfxSystem`. */
export class VfxSystem {
    /** Metres a second. Change it in place, or assign to it. */
    public wind = new Vector3();
    /** Stops the clock of every effect. They stay on screen. */
    public paused = false;
    /** Set to false to own the clock: effects then advance only when you call `update`. */
    public autoUpdate = true;

    /** Fires when a look of the game's own does not compile. The error is logged too. */
    public readonly onErrorObservable = new Observable<Error>();

    private scale = 1;
    private stage: Stage | undefined;
    private readonly step: Step = { seconds: 0.5, wind: new Float64Array(3), windVersion: 0 };

    /** @internal */
    public constructor(private readonly scene: Scene) {}

    /** How fast every effect runs: 1 is real time. */
    public get timeScale(): number {
        return this.scale;
    }

    public set timeScale(value: number) {
        this.scale = validateProperty("VfxSystem", "timeScale", nonNegative, value);
    }

    /** Counts every particle, so read it for a display and not in each frame of a game. */
    public get stats(): VfxStats {
        const { effects = [], renderer } = this.stage ?? {};
        return {
            effects: effects.length,
            particles: effects.reduce((sum, effect) => sum + effect.countAlive(), 0),
            visibleEffects: renderer?.visibleEffects ?? 0,
            drawCalls: renderer?.drawCalls ?? 0,
        };
    }

    /** The meshes that draw the effects, one for each rendering group in use: for a mirror's `renderList`. */
    public get meshes(): Mesh[] {
        return this.stage?.renderer.meshes.filter((mesh) => mesh !== undefined) ?? [];
    }

    /** Advances every effect. `timeScale` and `paused` apply. */
    public update(seconds: number): void {
        if (!(seconds >= 0 && seconds < Infinity) || typeof seconds !== "number") {
            validateProperty("VfxSystem.update", "seconds", nonNegative, seconds);
        }
        this.step.seconds = this.paused ? 0 : seconds * this.scale;
        this.stage?.update(this.readWind());
    }

    /** @internal */
    public readFrame(): Step {
        const { scene } = this;
        const elapsedMs = scene.useConstantAnimationDeltaTime ? CONSTANT_FRAME_MS : scene.getEngine().getDeltaTime();
        this.step.seconds = this.autoUpdate && !this.paused && elapsedMs > 0 ? (elapsedMs / 1000) * this.scale : 0;
        return this.readWind();
    }

    /** @internal */
    public readWind(): Step {
        const { step, wind } = this;
        if (wind.x !== step.wind[0] || wind.y !== step.wind[1] || wind.z !== step.wind[2]) {
            if (!Number.isFinite(wind.x + wind.y + wind.z)) {
                // Put back first, so that the fault is reported once and the next frame draws.
                this.wind = Vector3.FromArray(step.wind);
                validateProperty("VfxSystem", "wind", vector3, wind);
            }
            step.wind[0] = wind.x;
            step.wind[1] = wind.y;
            step.wind[2] = wind.z;
            step.windVersion++;
        }
        return step;
    }

    /** @internal */
    public get particlesInUse(): number {
        return this.stage?.particlesInUse ?? 0;
    }

    /** @internal */
    public openStage(): Stage {
        return (this.stage ??= new Stage(
            this.scene,
            this,
            () => (this.stage = undefined),
            (error) => {
                Logger.Error(error.message);
                this.onErrorObservable.notifyObservers(error);
            },
        ));
    }
}

const systems = new WeakMap<Scene, VfxSystem>();

/** The scene given, or else the last one created, as in Babylon's own factories. */
export function resolveScene(label: string, scene: Scene | null | undefined): Scene {
    const resolved = scene ?? EngineStore.LastCreatedScene;
    if (!hasKey(resolved, "onBeforeRenderingGroupObservable")) {
        throw new Error(
            `${label}: ${resolved ? "the scene argument is not a Scene" : "there is no scene; create one first"}.`,
        );
    }
    if (resolved.isDisposed) {
        throw new Error(`${label}: the scene has been disposed.`);
    }
    return resolved;
}

/** The clock, the wind and the statistics of a scene's effects. */
export function GetVfxSystem(scene?: Scene): VfxSystem {
    const resolved = resolveScene("GetVfxSystem", scene);
    const system = systems.get(resolved) ?? new VfxSystem(resolved);
    systems.set(resolved, system);
    return system;
}
