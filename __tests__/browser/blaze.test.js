// Fire whose particles share one noise, and what a burning mesh adds to it.
import { onBothBackends } from "../support/browser.js";
import { expectNear } from "../support/picture.js";

const PIXEL = 2 / 128;
const bands = { coreColor: "#00ff00", outerColor: "#ff0000", tipColor: "#ff0000" };

/** A picture for each layer, of flames that fill the view and are widest in its middle. */
async function drawEach({ dot, play, shot }, [look, layers]) {
    const pictures = [];
    for (const layer of layers) {
        const flame = dot({ look: K.blazeLook({ belly: 0.5, ...look }), size: 2, ...layer });
        play(0.1);
        pictures.push(await shot());
        flame.dispose();
    }
    return pictures;
}

onBothBackends((inScene) => {
    test("a smooth blaze is a drop, round below and pointed above, that cools from its core", async () => {
        const heats = [1, 0.4, 0].map((x) => ({ customData: { custom1: { x } } }));
        const [hot, cool, out] = await inScene(drawEach, [{ ...bands, roughness: 0 }, heats]);
        // Its outline is where 1 - x² less y, or less y² below, is 0.02, and its core where that is 0.56.
        const isCore = ({ r, g }) => g > 200 && r < 50;
        const reach = (isIn, y) =>
            Math.max(...hot.pixels.filter((at) => isIn(at) && Math.abs(at.y - y) < PIXEL).map(({ x }) => x));
        expectNear(
            [reach(({ r }) => r > 128, 0.6), reach(({ r }) => r > 128, -0.6), reach(isCore, 0)],
            [Math.sqrt(0.38), Math.sqrt(0.62), Math.sqrt(0.44)],
            1.5 * PIXEL,
        );
        expect([cool.blob(isCore).count, out.blob().count]).toEqual([0, 0]);
        expect(cool.blob().count).toBeGreaterThan(1000);
    });

    test("its bands are whole at any heat, and do not move with the pivot", async () => {
        const heats = [0.7, 1, 1.5];
        const layers = heats.map((x) => ({ customData: { custom1: { x } }, pivot: [0.5, 0], position: [0, -1, 0] }));
        const pictures = await inScene(drawEach, [{ ...bands, belly: 0.4, roughness: 0 }, layers]);
        pictures.forEach((picture, index) => {
            const isCore = ({ x, y }) => {
                const up = (y + 0.2) / (y > -0.2 ? 1.2 : 0.8);
                const eased = Math.min(Math.max(up / 0.2, 0), 1) ** 2 * (3 - 2 * Math.min(Math.max(up / 0.2, 0), 1));
                const drop = 1 - x * x - Math.abs(up) * (eased + (1 - eased) * Math.abs(up));
                const heat = heats[index];
                const inward = drop * Math.min(heat, 1) - 0.02 + 0.5 * Math.max(heat - 1, 0) - 0.25 * Math.max(up, 0);
                return Math.min(inward, drop) > 0.54;
            };
            const wrong = picture.blob((at) => isCore(at) !== at.g > at.r);
            expect(wrong.count).toBeLessThan(0.03 * picture.blob(isCore).count);
        });
    });

    test("its tongues stay where they are, whichever particles show them", async () => {
        // So wide that a step sideways hardly changes the heat.
        const wide = { aspect: 40, depthBias: 0 };
        const [one, many, moved] = await inScene(drawEach, [
            bands,
            [wide, { ...wide, emission: { bursts: [{ count: 5 }], loop: false } }, { ...wide, position: [0.4, 0, 0] }],
        ]);
        const row = one.pixels.filter(({ y }) => Math.abs(y - 0.55) < PIXEL / 2).map(({ r }) => r > 128);
        expect(row.filter((isLit, at) => isLit && !row[at + 1]).length).toBeGreaterThan(3);
        expect(one.countDiffering(many, 128)).toBeLessThan(0.03 * one.blob().count);
        expect(one.countDiffering(moved, 128)).toBeLessThan(0.01 * one.blob().count);
    });

    test("it shows all its bands on a mesh particle and on a wrapped GPUParticleSystem, which have no coats", async () => {
        const pictures = await inScene(async ({ scene, system: clock, dot, play, shot, snap }, bands) => {
            const look = K.blazeLook({ ...bands, belly: 0.5, roughness: 0 });
            const mesh = B.CreatePlane("card", {}, scene);
            mesh.setEnabled(false);
            const card = dot({ look, geometry: "mesh", mesh, size: 2 });
            play(0.1);
            const onMesh = await shot();
            card.dispose();
            const system = new B.GPUParticleSystem("game", { capacity: 1, randomTextureSize: 16 }, scene);
            system.createPointEmitter(B.Vector3.Zero(), B.Vector3.Zero());
            const particleTexture = B.RawTexture.CreateRGBATexture(Uint8Array.of(255, 255, 255, 255), 1, 1, scene);
            Object.assign(system, {
                particleTexture,
                emitRate: 1000,
                minSize: 2,
                maxSize: 2,
                minLifeTime: 99,
                maxLifeTime: 99,
            });
            system.blendMode = B.ParticleSystem.BLENDMODE_STANDARD;
            scene.useConstantAnimationDeltaTime = clock.autoUpdate = true;
            K.WrapParticleSystem("wrapped", system, { look });
            system.start();
            await shot();
            Array.from({ length: 20 }, snap);
            return [onMesh, snap()];
        }, bands);
        expect(pictures.map((picture) => picture.blob().count > 1000)).toEqual([true, true]);
        for (const picture of pictures) {
            expectNear([...picture.at(0, 0), ...picture.at(0, 0.85)], [0, 255, 0, 255, 0, 0], 12);
        }
    });

    test("upright particles lean with the wind, and stay where they are", async () => {
        const pictures = await inScene(async ({ system, dot, play, shot }) => {
            system.wind.x = 0.5;
            const pictures = [];
            for (const lean of [0, 1]) {
                const post = dot({
                    look: K.solidLook(),
                    geometry: "upright",
                    lean,
                    size: 0.8,
                    aspect: 0.1,
                    pivot: [0.5, 0],
                });
                play(1);
                pictures.push(await shot());
                post.dispose();
            }
            return pictures;
        });
        const [still, leaning] = pictures.map((picture) => picture.blob());
        // Its top moves by wind / (1 + wind) of its height, and the gusts vary that.
        expectNear([still.x, still.y, leaning.y], [0, 0.4, 0.4], PIXEL);
        expectNear(leaning.x, 0.4 / 3, 0.05);
    });

    test("a burning box shows through its fire from any side, and has a body of fire above it", async () => {
        const pictures = await inScene(async ({ scene, frame, pane, play, shot }) => {
            frame(2, 0.5);
            const mesh = Object.assign(B.CreateBox("box", {}, scene), { material: pane(0.01, [0, 0, 1]).material });
            K.CreateBurning("fire", { mesh, seed: 1, smoke: false, embers: false }, scene);
            const pictures = [];
            for (let turn = 0; turn < 4; turn++) {
                play(0.7);
                mesh.rotation.y += Math.PI / 2;
                mesh.computeWorldMatrix(true);
                play(0.1);
                pictures.push(await shot());
            }
            return pictures;
        });
        const shareOf = (middle, tall, test) =>
            pictures.map(({ pixels }) => {
                const within = pixels.filter(({ x, y }) => Math.abs(x) < 0.25 && Math.abs(y - middle) < tall / 2);
                return within.filter(test).length / within.length;
            });
        const seen = shareOf(-0.25, 0.5, ({ r, b }) => b > 128 && r < 128);
        expect(Math.min(...seen)).toBeGreaterThan(0.15);
        expect(Math.max(...seen)).toBeLessThan(0.85);
        expect(Math.min(...shareOf(0.1, 0.2, ({ r }) => r > 128))).toBeGreaterThan(0.7);
    });

    test("a burning sheet has fire over its face, and a tornado is a full whirl from above", async () => {
        const [sheet, whirl, none] = await inScene(async ({ scene, camera, pane, play, shot }) => {
            const alone = { seed: 1, smoke: false, embers: false };
            const mesh = pane(1, [0, 0, 1]);
            K.CreateBurning("fire", { ...alone, mesh }, scene);
            play(1.5);
            const pictures = [await shot()];
            mesh.dispose();
            camera.position.set(0, 10, 0);
            camera.rotation.x = Math.PI / 2 - 0.01;
            for (const fire of [undefined, false]) {
                play(5);
                const tornado = K.CreateFireTornado("tornado", { ...alone, ribbons: false, fire }, scene);
                play(2);
                pictures.push(await shot());
                tornado.dispose();
            }
            return pictures;
        });
        const burningShare = ({ pixels }) => {
            const middle = pixels.filter(({ x, y }) => Math.hypot(x, y) < 0.45);
            return middle.filter(({ r }) => r > 128).length / middle.length;
        };
        expect(Math.min(burningShare(sheet), burningShare(whirl))).toBeGreaterThan(0.6);
        expect(none.blob().count).toBe(0);
    });

    test("a star has sharp rays where a disc has faded, and none reaches far down", async () => {
        const [disc, star] = await inScene(async ({ dot, play, shot }) => {
            const pictures = [];
            for (const star of [false, true]) {
                const sprite = dot({ look: K.spriteLook({ star }), size: 2 });
                play(0.1);
                pictures.push(await shot());
                sprite.dispose();
            }
            return pictures;
        });
        const isFarOut = ({ x, y, r }) => r > 200 && Math.hypot(x, y) > 0.5;
        expect(disc.blob(isFarOut).count).toBe(0);
        expect(star.blob(isFarOut).count).toBeGreaterThan(50);
        expect(star.blob(({ y, r }) => r > 200 && y < -0.45).count).toBe(0);
    });

    test("smoke with a soft texture of the game's own stays soft, unless it is toon", async () => {
        const [soft, toon] = await inScene(async ({ scene, dot, play, shot }) => {
            const texture = B.RawTexture.CreateRGBATexture(Uint8Array.of(255, 255, 128, 8), 1, 1, scene);
            const pictures = [];
            for (const toon of [undefined, 1]) {
                const puff = dot({
                    look: K.smokeLook({ texture, toon, relief: 0.5 }),
                    size: 1,
                    lit: false,
                    color: "#808080",
                });
                play(0.1);
                pictures.push(await shot());
                puff.dispose();
            }
            return pictures;
        });
        // The formula gives 8 times the mask.
        expectNear(soft.at(0, 0)[0] / toon.at(0, 0)[0], 64 / 255, 0.02);
    });

    test("a strike is whole at its peak, and breaks into pieces as it dies", async () => {
        const pictures = await inScene(async ({ scene, play, shot }) => {
            const straight = {
                amplitude: 0,
                helixRadius: 0,
                branches: 0,
                flash: 0,
                sparks: false,
                duration: 1,
                seed: 1,
            };
            K.CreateElectricity("bolt", { ...straight, mode: "strike", source: [-1, 0, 0], target: [1, 0, 0] }, scene);
            play(0.3);
            const peak = await shot();
            play(0.55);
            return [peak, await shot()];
        });
        const [peak, dying] = pictures.map((each) => each.blob(({ y, r }) => y > 0 && y < PIXEL && r > 60).count / 128);
        expect(peak).toBeGreaterThan(0.97);
        expectNear(dying, 0.4, 0.35);
    });

    test("arcs are not speckled at a moment that is a whole number of their changes", async () => {
        const [on, after] = await inScene(async ({ dot, shot }) => {
            const arc = dot({ look: K.trailLook({ strands: 2, sheet: 0, crackleRate: 22 }), size: 1.7, rotation: 0.4 });
            arc.seek(2);
            const on = await shot();
            arc.seek(2.0001);
            return [on, await shot()];
        });
        expect(on.blob().count).toBeGreaterThan(500);
        expect(on.maxDifference(after)).toBeLessThanOrEqual(2);
    });
});
