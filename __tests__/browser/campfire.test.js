import { onBothBackends } from "../support/browser.js";
import { expectNear, hue } from "../support/picture.js";

const isFlame = ({ r, b }) => r > 240 && b < 160;

onBothBackends((inScene) => {
    test("the flame stands on its node, about a metre tall, with smoke above, in one draw", async () => {
        const { pictures, stats } = await inScene(async ({ scene, frame, shot, system }) => {
            frame(2, 1);
            const fire = K.CreateCampfire("camp", { seed: 1, embers: false }, scene);
            const pictures = [];
            for (let time = 0; time < 8; time++) {
                fire.seek(time * 0.37);
                pictures.push(await shot());
            }
            return { pictures, stats: system.stats };
        });
        const flames = pictures.map((picture) => picture.pixels.filter(isFlame).map(({ y }) => y * 2 + 1));
        expectNear(
            flames.map((heights) => Math.min(...heights)),
            Array(8).fill(0),
            0.06,
        );
        expectNear(flames.reduce((sum, heights) => sum + Math.max(...heights), 0) / 8, 1.1, 0.2);
        expect(pictures[0].blob(({ y, b }) => y > 0.25 && b > 30).count).toBeGreaterThan(200);
        expect(stats.drawCalls).toBe(1);
    });

    test("it reads as a fire from every height, straight above included", async () => {
        const pictures = await inScene(async ({ scene, camera, shot }) => {
            K.CreateCampfire("camp", { seed: 1 }, scene);
            const pictures = [];
            for (const degrees of [0, 30, 50, 60, 70, 80, 90]) {
                camera.rotation.x = (degrees * Math.PI) / 180;
                camera.position.set(0, 0.4 + 10 * Math.sin(camera.rotation.x), -10 * Math.cos(camera.rotation.x));
                pictures.push(await shot());
            }
            return pictures;
        });
        const areas = pictures.map((picture) => picture.blob(isFlame).count / 64 ** 2);
        expectNear(areas, Array(7).fill(0.55), 0.3);
    });

    test("both simulations give the same picture, in wind and with bloom", async () => {
        const [aged, stepped, otherSeed] = await inScene(async ({ scene, frame, play, shot, system }) => {
            frame(1.8, 1.6);
            K.EnableBloom(scene);
            system.wind.x = 0.4;
            const pictures = [];
            for (const [seed, simulation] of [
                [1, null],
                [1, K.ParticleSystemSimulation],
                [2, null],
            ]) {
                const fire = K.CreateCampfire("camp", { seed, simulation }, scene);
                play(2.5, 144);
                pictures.push(await shot());
                fire.dispose();
            }
            return pictures;
        });
        expect(aged.countDiffering(stepped, 24)).toBeLessThan(40);
        expect(aged.countDiffering(otherSeed, 24)).toBeGreaterThan(600);
    });

    test("any frame rate, and seeking, give the same picture", async () => {
        const [first, ...others] = await inScene(async ({ scene, frame, play, shot }) => {
            frame(1.8, 1.6);
            const pictures = [];
            for (const hertz of [30, 240, 0]) {
                const fire = K.CreateCampfire("camp", { seed: 1 }, scene);
                await shot();
                hertz > 0 ? play(5, hertz) : fire.seek(5);
                pictures.push(await shot());
                fire.dispose();
            }
            return pictures;
        });
        expect(first.blob().count).toBeGreaterThan(1500);
        others.forEach((picture) => expect(picture.maxDifference(first)).toBeLessThanOrEqual(1));
    });

    test("after 30 days, a step across the clock's wrap changes as little as any other", async () => {
        const [before, across, after] = await inScene(async ({ scene, frame, shot, system }) => {
            frame(1.8, 1.6);
            K.CreateCampfire("camp", { seed: 1 }, scene).seek(2532 * 1024 - 0.002);
            const pictures = [];
            for (let step = 0; step < 3; step++) {
                pictures.push(await shot());
                system.update(0.004);
            }
            return pictures;
        });
        const change = (a, b) => a.differences(b).reduce((sum, value) => sum + value);
        expect(change(across, after)).toBeGreaterThan(300);
        expectNear(change(before, across) / change(across, after), 1, 0.3);
    });

    test.each([
        ["orange", "#ff7010"],
        ["blue", "#2080ff"],
    ])("without bloom, a glowing %s ember keeps its hue on a bright sky", async (_, color) => {
        const picture = await inScene(({ scene, dot, shot }, color) => {
            scene.clearColor = new B.Color4(0.7, 0.85, 1, 1);
            dot({ look: K.emberLook({ flicker: 0, softness: [0.5, 0.5] }), size: 1, color, glow: 20 });
            return shot();
        }, color);
        expectNear(
            picture.at(0, 0),
            [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16)),
            1,
        );
    });

    test("set changes the colour of a burning flame", async () => {
        const [orange, blue] = await inScene(async ({ scene, frame, shot }) => {
            frame(1, 0.5);
            const fire = K.CreateCampfire("camp", { seed: 1, smoke: false, embers: false }, scene);
            const before = await shot();
            fire.set({ flame: { outerColor: "#2080ff", coreColor: "#80c0ff" } });
            return [before, await shot()];
        });
        expectNear([hue(orange.at(0, -0.2)), hue(blue.at(0, -0.2))], [42, 212], 10);
        expectNear(blue.blob().count / orange.blob().count, 1, 0.02);
    });

    test("five hundred fires of their own colours take one draw, and those out of sight none", async () => {
        const [seen, unseen] = await inScene(async ({ scene, camera, frame, shot, system }) => {
            frame(40);
            for (let index = 0; index < 500; index++) {
                const fire = K.CreateCampfire("camp", { flame: { outerColor: [1, index / 500, 0] } }, scene);
                fire.position.set((index % 25) * 3 - 36, Math.floor(index / 25) * 3.5 - 36, 0);
            }
            const picture = await shot();
            const seen = { ...system.stats, image: picture };
            camera.position.x = 200;
            await shot();
            return [seen, system.stats];
        });
        expect(seen).toMatchObject({ visibleEffects: 500, drawCalls: 1 });
        expect(seen.particles).toBeGreaterThanOrEqual(500 * 60);
        expect(seen.image.blob().count).toBeGreaterThan(1500);
        expect(unseen).toMatchObject({ visibleEffects: 0, drawCalls: 0 });
    });
});
