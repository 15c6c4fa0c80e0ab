import type { AbstractEngine } from "@babylonjs/core/Engines/abstractEngine.js";
import { Scene } from "@babylonjs/core/scene.js";
import { type Bloom, type CommonOptions, EnableBloom, GetVfxSystem, ParticleSystemSimulation } from "../index.js";
import { Camp } from "./camp/Camp.js";
import { type Exhibit, GALLERY, type Shown } from "./gallery.js";

/** Seconds that the camp's light takes to follow a fire that is lit or put out. */
const LIGHT_LAG = 0.25;

/** The camp with one exhibit in it. */
export class Sandbox {
    public readonly scene: Scene;
    public readonly camp: Camp;
    public shown: Shown = { effects: [] };
    private exhibit: Exhibit = GALLERY.Campfire;
    private options: CommonOptions = {};
    private bloom: Bloom | undefined;
    private isLit = true;
    private light = 1;

    public constructor(engine: AbstractEngine) {
        this.scene = new Scene(engine);
        this.camp = new Camp(this.scene);
        Object.assign(this.camp.camera, {
            lowerRadiusLimit: 0.25,
            upperRadiusLimit: 25,
            upperBetaLimit: 1.7,
            wheelDeltaPercentage: 0.02,
        });
        GetVfxSystem(this.scene).wind.x = 0.3;
        this.setBloom(true);
        this.show(this.exhibit);
        this.scene.onBeforeRenderObservable.add(() => {
            const target = this.isLit ? this.exhibit.light : 0;
            this.light += (target - this.light) * Math.min(engine.getDeltaTime() / 1000 / LIGHT_LAG, 1);
            const [{ time }] = this.shown.effects;
            this.camp.flicker(time, this.light, this.exhibit.lightColor);
            if (this.isLit && time > (this.exhibit.repeat ?? Infinity)) {
                this.show(this.exhibit);
            }
        });
    }

    public show(exhibit: Exhibit): void {
        const { effects, props = [] } = this.shown;
        this.shown = exhibit.create(this.options, this.scene);
        if (exhibit !== this.exhibit) {
            this.camp.lookAt(exhibit.view);
        }
        this.exhibit = exhibit;
        this.isLit = true;
        [...effects, ...props].forEach((old) => old.dispose());
    }

    public setBloom(isOn: boolean): void {
        this.bloom?.dispose();
        this.bloom = isOn ? EnableBloom(this.scene) : undefined;
    }

    public useParticleSystem(isOn: boolean): void {
        this.options = { simulation: isOn ? ParticleSystemSimulation : null };
        this.show(this.exhibit);
    }

    public control(action: "play" | "pause" | "stop" | "restart"): void {
        this.shown.effects.forEach((vfx) => vfx[action]());
        this.isLit = action === "pause" ? this.isLit : action !== "stop";
    }
}
