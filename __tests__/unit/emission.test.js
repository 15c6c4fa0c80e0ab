import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import fc from "fast-check";
import { CreateCampfire, CreateEmbers, ParticleSystemSimulation } from "../../index.js";
import { living, useNullScene } from "../support/nullScene.js";
import { expectNear } from "../support/picture.js";

const world = useNullScene();
const length = (vector) => Math.hypot(...vector);
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const gaps = (values) => values.slice(1).map((value, index) => value - values[index]);

function expectSameParticles(actual, expected, tolerance = 1e-4) {
    const flatten = (particles) =>
        particles.flatMap(({ position, velocity, blown }) => [...position, ...velocity, ...blown]);
    expect(actual.map(({ seed }) => seed)).toEqual(expected.map(({ seed }) => seed));
    expectNear(flatten(actual), flatten(expected), tolerance);
}

describe.each([
    ["the default simulation", null],
    ["ParticleSystemSimulation", ParticleSystemSimulation],
])("%s", (_, simulation) => {
    test("any frame rate, among other effects, and seeking either way, give the same particles", () => {
        world.system.wind.set(1, 0, 0.5);
        const runs = [30, 60, 144, 240].map((hertz) => {
            CreateEmbers("other", {}, world.scene);
            const fire = CreateCampfire("fire", { seed: 7, simulation, flame: false }, world.scene);
            for (let step = 0; step < 5 * hertz; step++) {
                world.system.update(1 / hertz);
                fire.effect.catchUp();
            }
            const played = living(fire);
            fire.seek(900);
            living(fire);
            fire.seek(5);
            expectSameParticles(living(fire), played, 1e-3);
            fire.dispose();
            return played;
        });
        expect(runs[0].length).toBeGreaterThan(55);
        runs.forEach((run) => expectSameParticles(run, runs[0], 1e-3));
    });

    test("a looping layer starts in its steady state, and one without prewarm starts empty", () => {
        expect(world.layer({ emission: { rate: 20 }, lifetime: 2 }, { simulation }).particleCount).toBe(40);
        const cold = world.layer({ emission: { rate: 20, prewarm: false }, lifetime: 2 }, { simulation });
        expect(cold.particleCount).toBe(0);
        world.play(1);
        expect(cold.particleCount).toBe(20);
    });

    test("bursts come at their times in each round", () => {
        const bursts = [{ count: 3 }, { time: 0.5, count: 20 }];
        const vfx = world.layer({ emission: { bursts, duration: 2, prewarm: false }, lifetime: 1 }, { simulation });
        const counts = Array.from({ length: 11 }, () => [vfx.particleCount, world.play(0.25)][0]);
        expect(counts).toEqual([3, 3, 23, 23, 20, 20, 0, 0, 3, 3, 23]);
    });

    test("after a stall of a minute the particles are evenly spread", () => {
        const vfx = world.layer({ emission: { rate: 10 }, lifetime: 3 }, { simulation });
        world.play(1);
        world.system.update(60);
        expectNear(gaps(living(vfx).map(({ age }) => -age)), Array(29).fill(0.1), 1e-3);
    });

    test("a fast emitter leaves births evenly along its path, and none along a jump", () => {
        const vfx = world.layer({ emission: { rate: 300, prewarm: false }, lifetime: 5 }, { simulation });
        world.system.update(0);
        for (let frame = 1; frame <= 15; frame++) {
            vfx.position.x = 2 * frame;
            world.system.update(1 / 30);
        }
        expectNear(gaps(living(vfx).map(({ position }) => position[0])), Array(149).fill(0.2), 1e-3);
        vfx.position.x += 100;
        world.system.update(1 / 30);
        expect(living(vfx).filter(({ position }) => position[0] > 30.01 && position[0] < 129.99)).toEqual([]);
    });

    test("a fire placed just after it is created has its whole plume there", () => {
        const vfx = world.layer({ emission: { rate: 10 }, lifetime: 2 }, { simulation });
        expect(vfx.particleCount).toBe(20);
        vfx.position.set(5_000_000.5, 2, 3);
        world.play(0.1);
        expectNear(
            living(vfx).flatMap(({ position }) => position),
            Array(20).fill([5_000_000.5, 2, 3]).flat(),
            1e-4,
        );
    });

    test("a change of rate leaves no gap and no clump", () => {
        const vfx = world.layer({ emission: { rate: 10 }, lifetime: 4 }, { simulation });
        world.play(1.05);
        vfx.set({ layers: [{ ...vfx.plan.options.layers[0], emission: { rate: 20 } }] });
        world.play(1);
        const spacing = gaps(living(vfx).map(({ age }) => -age));
        expectNear(
            [spacing[0], spacing.at(-1), Math.min(...spacing), Math.max(...spacing)],
            [0.1, 0.05, 0.05, 0.1],
            1e-3,
        );
    });
});

test("whatever happens to an effect, watching it every frame or hardly ever gives the same particles", () => {
    const event = fc.record({
        frames: fc.integer({ min: 1, max: 50 }),
        action: fc.constantFrom("move", "wind", "stop", "play", "emit", "set"),
    });
    fc.assert(
        fc.property(fc.array(event, { maxLength: 8 }), (events) => {
            const pair = [0, 1].map(() =>
                CreateEmbers("e", { seed: 2, bursts: [{ time: 0.3, count: 5 }], duration: 0.7 }, world.scene),
            );
            events.forEach(({ frames, action }, index) => {
                for (let frame = 0; frame < frames; frame++) {
                    world.system.update(1 / 60);
                    pair[0].effect.catchUp();
                }
                world.system.wind.x += action === "wind" ? 0.25 : 0;
                for (const vfx of pair) {
                    const actions = {
                        wind: () => {},
                        move: () => vfx.position.y++,
                        emit: () => vfx.emit(3),
                        set: () => vfx.set({ rate: 5 + index }),
                    };
                    (actions[action] ?? (() => vfx[action]()))();
                }
            });
            // So that a pair that was stopped long ago has particles to compare too.
            pair.forEach((vfx) => vfx.emit(1));
            world.play(0.2);
            expectSameParticles(living(pair[0]), living(pair[1]));
            pair.forEach((vfx) => vfx.dispose());
        }),
        { seed: 4, numRuns: 60 },
    );
});

test("births written ahead of their time follow a node that then moves", () => {
    const vfx = world.layer({ emission: { rate: 2, prewarm: false }, lifetime: 10 });
    world.play(1);
    expect(living(vfx)).toHaveLength(2);
    vfx.position.x = 50;
    world.play(2);
    expect(living(vfx).map(({ position }) => position[0])).toEqual([0, 0, 50, 50, 50, 50]);
});

test("a change of wind carries old particles on from where they were", () => {
    const vfx = world.layer({ emission: { bursts: [{ count: 1 }], loop: false }, lifetime: 500 });
    world.system.wind.x = 2;
    world.play(200, 1);
    world.system.wind.x = -1;
    world.play(50, 1);
    expectNear(living(vfx)[0].blown, [350, 0, 0], 1e-3);
});

test("effects without a seed differ, and so do clones", () => {
    const first = CreateEmbers("a", {}, world.scene);
    const seeds = [first, CreateEmbers("b", {}, world.scene), first.clone("c")].map((vfx) => living(vfx).at(-1).seed);
    expect(new Set(seeds).size).toBe(3);
});

test("a parent's scale and turn reach the speed, unless the layer keeps the world's axes", () => {
    const parent = new TransformNode("parent", world.scene);
    parent.scaling.setAll(10);
    parent.rotation.z = Math.PI;
    const velocities = [true, false].map((inheritRotation) => {
        const vfx = world.layer({ emission: { rate: 1 }, shape: { type: "disc" }, speed: 2, inheritRotation });
        vfx.parent = parent;
        return living(vfx)[0].velocity;
    });
    expectNear(velocities.flat(), [0, -20, 0, 0, 20, 0], 1e-4);
});

describe("shapes", () => {
    const sample = (shape, more) =>
        living(world.layer({ emission: { bursts: [{ count: 4000 }] }, shape, speed: 1, ...more }));

    test("a point sends particles evenly in every direction", () => {
        const all = sample({ type: "point" });
        expect(Math.max(...all.map(({ position }) => length(position)))).toBe(0);
        for (const axis of [0, 1, 2]) {
            expectNear(
                [mean(all.map((p) => p.velocity[axis])), mean(all.map((p) => p.velocity[axis] ** 2))],
                [0, 1 / 3],
                0.03,
            );
        }
    });

    test("a sphere is filled evenly, and sends them outward", () => {
        const all = sample({ type: "sphere", radius: 2 });
        expectNear(mean(all.map(({ position }) => Number(length(position) < 1))), 1 / 8, 0.02);
        expectNear(Math.max(...all.map(({ position }) => length(position))), 1.99, 0.01);
        expectNear(
            all[0].velocity,
            all[0].position.map((value) => value / length(all[0].position)),
            1e-5,
        );
    });

    test("a cone stays within its angle and its radius", () => {
        const all = sample({ type: "cone", radius: 0.5, angle: 0.3 });
        expectNear(Math.max(...all.map(({ velocity }) => Math.acos(velocity[1]))), 0.299, 0.0011);
        expectNear(Math.max(...all.map(({ position }) => length(position))), 0.499, 0.0011);
    });

    test("a box is filled to its size, around the layer's position", () => {
        const all = sample({ type: "box", size: [1, 2, 4] }, { position: [10, 0, 0] });
        const ends = [0, 1, 2].flatMap((axis) =>
            [Math.min, Math.max].map((end) => end(...all.map(({ position }) => position[axis]))),
        );
        expectNear(ends, [9.5, 10.5, -1, 1, -2, 2], 0.01);
    });

    test("a disc is filled evenly, and turns with the layer's orientation", () => {
        const all = sample({ type: "disc", radius: 2 }, { orientation: [Math.PI / 2, 0, 0] });
        expectNear(mean(all.map(({ position }) => Number(length(position) < 1))), 1 / 4, 0.02);
        expectNear(
            [Math.max(...all.map(({ position }) => Math.abs(position[2]))), ...all[0].velocity],
            [0, 0, 0, 1],
            1e-5,
        );
    });

    test("lifetimes and speeds fill their ranges", () => {
        const all = sample({ type: "disc" }, { speed: { min: 2, max: 4 }, lifetime: { min: 1, max: 3 } });
        const summary = (values) => [Math.min(...values), mean(values), Math.max(...values)];
        expectNear(
            [...summary(all.map((p) => p.velocity[1])), ...summary(all.map((p) => p.lifetime))],
            [2, 3, 4, 1, 2, 3],
            0.04,
        );
    });
});
