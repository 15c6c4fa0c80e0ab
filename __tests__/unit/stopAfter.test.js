import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { CreateBurning } from "../../index.js";
import { living, useNullScene } from "../support/nullScene.js";
import { expectNear } from "../support/picture.js";

const world = useNullScene();
/** 100 births a second, which each live for 2 s. */
const steady = (common) => world.layer({ emission: { rate: 100, prewarm: false }, lifetime: 2 }, common);
const seedsOf = (vfx) => living(vfx).map(({ seed }) => seed);

test.each([1, 7, 60])("it stops at that very moment at %i Hz, as a seek does", (hertz) => {
    const [played, sought] = [0, 1].map(() => steady({ stopAfter: 0.75 }));
    world.play(2, hertz);
    sought.seek(2);
    expect([played.particleCount, played.isPlaying, sought.isPlaying]).toEqual([75, false, false]);
    expect(seedsOf(sought)).toEqual(seedsOf(played));
    expectNear([played.time, sought.time], [2, 2], 1e-6);
});

test.each(["play", "ignite"])("%s starts the time again, and what is alive stays", (method) => {
    const vfx = steady({ stopAfter: 0.5 });
    world.play(1);
    vfx[method](0);
    world.play(0.4);
    expect([vfx.isPlaying, vfx.particleCount]).toEqual([true, 90]);
    vfx[method](0);
    world.play(0.55);
    expect([vfx.isPlaying, vfx.particleCount]).toEqual([false, 140]);
});

test("it counts neither the delay nor a pause, and its last event fires", () => {
    const vfx = steady({
        startDelay: 1,
        stopAfter: 0.5,
        events: [0.5, 0.6].map((time) => ({ time, name: `${time}` })),
    });
    const heard = [];
    vfx.onEventObservable.add(({ name }) => heard.push(name));
    world.play(1.25);
    vfx.pause();
    world.play(1);
    vfx.play();
    world.play(1);
    expect([vfx.particleCount, heard]).toEqual([50, ["0.5"]]);
});

test("set can bring the stop forward, and take it away", () => {
    const [sooner, never] = [0, 1].map(() => steady({ stopAfter: 1.5 }));
    world.play(1);
    sooner.set({ stopAfter: 0.5 });
    never.set({ stopAfter: null });
    world.play(1);
    expectNear([sooner.particleCount, never.particleCount], [100, 200], 2);
});

test.each(["playing", "a seek"])("its children stop with it, in %s", (way) => {
    const [parent, child] = [steady({ stopAfter: 1 }), steady()];
    child.parent = parent;
    void (way === "playing" ? world.play(1.5) : parent.seek(1.5));
    expectNear([child.particleCount, Number(child.isPlaying) * 9], [100, 0], 2);
});

test("a one-shot waits for a child that will stop", () => {
    const parent = world.layer({ emission: { bursts: [{ count: 1 }], loop: false } }, { disposeOnFinish: true });
    steady({ stopAfter: 2 }).parent = parent;
    world.play(3.8);
    expect(parent.isDisposed()).toBe(false);
    world.play(0.4);
    expect(parent.isDisposed()).toBe(true);
});

test("a mesh that is lit again keeps its char", () => {
    const [twice, once] = [1, 2].map((stopAfter) =>
        CreateBurning("fire", { mesh: CreateBox("box"), char: {}, stopAfter }),
    );
    world.play(6);
    twice.ignite(0);
    world.play(6);
    const [first, second] = [twice, once].map(({ effect }) => effect.layers.at(-1).moment);
    expectNear([first, Math.min(second, 0.5)], [second, 0.5], 1e-6);
});

test("an effect that is put out fires no more events, and finishes with its last particle", () => {
    const vfx = steady({ events: [2, 9, 12].map((time) => ({ time, name: `${time}` })) });
    const heard = [];
    vfx.onEventObservable.add(({ name }) => heard.push(name));
    vfx.onFinishedObservable.add(() => heard.push(Math.round(vfx.time)));
    world.play(1);
    vfx.extinguish(0);
    world.play(9);
    vfx.ignite(0);
    world.play(3);
    expect(heard).toEqual([3, "12"]);
});
