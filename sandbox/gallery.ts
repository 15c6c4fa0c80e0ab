import { Color4 } from "@babylonjs/core/Maths/math.color.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateCylinder } from "@babylonjs/core/Meshes/Builders/cylinderBuilder.js";
import { Attractor } from "@babylonjs/core/Particles/attractor.js";
import { ParticleSystem } from "@babylonjs/core/Particles/particleSystem.js";
import type { Scene } from "@babylonjs/core/scene.js";
import * as Kindling from "../index.js";
import { flipbookTexture, runeLook } from "./ownLooks.js";
import { ball, crate, post } from "./stands.js";

const { CreateCampfire, CreateElectricity, CreateEmbers, CreateSmoke, ParticleSystemSimulation, Presets } = Kindling;

/** What the sandbox does with an effect, whatever its options. */
export type Effect = Pick<
    Kindling.Vfx,
    | "play"
    | "extinguish"
    | "pause"
    | "stop"
    | "restart"
    | "dispose"
    | "position"
    | "time"
    | "particleSystems"
    | "isPlaying"
>;

export interface Shown {
    effects: Effect[];
    /** Whatever else must go with them. */
    props?: { dispose(): void }[];
}

/** One thing that the sandbox can show in the camp. */
export interface Exhibit {
    /** How strongly it lights the camp; a campfire is 1. */
    light: number;
    lightColor?: string;
    /** The camera's angle from straight above, its distance, and the height of the point that it looks at. */
    view?: [number, number, number];
    /** Seconds after which a one-shot is played again. */
    repeat?: number;
    create(options: Kindling.CommonOptions, scene: Scene): Shown;
}

function at<Moved extends Effect>(effect: Moved, x: number, y: number, z = 0): Moved {
    effect.position.set(x, y, z);
    return effect;
}

function preset<Options>(create: Kindling.Prefab<Options>, options: Options, height = 0): Exhibit["create"] {
    return (common, scene) => ({ effects: [at(create("preset", { ...options, ...common }, scene), 0, height)] });
}

function onPost(create: Exhibit["create"], height: number, radius: number, color: string): Exhibit["create"] {
    return (options, scene) => ({ ...create(options, scene), props: [post(height, radius, color)] });
}

function betweenBalls(options: Kindling.ElectricityOptions, ...places: number[][]): Exhibit["create"] {
    return (common, scene) => {
        const balls = places.map((place) => ball(Vector3.FromArray(place)));
        const bolt = CreateElectricity(
            "bolt",
            { source: balls[0], target: balls.slice(1), ...options, ...common },
            scene,
        );
        const bob = scene.onBeforeRenderObservable.add(
            () => (balls[1].position.y = places[1][1] + 0.3 * Math.sin(bolt.time)),
        );
        return { effects: [bolt], props: [...balls, { dispose: () => bob.remove() }] };
    };
}

function bouncingEmbers(options: Kindling.CommonOptions, scene: Scene): Shown {
    const thrown = {
        rate: 70,
        lifetime: { min: 2, max: 3 },
        speed: { min: 3.5, max: 5 },
        gravity: [0, -7, 0],
        drag: 0.3,
        stretch: 0.025,
    };
    const embers = CreateEmbers(
        "embers",
        { ...thrown, turbulence: { strength: 0 }, ...options, simulation: ParticleSystemSimulation },
        scene,
    );
    const [system] = embers.particleSystems;
    const update = system.updateFunction;
    system.updateFunction = (particles) => {
        update(particles);
        for (const { position, direction } of particles) {
            if (position.y < 0.03 && direction.y < 0) {
                position.y = 0.03;
                direction.multiplyInPlace(new Vector3(0.6, -0.45, 0.6));
            }
        }
    };
    return { effects: [at(embers, 0, 0.3)] };
}

function attractedSmoke(options: Kindling.CommonOptions, scene: Scene): Shown {
    const orb = ball(new Vector3(1.9, 1.5, 0));
    const size = [
        [0, 0.4],
        [0.4, 0.75],
        [1, 0.35],
    ];
    const smoke = CreateSmoke(
        "smoke",
        {
            rate: 9,
            size,
            color: "#a8a8b8cc",
            gravity: [0, 0.2, 0],
            speed: 1.6,
            drag: 1.6,
            ...options,
            simulation: ParticleSystemSimulation,
        },
        scene,
    );
    smoke.particleSystems[0].addAttractor(Object.assign(new Attractor(), { position: orb.position, strength: 3.4 }));
    return { effects: [smoke], props: [orb] };
}

function wrappedSystem(_: Kindling.CommonOptions, scene: Scene): Shown {
    const system = new ParticleSystem("the game's", 200, scene);
    system.emitter = new Vector3(0, 0.3, 0);
    system.createDirectedSphereEmitter(0.1, new Vector3(-0.5, 1.2, -0.5), new Vector3(0.5, 1.6, 0.5));
    Object.assign(system, {
        emitRate: 12,
        minLifeTime: 1.4,
        maxLifeTime: 1.9,
        maxInitialRotation: 6.28,
        minAngularSpeed: -1,
        maxAngularSpeed: 1,
    });
    system.addSizeGradient(0, 0.3).addSizeGradient(1, 1.2);
    system.addColorGradient(0, new Color4(0.55, 0.95, 0.3, 0.9)).addColorGradient(1, new Color4(0.35, 0.2, 0.55, 0.6));
    system.start();
    const customData = {
        custom1: {
            x: [
                [0, 0.4],
                [0.4, 0.1],
                [1, -0.9],
            ],
            y: [
                [0, 0.4],
                [1, 1.2],
            ],
        },
    };
    return {
        effects: [Kindling.WrapParticleSystem("poison", system, { look: Kindling.smokeLook(), customData })],
        props: [system],
    };
}

function ringOfFire(options: Kindling.CommonOptions, scene: Scene): Shown {
    const ring = CreateCylinder("ring", { diameter: 2.3, height: 1.3, tessellation: 48, cap: 0 }, scene);
    const material = Kindling.CreatePanelFireMaterial("ring", { ...options, noiseTiling: [3, 0.36] }, scene);
    ring.material = material;
    ring.position.y = 0.58;
    return { effects: [material.vfx], props: [ring, material] };
}

function drifting(
    layer: Pick<Kindling.LayerDefinition, "look"> & Partial<Kindling.LayerDefinition>,
    options: Kindling.CommonOptions,
    scene: Scene,
): Effect {
    const rising = {
        emission: { rate: 7 },
        lifetime: 2.6,
        shape: { type: "cone", radius: 0.4, angle: 0.45 },
        speed: { min: 0.6, max: 1 },
    } as const;
    return at(Kindling.CreateVfx("own", { ...options, layers: [{ ...rising, ...layer }] }, scene), 0, 0.35);
}

const BLUE = "#4f8cff";

export const GALLERY: Record<string, Exhibit> = {
    Campfire: { light: 1, create: preset(CreateCampfire, {}) },
    Smoke: { light: 0.15, create: preset(CreateSmoke, {}) },
    Embers: { light: 0.3, view: [1.36, 3.4, 1], create: preset(CreateEmbers, {}) },
    "Panel fire": { light: 1, view: [1.4, 2.8, 0.7], create: preset(Kindling.CreatePanelFire, {}) },
    "Panel fire on a mesh": { light: 1, view: [1.15, 4.2, 0.4], create: ringOfFire },
    "Burning mesh": {
        light: 1,
        create(options, scene) {
            const mesh = crate();
            return { effects: [Kindling.CreateBurning("crate", { ...options, mesh }, scene)], props: [mesh] };
        },
    },
    "Electric arc": { light: 0.6, lightColor: BLUE, create: betweenBalls({}, [-1.6, 1.1, 0], [1.6, 1.4, 0]) },
    "Chain lightning": {
        light: 0.3,
        lightColor: BLUE,
        repeat: 1.4,
        create: betweenBalls({ mode: "strike" }, [-2.2, 0.7, 0], [-0.8, 1.9, 0], [0.6, 0.7, 0], [2.1, 1.7, 0]),
    },
    Torch: {
        light: 0.5,
        view: [1.45, 2, 1.25],
        create: onPost(preset(CreateCampfire, Presets.torch, 0.9), 0.95, 0.04, "#6a4a30"),
    },
    Candle: {
        light: 0.15,
        view: [1.45, 0.3, 0.52],
        create: onPost(preset(CreateCampfire, Presets.candle, 0.503), 0.5, 0.013, "#fff0d0"),
    },
    Bonfire: { light: 1.5, view: [1.45, 10, 2.9], create: preset(CreateCampfire, Presets.bonfire) },
    "Spirit fire": {
        light: 0.9,
        lightColor: BLUE,
        view: [1.4, 3.4, 0.95],
        create: preset(CreateCampfire, Presets.spiritFire),
    },
    "Chimney smoke": {
        light: 0,
        view: [1.5, 6.5, 2.4],
        create: onPost(preset(CreateSmoke, Presets.chimneySmoke, 0.9), 0.9, 0.2, "#8a4a38"),
    },
    Steam: {
        light: 0.1,
        view: [1.45, 3.4, 1.25],
        create: onPost(preset(CreateSmoke, Presets.steam, 0.5), 0.5, 0.05, "#707880"),
    },
    "Spark burst": {
        light: 0.2,
        repeat: 1.6,
        view: [1.4, 3.6, 1],
        create: preset(CreateEmbers, Presets.sparkBurst, 0.6),
    },
    "Tesla arc": {
        light: 0.6,
        lightColor: "#a060ff",
        view: [1.4, 3.2, 1.1],
        create: betweenBalls(Presets.teslaArc, [-1, 1.1, 0], [1, 1.3, 0]),
    },
    "Lightning strike": {
        light: 0.4,
        lightColor: BLUE,
        repeat: 2,
        view: [1.7, 17.5, 6.6],
        create: preset(CreateElectricity, Presets.lightningStrike),
    },
    "Bouncing embers": { light: 0.4, view: [1.3, 4.6, 0.7], create: bouncingEmbers },
    "Attracted smoke": { light: 0.2, create: attractedSmoke },
    "Wrapped system": { light: 0.4, lightColor: "#70e040", create: wrappedSystem },
    Flipbook: {
        light: 0.3,
        create(options, scene) {
            const texture = flipbookTexture(scene);
            const look = Kindling.spriteLook({ texture, columns: 4, rows: 4, blendFrames: true, emissive: true });
            return {
                effects: [
                    drifting(
                        {
                            look,
                            size: 0.55,
                            color: [
                                [0, "#ffe9a0"],
                                [1, "#ff8a3c"],
                            ],
                            glow: 4,
                        },
                        options,
                        scene,
                    ),
                ],
                props: [texture],
            };
        },
    },
    "A look of your own": {
        light: 0.4,
        lightColor: "#40e0c0",
        create(options, scene) {
            const customData = {
                custom1: {
                    x: [
                        [0, 0],
                        [0.15, 0.8],
                        [1, 1],
                    ],
                    y: [
                        [0, 0.22],
                        [1, 0],
                    ],
                },
            };
            return {
                effects: [
                    drifting(
                        { look: runeLook, size: 0.5, color: { min: "#30ffc0", max: "#40a0ff" }, glow: 5, customData },
                        options,
                        scene,
                    ),
                ],
            };
        },
    },
};
