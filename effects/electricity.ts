import {
    DefineCardPart,
    DefinePart,
    electricityLook,
    emberLook,
    type LayerDefinition,
    type OptionsOf,
    type PinTarget,
    Schemas,
    spriteLook,
} from "../src/index.js";
import { DefineBuiltIn } from "./builtIn.js";
import { boltLight, isPlainColor, mainColor } from "./combat.js";
import { layerOf } from "./layerOf.js";

const BLUE = "#3f7dff";
const ABOVE_NODE = { offset: [0, 2, 0] };

const hum = [[0, 1], [0.13, 0.55], [0.2, 1.2], [0.45, 0.7], [0.52, 1.3], [0.8, 0.6], [1, 1]];
const bolt = DefineCardPart(
    electricityLook,
    { period: 0.83, size: 0.036, color: BLUE, glow: 24, flashes: true, customData: { custom1: { y: hum } } },
    ["period", "delay", "duration", "loop", "size", "color", "glow", "customData", "flashes", "light"],
);

/** A thin leader, a flash as it lands, a second stroke, and the afterglow. */
const strike = {
    loop: false,
    duration: 0.55,
    growSeconds: 0.06,
    strands: 1,
    branches: 7,
    branchLength: 0.36,
    motionRate: 0,
    crackle: 0.24,
    crackleRate: 0,
    customData: {
        custom1: {
            y: [[0, 0.4], [0.1, 0.6], [0.13, 3], [0.33, 0.6], [0.4, 1.8], [0.7, 0.3], [1, 0.15]],
        },
    },
};
const strikeSwell = [[0, 0.5], [0.1, 0.6], [0.13, 1.6], [0.33, 0.85], [0.4, 1.25], [0.7, 0.6], [1, 0]];

const sparks = DefinePart(emberLook, {
    lifetime: { min: 0.2, max: 0.55 },
    speed: { min: 1, max: 4.2 },
    gravity: [0, -6, 0],
    drag: 3,
    geometry: "stretched",
    stretch: 0.035,
    size: { min: 0.018, max: 0.034 },
    glow: 14,
    flicker: 0.3,
    customData: {
        custom1: {
            x: [[0, 1.5], [0.6, 1.3], [1, 0]],
        },
    },
});

const contact = { emissive: true, size: 0.35, glow: 7, nearFade: 0.3, depthBias: 1, flashes: true };
const steadyFlash = DefineCardPart(spriteLook, { ...contact, period: 0.31, customData: { custom1: { x: hum } } });
const suddenFlash = DefinePart(spriteLook, {
    ...contact,
    lifetime: 0.3,
    star: true,
    flip: { u: 0.5 },
    customData: {
        custom1: {
            x: [[0.7, 1], [1, 0]],
        },
    },
});

const { size: width, delay: _delay, loop: _loop, hop: _hop, flashes: _flashes, ...boltOptions } = bolt.options;
const electricityOptions = {
    ...boltOptions,
    /** Where the bolt ends: a position, a node, a bone or an `{ offset }`. An array of them makes a chain. Default: 2 m above the effect's node. */
    target: Schemas.targets,
    /** The bolt's width in metres, whatever its length. It may be a curve. Default 0.036 for an arc, and 0.055 for a strike. */
    width,
    /** Seconds from one hop of a chain to the next. Default 0.08. */
    hopDelay: Schemas.nonNegative,
    /** The sparks at each target. */
    sparks: sparks.optional,
    /** The size in metres of the light at each target, or 0 for none. Default 0.35 for an arc, 0.9 for a strike. */
    flash: Schemas.nonNegative,
};

function isChain(target: PinTarget | readonly PinTarget[]): target is readonly PinTarget[] {
    return Array.isArray(target) && typeof target[0] !== "number";
}

/** A bolt from `source` to `target`, or a chain through several: a steady arc, or with `mode: "strike"` one stroke. */
export const CreateElectricity = /* @__PURE__ */ DefineBuiltIn("CreateElectricity", electricityOptions, (options) => {
    const { target = ABOVE_NODE, width, hopDelay = 0.08, sparks: ownSparks, flash, ...given } = options;
    const targets = isChain(target) ? target : [target];
    const isStrike = given.mode === "strike";
    const swelling = (metres: number): number[][] => strikeSwell.map(([time, share]) => [time, share * metres]);
    const size = isStrike && typeof (width ?? 0) === "number" ? swelling((width as number | undefined) ?? 0.055) : width;
    const growSeconds = given.growSeconds ?? (isStrike ? strike.growSeconds : 0);
    const timing = { loop: !isStrike && given.duration === undefined, duration: given.duration };
    const shared = { color: given.color ?? BLUE, glow: given.glow, inheritRotation: false };
    /** A plain colour cools from white, between these shares of a life. */
    const cooling = (from: number, by: number): object => (isPlainColor(shared.color) ? { color: [[from, "#fff"], [by, shared.color]] } : {});
    const cast = { ...boltLight(mainColor(shared.color)), intensity: 1.2, range: isStrike ? 9 : 5 };

    return targets.flatMap((end, hop): LayerDefinition[] => {
        const delay = hop * hopDelay;
        const source = hop === 0 ? given.source : targets[hop - 1];
        const landing = { ...shared, ...timing, attach: end, delay: delay + growSeconds };
        const light = { ...landing, size: flash };
        return [
            ...(flash === 0
                ? []
                : [
                      isStrike
                          ? suddenFlash.toLayer(`flash ${hop}`, light, { bursts: [{ count: 1 }], size: [[0, flash ?? 0.9], [1, 0]] }, cooling(0.5, 1))
                          : steadyFlash.toLayer(`flash ${hop}`, light),
                  ]),
            ...layerOf(sparks, `sparks ${hop}`, landing, isStrike ? { bursts: [{ count: 36 }] } : { rate: 45 }, cooling(0, 0.6), ownSparks),
            bolt.toLayer(`bolt ${hop}`, isStrike ? strike : {}, timing, { light: cast }, given, {
                size,
                source,
                target: end,
                delay,
                hop,
            }),
        ];
    });
});

export type ElectricityOptions = OptionsOf<typeof CreateElectricity>;
