import { DefinePart, type OptionsOf, Schemas, trailLook } from "../src/index.js";
import { blaze, blazeOf } from "./blaze.js";
import { DefineBuiltIn } from "./builtIn.js";
import { boltLight, mainColor, painted, timingOf } from "./combat.js";
import { embers } from "./embers.js";
import { layerOf } from "./layerOf.js";

const PALE_BLUE = "#8fd0ff";

const CRESCENT = [[0, 1], [0.3, 0.62], [1, 0.2]];

const ribbon = DefinePart(trailLook, { geometry: "sweep", color: PALE_BLUE, glow: 2.5 });

/** What the tip sheds as it moves. */
const shed = { rate: 0, prewarm: false, shape: { type: "sphere", radius: 0.1 } } as const;
const flames = { ...shed, rateOverDistance: 5, lifetime: { min: 0.2, max: 0.45 }, inheritVelocity: -0.1, gravity: [0, 4, 0], drag: 3, geometry: "stretched", stretch: 0.3, pivot: [0.5, 0.3], belly: 0.3, rooted: false, customData: { custom1: { x: [[0, 0.95], [0.4, 0.7], [1, 0]] } } } as const;
const sparks = { ...shed, rateOverDistance: 6, lifetime: { min: 0.25, max: 0.7 }, inheritVelocity: 0.3, speed: { min: 0.3, max: 2 }, drag: 4, stretch: 0.05, size: { min: 0.025, max: 0.055 } };

const trailOptions = {
    /** What leaves the trail, or the hilt of a blade. Default: the effect's node. */
    source: Schemas.place,
    /** The other end of a blade. */
    tip: Schemas.place,
    /** How long the trail lasts, in seconds. Default 0.3. */
    seconds: Schemas.seconds,
    /** A curve from the newest end to the oldest: metres, or for a blade a share of it. Default 0.3, or for a blade a crescent that narrows from 1. */
    width: ribbon.options.size,
    /** Flames that its tip leaves behind. Default: none. */
    fire: blaze.optional,
    /** Sparks that its tip throws. Default: none. */
    sparks: embers.optional,
    ...trailLook.options,
    ...ribbon.pick("color", "tint", "blend", "customData", "gravity", "drag", "wind", "turbulence", "light", "flashes", "delay", "duration", "loop"),
};

/** The sheet that a blade sweeps from `source` to `tip`, or with `source` alone a ribbon behind it. */
export const CreateTrail = /* @__PURE__ */ DefineBuiltIn("CreateTrail", trailOptions, ({ source, tip, seconds = 0.3, width, fire = false, sparks: thrown = false, ...given }) => {
    const form = tip ? { size: CRESCENT, hotLine: 0.92, pivot: [1, 0.5] } : { size: 0.3 };
    const color = mainColor(given.color ?? PALE_BLUE);
    const paint = painted(color);
    const light = given.light && { ...(given.strands ? boltLight(color) : paint.light), ...given.light };
    const atTip = { attach: tip ?? source, glow: given.glow, ...timingOf(given) };
    return [
        ...layerOf(blaze, "fire", blazeOf(0.4, (size) => [[0, 0.5 * size], [0.25, size]]), flames, paint.fire, atTip, fire),
        ribbon.toLayer("trail", form, { coreColor: paint.glow.coreColor }, { sweep: { source, tip }, lifetime: seconds, size: width }, given, { light }),
        ...layerOf(embers, "sparks", sparks, paint.sparks, atTip, thrown),
    ];
});

export type TrailOptions = OptionsOf<typeof CreateTrail>;
