import {
    CreateCampfire,
    CreateElectricity,
    CreateEmbers,
    CreateSmoke,
    LIMITS,
    ParticleSystemSimulation,
    Presets,
} from "../../index.js";
import { hash } from "../../src/records/random.js";
import { living, resources, useNullScene } from "../support/nullScene.js";

const world = useNullScene();

test("a scene holds a million particles", () => {
    const vfx = world.layer({ emission: { rate: 1e6 }, lifetime: 1 });
    world.play(0.1);
    expect(Math.abs(vfx.particleCount - 1e6)).toBeLessThan(10);
});

test("a scene holds ten thousand campfires, and room for a burst besides", () => {
    const first = CreateCampfire("fire", {}, world.scene);
    for (let index = 1; index < 10_000; index++) {
        first.spawn([index, 0, 0]);
    }
    world.play(0.1, 10);
    first.emit(1000);
    expect(world.system.stats.effects).toBe(10_000);
    expect(world.system.stats.particles).toBeGreaterThan(620_000);
});

test("one effect past the limit is refused, and the others run on", () => {
    const first = world.layer({ period: 1 });
    for (let index = 1; index < LIMITS.effects; index++) {
        first.spawn([0, 0, 0]);
    }
    expect(() => first.clone("extra")).toThrow(`the scene has ${LIMITS.effects} effects, which is its limit`);
    world.play(0.1, 10);
    expect([world.scene.transformNodes.length, first.particleCount]).toEqual([LIMITS.effects, 1]);
});

test.each([
    [{ rate: 1e12 }, "rate is 1000000000000; expected a number within"],
    [{ rate: 1e8 }, "its limit is 1200000"],
    [{ rateOverDistance: 1e8 }, "rateOverDistance is 100000000; expected a number from 0 to 10000"],
])("%j is refused", (options, message) => {
    expect(() => CreateSmoke("smoke", options, world.scene)).toThrow(message);
});

test("a trail that would fill the scene stops at its room", () => {
    const vfx = world.layer({ emission: { rateOverDistance: 10_000 }, lifetime: 1000 });
    for (let step = 0; step < 20; step++) {
        vfx.position.x += 100;
        world.play(1, 1);
    }
    expect(Math.round(vfx.particleCount / 100) * 100).toBe(LIMITS.particles);
});

test("a hundred thousand random operations throw nothing, and leave every count where it began", async () => {
    const { scene, system } = world;
    const empty = await resources(scene);
    const keeper = world.layer({});
    const { records, layers } = keeper.effect.store;
    const before = [records.usedCount, layers.blocks.size];
    const makers = [
        (options) => CreateCampfire("x", { ...Presets.fireArrow, ...options }, scene),
        (options) => CreateSmoke("x", options, scene),
        (options) => CreateEmbers("x", { ...Presets.sparkBurst, ...options }, scene),
        (options) => CreateElectricity("x", { sparks: false, ...options }, scene),
    ];
    let effects = [];
    let checked = 0;
    for (let step = 0; step < 100_000; step++) {
        const pick = (items, salt) => items[hash(step, salt) % items.length];
        const simulation = hash(step, 0) % 40 === 0 ? ParticleSystemSimulation : null;
        effects = effects.filter((vfx) => !vfx.isDisposed());
        if (effects.length < 4) {
            effects.push(pick(makers, 1)({ simulation, seed: step }));
            continue;
        }
        const vfx = pick(effects, 2);
        const cheap = [
            () => vfx.play(),
            () => vfx.pause(),
            () => vfx.stop({ clear: step % 2 === 0 }),
            () => vfx.seek(pick([0, 3, 1023.9, 1e6], 3)),
            () => vfx.emit(9),
            () => (vfx.intensity = pick([0, 0.3, 2], 3)),
            () => vfx.ignite(pick([0, 1], 3)),
            () => vfx.extinguish(pick([0, 1], 3)),
            () => vfx.setEnabled(step % 3 > 0),
            () => vfx.teleport([step % 50, 0, 0]),
            () => (vfx.position.x += pick([0.1, 900], 3)),
            () => (system.wind.z = pick([0, 3], 3)),
            () => (system.gusts = pick([0, 0.5], 3)),
            () => (system.particleBudget = pick([Infinity, 50], 3)),
            () => system.update(pick([0, 0.016, 0.3, 70], 3)),
        ];
        const dear = [
            () => vfx.set({ glow: step % 7, simulation }),
            () => scene.render(),
            () => {
                const values = living(vfx).flatMap(({ position, blown }) => [...position, ...blown]);
                expect(values.filter((value) => !Number.isFinite(value))).toEqual([]);
                checked += values.length;
            },
            () => effects.length < 6 && effects.push(vfx.spawn([0, 0, 0])),
            () => vfx.release(),
            () => vfx.dispose(),
        ];
        pick(hash(step, 5) % 12 === 0 ? dear : cheap, 4)();
    }
    expect(checked).toBeGreaterThan(10_000);
    effects.forEach((vfx) => vfx.dispose());
    expect([records.usedCount, layers.blocks.size]).toEqual(before);
    keeper.dispose();
    expect(await resources(scene)).toEqual(empty);
}, 180_000);
