import { EFFECT_TEXELS, ENTRY_FLOATS, VIEW_TEXELS } from "../data/layout.glsl.js";
import { PAGE_STRIDE } from "../data/PagePool.js";
import { TexelBuffer } from "../data/TexelBuffer.js";
import { isRecipe, type Look } from "../definition/Look.js";
import type { Effect } from "../simulation/Effect.js";
import type { LayerSimulation } from "../simulation/LayerSimulation.js";
import type { DepthOrder } from "./DepthOrder.js";

/** A run of pages that one call draws. */
export class Draw {
    public viewAddress = 0;
    /** In floats from the start of the list. */
    public firstEntry = 0;
    public entries = 0;
    /** Its place among the game's transparent meshes. */
    public gap = 0;
    /** By the id of each kind of look, the texture that the run uses for it. */
    public readonly textures: Look["texture"][] = [];
}

/**
 * A view, the effects that it sees, and their pages in drawing order. Each view of a frame adds its own region, because WebGPU uploads before it draws
 * anything, and would show every view the last one's list.
 */
export class DrawList extends TexelBuffer {
    /** The present view's draws are the first `drawCount`. */
    public readonly draws: Draw[] = [];
    public drawCount = 0;
    private viewAddress = 0;
    /** In floats. */
    private end = 0;

    public startFrame(): void {
        this.end = 0;
    }

    /** Returns where to write the `View` struct, in floats. */
    public startView(): number {
        this.viewAddress = (this.end + 3) >> 2;
        this.end = (this.viewAddress + VIEW_TEXELS) * 4;
        this.reserve(this.viewAddress + VIEW_TEXELS);
        this.drawCount = 0;
        return this.viewAddress * 4;
    }

    public addEffects(effects: readonly Effect[], sorted: DepthOrder): void {
        const firstRow = this.viewAddress + VIEW_TEXELS;
        this.reserve(firstRow + sorted.count * EFFECT_TEXELS);
        this.end += sorted.count * EFFECT_TEXELS * 4;
        for (let index = 0; index < sorted.count; index++) {
            const effect = effects[sorted.order[index]];
            const gap = sorted.keys[sorted.order[index]];
            const row = firstRow + index * EFFECT_TEXELS;
            effect.publish(this.floats, row * 4);
            for (let layer = 0; layer < effect.layers.length; layer++) {
                this.addLayer(effect.layers[layer], row, gap);
            }
        }
        this.touch(this.viewAddress, ((this.end + 3) >> 2) - this.viewAddress);
    }

    private addLayer({ pages, pageCount, look }: LayerSimulation, row: number, gap: number): void {
        if (pageCount === 0) {
            return;
        }
        const { texture } = look;
        const { id } = look.kind;
        let draw = this.drawCount > 0 ? this.draws[this.drawCount - 1] : undefined;
        if (draw === undefined || draw.gap !== gap || (texture !== undefined && draw.textures[id] !== texture)) {
            if (texture !== undefined && !isRecipe(texture) && !texture.isReady()) {
                return;
            }
            if (draw === undefined || draw.gap !== gap || draw.textures[id] !== undefined) {
                draw = this.startDraw(gap);
            }
            draw.textures[id] = texture;
        }
        this.reserve((this.end + pageCount * ENTRY_FLOATS + 3) >> 2);
        const { floats } = this;
        let { end } = this;
        for (let index = pageCount - 1; index >= 0; index--) {
            floats[end++] = pages[index] * PAGE_STRIDE;
            floats[end++] = row;
        }
        this.end = end;
        draw.entries += pageCount;
    }

    private startDraw(gap: number): Draw {
        const draw = (this.draws[this.drawCount++] ??= new Draw());
        draw.viewAddress = this.viewAddress;
        draw.firstEntry = this.end;
        draw.entries = 0;
        draw.gap = gap;
        // `fill` would allocate here.
        for (let id = 0; id < draw.textures.length; id++) {
            draw.textures[id] = undefined;
        }
        return draw;
    }
}
