/** What a game does with its effects, written once for every library. */
import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Scene } from "@babylonjs/core/scene.js";
import * as asModule from "../../index.js";
import { gpuParticleSystem, particleSystem } from "./babylonPeers.js";
import { greasedLines, kindlingBolts, ribbons } from "./bolts.js";
import { kindlingRig, loadScriptBuild } from "./kindlingRig.js";
import { quarks } from "./quarksPeer.js";
import {
    type Api,
    type Contender,
    eachFrame,
    type Library,
    type Rgb,
    type Rig,
    type Subject,
    SUBJECTS,
} from "./subjects.js";
import { TOOLKIT } from "./toolkit.js";

function stand(rig: Rig, _: Scene, places: Vector3[]): void {
    places.forEach((place) => rig.add(place));
}

/** Each walks a circle round its place, which its `place` follows. */
function carry(rig: Rig, scene: Scene, places: Vector3[]): void {
    const centres = places.map((place) => place.clone());
    const puppets = places.map((place, index) => rig.add(place, [1, (index * 0.618) % 1, (index * 0.414) % 1] as Rgb));
    eachFrame(scene, (seconds) => {
        for (let index = 0; index < puppets.length; index++) {
            const [cos, sin] = [Math.cos(seconds + index), Math.sin(seconds + index)];
            puppets[index].moveTo(places[index].set(centres[index].x + cos, 0, centres[index].z + sin));
            puppets[index].setIntensity(1 + 0.3 * sin);
        }
    });
}

/** The cycle is long enough for each shot to have finished before its turn comes again. */
function shoot(rig: Rig, scene: Scene, places: Vector3[], cycle: number): void {
    const puppets = places.map((place) => rig.add(place));
    let [frames, fired] = [0, 0];
    eachFrame(scene, () => {
        for (frames++; fired * cycle < frames * puppets.length; fired++) {
            puppets[fired % puppets.length].fire();
        }
    });
}

const PARTICLE_SCENARIOS = {
    campfires: [SUBJECTS.campfire, stand],
    torches: [SUBJECTS.torch, carry],
    fountain: [SUBJECTS.fountain, stand],
    shots: [SUBJECTS.sparks, shoot],
    explosions: [SUBJECTS.explosion, shoot],
} satisfies Record<string, [Subject, typeof shoot]>;

const LIBRARIES = {
    Kindling: kindlingRig(asModule, "spawned"),
    "Kindling, pooled": kindlingRig(asModule, "pooled"),
    "Kindling, ParticleSystemSimulation": kindlingRig(asModule, "spawned", asModule.ParticleSystemSimulation),
    ParticleSystem: particleSystem,
    GPUParticleSystem: gpuParticleSystem,
    "babylon.quarks": quarks,
} satisfies Record<string, Library>;

const BARE_BOLT = { branches: 0, sparks: false, flash: 0 } as const;
/** Those that each library has its own way to do. */
const APART = {
    ...TOOLKIT,
    bolts: {
        ours: (api: Api) => kindlingBolts(api, BARE_BOLT),
        others: {
            "Kindling, with branches, sparks and flash": kindlingBolts(asModule, {}),
            "Greased lines": greasedLines,
            Ribbons: ribbons,
        },
    },
};

export type ScenarioName = keyof typeof PARTICLE_SCENARIOS | keyof typeof APART;
export type ContenderName =
    | keyof typeof LIBRARIES
    | { [Name in keyof typeof APART]: keyof (typeof APART)[Name]["others"] }[keyof typeof APART]
    | "Kindling, script build"
    | "empty scene";

export async function findContender(scenario: ScenarioName, name: ContenderName, cycle: number): Promise<Contender> {
    const script = name === "Kindling, script build" ? await loadScriptBuild() : undefined;
    if (name === "empty scene") {
        return () => () => 0;
    }
    if (scenario in APART) {
        const { ours, others } = APART[scenario as keyof typeof APART];
        return (others as Record<string, Contender>)[name] ?? ours(script ?? asModule);
    }
    const library = script ? kindlingRig(script, "spawned") : LIBRARIES[name as keyof typeof LIBRARIES];
    const [subject, play] = PARTICLE_SCENARIOS[scenario as keyof typeof PARTICLE_SCENARIOS];
    return (scene, places) => {
        const rig = library(scene, subject);
        play(rig, scene, places, cycle);
        return rig.countParticles;
    };
}
