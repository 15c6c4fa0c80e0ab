/** Times every contender of a workload in one run, wherever they are opened. */
import type { Arena, Evidence } from "./Arena.js";
import type { ContenderName } from "./scenarios.js";
import { type Trial, type Workload, WORKLOADS } from "./workloads.js";

/** An arena in a page or a frame of its own. */
export interface Opened {
    call<Method extends keyof Arena>(
        method: Method,
        ...args: Parameters<Arena[Method]>
    ): Promise<Awaited<ReturnType<Arena[Method]>>>;
}

export interface Result<Place extends Opened = Opened> {
    name: ContenderName;
    place: Place;
    /** The median frame of each round, and the slowest. */
    medians: number[];
    worsts: number[];
    /** How many times less than the fastest peer's time, round by round. */
    speeds: number[];
    evidence: Evidence;
    fault: string | undefined;
}

export function median(values: number[]): number {
    return values.toSorted((a, b) => a - b)[values.length >> 1];
}

function findFault(name: ContenderName, { particles, effectsSeen }: Evidence, workload: Workload): string | undefined {
    const { count, leastParticles, leastSeen = 1 } = workload;
    return name !== "empty scene" && !(effectsSeen >= count * leastSeen && particles >= leastParticles * count)
        ? `${name} did not do the work: ${effectsSeen} of ${count} effects seen, ${particles} particles.`
        : undefined;
}

export async function compare<Place extends Opened>(
    trial: Trial,
    open: () => Promise<Place>,
): Promise<Result<Place>[]> {
    const workload = WORKLOADS[trial.work];
    const names = ["empty scene" as const, ...workload.ours, ...workload.peers];
    if (trial.only && !names.some((name) => trial.only!.includes(name))) {
        throw new Error(`${workload.title} has none of ${trial.only.join(", ")}; expected one of ${names.join(", ")}.`);
    }
    const entries = [];
    for (const name of names.filter((each) => trial.only?.includes(each) ?? true)) {
        const place = await open();
        await place.call("start", name, trial);
        await place.call("warmUp");
        entries.push({ name, place, medians: [] as number[], worsts: [] as number[] });
    }
    const [frames, rounds] = workload.frames;
    // In turns, so that a slow spell of the machine falls on all alike.
    for (let round = 0; round < rounds; round++) {
        for (const { place, medians, worsts } of entries) {
            const times = await place.call("time", frames);
            medians.push(median(times));
            worsts.push(Math.max(...times));
        }
    }
    const peers = entries.filter(({ name }) => workload.peers.includes(name));
    const [fastest = entries[0]] = peers.toSorted((a, b) => median(a.medians) - median(b.medians));
    const results = [];
    for (const entry of entries) {
        const evidence = await entry.place.call("gatherEvidence");
        const speeds = entry.medians.map((ms, round) => fastest.medians[round] / ms);
        results.push({ ...entry, speeds, evidence, fault: findFault(entry.name, evidence, workload) });
    }
    return results;
}

export const COLUMNS = ["", "ms a frame", "worst of a round", "speed", "draws", "particles", "seen", "kB uploaded"];

export function toCells({ name, medians, worsts, speeds, evidence }: Result): string[] {
    const [least, most] = [Math.min(...speeds), Math.max(...speeds)];
    return [
        name,
        median(medians).toFixed(2),
        median(worsts).toFixed(2),
        `${median(speeds).toFixed(1)}× (${least.toFixed(1)}–${most.toFixed(1)})`,
        ...[evidence.drawCalls, evidence.particles, evidence.effectsSeen].map(String),
        (evidence.uploadedBytes / 1000).toFixed(1),
    ];
}
