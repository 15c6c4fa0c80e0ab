/** An effect as plain data: its layers, and the options that every effect takes. */
import * as v from "valibot";
import { layer, resolveLayer } from "../definition/layer.js";
import { LIMITS } from "../options/limits.js";
import { options, type OptionsInput, type OptionsOutput } from "../options/validate.js";
import { flag, list, nonNegative, seconds } from "../options/values.js";
import { AgedSimulation } from "../emission/AgedLayer.js";
import { type EffectSettings, settingsOf } from "../runtime/EffectSettings.js";
import { Simulation } from "../emission/LayerSimulation.js";
import { anyNode } from "../options/attachTarget.js";
import { linkParents } from "../definition/parents.js";

const event = options({
    /** Seconds after the effect's start, which is after its `startDelay`. */
    time: nonNegative,
    /** What `onEventObservable` reports. */
    name: v.string("a string"),
});

/** What every factory takes besides its own options. */
export const commonOptions = {
    /** The same seed gives the same particles. Without one, each effect and each clone gets its own. */
    seed: v.optional(v.pipe(v.number("a number"), v.finite("a number")) as v.GenericSchema<number>),
    /** Whether it plays as soon as it is made. Default true. */
    autoPlay: v.optional(flag),
    /** Seconds from `play` to the start of the whole effect. Default 0. */
    startDelay: v.optional(nonNegative),
    /** Seconds after each `play` or `ignite` at which it stops by itself. Default `null`: it never does. */
    stopAfter: v.nullish(seconds),
    /** Moments for sound and damage. Each fires `onEventObservable` once, when playing passes it. */
    events: v.optional(list(event, 0, LIMITS.events, `a list of at most ${LIMITS.events} events`)),
    /** Disposes the effect when it finishes. Default false. */
    disposeOnFinish: v.optional(flag),
    /** When its parent is disposed, the effect stays behind and burns out, as after `release`. Default false. */
    outliveParent: v.optional(flag),
    /** The HDR multiplier: 1 is a plain colour, and more than 1 blooms. A layer's own comes first; on an effect made without one, `set` changes the layers' own. */
    glow: v.optional(nonNegative),
    /** Particles live in this node's frame: they go along with it, and rise along its +Y. Default `null`, the world. */
    referenceFrame: v.nullish(anyNode),
    /** `ParticleSystemSimulation` has Babylon move the particles; `null` is the default, which ages them on the GPU. */
    simulation: v.nullish(v.instance(Simulation, "ParticleSystemSimulation or null") as v.GenericSchema<Simulation>),
};

const definitionOptions = {
    ...commonOptions,
    /** Drawn in this order, the last on top. */
    layers: v.pipe(
        list(layer, 0, LIMITS.layers, `a list of at most ${LIMITS.layers} layers`),
        v.checkItems(
            ({ name }, index, layers) => !name || layers.findIndex((other) => other.name === name) === index,
            "a name that no other layer has",
        ),
    ),
};

export type CommonOptions = OptionsInput<typeof commonOptions>;
/** Any effect, as a list of layers. */
export type VfxDefinition = OptionsInput<typeof definitionOptions>;
export type ParsedDefinition = OptionsOutput<typeof definitionOptions>;

export const definition: v.GenericSchema<VfxDefinition, ParsedDefinition> = options(definitionOptions);

export function resolveDefinition(label: string, parsed: ParsedDefinition): EffectSettings {
    const layers = parsed.layers.map((given) => resolveLayer({ ...given, glow: given.glow ?? parsed.glow }));
    linkParents(label, layers);
    const { seed, simulation, referenceFrame = null, startDelay = 0, stopAfter = null } = parsed;
    const events = (parsed.events ?? []).toSorted((a, b) => a.time - b.time);
    return settingsOf(layers, {
        seed,
        simulation: simulation ?? AgedSimulation,
        referenceFrame,
        startDelay,
        stopAfter,
        events,
    });
}
