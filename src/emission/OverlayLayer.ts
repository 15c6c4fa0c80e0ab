import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Layer } from "../definition/layer.js";
import type { LookKind } from "../definition/Look.js";
import { Overlay } from "../overlays/Overlay.js";
import type { OverlayKind, OverlayState } from "../overlays/OverlayKind.js";
import { MOTION_CARD } from "../records/layout.glsl.js";
import { TO_UNIT } from "../records/random.js";
import { DrivenLook, type LayerContext, LayerSimulation } from "./LayerSimulation.js";

export interface OverlaySettings {
    kind: OverlayKind;
    mesh?: TransformNode;
    color: readonly number[];
    /** The overlay's `moment`, after the layer has emitted for so many seconds. */
    momentAt(seconds: number, isCalm: boolean): number;
    /** Seconds in which it goes out at the end of the layer's duration. */
    fadeSeconds: number;
    /** Whether it stays on the mesh while the effect is out or hidden. */
    leavesMark: boolean;
    /** Asked at the first frame, so that the game has had time to give the mesh its material. */
    findFault?(): Error | undefined;
}

export class OverlayLook extends DrivenLook {
    public constructor(
        kind: LookKind,
        parameters: readonly number[],
        public readonly settings: OverlaySettings,
    ) {
        super(kind, parameters, settings.mesh ? [settings.mesh] : [], settings.mesh);
    }

    public createLayer(context: LayerContext): LayerSimulation {
        return new OverlayLayer(context);
    }
}

/** Has no particles. It counts the seconds for which it has emitted, and paints its mesh by them. */
class OverlayLayer extends LayerSimulation implements OverlayState {
    private settings!: OverlaySettings;
    private overlay: Overlay | undefined;
    /** Seconds burnt up to the reading of `clock` in `litAt`, which is nothing while the fire is out. */
    private burnt = 0;
    private litAt: number | undefined;
    private hasStarted = false;

    public constructor(context: LayerContext) {
        super(context, MOTION_CARD);
    }

    public get moment(): number {
        const { settings, emitter } = this;
        const { effect, scene } = this.context;
        // A recorded frame would keep it for ever.
        const isOn =
            this.burntSeconds > 0 && this.presence > 0 && effect.isVisible && !scene.getEngine().snapshotRendering;
        return isOn || settings.leavesMark ? settings.momentAt(this.burntSeconds, emitter.isCalm) : 0;
    }

    public get color(): readonly number[] {
        return this.settings.color;
    }

    public get presence(): number {
        return this.emitter.intensity.heat * Math.min(Math.max(1 + this.secondsLeft / this.settings.fadeSeconds, 0), 1);
    }

    public get isDone(): boolean {
        return !this.emitter.isEmitting || this.secondsLeft <= 0;
    }

    private get secondsLeft(): number {
        const { loop, delay, duration } = this.layer.emission;
        return loop ? Infinity : delay + duration - this.emitter.elapsed;
    }

    /** The effect's time, within the layer's emission. */
    private get clock(): number {
        return Math.max(this.emitter.elapsed - this.layer.emission.delay + Math.min(this.secondsLeft, 0), 0);
    }

    private get burntSeconds(): number {
        const { clock } = this;
        return Math.max(Math.min(this.burnt + clock - (this.litAt ?? clock), clock), 0);
    }

    public override configure(layer: Layer): void {
        const { scene, seed, owner } = this.context;
        const previous = this.settings;
        const { kind, mesh } = (this.settings = (layer.look as OverlayLook).settings);
        super.configure(layer);
        const isAnother = kind !== previous?.kind || mesh !== previous.mesh;
        if (isAnother || this.overlay?.isOutdated) {
            this.overlay?.dispose();
            this.overlay = new Overlay(scene, kind, mesh, this, seed * TO_UNIT, () => {
                const fault = this.settings.findFault?.();
                if (fault) {
                    owner.blame(`${kind.name.toLowerCase()}Look`, fault);
                }
            });
        }
        if (isAnother) {
            this.startAfresh();
        }
    }

    public catchUp(): void {
        this.due = Infinity;
    }

    /** The first is not a seek: a layer that joins a burning effect starts with a clean mesh. */
    public replay(): void {
        if (this.hasStarted && this.emitter.isEmitting) {
            this.burnt = this.litAt = 0;
        }
        this.hasStarted = true;
        this.reconsider();
    }

    public reconsider(): void {
        this.burnt = this.burntSeconds;
        this.litAt = this.emitter.isEmitting ? this.clock : undefined;
    }

    public emit(): void {}

    public override dispose(): void {
        super.dispose();
        this.overlay?.dispose();
    }

    private startAfresh(): void {
        this.burnt = 0;
        this.litAt = undefined;
        this.reconsider();
    }
}
