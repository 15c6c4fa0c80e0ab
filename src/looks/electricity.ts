import * as v from "valibot";
import { pack } from "../records/pack.js";
import { LIMITS } from "../options/limits.js";
import { lookKind } from "../definition/Look.js";
import { attachTarget } from "../options/attachTarget.js";
import * as is from "../options/values.js";
import { lookFactory } from "./lookFactory.js";
import { BOLT_CODES, BoltLayout, BRANCH_RUNS } from "../geometry/bolt/bolt.glsl.js";
import { BoltLook } from "../emission/BoltLayer.js";
import { source as shading } from "./electricity.glsl.js";
import { boltGeometry } from "../geometry/bolt/Strands.js";
import { TOTAL_HEIGHT, WAVES } from "../geometry/bolt/waves.js";

const kind = lookKind({ name: "Electricity", source: shading, geometry: boltGeometry, neutralCustom1: [1, 1] });

const electricityOptions = {
    /** Where the bolt starts: a position, a node, a bone, or an `{ offset }` from the effect. Default: the effect's node. */
    source: v.optional(attachTarget),
    /** Where the bolt ends. Default: 2 m above the effect's node. */
    target: v.optional(attachTarget),
    /** An `"arc"` burns steadily. A `"strike"` grows, and lives once through its curves. */
    mode: v.optional(is.choice("arc", "strike")),
    /** Seconds that it takes to reach its target. */
    growSeconds: v.optional(is.nonNegative),
    /** The colour of the bolt's bright middle. */
    coreColor: v.optional(is.color),
    /** How many ribbons are wound round each other. */
    strands: v.optional(is.wholeNumber(1, LIMITS.strands)),
    /** The width of each strand after the first, as a share of the first's. */
    sideStrandWidth: v.optional(is.share),
    /** Each strand's phase in seconds. One that is left out is seeded. */
    phases: v.optional(is.list(is.anyNumber, 0, LIMITS.strands, "a list of numbers, one for each strand")),
    /** What the four waves add up to, as a share of the bolt's length. `custom1.x` multiplies it. */
    amplitude: v.optional(is.nonNegative),
    /** How fast it jumps. */
    motionRate: v.optional(is.anyNumber),
    /** How fast the waves slide between jumps. */
    noiseMotionRate: v.optional(is.anyNumber),
    /** Multiplies how many waves there are along the bolt. */
    noiseFrequency: v.optional(is.anyNumber),
    /** Multiplies the height of the waves. */
    noiseScale: v.optional(is.anyNumber),
    /** How far the strands wind from the middle, as a share of the bolt's length. */
    helixRadius: v.optional(is.nonNegative),
    /** How many times the strands wind round, from source to target. */
    helixTurns: v.optional(is.anyNumber),
    /** Sharp kinks on top of the waves, as a share of the amplitude. 0 is the plain formula. */
    crackle: v.optional(is.nonNegative),
    /** How many times a second the kinks change. Each branch lasts three changes. */
    crackleRate: v.optional(is.nonNegative),
    /** The most branches that show at once. */
    branches: v.optional(is.wholeNumber(0, BOLT_CODES / (2 * BRANCH_RUNS))),
    /** The length of a branch, as a share of the bolt's. */
    branchLength: v.optional(is.share),
    /** The index that `onHitObservable` reports for this bolt. */
    hop: v.optional(is.count),
};

const DEFAULTS = {
    growSeconds: 0,
    coreColor: [1, 1, 1],
    strands: 3,
    sideStrandWidth: 0.42,
    phases: [],
    amplitude: 0.13,
    motionRate: 2,
    noiseMotionRate: 0.35,
    noiseFrequency: 0.8,
    noiseScale: 1,
    helixRadius: 0.015,
    helixTurns: 1.5,
    crackle: 0.2,
    crackleRate: 16,
    branches: 5,
    branchLength: 0.26,
    hop: 0,
};
const AT_NODE = { offset: [0, 0, 0] };
const ABOVE_NODE = { offset: [0, 2, 0] };

/** A bolt between two places. Its layer's `size` is its width, and its `color` that of the glow. */
export const electricityLook = lookFactory("electricityLook", electricityOptions, DEFAULTS, (given) => {
    const { source = AT_NODE, target = ABOVE_NODE, mode, ...look } = given;
    const isStrike = mode === "strike";
    const frequencies = WAVES.frequency.map((frequency) => frequency * look.noiseFrequency);
    const heights = WAVES.height.map((height) => (height * look.noiseScale) / TOTAL_HEIGHT);
    const parameters = pack(BoltLayout, {
        ...look,
        frequencyY: frequencies.slice(0, 4),
        frequencyZ: frequencies.slice(4),
        heightY: heights.slice(0, 4),
        heightZ: heights.slice(4),
        isStrike: Number(isStrike),
    });
    const stray =
        Math.SQRT2 * look.amplitude * (Math.abs(look.noiseScale) + 1.5 * look.crackle) +
        look.helixRadius +
        look.branchLength;
    return new BoltLook(kind, parameters, { ...look, source, target, isStrike, stray });
});
