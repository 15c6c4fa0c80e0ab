import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Attractor } from "@babylonjs/core/Particles/attractor.js";
import { ParticleSystemSimulation as simulation } from "../../index.js";
import { living, useNullScene } from "../support/nullScene.js";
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
