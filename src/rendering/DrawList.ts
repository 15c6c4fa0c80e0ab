import type { Look } from "../definition/Look.js";
import type { LayerSimulation } from "../emission/LayerSimulation.js";
import { MIN_PIXELS } from "../geometry/quad.glsl.js";
import { SCALE } from "../records/effectRow.js";
import { EntryBuffer, WHOLE_PAGE } from "../records/EntryBuffer.js";
import { ENTRY_TEXELS, PAGE_SLOTS, RecordLayout, SPAN_BASE, ViewLayout } from "../records/layout.glsl.js";
import { recordAt } from "../records/PagePool.js";
import { CLOSE, Draw, FAR, MESHES, PLAIN } from "./Draw.js";
import type { Drawable } from "./Drawable.js";
import { Run } from "./evaluation/Evaluator.js";
import { STATE_ROW_ENTRIES } from "./evaluation/state.glsl.js";
import { PLACE_DISTANCE, PLACE_FLOATS, PLACE_RADIUS } from "./order/DepthOrder.js";
import type { DrawOrder } from "./order/DrawOrder.js";
import { lengthOf } from "./order/Pieces.js";
import type { PageList } from "./PageList.js";
import { OUTLINE_PIXELS } from "./pull.glsl.js";
import type { View } from "./View.js";
import type { MeshShape } from "../geometry/MeshShape.js";

/** A layer with more has most of its particles far from its node, or would take too many vertices. */
const MAX_OUTLINED_PAGES = 128;
/**
 * Quads that together cover this share of the view are a close-up, and get a draw of their own. Under Direct3D a shared
 * shader runs every look for each pixel, since a branch cannot hold a texture read or a derivative.
 */
const CLOSE_SHARE = 1 / 8;
/** In a small view, fewer pixels than this would not pay for that draw. */
const LEAST_CLOSE_PIXELS = 24_000;
/** A draw with this many entries keeps its lighter shader, and what needs more starts another. */
const MANY_ENTRIES = 256;
/** A layer is thinned to the share of its pages at which its largest specks are this many times the faintest. */
const SPECK_LIMIT = 16;
/** What a page of ribbons and a bolt are taken to need. Up close they can need more. */
const [RIBBON_PAGE_ENTRIES, BOLT_ENTRIES] = [16, 128];

/** About how many entries it takes when it is in view. */
function entriesOf({ pageCount, ownQuads, geometry, look, companion }: LayerSimulation): number {
    const perPage = ownQuads ? BOLT_ENTRIES : geometry.listPage ? RIBBON_PAGE_ENTRIES : (look.kind.coats?.length ?? 1);
    return pageCount * perPage + (companion ? entriesOf(companion) : 0);
}

/**
 * The effects that a view sees, and their pages in drawing order. Each view of a frame adds its own region, because
 * WebGPU uploads before it draws anything, and would show every view the last one's list.
 */
export class DrawList extends EntryBuffer {
    /** The present view's draws are the first `drawCount`. */
    public readonly draws: Draw[] = [];
    public drawCount = 0;
    /** The present view's runs are the first `runCount`. */
    public readonly runs: Run[] = [];
    public runCount = 0;
    /** The rows of state that this frame's views have taken. */
    public stateRows = 0;
    /** What `makeRoom` has set aside for this frame's views. */
    public roomEntries = 0;
    /** What there are shaders for: the least `detail`, and `LookMaterials.closeKinds`. */
    public leastDetail = PLAIN;
    public closeKinds = 0;
    /** In any view of this frame. */
    private mostDraws = 0;
    /** `roomEntries`, and the effects' own data, in texels. */
    private roomTexels = 0;
    /** The first draw that the effects being added may join. */
    private firstDraw = 0;
    /** Whether one of those effects needs a module that is on demand. */
    private hasExtras = false;
    /** Whether it is adding the pixels of meshes that hide what is behind them. */
    private isSolid = false;
    /** The layers that have those and are still to be added, and their effects' addresses, are the first `solidCount`. */
    private readonly solids: (LayerSimulation | undefined)[] = [];
    private readonly solidEffects: number[] = [];
    private solidCount = 0;
    /** By item, the address of each effect's struct. */
    private readonly addresses: number[] = [];
    /** These are of the item being added: its key, and the pixels that a size of 1 covers at its node and at the most. */
    private key = 0;
    private pixelsAtNode = 0.5;
    private mostPixels = 0.5;
    /** The least `cover` that is a close-up. */
    private closeCover = 0.5;
    /** Times a layer's `speckArea`, the share of its pages to draw. */
    private sharePerArea = 0.5;

    public constructor(private readonly view: View) {
        super();
    }

    /** The draw that the item being added may join. */
    private get openDraw(): Draw | undefined {
        const draw = this.drawCount > this.firstDraw ? this.draws[this.drawCount - 1] : undefined;
        return draw?.key === this.key ? draw : undefined;
    }

    public startFrame(mayShrink: boolean): void {
        if (mayShrink) {
            this.shrinkTo(this.end);
        }
        this.end = this.stateRows = this.roomEntries = this.roomTexels = 0;
        // Or the draws that are no longer used would keep their looks alive.
        this.draws.length = Math.min(this.draws.length, this.mostDraws);
        this.mostDraws = 0;
    }

    /** Makes room for one more view that sees all of these effects, and for `spare` entries besides. */
    public makeRoom(effects: readonly Drawable[], spare: number): void {
        const entries = effects.flatMap(({ layers }) => layers).reduce((sum, layer) => sum + entriesOf(layer), spare);
        this.roomEntries += entries;
        this.roomTexels += effects.reduce((texels, { listTexels }) => texels + listTexels, 2 * entries * ENTRY_TEXELS);
        this.reserve(this.roomTexels);
    }

    public startView(): void {
        this.drawCount = this.runCount = 0;
    }

    /** Adds one rendering group's effects to the view. */
    public addEffects(effects: readonly Drawable[], { sorted, pieces }: DrawOrder): void {
        const { order, sources, keys, effectCount, length } = sorted;
        const start = this.end;
        this.firstDraw = this.drawCount;
        this.hasExtras = false;
        for (let item = 0; item < effectCount; item++) {
            const effect = effects[sources[item]];
            this.hasExtras ||= effect.extras.length > 0;
            this.addresses[item] = this.end;
            this.reserve((this.end += effect.listTexels));
            effect.publish(this.floats, this.addresses[item], this.view.scene.floatingOriginOffset);
            if (effect.hasSolids) {
                this.noteSolids(effect, this.addresses[item]);
            }
        }
        if (this.solidCount > 0) {
            this.addSolids();
        }
        for (let index = 0; index < length; index++) {
            const item = order[index];
            const whole = item < effectCount ? item : sources[item];
            const effect = effects[sources[whole]];
            this.key = keys[item];
            this.startEffect(effect, whole, sorted.places);
            if (item === whole) {
                this.addWhole(effect);
                continue;
            }
            const layer = pieces.layers[item - effectCount]!;
            while (
                index + 1 < length &&
                order[index + 1] === order[index] + 1 &&
                keys[order[index + 1]] === this.key &&
                pieces.layers[order[index + 1] - effectCount] === layer
            ) {
                index++;
            }
            this.addLayer(layer, pieces.starts[item - effectCount], pieces.ends[order[index] - effectCount]);
        }
        pieces.release();
        if (this.drawCount > this.firstDraw) {
            this.addRun();
            this.touch(start, this.end - start);
        }
        this.mostDraws = Math.max(this.mostDraws, this.drawCount);
    }

    private noteSolids({ layers }: Drawable, address: number): void {
        for (let index = 0; index < layers.length; index++) {
            const { layer, pageCount } = layers[index];
            if (layer.meshShape && layer.blend !== "additive" && pageCount > 0) {
                this.solids[this.solidCount] = layers[index];
                this.solidEffects[this.solidCount++] = address;
            }
        }
    }

    /** They write depth, so they go first and in any order: one draw for each mesh. */
    private addSolids(): void {
        const { solids, solidEffects, solidCount } = this;
        this.isSolid = true;
        this.key = this.solidCount = 0;
        for (let first = 0; first < solidCount; first++) {
            const key = solids[first]?.layer.meshShape!.key;
            for (let index = first; key && index < solidCount; index++) {
                const layer = solids[index];
                if (layer?.layer.meshShape!.key === key) {
                    this.effect = solidEffects[index];
                    this.addLayer(layer, 0, lengthOf(layer));
                    solids[index] = undefined;
                }
            }
        }
        this.isSolid = false;
    }

    private startEffect({ row }: Drawable, item: number, places: Float64Array): void {
        const { isOrthographic, pixelsPerMetre, floats } = this.view;
        const distance = places[item * PLACE_FLOATS + PLACE_DISTANCE];
        const nearest = Math.max(distance - places[item * PLACE_FLOATS + PLACE_RADIUS], 1e-3);
        this.effect = this.addresses[item];
        this.pixelsAtNode = (pixelsPerMetre * row[SCALE]) / (isOrthographic ? 1 : distance);
        this.mostPixels = (pixelsPerMetre * row[SCALE]) / (isOrthographic ? 1 : nearest);
        this.closeCover =
            Math.max(CLOSE_SHARE * floats[ViewLayout.width] * this.view.height, LEAST_CLOSE_PIXELS) /
            this.pixelsAtNode ** 2;
        // Never 0, since an area may be infinity.
        this.sharePerArea = (this.mostPixels / MIN_PIXELS) ** 2 / (SPECK_LIMIT * floats[ViewLayout.faintest]) || 1e-9;
    }

    /** Gives the group's draws their places in the state texture. */
    private addRun(): void {
        const { draws, firstDraw } = this;
        const run = (this.runs[this.runCount++] ??= new Run());
        run.firstEntry = draws[firstDraw].firstEntry;
        run.entries = (this.end - run.firstEntry) / ENTRY_TEXELS;
        run.hasExtras = this.hasExtras;
        run.firstRow = this.stateRows;
        for (let index = firstDraw; index < this.drawCount; index++) {
            const draw = draws[index];
            const end = index + 1 < this.drawCount ? draws[index + 1].firstEntry : this.end;
            draw.entries = (end - draw.firstEntry) / ENTRY_TEXELS;
            draw.firstBlock = run.firstRow * STATE_ROW_ENTRIES + (draw.firstEntry - run.firstEntry) / ENTRY_TEXELS;
        }
        this.stateRows += run.rows;
    }

    private sharedDetailFor({ detailed }: PageList["sizes"]): number {
        return detailed * this.mostPixels <= 1 ? this.leastDetail : PLAIN;
    }

    /** For `count` quads of a layer. */
    private detailFor({ look, sizes }: LayerSimulation, count: number): number {
        const draw = this.openDraw;
        const isWorth =
            Math.min(sizes.cover * count, sizes.coverOfAll) > this.closeCover ||
            (sizes.cover > 0 && draw?.detail === CLOSE && draw.soleKind === look.kind);
        return isWorth && this.closeKinds & (1 << look.kind.id) ? CLOSE : this.sharedDetailFor(sizes);
    }

    private addWhole({ pageList, layers }: Drawable): void {
        const draw = this.openDraw;
        if (pageList.isStale) {
            pageList.refresh(layers);
        }
        // Straight from the copy, if the last draw has its looks already.
        if (
            draw &&
            (pageList.lookBits & ~draw.lookBits) === 0 &&
            pageList.sizes.coverOfAll <= this.closeCover &&
            this.sharedDetailFor(pageList.sizes) <= draw.detail
        ) {
            const { pages, length } = pageList;
            this.expect((length / 3) | 0);
            for (let at = 0; at < length; at += 3) {
                this.part = Math.max(1 / (pages[at + 2] * this.sharePerArea), 1);
                if (pages[at + 1] * this.part < 1) {
                    this.add(pages[at] | 0, WHOLE_PAGE);
                }
            }
            return;
        }
        for (let index = 0; index < layers.length; index++) {
            for (let layer: LayerSimulation | undefined = layers[index]; layer; layer = layer.companion) {
                this.addLayer(layer, 0, lengthOf(layer));
            }
        }
    }

    /** A stretch of a layer, in which the oldest particles come last. */
    private addLayer(layer: LayerSimulation, from: number, to: number): void {
        const { look, pages, pageCount, ownQuads } = layer;
        if (pageCount === 0 || !look.isReady) {
            return;
        }
        const { meshShape, blend } = layer.layer;
        if (meshShape) {
            if (this.isSolid || blend !== "opaque") {
                this.joinDraw(look, MESHES, meshShape);
                this.addPages(layer, from, to);
            }
            return;
        }
        const detail = this.detailFor(layer, to - from);
        this.joinDraw(look, detail, undefined);
        if (ownQuads) {
            ownQuads.list(this, pages[0], this.view, from, to);
        } else if (layer.geometry.listPage) {
            this.addRibbons(layer, from, to);
        } else if (look.kind.coats) {
            this.addCoats(layer, look.kind.coats);
        } else if (
            detail === CLOSE &&
            pageCount <= MAX_OUTLINED_PAGES &&
            layer.sizes.outlined * this.pixelsAtNode > OUTLINE_PIXELS
        ) {
            this.addBands(layer, from, to);
        } else {
            this.addPages(layer, from, to);
        }
    }

    private addPages({ pages, pageCount, pool, speckArea, layer }: LayerSimulation, from: number, to: number): void {
        const first = (from / PAGE_SLOTS) | 0;
        const last = ((to - 1) / PAGE_SLOTS) | 0;
        const weight = (this.part = Math.max(1 / (speckArea * this.sharePerArea), 1));
        this.expect(last - first + 1);
        const isReversed = layer.onTop === "youngest";
        if (weight === 1 && !isReversed && to - from === pageCount * PAGE_SLOTS) {
            this.addBackwards(pages, pageCount);
            return;
        }
        for (let step = first; step <= last; step++) {
            const index = isReversed ? first + last - step : step;
            const page = pages[pageCount - 1 - index];
            if (pool.lots[page] * weight < 1) {
                const start = index === first ? from % PAGE_SLOTS : 0;
                this.add(page, start + SPAN_BASE * (index === last ? to - last * PAGE_SLOTS : PAGE_SLOTS));
            }
        }
    }

    private addCoats({ pages, pageCount }: LayerSimulation, coats: readonly number[]): void {
        this.expect(coats.length * pageCount);
        this.part = 1;
        for (let at = 0; at < coats.length; at++) {
            for (let index = 0; index < pageCount; index++) {
                this.add(pages[index], WHOLE_PAGE + coats[at] * SPAN_BASE * SPAN_BASE);
            }
        }
    }

    private addRibbons({ pages, pageCount, geometry, sizes }: LayerSimulation, from: number, to: number): void {
        const pixels = sizes.bend * Math.min(this.mostPixels, 2 * this.pixelsAtNode);
        for (let start = from - (from % PAGE_SLOTS); start < to; start += PAGE_SLOTS) {
            const page = pages[pageCount - 1 - start / PAGE_SLOTS];
            geometry.listPage!(this, page, Math.max(from - start, 0), Math.min(to - start, PAGE_SLOTS), pixels);
        }
    }

    /** Each particle as the bands of its outline. */
    private addBands({ look, pages, pageCount, pool, layer }: LayerSimulation, from: number, to: number): void {
        this.expect(((to - from) * look.bands) / PAGE_SLOTS);
        for (let step = from; step < to; step++) {
            const index = layer.onTop === "youngest" ? from + to - 1 - step : step;
            const page = pages[pageCount - 1 - ((index / PAGE_SLOTS) | 0)];
            const quad = index % PAGE_SLOTS;
            const isThere = pool.floats[recordAt(page, PAGE_SLOTS - 1 - quad) + RecordLayout.lifetime] > 0;
            for (let band = 0; isThere && band < look.bands; band += PAGE_SLOTS) {
                this.part = -1 - band;
                this.add(page, quad + SPAN_BASE * (quad + 1));
            }
        }
    }

    /** Has the last draw take this look if it can, and otherwise starts another. */
    private joinDraw(look: Look, detail: number, shape: MeshShape | undefined): void {
        const { kind } = look;
        const soleKind = kind.ownName === undefined && detail !== CLOSE ? undefined : kind;
        let draw = this.openDraw;
        const sibling = draw?.looks[kind.id];
        if (
            !draw ||
            draw.soleKind !== soleKind ||
            draw.shape?.key !== shape?.key ||
            draw.isSolid !== this.isSolid ||
            (detail > draw.detail && this.end - draw.firstEntry >= MANY_ENTRIES * ENTRY_TEXELS) ||
            (sibling && sibling.textureKey !== look.textureKey)
        ) {
            draw = this.draws[this.drawCount++] ??= new Draw();
            draw.firstEntry = this.end;
            draw.key = this.key;
            draw.soleKind = soleKind;
            draw.shape = shape;
            draw.isSolid = this.isSolid;
            draw.lookBits = 0;
            draw.detail = FAR;
            // `fill` would allocate here.
            for (let id = 0; id < draw.looks.length; id++) {
                draw.looks[id] = undefined;
            }
        }
        draw.looks[kind.id] = look;
        draw.lookBits |= shape || soleKind ? 0 : look.bit;
        draw.detail = Math.max(draw.detail, detail);
    }
}
