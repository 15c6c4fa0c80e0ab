import type { LayerSimulation } from "../emission/LayerSimulation.js";
import { MOTION_LIVE } from "../records/layout.glsl.js";

/** With more pages than this, some come and go in every frame. */
const MAX_PAGES = 64;

/** A copy of an effect's pages in drawing order. It seldom changes, and spares each frame a visit to every layer. */
export class PageList {
    /** Three numbers for each: the page, its lot, and its layer's `speckArea`. Only the first `length` count. */
    public readonly pages: number[] = [];
    public length = 0;
    /** The `bit` of each of its looks, or all bits if it cannot stand in for its layers. */
    public lookBits = -1;
    /** The largest of its layers' sizes. */
    public readonly sizes = { coverOfAll: 0.5, detailed: 0.5 };
    /** Set by a layer whose pages or options change. */
    public isStale = true;

    public refresh(layers: readonly LayerSimulation[]): void {
        const { sizes: largest } = this;
        this.isStale = false;
        this.length = this.lookBits = largest.coverOfAll = largest.detailed = 0;
        for (let index = 0; index < layers.length && this.lookBits >= 0; index++) {
            const { pages, pageCount, pool, look, sizes, speckArea, motion, ownQuads, geometry } = layers[index];
            const bit = pageCount === 0 ? 0 : layers[index].layer.onTop === "youngest" ? -1 : look.bit || -1;
            this.lookBits |=
                motion < MOTION_LIVE && !ownQuads && !geometry.places && !look.kind.coats && pageCount <= MAX_PAGES
                    ? bit
                    : -1;
            largest.coverOfAll = Math.max(largest.coverOfAll, sizes.coverOfAll);
            largest.detailed = Math.max(largest.detailed, sizes.detailed);
            for (let page = pageCount - 1; page >= 0 && this.lookBits >= 0; page--) {
                this.pages[this.length++] = pages[page];
                this.pages[this.length++] = pool.lots[pages[page]];
                this.pages[this.length++] = speckArea;
            }
        }
    }
}
