/** When a system's particles are born, and how long they live. */
import { rangeEnds } from "../curves/curve.js";
import type { LayerDefinition } from "../definition/layer.js";
import { LIMITS } from "../definition/limits.js";
import { clamp, mean, range, readCurve, scaled } from "./curves.js";
import type { System } from "./System.js";
import { type Fields, group, items, number } from "./UnityFile.js";

type Emission = NonNullable<LayerDefinition["emission"]>;
type Burst = { time: number; count: number };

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
            system.approximate("Emission: Burst Probability", "The burst always comes, with that share of its count.");
        }
        const each = Math.round(clamp(system.constant("Emission: Burst Count", size) * chance, 0, LIMITS.particles));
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
            count: Math.min(each * step, LIMITS.particles),
        }));
    });
    return bursts.filter((burst) => burst.count > 0);
}

/** Whether it would emit by itself in Unity. */
export function emitsByItself(system: System): boolean {
    return system.placement.isActive && group(system.fields, "EmissionModule").enabled === "1";
}

export function readEmission(system: System, isEmitting: boolean): Pick<LayerDefinition, "emission" | "lifetime"> {
    const { fields, pace } = system;
    const main = system.module("Initial") ?? {};
    const module = system.module("Emission") ?? group(fields, "EmissionModule");
    const [min, max] = rangeEnds(system.atBirth("Start Lifetime", readCurve(main, "startLifetime", 5)));
    const lifetime = range(clamp(min / pace, 0.001, LONGEST_SECONDS), clamp(max / pace, 0.001, LONGEST_SECONDS));
    const duration = number(fields, "lengthInSec", 5);
    const loop = number(fields, "looping", 1) !== 0;
    const prewarm = loop && number(fields, "prewarm") !== 0;
    const emission: Emission = {
        duration: clamp(duration / pace, 0.001),
        loop,
        prewarm,
        delay: prewarm ? 0 : clamp(system.constant("Start Delay", readCurve(fields, "startDelay")) / pace, 0),
        rate: 0,
    };
    if (!isEmitting) {
        return { emission, lifetime };
    }
    // Before Unity 5.5 there is one rate, and `m_Type` says which.
    const old = readCurve(module, "rate");
    const isByDistance = number(module, "m_Type") === 1;
    const overTime = module.rateOverTime ? readCurve(module, "rateOverTime") : isByDistance ? 0 : old;
    const overDistance = module.rateOverDistance ? readCurve(module, "rateOverDistance") : isByDistance ? old : 0;
    let rate = clamp(system.constant("Emission: Rate over Time", scaled(overTime, pace)), 0);
    let bursts = readBursts(system, module, duration);

    const most = number(main, "maxNumParticles", 1000);
    const steady = rate * Math.min(mean(lifetime), loop ? Infinity : emission.duration!);
    if (steady > most || bursts.some(({ count }) => count > most)) {
        system.approximate("Max Particles", `The rate and each burst were lowered to keep to ${most}.`);
        rate *= Math.min(most / (steady || 1), 1);
        bursts = bursts.map(({ time, count }) => ({ time, count: Math.min(count, most) }));
    }
    const rateOverDistance = clamp(
        system.constant("Emission: Rate over Distance", overDistance),
        0,
        LIMITS.rateOverDistance,
    );
    return {
        emission: {
            ...emission,
            rate,
            ...(bursts.length > 0 && { bursts }),
            ...(rateOverDistance > 0 && { rateOverDistance }),
        },
        lifetime,
    };
}
