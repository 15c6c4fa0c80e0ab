// The fire and ring looks, and the prefabs made of them.
import { onBothBackends } from "../support/browser.js";
import { expectNear, hue } from "../support/picture.js";

const PIXEL = 2 / 128;
const bands = { coreColor: "#00ff00", outerColor: "#ff0000", tipColor: "#ff0000", smokeColor: "#0000ff" };
const round = { ...bands, roughness: 0 };

onBothBackends((inScene) => {
    const fireAt = (heat, look, layer) =>
        inScene(
            async ({ dot, play, shot }, [heat, look, layer]) => {
                dot({ look: K.fireLook(look), size: 1.5, customData: { custom1: { x: heat } }, ...layer });
                play(0.1);
                return shot();
            },
            [heat, look, layer],
        );

    test("fire cools from white through yellow, orange and dark red into smoke, and then is gone", async () => {
        const middles = [];
        for (const heat of [1.6, 1, 0.45, 0.2, -0.1, -1]) {
            middles.push((await fireAt(heat, { roughness: 0 })).at(0, 0));
        }
        const [white, yellow, orange, red, smoke, gone] = middles;
        expect(Math.min(...white)).toBeGreaterThan(220);
        expectNear([yellow, orange, red].map(hue), [48, 22, 10], 12);
        expect(red[0]).toBeLessThan(orange[0] - 30);
        expect(Math.max(...smoke) - Math.min(...smoke)).toBeLessThan(20);
        expect(smoke[0]).toBeGreaterThan(30);
        expect(gone).toEqual([0, 0, 0]);
    });

    test("neighbours merge: no particle's outer flame covers another's core", async () => {
        const path = {
            type: "path",
            points: [
                [-0.3, 0, 0],
                [0.3, 0, 0],
            ],
        };
        const picture = await fireAt(1, round, { shape: path, emission: { bursts: [{ count: 24 }], loop: false } });
        for (let x = -0.5; x <= 0.5; x += PIXEL) {
            expectNear(picture.at(x, 0), [0, 255, 0], 2);
        }
        expectNear(picture.at(0, 0.7), [255, 0, 0], 2);
    });

    test("roughBase tears a toon flame's base, and leaves the rest and the plain formula alone", async () => {
        const [round, torn, plain, plainTorn] = await inScene(async ({ dot, play, shot }) => {
            const pictures = [];
            for (const look of [{}, { roughBase: 0.15 }, { toon: 0 }, { toon: 0, roughBase: 0.15 }]) {
                const flame = dot({ look: K.flameLook(look), size: 2 });
                play(0.1);
                pictures.push(await shot());
                flame.dispose();
            }
            return pictures;
        });
        expect(round.blob().count - torn.blob().count).toBeGreaterThan(200);
        expect(round.maxDifference(torn, ({ y }) => y > 2 * 0.15 - 1 + PIXEL)).toBe(0);
        expect(plain.maxDifference(plainTorn)).toBe(0);
    });

    test("a plain ring lies between the radii that its width gives, and leads with its core colour", async () => {
        const picture = await inScene(async ({ dot, play, shot }) => {
            dot({ look: K.ringLook({ width: 0.4, roughness: 0, coreColor: "#00ff00" }), color: "#ff0000", size: 2 });
            play(0.1);
            return shot();
        });
        const radii = picture.pixels.filter(({ r, g }) => r + g > 45).map(({ x, y }) => Math.hypot(x, y));
        expectNear([Math.min(...radii), Math.max(...radii)], [0.58, 0.98], PIXEL);
        expectNear([...picture.at(0.93, 0), ...picture.at(0, 0.82)], [0, 255, 0, 255, 0, 0], 2);
    });

    test("one colour reaches all that shines in each prefab, and its light", async () => {
        const names = ["Explosion", "Flamethrower", "Fireball", "FireWall", "FireTornado", "Electrified", "Burning"];
        const results = await inScene(async ({ scene, frame, play, shot }, names) => {
            const results = [];
            for (const name of names) {
                frame(["Fireball", "Electrified", "Burning"].includes(name) ? 1 : 4, 0.5);
                const firelight = K.EnableFirelight(scene, { count: 1, clustered: false });
                const { lights } = firelight;
                const vfx = K[`Create${name}`](name, { seed: 1, color: "#10ff30" }, scene);
                vfx.rotation.y = 1.2;
                play(0.05);
                await shot();
                play(name === "Explosion" ? 0.2 : 0.8);
                results.push({ picture: await shot(), light: lights[0].diffuse.scale(lights[0].intensity).asArray() });
                vfx.dispose();
                firelight.dispose();
            }
            return results;
        }, names);
        results.forEach(({ picture, light }, index) => {
            const green = picture.blob(({ r, g, b }) => g > 100 && g > r + 30 && g >= b).count;
            const others = picture.blob(({ r, g, b }) => Math.max(r, b) > g + 30).count;
            const isLightGreen = light[1] > 0.1 && light[1] > 1.3 * Math.max(light[0], light[2]);
            const name = names[index];
            expect({ name, isSeen: green > 60, others, isLightGreen }).toEqual({
                name,
                isSeen: true,
                others: 0,
                isLightGreen: true,
            });
        });
    });

    test("under reduced flashing, an explosion's flash and ring and an electrified mesh are dimmer", async () => {
        const pictures = await inScene(async ({ scene, system, frame, play, shot }) => {
            const pictures = [];
            for (const isReduced of [false, true]) {
                system.reducedFlashing = isReduced;
                for (const [create, half, options] of [
                    [K.CreateExplosion, 4, { fire: false, sparks: false }],
                    [K.CreateElectrified, 1, {}],
                ]) {
                    const vfx = create("flash", { seed: 1, ...options }, scene);
                    frame(half);
                    play(0.05);
                    pictures.push(await shot());
                    vfx.dispose();
                }
            }
            return pictures;
        });
        const [blast, arcs, calmBlast, calmArcs] = pictures.map(({ pixels }) =>
            pixels.reduce((sum, { g }) => sum + g, 0),
        );
        expect([calmBlast / blast < 0.75, calmArcs / arcs < 0.75]).toEqual([true, true]);
    });

    test("a fireball has a tail behind it at 40 m/s, whichever way it flies", async () => {
        const ways = [
            [1, 0],
            [0, -1],
            [-0.6, 0.8],
        ];
        const pictures = await inScene(async ({ scene, frame, play, shot }, ways) => {
            frame(4);
            const pictures = [];
            for (const [x, y] of ways) {
                const ball = K.CreateFireball("ball", { seed: 1, embers: false }, scene);
                for (let step = -20; step <= 0; step++) {
                    ball.position.set((x * step * 40) / 60, (y * step * 40) / 60, 0);
                    play(1 / 60);
                }
                pictures.push(await shot());
                ball.dispose();
            }
            return pictures;
        }, ways);
        pictures.forEach((picture, index) => {
            const along = (metres) => picture.at(...ways[index].map((share) => (share * metres) / 4))[0] > 120;
            expect([1, 0, -0.5, -1, -1.5, -2, -2.5, -3].map(along)).toEqual([false, ...Array(7).fill(true)]);
        });
    });

    test("the flame changes by small steps as the camera rises from the side to straight above", async () => {
        const pictures = await inScene(async ({ scene, camera, frame, play, shot }) => {
            frame(1.1);
            K.CreateCampfire("fire", { seed: 1, smoke: false, embers: false }, scene);
            play(1);
            const pictures = [];
            for (let step = 0; step <= 22; step++) {
                const angle = (step * 4 * Math.PI) / 180;
                camera.position.set(0, 0.4 + 10 * Math.sin(angle), -10 * Math.cos(angle));
                camera.setTarget(new B.Vector3(0, 0.4, 0));
                pictures.push(await shot());
            }
            return pictures;
        });
        const areas = pictures.map((picture) => picture.blob().count);
        expect(Math.min(...areas)).toBeGreaterThan(0.5 * areas[0]);
        areas.slice(1).forEach((area, index) => expect(Math.abs(area / areas[index] - 1)).toBeLessThan(0.15));
    });
});
