/** When a system's particles are born, and how long they live. */
import { type Curve, type Ranged, rangeEnds } from "../curves/curve.js";
import type { LayerDefinition } from "../definition/layer.js";
import { LIMITS } from "../options/limits.js";
import { clamp, mean, range, readCurve, samples, scaled } from "./curves.js";
import type { System } from "./System.js";
import { type Fields, group, items, number } from "./fields.js";

export type Emission = NonNullable<LayerDefinition["emission"]>;
type Burst = { time: number; count: number };
type Timing = { rate: number; delay: number; duration: number };
type Plan = Omit<Emission, "bursts"> & Timing & { bursts: Burst[] };

/** Stands for Unity's infinite lifetime. */
const LONGEST_SECONDS = 1e6;

function readBursts(system: System, module: Fields, duration: number): Burst[] {
    const count = clamp(number(module, "m_BurstCount", items(module, "m_Bursts").length), 0, LIMITS.bursts);
    const listed = items(module, "m_Bursts").slice(0, count);
    const old = Array.from({ length: module.m_Bursts === undefined ? Math.min(count, 4) : 0 }, (_, index): Fields => ({
        time: module[`time${index}`],
        minCount: module[`cnt${index}`],
        maxCount: module[`cntmax${index}`],
    }));
    const bursts = [...listed, ...old].flatMap((burst) => {
        const least = number(burst, "minCount");
        const size = burst.countCurve ? readCurve(burst, "countCurve") : range(least, number(burst, "maxCount", least));
        const chance = number(burst, "probability", 1);
        if (chance < 1) {
            system.approximate(
                "Emission: Burst Probability",
                "Its cycles have that share of its count between them, with no luck.",
            );
        }
        const whole = Math.ceil(-1e-6 + clamp(system.constant("Emission: Burst Count", size), 0, LIMITS.particles));
        const birthsIn = (cycles: number): number => Math.ceil(cycles * whole * chance - 1e-6);
        const [time, interval] = [
            clamp(number(burst, "time"), 0),
            Math.max(number(burst, "repeatInterval", 0.01), 1e-4),
        ];
        const fitting = Math.max(Math.ceil((duration - time) / interval - 1e-6), Number(time <= duration));
        const cycles = Math.min(number(burst, "cycleCount", 1) || Infinity, fitting);
        // Too many are gathered into fewer, larger ones.
        const step = Math.ceil(cycles / Math.floor(LIMITS.bursts / count));
        if (step > 1) {
            system.approximate("Emission: Burst Cycles", `Every ${step} cycles became one burst.`);
        }
        return Array.from({ length: cycles > 0 ? Math.ceil(cycles / step) : 0 }, (_, cycle) => ({
            time: (time + cycle * step * interval) / system.pace,
            count: Math.min(birthsIn((cycle + 1) * step) - birthsIn(cycle * step), LIMITS.particles),
        }));
    });
    return bursts.filter((burst) => burst.count > 0);
}

/** Our rate is steady, so a curve becomes its mean: in a one-shot, over the time in which it is above 0. */
function readRate(
    system: System,
    curve: Curve,
    { loop, delay = 0, duration = 5 }: Emission,
    hasBursts: boolean,
): Timing {
    const rate = clamp(system.constant("Emission: Rate over Time", curve), 0);
    const isOn = samples(rangeEnds(curve)[1]).map((value) => value > 0);
    const steps = isOn.length / 2;
    const [from, to] = [isOn.indexOf(true) / steps, (isOn.slice(0, steps).lastIndexOf(true) + 1) / steps];
    return loop || hasBursts || rate === 0 || to <= from
        ? { rate, delay, duration }
        : {
              rate: rate / (to - from),
              delay: delay + from * duration,
              duration: Math.max((to - from) * duration, 0.001),
          };
}

/** Unity emits until it is full, and then waits for deaths. This gives about the same births with no cap to watch. */
function fitToCap(asked: Plan, life: number, most: number): Plan {
    let { rate, duration, loop, bursts } = asked;
    const steadyCount = (): number => rate * Math.min(life, loop ? Infinity : duration);
    const isForEver = life >= LONGEST_SECONDS;
    if (steadyCount() > most) {
        if (isForEver || (!loop && life >= duration)) {
            [duration, loop] = [Math.max(most / rate, 0.001), false];
            rate = most / duration;
        } else if (loop && rate * life > 4 * most) {
            [rate, duration, bursts] = [0, life, [{ time: 0, count: most }]];
        } else if (rate * life > 4 * most && duration / life < LIMITS.bursts) {
            rate = 0;
            bursts = Array.from({ length: Math.ceil(duration / life) }, (_, round) => ({
                time: round * life,
                count: most,
            }));
        } else {
            rate = most / life;
        }
    }
    const room = Math.round(most - steadyCount());
    const kept: Burst[] = [];
    for (const { time, count } of bursts) {
        const alive = kept.reduce((sum, earlier) => sum + (earlier.time + life > time + 1e-9 ? earlier.count : 0), 0);
        // A rate that would fill it in the end leaves room for a burst at the very start.
        const fits = Math.min(count, (time === 0 && !loop ? most : room) - alive);
        kept.push(...(fits > 0 ? [{ time, count: fits }] : []));
    }
    const perRound = kept.reduce((sum, { count }) => sum + count, 0);
    if (loop && life > duration && (perRound * life) / duration > room) {
        [duration, loop] = isForEver ? [duration, false] : [life / Math.max(Math.floor(room / perRound), 1), true];
    }
    return { ...asked, rate, duration, loop, bursts: kept };
}

/** Whether it would emit by itself in Unity. */
export function emitsByItself(system: System): boolean {
    return system.placement.isActive && system.isOn("Emission");
}

export function mostParticles(system: System): number {
    return clamp(number(system.module("Initial") ?? {}, "maxNumParticles", 1000), 0, LIMITS.particles / 2);
}

export function readLifetime(system: System): Ranged<number> {
    const curve = readCurve(system.module("Initial") ?? {}, "startLifetime", 5);
    const ends = rangeEnds(system.atBirth("Start Lifetime", curve));
    const [min, max] = ends.map((seconds) => clamp(seconds / system.pace, 0.001, LONGEST_SECONDS));
    return range(min, max);
}

function readRound(system: System): Emission {
    const { fields, pace } = system;
    const loop = number(fields, "looping", 1) !== 0;
    const prewarm = loop && number(fields, "prewarm") !== 0;
    return {
        duration: clamp(number(fields, "lengthInSec", 5) / pace, 0.001),
        loop,
        prewarm,
        delay: prewarm ? 0 : clamp(system.constant("Start Delay", readCurve(fields, "startDelay")) / pace, 0),
        rate: 0,
    };
}

/** What it asks for, before Max Particles. */
export function readBirths(system: System): Plan {
    const module = system.module("Emission") ?? group(system.fields, "EmissionModule");
    const round = readRound(system);
    // Before Unity 5.5 there is one rate, and `m_Type` says which.
    const old = readCurve(module, "rate");
    const isByDistance = number(module, "m_Type") === 1;
    const overTime = module.rateOverTime ? readCurve(module, "rateOverTime") : isByDistance ? 0 : old;
    const overDistance = module.rateOverDistance ? readCurve(module, "rateOverDistance") : isByDistance ? old : 0;
    const perMetre = system.constant("Emission: Rate over Distance", overDistance);
    const bursts = readBursts(system, module, number(system.fields, "lengthInSec", 5));
    return {
        ...round,
        bursts: bursts.sort((a, b) => a.time - b.time),
        ...readRate(system, scaled(overTime, system.pace), round, bursts.length > 0),
        rateOverDistance: clamp(perMetre, 0, LIMITS.rateOverDistance) || undefined,
    };
}

export function readEmission(system: System, isEmitting: boolean): { emission: Emission; lifetime: Ranged<number> } {
    const lifetime = readLifetime(system);
    if (!isEmitting) {
        system.module("Emission");
        return { emission: readRound(system), lifetime };
    }
    const asked = readBirths(system);
    const most = mostParticles(system);
    const fitted = fitToCap(asked, mean(lifetime), most);
    if (JSON.stringify(fitted) !== JSON.stringify(asked)) {
        system.approximate("Max Particles", `The rate and the bursts were cut to keep to ${most}.`);
    } else if (asked.rateOverDistance) {
        system.approximate("Max Particles", "It does not hold back births by distance.");
    }
    return { emission: { ...fitted, bursts: fitted.bursts.length > 0 ? fitted.bursts : undefined }, lifetime };
}
