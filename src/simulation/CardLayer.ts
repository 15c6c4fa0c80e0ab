import { CARD_FADE_SECONDS, MOTION_CARD, RecordLayout } from "../data/layout.glsl.js";
import { pack } from "../data/pack.js";
import type { Layer } from "../definition/layer.js";
import { type LayerContext, LayerSimulation, recordAt } from "./LayerSimulation.js";

/** Stands for an endless lifetime, since shaders need not keep infinities. */
const FOR_EVER = 1e30;

/** One particle that stays on its node while the layer emits. It grows from `start`, and has shrunk away by `end`. */
export class CardLayer extends LayerSimulation {
    private start = 0;
    private end = -Infinity;
    private wasEmitting = false;

    public constructor(context: LayerContext) {
        super(context, MOTION_CARD);
    }

    public get isDone(): boolean {
        return this.pageCount === 0;
    }

    private get plannedEnd(): number {
        const { loop, duration } = this.layer.emission;
        return loop ? Infinity : duration;
    }

    public override configure(layer: Layer): void {
        super.configure(layer);
        this.turn();
    }

    public catchUp(): void {
        if (this.emitter.time >= this.end) {
            this.clear();
        }
    }

    public replay(): void {
        const { loop, prewarm } = this.layer.emission;
        this.wasEmitting = this.emitter.isEmitting;
        this.start = loop && prewarm ? -CARD_FADE_SECONDS : 0;
        this.end = this.wasEmitting ? this.plannedEnd : -Infinity;
        this.write();
    }

    public reconsider(): void {
        if (this.wasEmitting !== this.emitter.isEmitting) {
            this.turn();
        }
    }

    /** A card is not emitted. */
    public emit(): void {}

    public override rebase(): void {
        this.write();
    }

    public override clear(): void {
        super.clear();
        this.end = -Infinity;
        this.due = Infinity;
    }

    /** Grows or shrinks from the present size, so that a stop can be undone midway. */
    private turn(): void {
        const { time, isEmitting } = this.emitter;
        const grown = Math.max(0, Math.min(CARD_FADE_SECONDS, time - this.start, this.end - time));
        this.wasEmitting = isEmitting;
        this.start = time - (isEmitting ? grown : CARD_FADE_SECONDS);
        this.end = isEmitting ? this.plannedEnd : time + grown;
        this.write();
    }

    private write(): void {
        const { time, epochStart } = this.emitter;
        if (time >= this.end) {
            this.clear();
            return;
        }
        // Once it is full-grown its age no longer matters, and a small one keeps the end precise.
        const start = Math.max(this.start, time - CARD_FADE_SECONDS);
        const page = this.pageCount > 0 ? this.pages[0] : this.addPage();
        const record = pack(RecordLayout, {
            position: this.layer.position,
            birthTime: start - epochStart,
            velocity: [0, 0, 0],
            lifetime: Math.min(this.end - start, FOR_EVER),
            windAtBirth: [0, 0, 0],
            seed: this.context.seed,
        });
        this.pool.floats.set(record, recordAt(page, 0));
        this.pool.touchPage(page);
        this.due = this.end;
    }
}
