/** What is measured, and against whom. */
import type { Backend } from "../../sandbox/engine.js";
import type { ContenderName, ScenarioName } from "./scenarios.js";

export interface Trial {
    work: string;
    backend: Backend;
    /** Varies the layout and the camera's path. */
    seed: number;
    only?: string[];
}

export interface Workload {
    title: string;
    scenario: ScenarioName;
    count: number;
    /** The default first. */
    ours: ContenderName[];
    peers: ContenderName[];
    /** What each effect must have alive; a bolt's strands count. */
    leastParticles: number;
    /** The share of the effects that must be seen. Default: all. */
    leastSeen?: number;
    /** Default: one that shows them all. */
    view?: { target: number[]; beta: number; radius: number; fov?: number; minZ?: number };
    /** Frames in a round, and rounds. Fewer where a software rasteriser takes seconds over one. */
    frames: [number, number];
    /** The frames in which each one-shot is fired once. What a frame costs depends on how far through them it is. */
    cycle?: number;
}

const campfires = {
    scenario: "campfires",
    ours: ["Kindling", "Kindling, script build"],
    peers: ["ParticleSystem", "GPUParticleSystem", "babylon.quarks"],
    leastParticles: 60,
    frames: [7, 5],
} satisfies Partial<Workload>;

/** Babylon's systems cost more for each one than babylon.quarks does at 500, and would take minutes to fill. */
const thousands = { ...campfires, peers: ["babylon.quarks"] } satisfies Partial<Workload>;

const fountains = { ...campfires, count: 50, leastParticles: 95, leastSeen: 0.8 };

export const WORKLOADS: Record<string, Workload> = {
    many: { ...campfires, title: "500 campfires", count: 500 },
    huge: { ...thousands, title: "5,000 campfires", count: 5000, leastSeen: 0.8, frames: [7, 5] },
    torches: {
        ...campfires,
        title: "500 moving torches",
        scenario: "torches",
        count: 500,
        leastParticles: 10,
        leastSeen: 0.9,
    },
    culled: {
        ...thousands,
        title: "2,000 campfires, a tenth in view",
        count: 2000,
        view: { target: [0, 1, 20], beta: 1.25, radius: 22, fov: 0.42 },
        leastSeen: 0.08,
        frames: [5, 3],
    },
    // One fire's count wanders about its mean of 63.
    one: { ...campfires, title: "One campfire", count: 1, leastParticles: 54, frames: [9, 11] },
    near: {
        ...campfires,
        title: "A campfire that fills the screen",
        count: 1,
        leastParticles: 54,
        view: { target: [0, 0.8, 0], beta: 1.35, radius: 2, minZ: 0.1 },
        frames: [25, 7],
    },
    fountain: {
        ...campfires,
        title: "One emitter of 100,000",
        scenario: "fountain",
        count: 1,
        leastParticles: 95_000,
        frames: [4, 3],
    },
    bolts: {
        ...campfires,
        title: "200 moving bolts",
        scenario: "bolts",
        count: 200,
        leastParticles: 3,
        // A flat ribbon is now and then seen edge on.
        leastSeen: 0.95,
        ours: [...campfires.ours, "Kindling, with branches, sparks and flash"],
        peers: ["Greased lines", "Ribbons"],
    },
    shots: {
        ...campfires,
        title: "100 one-shots a second",
        scenario: "shots",
        count: 120,
        cycle: 75,
        leastParticles: 45,
        leastSeen: 0.1,
        ours: [...campfires.ours, "Kindling, pooled"],
        frames: [12, 5],
    },
    explosions: {
        ...campfires,
        title: "50 explosions at once",
        scenario: "explosions",
        count: 50,
        cycle: 260,
        leastParticles: 50,
        leastSeen: 0.4,
        frames: [12, 5],
    },
    blades: {
        ...campfires,
        title: "200 blade trails",
        scenario: "blades",
        count: 200,
        leastParticles: 15,
        leastSeen: 0.9,
        peers: ["TrailMesh", "babylon.quarks"],
    },
    streamers: { ...fountains, title: "5,000 particles with trails", scenario: "streamers", peers: ["babylon.quarks"] },
    debris: {
        ...fountains,
        title: "5,000 mesh particles",
        scenario: "debris",
        peers: ["SolidParticleSystem", "babylon.quarks"],
    },
    bounces: {
        ...fountains,
        title: "20,000 bouncing sparks",
        scenario: "bounces",
        count: 20,
        leastParticles: 950,
        peers: ["ParticleSystem", "babylon.quarks"],
    },
    stepped: {
        ...campfires,
        title: "100 campfires on ParticleSystem",
        count: 100,
        ours: ["Kindling, ParticleSystemSimulation"],
        peers: ["ParticleSystem"],
    },
};
