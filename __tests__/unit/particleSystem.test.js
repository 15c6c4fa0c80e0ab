import "@babylonjs/core/Meshes/abstractMesh.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Attractor } from "@babylonjs/core/Particles/attractor.js";
import { FlowMap } from "@babylonjs/core/Particles/flowMap.js";
import { ParticleSystem } from "@babylonjs/core/Particles/particleSystem.js";
import { SubEmitter } from "@babylonjs/core/Particles/subEmitter.js";
import { ParticleSystemSimulation as simulation, smokeLook, WrapParticleSystem } from "../../index.js";
import { living, resources, useNullScene } from "../support/nullScene.js";
import { expectNear } from "../support/picture.js";

const world = useNullScene();
const thrown = {
    emission: { bursts: [{ count: 1 }], loop: false },
    lifetime: 9,
    shape: { type: "disc", radius: 0 },
    speed: 3,
};

function afterUpdate(system, change) {
    const update = system.updateFunction;
    system.updateFunction = (particles) => {
        update(particles);
        particles.forEach(change);
    };
}

test.each([0, 1.5])("Babylon's particle follows the closed form, with a drag of %d", (drag) => {
    const vfx = world.layer({ ...thrown, gravity: [0, -2, 0], drag }, { simulation });
    world.play(2);
    const height = drag === 0 ? 3 * 2 - 2 ** 2 : ((3 + 2 / drag) * (1 - Math.exp(-2 * drag))) / drag - (2 * 2) / drag;
    expectNear(vfx.particleSystems[0].particles[0].position.asArray(), [0, height, 0], 0.015);
});

test("the scene neither steps nor draws the systems", () => {
    expect(world.layer(thrown, { simulation }).particleSystems).toHaveLength(1);
    expect(world.scene.particleSystems).toEqual([]);
});

test("an attractor added by the game pulls what is drawn", () => {
    const vfx = world.layer({ ...thrown, speed: 0 }, { simulation });
    vfx.particleSystems[0].addAttractor(
        Object.assign(new Attractor(), { position: new Vector3(3, 0, 0), strength: 10 }),
    );
    world.play(1);
    // It pulls with strength / (distance² + 1), which starts at 1 and grows.
    expectNear(living(vfx)[0].position, [0.52, 0, 0], 0.03);
});

test("an update function can kill particles early, or keep them on", () => {
    const [early, late] = [0, 1].map(() =>
        world.layer({ emission: { rate: 10, prewarm: false }, lifetime: 2 }, { simulation }),
    );
    afterUpdate(early.particleSystems[0], (particle) => (particle.lifeTime = 0.5));
    afterUpdate(late.particleSystems[0], (particle) => (particle.lifeTime = 4));
    world.play(6);
    expect([early.particleCount, late.particleCount]).toEqual([5, 40]);
});

test("the game's gravity stays through a set, and the system outgrows its first capacity", () => {
    const vfx = world.layer({ emission: { rate: 5 }, gravity: [0, 1, 0] }, { simulation });
    const [system] = vfx.particleSystems;
    system.gravity.set(7, 0, 0);
    world.play(1);
    vfx.set({ layers: [{ ...vfx.plan.options.layers[0], emission: { rate: 600 } }] });
    world.play(2);
    expect([vfx.particleSystems[0] === system, system.gravity.x, system.getActiveCount()]).toEqual([true, 7, 600]);
});

test("an update function may read, stop or dispose its own effect", () => {
    const vfx = world.layer({ emission: { rate: 10 } }, { simulation });
    afterUpdate(vfx.particleSystems[0], () => {
        if (vfx.particleCount > 0 && vfx.time > 0.4) {
            vfx.stop();
            vfx.dispose();
        }
    });
    world.play(1, 5);
    expect(world.system.stats).toMatchObject({ effects: 0, particles: 0 });
});

test("a flow map pushes the particles", () => {
    world.scene.render();
    const vfx = world.layer({ ...thrown, speed: 0 }, { simulation });
    vfx.particleSystems[0].flowMap = new FlowMap(1, 1, Uint8ClampedArray.of(255, 128, 128, 255));
    world.play(1);
    expectNear(living(vfx)[0].position, [0.5, 0, 0], 0.02);
});

test("sub-emitters keep an effect from finishing, go with it, and leave their template to the game", async () => {
    const template = Object.assign(new ParticleSystem("template", 5, world.scene), {
        manualEmitCount: 5,
        updateSpeed: 1 / 60,
    });
    const subEmitter = new SubEmitter(template);
    const before = await resources(world.scene);
    const effects = [0, 1].map(() => world.layer({ ...thrown, lifetime: 0.5 }, { simulation, disposeOnFinish: true }));
    effects.forEach((vfx) => (vfx.particleSystems[0].subEmitters = [subEmitter]));
    world.play(1);
    expect(effects.map((vfx) => vfx.particleCount)).toEqual([5, 5]);
    effects[0].dispose();
    world.play(1);
    expect(effects[1].isDisposed()).toBe(true);
    expect(await resources(world.scene)).toMatchObject({
        particleSystems: before.particleSystems,
        meshes: before.meshes,
    });
});

describe("WrapParticleSystem", () => {
    const gameSystem = () =>
        Object.assign(new ParticleSystem("game", 100, world.scene), { emitRate: 20, updateSpeed: 1 / 60 });

    test("the wrapper's controls reach the system, and the system's end is announced", () => {
        const system = gameSystem();
        const vfx = WrapParticleSystem("wrapped", system, { look: smokeLook() });
        let finishes = 0;
        vfx.onFinishedObservable.add(() => finishes++);
        world.play(1);
        expect([vfx.particleCount, finishes]).toEqual([0, 0]);
        vfx.play();
        world.play(2);
        expectNear(vfx.particleCount, 20, 1);
        vfx.set({ glow: 2 });
        system.stop();
        world.play(2);
        expect([vfx.particleCount, finishes]).toEqual([0, 1]);
    });

    test("a burst leaves the rate as it was, and a callback can wrap the system again", () => {
        const system = gameSystem();
        system.start();
        const first = WrapParticleSystem("first", system, { look: smokeLook() });
        let second;
        first.onFinishedObservable.add(() => {
            first.dispose();
            second = WrapParticleSystem("second", system, { look: smokeLook() });
        });
        first.emit(50);
        world.play(2);
        expectNear(first.particleCount, 20, 1);
        first.stop();
        world.play(2);
        expect(Object.hasOwn(system, "render")).toBe(true);
        second.dispose();
        expect(Object.hasOwn(system, "render")).toBe(false);
    });

    test("disposing the system disposes the wrapper", async () => {
        gameSystem().dispose();
        const before = await resources(world.scene);
        const system = gameSystem();
        WrapParticleSystem("wrapped", system, { look: smokeLook() });
        system.dispose();
        expect(await resources(world.scene)).toEqual(before);
    });

    test("wrong arguments are named, and leave the system alone", () => {
        const system = gameSystem();
        expect(() => WrapParticleSystem("x", {}, { look: smokeLook() })).toThrow(
            "particleSystem is {  }; expected a particle system",
        );
        expect(() => WrapParticleSystem("x", system, {})).toThrow('WrapParticleSystem("x"): look is missing');
        expect(Object.hasOwn(system, "render")).toBe(false);
        WrapParticleSystem("x", system, { look: smokeLook() });
        expect(() => WrapParticleSystem("y", system, { look: smokeLook() })).toThrow('"game" is wrapped already');
    });
});
