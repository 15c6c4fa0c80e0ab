/** The Sub Emitters module: which systems a system's particles start, and how. */
import { type Curve, rangeEnds } from "../curves/curve.js";
import type { Rgba } from "../curves/gradient.js";
import type { LayerDefinition } from "../definition/layer.js";
import type { Appearance } from "./appearance.js";
import { clamp, scaled } from "./curves.js";
import { type Emission, mostParticles, readBirths } from "./emission.js";
import { idOf, items, number } from "./fields.js";
import { tinted } from "./gradients.js";
import type { System } from "./System.js";

/** By Unity's ParticleSystemSubEmitterType. The rest are for triggers and scripts. */
const EVENTS = ["birth", "collision", "death"] as const;
const [COLOR, SIZE, LIFETIME] = [1, 2, 8];

export interface Link {
    id: string;
    on: (typeof EVENTS)[number] | undefined;
    chance: number;
    /** Bits for what it inherits. */
    inherits: number;
}

/** What a sub-emitter needs to know of the layer that it is born from. */
export interface Source {
    name: string;
    lifetime: number;
    speed: number;
    size: number;
    color: Rgba;
    /** About how many it has alive, and whether it goes on for ever. */
    alive: number;
    isEndless: boolean;
}

export function linksOf(system: System): Link[] {
    const module = system.module("Sub") ?? {};
    const old = EVENTS.flatMap((on) =>
        ["", "1"].map((suffix) => ({
            id: idOf(module, `subEmitter${on[0].toUpperCase()}${on.slice(1)}${suffix}`),
            on,
            chance: 1,
            inherits: 0,
        })),
    );
    const listed = items(module, "subEmitters").map((each) => ({
        id: idOf(each, "emitter"),
        on: EVENTS[number(each, "type")],
        chance: clamp(number(each, "emitProbability", 1), 0, 1),
        inherits: number(each, "properties"),
    }));
    return [...old, ...listed].filter((link): link is typeof link & { id: string } => link.id !== undefined);
}

export function aliveOf({ rate = 0, bursts = [], loop, duration = 5 }: Emission, lifetime: number): number {
    const perRound = bursts.reduce((sum, { count }) => sum + count, 0);
    return loop
        ? rate * lifetime + perRound * Math.max(lifetime / duration, 1)
        : rate * Math.min(lifetime, duration) + perRound;
}

/** One for each layer that it takes: a system that a birth starts may have both a rate and a burst. */
export function birthsFrom(
    system: System,
    source: Source,
    { on, chance }: Link,
    lifetime: number,
): { emission: Emission; alive: number }[] {
    const { rate: own, rateOverDistance = 0, bursts, duration, loop } = readBirths(system);
    const total = bursts.reduce((sum, { count }) => sum + count, 0);
    const isRepeated = on === "birth" && (bursts.length > 2 || (loop && duration < source.lifetime));
    const until = loop ? 1 : Math.min(duration / source.lifetime, 1);
    const rate = on === "birth" ? own + rateOverDistance * source.speed + (isRepeated ? total / duration : 0) : 0;
    const count = isRepeated ? 0 : total;
    const turnover = lifetime / source.lifetime;
    const alive = [
        rate * until * source.lifetime * (source.isEndless ? turnover : Math.min(turnover / until, 1)),
        count * (source.isEndless ? turnover : 1),
    ].map((each) => each * chance * source.alive);
    const most = mostParticles(system);
    const share = Math.min(most / (alive[0] + alive[1] || 1), 1);
    if (share < 1) {
        system.approximate("Max Particles", `Its births were cut to keep to about ${most}.`);
    }
    const differences = [
        on === "birth" && rateOverDistance > 0 && "Its rate over distance goes by its parent's mean speed.",
        isRepeated && total > 0 && "Its bursts became a rate.",
        !isRepeated && bursts.some(({ time }) => time > 0) && "Its bursts all come at once.",
    ].filter(Boolean);
    if (differences.length > 0) {
        system.approximate("Sub Emitters", differences.join(" "));
    }
    const layer = source.name;
    const by = (odds: number): { chance?: number } => (odds < 1 ? { chance: odds } : {});
    const all: { emission: Emission; alive: number }[] = [
        {
            emission: { rate: rate * share, from: { layer, on: "life", until, ...by(chance) } },
            alive: alive[0] * share,
        },
        {
            emission: {
                from: {
                    layer,
                    on,
                    count: Math.round(clamp(count * share, 1, most || 1)),
                    ...by(chance * Math.min(count * share, 1)),
                },
            },
            alive: alive[1] * share,
        },
    ];
    return all.filter((_, index) => [rate, count][index] * share * chance > 0);
}

export function inheritedLifetime(
    lifetime: LayerDefinition["lifetime"],
    source: Source,
    { on, inherits }: Link,
): LayerDefinition["lifetime"] {
    const [min, max] = rangeEnds(lifetime!).map((seconds) => clamp(seconds * source.lifetime, 0.001));
    return inherits & LIFETIME && on === "birth" ? { min, max } : lifetime;
}

export function withInherited(system: System, drawn: Appearance, source: Source, { inherits }: Link): Appearance {
    if (inherits !== 0) {
        system.approximate(
            "Sub Emitters",
            "It inherits the mean colour, size or lifetime of its parents, and not each one's own.",
        );
    }
    const size: Curve = inherits & SIZE ? scaled(drawn.size, source.size) : drawn.size;
    return {
        ...drawn,
        size,
        color: inherits & COLOR ? tinted(drawn.color, source.color.with(3, 1) as Rgba) : drawn.color,
    };
}
