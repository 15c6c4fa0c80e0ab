import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { ANCHOR } from "../../records/effectRow.js";
import type { EntryBuffer } from "../../records/EntryBuffer.js";
import { PAGE_SLOTS, SPAN_BASE } from "../../records/layout.glsl.js";
import { hash, TO_UNIT } from "../../records/random.js";
import { geometry } from "../Geometry.js";
import type { OwnQuads, Viewpoint } from "../OwnQuads.js";
import {
    BOLT_BRANCH,
    BOLT_CODES,
    BOLT_CORE,
    BOLT_FLAGS,
    BOLT_REACH,
    BRANCH_RUNS,
    CORE_SPREAD,
    GLOW_MIN_PIXELS,
    GLOW_SPREAD,
    MAX_SEGMENTS,
    STRAND_TEXELS,
    StrandLayout,
} from "./bolt.glsl.js";
import { source } from "./segments.glsl.js";
import { type WaveSettings, writePhases } from "./waves.js";
import { readVector } from "../../records/vectors.js";

export const boltGeometry = /* @__PURE__ */ geometry({
    name: "bolt",
    source,
    options: {},
    defaults: {},
    evaluates: true,
    isOnDemand: true,
});

export interface StrandSettings extends WaveSettings {
    strands: number;
    phases: readonly number[];
    branches: number;
    branchLength: number;
    crackleRate: number;
}

/** What strands need of their effect's emitter. */
interface Host {
    readonly row: Float64Array;
    readonly elapsed: number;
    readonly scale: number;
    readonly isCalm: boolean;
    toWorld(place: Vector3): Vector3;
}

/** And of their layer. The ends are in the effect's reference frame, and are read live. */
interface Line {
    from: Vector3;
    to: Vector3;
    /** Metres before scaling. */
    width: number;
    flashes: boolean;
    seed: number;
}

const MIN_RUNS = 2;
const MAX_RUNS = MAX_SEGMENTS / PAGE_SLOTS;
/** The longest segments, in pixels, and for a wide glow in its spreads. Shorter ones would add only overdraw. */
const CORE_SEGMENT_PIXELS = 3;
const GLOW_SEGMENT_PIXELS = 12;
const GLOW_SEGMENT_SPREADS = 0.5;
/** A bolt shorter on the screen than this many pixels shows no branches. */
const BRANCH_MIN_PIXELS = 40;
/** A branch has sharp kinks, which its glow has to follow as closely as its core. */
const BRANCH_SEGMENT_PIXELS = 4.5;
/** Seeded phases lie within the formula's cycle. */
const CYCLE_SECONDS = 20;
/** At a `motionRate` of 1. */
const JUMPS_PER_SECOND = 5.2;
/** The most times a second that a strand changes its shape under reduced flashing. */
export const CALM_CHANGES = 2.5;
const TICKS = 3 * 4096;

const moment = { time: 0.5 };
const [point, anchor] = [new Vector3(), new Vector3()];

/** The least power of two that has this many segments, within the limits. */
function runsFor(segments: number, least = MIN_RUNS, most = MAX_RUNS): number {
    return 1 << (32 - Math.clz32(Math.min(Math.max(Math.ceil(segments / PAGE_SLOTS), least), most) - 1));
}

/** A bolt's strands and branches, cut into as many segments as a view needs. */
export class Strands implements OwnQuads {
    public readonly length = MAX_SEGMENTS;
    public readonly pieceLength = PAGE_SLOTS;
    public readonly texels: number;
    private offset = 0;

    public constructor(
        private readonly settings: StrandSettings,
        private readonly line: Line,
        private readonly host: Host,
    ) {
        this.texels = settings.strands * STRAND_TEXELS;
    }

    public write(floats: Float32Array, row: number, offset: number): void {
        const { settings, line, host } = this;
        const changes = Math.abs(settings.motionRate) * JUMPS_PER_SECOND + settings.crackleRate;
        const elapsed = host.elapsed * (host.isCalm && line.flashes ? Math.min(CALM_CHANGES / changes, 1) : 1);
        this.offset = offset;
        readVector(anchor, host.row, ANCHOR);
        for (let strand = 0; strand < settings.strands; strand++) {
            const at = (row + offset + strand * STRAND_TEXELS) * 4;
            line.from.subtractToRef(anchor, point).toArray(floats, at + StrandLayout.source);
            line.to.subtractToRef(anchor, point).toArray(floats, at + StrandLayout.end);
            floats[at + StrandLayout.index] = strand;
            const seeded = hash(line.seed, strand) * TO_UNIT * CYCLE_SECONDS;
            moment.time = elapsed + (strand < settings.phases.length ? settings.phases[strand] : seeded);
            floats[at + StrandLayout.tick] = Math.floor((elapsed + seeded) * settings.crackleRate) % TICKS;
            writePhases(moment, settings, floats, at);
        }
    }

    public locate(along: number, out: Vector3): Vector3 {
        return this.host.toWorld(Vector3.LerpToRef(this.line.from, this.line.to, along / MAX_SEGMENTS, out));
    }

    /** Segments much shorter than a pixel, or than the line is wide, would add only overdraw. */
    public list(entries: EntryBuffer, page: number, view: Viewpoint, from: number, to: number): void {
        const { line, settings } = this;
        const metres = Vector3.Distance(line.from, line.to);
        const distance = Vector3.Distance(this.locate(MAX_SEGMENTS / 2, point), view.eye);
        const pixels =
            (metres * view.pixelsPerMetre) / (view.isOrthographic ? 1 : Math.max(distance - metres / 2, 0.01));
        const widths = metres / (line.width * this.host.scale) || 0;
        const coreRuns = runsFor(Math.min(pixels / CORE_SEGMENT_PIXELS, widths / CORE_SPREAD));
        const glowRuns = runsFor(Math.min(pixels / GLOW_SEGMENT_PIXELS, widths / (GLOW_SPREAD * GLOW_SEGMENT_SPREADS)));
        const branchRuns =
            pixels < BRANCH_MIN_PIXELS
                ? 0
                : runsFor((pixels * settings.branchLength) / BRANCH_SEGMENT_PIXELS, 1, BRANCH_RUNS);
        const glowSpreads = Math.min(widths / GLOW_SPREAD, pixels / GLOW_MIN_PIXELS);
        const overlap = Math.min(
            Math.ceil(MAX_SEGMENTS * (BOLT_REACH / glowSpreads + 1 / (glowRuns * PAGE_SLOTS))),
            MAX_RUNS,
        );
        this.listPass(entries, page, 0, glowRuns, branchRuns, from, to);
        this.listPass(
            entries,
            page,
            BOLT_CORE,
            coreRuns,
            branchRuns,
            this.cutCore(from, overlap, view),
            this.cutCore(to, overlap, view),
        );
    }

    /** The core is cut on the far side of where the glow is, or the nearer piece's glow would leave a notch in it. */
    private cutCore(along: number, overlap: number, view: Viewpoint): number {
        if (along === 0 || along === MAX_SEGMENTS) {
            return along;
        }
        const before = view.distanceTo(this.locate(along - 1, point));
        const isReceding = view.distanceTo(this.locate(along + 1, point)) >= before;
        return Math.min(Math.max(along + (isReceding ? overlap : -overlap), 0), MAX_SEGMENTS);
    }

    private listPass(
        entries: EntryBuffer,
        page: number,
        flags: number,
        runs: number,
        branchRuns: number,
        from: number,
        to: number,
    ): void {
        const span = from + to * SPAN_BASE;
        const runLength = (MAX_SEGMENTS / runs) | 0;
        const { branches, strands } = this.settings;
        entries.expect(branches * branchRuns + strands * runs);
        for (let branch = 0; branch < branches; branch++) {
            for (let code = branchRuns; code < 2 * branchRuns; code++) {
                entries.part =
                    flags + BOLT_BRANCH + BOLT_FLAGS * (branch * 2 * BRANCH_RUNS + code + BOLT_CODES * this.offset);
                entries.add(page, span);
            }
        }
        for (let offset = this.offset; offset < this.offset + this.texels; offset += STRAND_TEXELS) {
            for (let run = (from / runLength) | 0; run * runLength < to; run++) {
                entries.part = flags + BOLT_FLAGS * (runs + run + BOLT_CODES * offset);
                entries.add(page, span);
            }
        }
    }
}
