import type { AbstractEngine } from "@babylonjs/core/Engines/abstractEngine.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { Scene } from "@babylonjs/core/scene.js";
import { GetVfxSystem, type Vfx, type VfxSystem } from "../../index.js";
import type { Plan } from "../../src/api/Recipe.js";
import { ancestryOf } from "../../src/definition/parents.js";
import type { Path } from "../../src/options/paths.js";
import type { Exhibit, Shown } from "../Exhibit.js";
import { explain } from "../form/wording.js";
import { exhibitOf } from "../gallery.js";
import { MOVES } from "../moves.js";
import { toast } from "../toast.js";
import type { Draft } from "../work/Draft.js";
import { campLightOf } from "./campLight.js";
import { makeCopies, play } from "./copies.js";
import { type Context, Expansion, planOf } from "./Expansion.js";
import { Frames } from "./Frames.js";
import { Props } from "./Props.js";
import { Resources } from "./Resources.js";
import { lengthOf, playsOnce } from "./spans.js";
import { Surroundings } from "./Surroundings.js";

/** Copies follow an edit once it has rested this long. */
const COPY_DELAY_MS = 200;
/** A seek takes a moving effect through its motion in such steps, from the start of a round at least a lifetime ago. */
const [STEP_SECONDS, ROUND_SECONDS] = [1 / 40, 6];

/** Shows the draft on a stage. It owns the clock, and the picture is always that of its `time`. */
export class Preview {
    public readonly scene: Scene;
    public readonly surroundings: Surroundings;
    public readonly frames: Frames;
    /** The node that carries the effect. */
    public readonly mount: TransformNode;
    public expansion!: Expansion;
    public readonly hidden = new Set<string>();
    public solo: string | undefined;
    /** Seconds since the effect started, and the length of the timeline. */
    public time = 0;
    public length = 0;
    public isPaused = false;
    public timeScale = 1;
    public intensity = 1;
    public copyCount = 1;

    private readonly system: VfxSystem;
    private readonly resources: Resources;
    private readonly props: Props;
    private exhibit: Exhibit | undefined;
    /** Of the layers that are not hidden. */
    private plan!: Plan;
    private shown: Shown = { effects: [] };
    private vfx: Vfx<unknown> | undefined;
    private crowd: TransformNode | undefined;
    private copies: Vfx<unknown>[] = [];
    private copyTimer: ReturnType<typeof setTimeout> | undefined;

    public constructor(engine: AbstractEngine) {
        this.scene = new Scene(engine);
        this.surroundings = new Surroundings(this.scene);
        this.frames = new Frames(this.scene, () => this.isPaused);
        this.resources = new Resources(this.scene);
        this.mount = new TransformNode("mount", this.scene);
        this.props = new Props(this.mount);
        this.system = Object.assign(GetVfxSystem(this.scene), { autoUpdate: false });
        this.system.onErrorObservable.add((error) => toast(explain(error)));
        this.surroundings.onAppliedObservable.add(() => this.isDemo || this.seek(this.time));
        this.scene.onBeforeRenderObservable.add(() => this.update(engine.getDeltaTime() / 1000));
    }

    public get isDemo(): boolean {
        return this.exhibit?.demo !== undefined;
    }

    public get isMoving(): boolean {
        return !this.isDemo && this.surroundings.settings.motion !== "Still";
    }

    public get effects(): Shown["effects"] {
        return [...this.shown.effects, ...this.copies];
    }

    private get context(): Context {
        const freed = (this.vfx?.plan.particles ?? 0) + this.copies.length * (this.copies[0]?.plan.particles ?? 0);
        return { scene: this.scene, finder: this.resources, freed };
    }

    /** What another draft would come to. Throws if it is wrong. */
    public expand(draft: Draft, edited?: Path): Expansion {
        return new Expansion(draft, this.context, edited);
    }

    /** Throws if the draft is wrong, and then leaves what it was showing. */
    public show(draft: Draft, { isNew, edited }: { isNew?: boolean; edited?: Path } = {}): void {
        const { plan, layers } = (this.expansion = this.expand(draft, edited));
        if (isNew) {
            this.hidden.clear();
            Object.assign(this, { time: 0, isPaused: false });
        }
        if (isNew || !layers.some(({ name }) => name === this.solo)) {
            this.solo = undefined;
        }
        this.exhibit = exhibitOf(draft);
        this.surroundings.stages.camp.showHearth(!this.exhibit?.isInTheOpen);
        this.length = lengthOf(plan.settings);
        this.props.fit(draft);
        this.resources.crate.setEnabled(plan.settings.attachTargets.includes(this.resources.crate));
        this.showLayers();
        this.resources.keepFor(plan);
    }

    public toggleHidden(name: string): void {
        this.hidden[this.hidden.has(name) ? "delete" : "add"](name);
        this.showLayers();
    }

    public toggleSolo(name: string): void {
        this.solo = this.solo === name ? undefined : name;
        this.showLayers();
    }

    public setIntensity(intensity: number): void {
        this.intensity = intensity;
        this.frames.wake();
        this.effects.forEach(
            (vfx) => (vfx.intensity = Math.min(intensity * (this.expansion.state.intensity ?? 1), 100)),
        );
    }

    public setCopies(count: number): void {
        this.copyCount = count;
        clearTimeout(this.copyTimer);
        // Before their meshes, or they would stay to burn out.
        this.copies.splice(0).forEach((copy) => copy.dispose());
        this.crowd?.dispose();
        if (count > 1 && !this.isDemo) {
            this.copyTimer = setTimeout(() => this.makeCopies(), COPY_DELAY_MS);
        }
    }

    /** Shows that moment as playing would have come to it, with the trail of any motion. */
    public seek(seconds: number): void {
        const old = [...this.shown.effects, ...(this.shown.props ?? [])];
        const rounds = Math.max(
            Math.floor((seconds - Math.min(this.plan.settings.lifetime, ROUND_SECONDS)) / ROUND_SECONDS),
            0,
        );
        // Gusts go by the scene's clock.
        this.time = this.system.step.time = this.isDemo ? 0 : this.isMoving ? rounds * ROUND_SECONDS : seconds;
        this.pose();
        this.vfx = this.isDemo
            ? undefined
            : play(this.plan, this.expansion, this.mount, this.expansion.state.drawnSeed ?? 1);
        this.shown = this.vfx ? { effects: [this.vfx] } : this.exhibit!.demo!({}, this.scene);
        old.forEach((each) => each.dispose());
        this.setIntensity(this.intensity);
        if (this.vfx) {
            [this.vfx, ...this.copies].forEach((vfx) => (vfx.restart(), vfx.seek(this.time)));
            this.advance(0);
            while (seconds - this.time > 1e-9) {
                this.advance(Math.min(STEP_SECONDS, seconds - this.time));
            }
        }
    }

    /** A hidden layer whose particles give birth to a shown one's stays, with no size. */
    private showLayers(): void {
        const { plan, layers } = this.expansion;
        const shown = layers.filter(({ name }) =>
            this.solo === undefined ? !this.hidden.has(name) : name === this.solo,
        );
        const parents = new Set(shown.flatMap(({ resolved }) => ancestryOf(resolved)));
        const kept = layers
            .filter((layer) => shown.includes(layer) || parents.has(layer.resolved))
            .map((layer) => ({
                ...layer.parsed,
                name: layer.name,
                ...(!shown.includes(layer) && { size: 0, light: false, heat: false }),
            }));
        this.plan = shown.length === layers.length ? plan : planOf({ ...plan.definition, layers: kept }, this.context);
        this.setCopies(this.copyCount);
        this.seek(this.time);
    }

    private makeCopies(): void {
        const { plan, expansion, mount, resources } = this;
        const props = [...this.props.standing, ...(resources.crate.isEnabled() ? [resources.crate] : [])];
        this.crowd = new TransformNode("copies", this.scene);
        try {
            this.copies = makeCopies(this.copyCount - 1, { plan, expansion, mount, props }, this.crowd, this.context);
        } catch (error) {
            toast(explain(error));
        }
        this.copies.forEach((copy) => copy.seek(this.time));
        this.setIntensity(this.intensity);
    }

    /** The motion is on top of the effect's own place and turn. */
    private pose(): void {
        const { position = [0, 0, 0], rotation = [0, 0, 0], scaling = [1, 1, 1] } = this.expansion.state;
        const { mount } = this;
        mount.position.setAll(0);
        mount.rotation.setAll(0);
        MOVES[this.surroundings.settings.motion]?.(this.time, mount);
        mount.position.addInPlace(Vector3.FromArray(position));
        mount.rotation.addInPlace(Vector3.FromArray(rotation));
        mount.scaling.fromArray(scaling);
        mount.computeWorldMatrix(true);
    }

    private advance(seconds: number): void {
        this.time += seconds;
        this.pose();
        this.system.update(seconds);
    }

    private update(frameSeconds: number): void {
        if (!this.isPaused) {
            // A frame that took long must not skip a short effect.
            this.advance(Math.min(frameSeconds, 0.1) * this.timeScale * (this.expansion.state.timeScale ?? 1));
            if (playsOnce(this.plan.settings) && this.time > this.length) {
                this.seek(0);
            }
        }
        const [strength, color] = this.vfx ? campLightOf(this.vfx) : [this.exhibit!.light, this.exhibit!.lightColor];
        this.surroundings.stages.camp.shine(strength, color);
    }
}
