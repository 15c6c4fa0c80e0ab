import type { WebGPUEngine } from "@babylonjs/core/Engines/webgpuEngine.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { isReplayingSnapshot } from "../babylonInternals.js";
import { NOTHING } from "./Draw.js";
import type { Drawable } from "./Drawable.js";
import type { DrawList } from "./DrawList.js";
import { STATE_ROW_ENTRIES } from "./evaluation/state.glsl.js";
import type { DrawProxy } from "./ParticleMesh.js";

const SPARE_ENTRIES = 1024;

/**
 * Keeps effects alive under WebGPU's snapshot rendering, which records one frame's draws and plays them again. Their
 * data still changes, so each is recorded with vertices to spare. When the draws themselves change, the next frame is
 * recorded afresh.
 */
export class Snapshot {
    /** By render pass. */
    private readonly recorded = new Map<number, { proxy: DrawProxy; key: string; capacity: number }[]>();
    private isResetDue = false;
    /** The rows of state that the recording's effects would take if all were in view. */
    private roomRows = 1;

    public constructor(
        private readonly scene: Scene,
        /** Equal for proxies whose draws bind the same shader and textures. */
        private readonly keyOf: (proxy: DrawProxy) => string,
    ) {}

    public get isOn(): boolean {
        return this.scene.getEngine().snapshotRendering;
    }

    public get isReplaying(): boolean {
        return isReplayingSnapshot(this.scene.getEngine());
    }

    /** Has effects that are out of sight take their room now, since a table that grows costs a recording its frame. */
    public makeRoomFor(effects: readonly Drawable[], list: DrawList): void {
        effects.forEach((effect) => effect.catchUp());
        list.makeRoom(effects, SPARE_ENTRIES);
        this.roomRows = list.roomEntries / STATE_ROW_ENTRIES;
    }

    /** The rows of state to keep, for the same reason. The number doubles, so that it seldom changes. */
    public rowsFor(rows: number): number {
        return 2 ** Math.ceil(Math.log2(Math.max(rows, this.roomRows)));
    }

    /** `pages` is how many there are in all, any of which may come into view. */
    public record(proxies: readonly DrawProxy[], pages: number): void {
        const draws = proxies.map((proxy) => {
            const { entries, shape } = proxy.draw!;
            const spare = 2 * Math.max(Math.ceil(pages / proxies.length) - entries, 0) + SPARE_ENTRIES;
            proxy.capacity = 2 * entries + Math.ceil((4 * spare) / (shape?.vertexCount ?? 4));
            return { proxy, key: this.keyOf(proxy), capacity: proxy.capacity };
        });
        this.recorded.set(this.scene.getEngine().currentRenderPassId, draws);
    }

    /** Updates the uniforms of the pass's recorded draws. One that is no longer wanted shows nothing. */
    public replay(wanted: readonly DrawProxy[]): void {
        const recorded = this.recorded.get(this.scene.getEngine().currentRenderPassId) ?? [];
        const keys = wanted.map(this.keyOf);
        const draws = wanted.map(({ draw }) => draw!);
        recorded.forEach(({ proxy, key, capacity }, index) => {
            proxy.draw = keys[index] === key ? draws[index] : NOTHING;
            proxy.render(true);
            if (keys[index] !== key || proxy.draw.entries > 0.75 * capacity) {
                this.reset();
            }
        });
        if (wanted.length > recorded.length) {
            this.reset();
        }
    }

    /** Has the next frame recorded, if snapshots are on. In the middle of a frame that would record half of one. */
    public reset(): void {
        if (this.isOn && !this.isResetDue) {
            this.isResetDue = true;
            this.scene.onBeforeRenderObservable.addOnce(() => {
                this.isResetDue = false;
                if (this.isOn) {
                    (this.scene.getEngine() as WebGPUEngine).snapshotRenderingReset();
                }
            });
        }
    }
}
