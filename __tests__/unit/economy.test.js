// What is put off, cached or given back must leave the same particles.
import { living, useNullScene } from "../support/nullScene.js";
import { expectNear } from "../support/picture.js";

const world = useNullScene();
const steady = { emission: { rate: 40 }, lifetime: 2, speed: 1 };
const pagesInUse = (vfx) => vfx.effect.store.records.usedCount;
const seeds = (vfx) => living(vfx).map(({ seed }) => seed);

test("an effect that nothing looks at holds no pages, and is whole when something does", () => {
    const [unseen, seen] = [world.layer(steady), world.layer(steady)];
    world.play(1);
    expect(pagesInUse(seen)).toBe(0);
    expect([seen.particleCount, unseen.particleCount]).toEqual([80, 80]);
    for (let frame = 0; frame < 300; frame++) {
        world.play(1 / 60);
        living(seen);
    }
    expect(pagesInUse(seen)).toBe(seen.effect.layers[0].pageCount);
    expect(seeds(unseen)).toEqual(seeds(seen));
});

test("an emitter that moves in every frame has the births of one that holds still, each where it then was", () => {
    const [still, moving] = [world.layer(steady), world.layer(steady)];
    world.play(0.5);
    living(moving);
    for (let frame = 1; frame <= 180; frame++) {
        moving.position.x = frame / 60;
        world.play(1 / 60);
        // As an upload does, so that pages are moved to be near the next one.
        moving.effect.store.records.dirtyRows.fill(0);
    }
    expect(seeds(moving)).toEqual(seeds(still));
    expectNear(
        living(moving).map(({ position, age }) => position[0] + age),
        Array(80).fill(3),
        1e-3,
    );
});

test("a layer of many pages holds few dead ones, and finishes on time", () => {
    const vfx = world.layer({ emission: { rate: 8000 }, lifetime: 1 });
    for (let frame = 0; frame < 90; frame++) {
        world.play(1 / 60);
        expect([vfx.particleCount, pagesInUse(vfx) < 1060]).toEqual([8000, true]);
    }
    const finished = [];
    vfx.onFinishedObservable.add(() => finished.push(vfx.time));
    vfx.stop();
    world.play(2);
    expectNear(finished, [2.5], 0.02);
});

test("playing again soon after a stop takes nothing from what is still alive", () => {
    const counts = Array.from({ length: 40 }, (_, seed) => {
        const vfx = world.layer({ emission: { rate: 1 }, lifetime: { min: 0.2, max: 10 } }, { seed });
        living(vfx);
        world.play(6.5);
        living(vfx);
        vfx.stop();
        world.play(2.5);
        const before = vfx.particleCount;
        vfx.play();
        return [before, vfx.particleCount];
    });
    expect(counts.filter(([before]) => before > 0).length).toBeGreaterThan(30);
    expect(counts.filter(([before, after]) => after !== before)).toEqual([]);
});
