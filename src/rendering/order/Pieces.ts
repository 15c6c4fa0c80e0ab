import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { quadReach } from "../../definition/reach.js";
import type { LayerSimulation } from "../../emission/LayerSimulation.js";
import { moversOf, RecordReader } from "../../emission/RecordReader.js";
import { MOTION_AGED, MOTION_CARD, PAGE_SLOTS, RecordLayout } from "../../records/layout.glsl.js";
import { recordAt } from "../../records/PagePool.js";
import type { View } from "../View.js";
import { type DepthOrder, PLACE_DISTANCE, PLACE_FLOATS, PLACE_RADIUS } from "./DepthOrder.js";
import { readVector, writeVector } from "../../records/vectors.js";

/** A piece is compared with no more than this many of its effect's others. */
const MAX_COMPARED = 32;

const reader = new RecordReader();
const [place, other] = [new Vector3(), new Vector3()];

/** How much of a layer there is to draw, in the units that its pieces count in. */
export function lengthOf({ ownQuads, pageCount }: LayerSimulation): number {
    return ownQuads && pageCount > 0 ? ownQuads.length : pageCount * PAGE_SLOTS;
}

/** Cuts effects into particles and stretches of bolts, each an item of the order with a place of its own. */
export class Pieces {
    /** These three are by item, less the order's `effectCount`: its layer, and the stretch of that which it draws. */
    public readonly layers: (LayerSimulation | undefined)[] = [];
    public readonly starts: number[] = [];
    public readonly ends: number[] = [];
    /** Four numbers for each: a point and a radius, by which two can be told to overlap on the screen. */
    private discs = new Float64Array(0);

    public constructor(
        private readonly sorted: DepthOrder,
        private readonly view: View,
    ) {}

    /** Adds the pieces of the effect that is this item, in drawing order. A layer with over `most` particles has several in each. */
    public cut(effect: number, layers: readonly LayerSimulation[], most: number): void {
        for (let index = 0; index < layers.length; index++) {
            for (let layer: LayerSimulation | undefined = layers[index]; layer; layer = layer.companion) {
                this.cutLayer(effect, layer, most);
            }
        }
        reader.finish();
    }

    /**
     * Moves the pieces from `first` on, which are one effect's, so that its layers keep their order wherever they overlap.
     * A particle is brought forward to what it must cover. A card or a bolt stays, and what it must cover goes back to it.
     */
    public keepLayerOrder(first: number): void {
        const { effectCount, itemCount } = this.sorted;
        const end = itemCount - effectCount;
        const start = first - effectCount;
        if (start < end && this.layers[start] !== this.layers[end - 1]) {
            this.findDiscs(start, end);
            this.compareLayers(start, end, false);
            this.compareLayers(start, end, true);
        }
    }

    /** Where a layer has its nearest on top, puts its pieces from far to near. They must be in the order as they were added. */
    public sortWithinLayers(): void {
        const { layers } = this;
        const { order, effectCount, itemCount, length } = this.sorted;
        const first = length - (itemCount - effectCount);
        for (let start = 0, end = 1; first + start < length; end++) {
            if (first + end === length || layers[end] !== layers[start]) {
                if (layers[start]!.layer.onTop === "nearest") {
                    order.subarray(first + start, first + end).sort(this.fartherFirst);
                }
                start = end;
            }
        }
    }

    private readonly fartherFirst = (a: number, b: number): number =>
        this.sorted.places[b * PLACE_FLOATS + PLACE_DISTANCE] - this.sorted.places[a * PLACE_FLOATS + PLACE_DISTANCE];

    /** Lets go of the layers. */
    public release(): void {
        for (let index = 0; this.layers[index]; index++) {
            this.layers[index] = undefined;
        }
    }

    private cutLayer(effect: number, layer: LayerSimulation, most: number): void {
        const { sorted, view, layers, starts, ends } = this;
        const { ownQuads, emitter } = layer;
        const length = lengthOf(layer);
        const step = ownQuads?.pieceLength ?? (layer.look.kind.coats ? length : Math.ceil(length / most));
        const radius = quadReach(layer.layer) * emitter.scale;
        let piece = -1;
        reader.start(layer.layer, emitter, emitter);
        for (let from = 0; from < length; from += step) {
            if (
                ownQuads
                    ? ownQuads.locate(from + step / 2, place)
                    : this.locateParticle(layer, from, Math.min(from + step, length))
            ) {
                const item = sorted.add(effect, place, view);
                const reach = ownQuads ? Vector3.Distance(place, ownQuads.locate(from, other)) : 0;
                sorted.places[item * PLACE_FLOATS + PLACE_RADIUS] = radius + reach;
                // The dead go with a neighbour, so that pieces which end up together make a whole layer again.
                starts[item - sorted.effectCount] = piece < 0 ? 0 : (ends[piece] = from);
                piece = item - sorted.effectCount;
                layers[piece] = layer;
                ends[piece] = length;
            }
        }
    }

    /** Sets `place` to that of the first that is alive among these, and returns whether any is. */
    private locateParticle(
        { layer, pool, pages, pageCount, emitter, motion }: LayerSimulation,
        from: number,
        to: number,
    ): boolean {
        const { floats } = pool;
        const clock = Math.fround(emitter.time - emitter.epochStart);
        for (let index = from; index < to; index++) {
            const at = recordAt(
                pages[pageCount - 1 - ((index / PAGE_SLOTS) | 0)],
                PAGE_SLOTS - 1 - (index % PAGE_SLOTS),
            );
            const age = clock - floats[at + RecordLayout.birthTime];
            if (age >= 0 && age < floats[at + RecordLayout.lifetime]) {
                const movers = moversOf(layer);
                emitter.toWorld(reader.read(floats, at, movers, motion === MOTION_AGED ? 0 : movers.length, place));
                return true;
            }
        }
        return false;
    }

    private findDiscs(start: number, end: number): void {
        this.discs = this.discs.length < 4 * end ? new Float64Array(8 * end) : this.discs;
        const { discs, sorted, view } = this;
        for (let piece = start; piece < end; piece++) {
            const at = (piece + sorted.effectCount) * PLACE_FLOATS;
            const distance = sorted.places[at + PLACE_DISTANCE];
            const scale = view.isOrthographic ? 1 : 1 / distance;
            readVector(place, sorted.places, at).subtractInPlace(view.eye).scaleInPlace(scale);
            view.forward.scaleAndAddToRef(view.isOrthographic ? -distance : 0, place);
            writeVector(place, discs, piece * 4);
            discs[piece * 4 + 3] = sorted.places[at + PLACE_RADIUS] * scale;
        }
    }

    /** Compares each piece that is fixed, or each that is not, with those of the layers before its own. */
    private compareLayers(start: number, end: number, isFixed: boolean): void {
        const { layers, discs } = this;
        const { places, effectCount } = this.sorted;
        for (let piece = start, layerStart = start; piece < end; piece++) {
            layerStart = layers[piece] === layers[layerStart] ? layerStart : piece;
            if ((layers[piece]!.motion === MOTION_CARD) !== isFixed) {
                continue;
            }
            const step = isFixed ? 1 : 1 + (((layerStart - start) / MAX_COMPARED) | 0);
            const mine = (piece + effectCount) * PLACE_FLOATS;
            for (let under = start; under < layerStart; under += step) {
                const theirs = (under + effectCount) * PLACE_FLOATS;
                if (places[theirs + PLACE_DISTANCE] < places[mine + PLACE_DISTANCE]) {
                    const x = discs[piece * 4] - discs[under * 4];
                    const y = discs[piece * 4 + 1] - discs[under * 4 + 1];
                    const z = discs[piece * 4 + 2] - discs[under * 4 + 2];
                    if (x * x + y * y + z * z < (discs[piece * 4 + 3] + discs[under * 4 + 3]) ** 2) {
                        const from = isFixed ? mine : theirs;
                        const to = isFixed ? theirs : mine;
                        for (let at = 0; at < PLACE_FLOATS; at++) {
                            places[to + at] = places[from + at];
                        }
                    }
                }
            }
        }
    }
}
