/** Exhibits that take code as well as options, and so cannot be edited. */
import { Color4 } from "@babylonjs/core/Maths/math.color.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateCylinder } from "@babylonjs/core/Meshes/Builders/cylinderBuilder.js";
import { Attractor } from "@babylonjs/core/Particles/attractor.js";
import { ParticleSystem } from "@babylonjs/core/Particles/particleSystem.js";
import type { Scene } from "@babylonjs/core/scene.js";
import * as Kindling from "../index.js";
import type { Effect, Exhibit, Shown } from "./Exhibit.js";
import { flipbookTexture, runeLook } from "./ownLooks.js";
import { ball } from "./stands.js";

const { CreateEmbers, CreateSmoke, ParticleSystemSimulation } = Kindling;

function at(effect: Effect, x: number, y: number): Effect {
    effect.position.set(x, y, 0);
    return effect;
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

export const DEMOS: Record<string, Exhibit> = {
    "Panel fire on a mesh": { light: 1, view: [1.15, 4.2, 0.4], demo: ringOfFire },
    "Bouncing embers": { light: 0.4, view: [1.3, 4.6, 0.7], demo: bouncingEmbers },
    "Attracted smoke": { light: 0.2, demo: attractedSmoke },
    "Wrapped system": { light: 0.4, lightColor: "#70e040", demo: wrappedSystem },
    Flipbook: {
        light: 0.3,
        demo(options, scene) {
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
        demo(options, scene) {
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
