/** Times every contender of a workload in one run, wherever they are opened. */
import type { Arena, Evidence, FrameTime } from "./Arena.js";
import type { ContenderName } from "./scenarios.js";
import { type Trial, type Workload, WORKLOADS } from "./workloads.js";

/** An arena in a page or a frame of its own. */
export interface Opened {
    call<Method extends keyof Arena>(
        method: Method,
        ...args: Parameters<Arena[Method]>
    ): Promise<Awaited<ReturnType<Arena[Method]>>>;
}

/** The median frame of a round, and the slowest on the main thread. */
type Round = FrameTime & { worst: number };

export interface Result<Place extends Opened = Opened> {
    name: ContenderName;
    place: Place;
    rounds: Round[];
    /** How many times less than the fastest peer's time, round by round. */
    speeds: Record<keyof FrameTime, number[]>;
    evidence: Evidence;
    fault: string | undefined;
}

export function median(values: number[]): number {
    return values.toSorted((a, b) => a - b)[values.length >> 1];
}

function medianOf<Key extends string>(items: Record<Key, number>[], key: Key): number {
    return median(items.map((item) => item[key]));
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
    const entries: Pick<Result<Place>, "name" | "place" | "rounds">[] = [];
    for (const name of names.filter((each) => trial.only?.includes(each) ?? true)) {
        const place = await open();
        await place.call("start", name, trial);
        await place.call("warmUp");
        entries.push({ name, place, rounds: [] });
    }
    const [frames, rounds] = workload.frames;
    // In turns, so that a slow spell of the machine falls on all alike.
    for (let round = 0; round < rounds; round++) {
        for (const entry of entries) {
            if (workload.cycle) {
                await entry.place.call("skipTo", Math.floor((round * workload.cycle) / rounds), workload.cycle);
            }
            const times = await entry.place.call("time", frames);
            const worst = Math.max(...times.map(({ main }) => main));
            entry.rounds.push({ main: medianOf(times, "main"), whole: medianOf(times, "whole"), worst });
        }
    }
    const peers = entries.filter(({ name }) => workload.peers.includes(name));
    // The peer that is fastest on the main thread may not be over the whole frame.
    const speedsOf = (own: Round[], key: keyof FrameTime): number[] => {
        const [fastest = entries[0]] = peers.toSorted((a, b) => medianOf(a.rounds, key) - medianOf(b.rounds, key));
        return own.map((round, index) => fastest.rounds[index][key] / round[key]);
    };
    const results = [];
    for (const entry of entries) {
        const evidence = await entry.place.call("gatherEvidence");
        const speeds = { main: speedsOf(entry.rounds, "main"), whole: speedsOf(entry.rounds, "whole") };
        results.push({ ...entry, speeds, evidence, fault: findFault(entry.name, evidence, workload) });
    }
    return results;
}

export const COLUMNS = [
    "",
    "main thread, ms",
    "worst of a round",
    "speed",
    "whole frame, ms",
    "speed",
    "draws",
    "particles",
    "seen",
    "kB uploaded",
];

function toRange(speeds: number[]): string {
    const [middle, least, most] = [median(speeds), Math.min(...speeds), Math.max(...speeds)].map((each) =>
        each.toPrecision(3),
    );
    return `${middle}× (${least}–${most})`;
}

export function toCells({ name, rounds, speeds, evidence }: Result): string[] {
    return [
        name,
        medianOf(rounds, "main").toFixed(2),
        medianOf(rounds, "worst").toFixed(2),
        toRange(speeds.main),
        medianOf(rounds, "whole").toFixed(1),
        toRange(speeds.whole),
        ...[evidence.drawCalls, evidence.particles, evidence.effectsSeen].map(String),
        (evidence.uploadedBytes / 1000).toFixed(1),
    ];
}
