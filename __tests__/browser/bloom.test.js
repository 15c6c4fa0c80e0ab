import { onBothBackends } from "../support/browser.js";
import { expectNear, hue } from "../support/picture.js";

onBothBackends((inScene, { backend }) => {
    test.each([false, true])(
        "snow under a noon sky stays as it was, edges included (tone mapping: %s)",
        async (isToneMapped) => {
            const [plain, bloomed, restored] = await inScene(
                async ({ scene, frame, shot, pane }, isToneMapped) => {
                    frame(4);
                    scene.clearColor = new B.Color4(0.55, 0.75, 1, 1);
                    Object.assign(
                        scene.imageProcessingConfiguration,
                        isToneMapped && { toneMappingEnabled: true, exposure: 1.6 },
                    );
                    new B.HemisphericLight("sky", new B.Vector3(0, 1, -1), scene);
                    const snow = pane(3, [1, 1, 1]);
                    snow.position.set(-2.4, -2, 0);
                    snow.rotation.z = 0.3;
                    const ball = B.CreateSphere("ball", { diameter: 2 }, scene);
                    ball.position.set(-2.4, 2, 0);
                    ball.material = Object.assign(new B.StandardMaterial("red", scene), {
                        diffuseColor: B.Color3.Red(),
                    });
                    ball.material.specularColor.set(0.5, 0.5, 0.5);
                    K.CreateCampfire("camp", { seed: 1 }, scene).position.set(3.2, -2, 0);
                    const before = await shot();
                    const bloom = K.EnableBloom(scene, { kernel: 64 });
                    const during = await shot();
                    bloom.dispose();
                    return [before, during, await shot()];
                },
                isToneMapped,
                // WebGPU draws to a texture upside down, which mirrors the pattern of samples along every edge.
                { antialias: backend === "webgl2" },
            );
            expect(plain.maxDifference(bloomed, ({ x }) => x < 0)).toBeLessThanOrEqual(2);
            expect(plain.maxDifference(bloomed, ({ x }) => x > 0.5)).toBeGreaterThan(8);
            expect(plain.maxDifference(restored)).toBe(0);
        },
    );

    test.each([
        ["orange", "#ff7010", 23],
        ["blue", "#2080ff", 214],
        ["green", "#30ff40", 124],
    ])("a saturated %s glows in its own colour, and a plain one not at all", async (_, color, expectedHue) => {
        const [glowing, plain] = await inScene(async ({ scene, dot, shot }, color) => {
            K.EnableBloom(scene);
            const vfx = dot({ size: 0.75, color }, { glow: 6 });
            const glowing = await shot();
            vfx.set({ glow: 1 });
            return [glowing, await shot()];
        }, color);
        expect(Math.max(...glowing.at(0.45, 0))).toBeGreaterThan(30);
        expectNear([hue(glowing.at(0.45, 0)), hue(glowing.at(0, 0))], [expectedHue, expectedHue], 10);
        expect([Math.max(...plain.at(0, 0)), plain.at(0.45, 0)]).toEqual([255, [0, 0, 0]]);
    });

    test("edges stay antialiased", async () => {
        const picture = await inScene(
            ({ scene, pane, shot }) => {
                K.EnableBloom(scene);
                pane(1, [1, 1, 1]).rotation.z = 0.3;
                return shot();
            },
            undefined,
            { antialias: true },
        );
        expect(picture.blob(({ r }) => r > 30 && r < 225).count).toBeGreaterThan(150);
    });

    test("a camera added later gets bloom too", async () => {
        const picture = await inScene(async ({ scene, dot, shot }) => {
            K.EnableBloom(scene);
            dot({ size: 1, color: "#ff7010", glow: 6 });
            await shot();
            scene.activeCamera = new B.FreeCamera("later", new B.Vector3(0, 0, -3), scene);
            await new Promise((resolve) => scene.onNewCameraAddedObservable.addOnce(resolve));
            return shot();
        });
        expect(picture.at(0.5, 0)[0]).toBeGreaterThan(30);
    });

    test.each([true, false])(
        "the game's pipeline is joined and restored, and a plain colour is converted once (HDR: %s)",
        async (isHdr) => {
            const result = await inScene(async ({ scene, dot, shot }, isHdr) => {
                const own = new B.DefaultRenderingPipeline("game", isHdr, scene);
                own.bloomKernel = 48;
                const settings = () => [own.bloomEnabled, own.bloomWeight, own.bloomKernel, own.bloomThreshold];
                const before = settings();
                const [first, second] = [K.EnableBloom(scene), K.EnableBloom(scene)];
                dot({ size: 0.25, color: "#804020" }).position.x = -0.7;
                K.CreateCampfire("camp", { seed: 1, smoke: false, embers: false }, scene).position.set(0.4, -0.5, 0);
                first.dispose();
                const [image, during] = [await shot(), settings()];
                const pipelines = scene.postProcessRenderPipelineManager.supportedPipelines.length;
                second.dispose();
                return {
                    isOwn: first.pipeline === own,
                    pipelines,
                    image,
                    plain: await shot(),
                    before,
                    during,
                    after: settings(),
                };
            }, isHdr);
            expect(result).toMatchObject({ isOwn: true, pipelines: 1, after: result.before });
            expect([result.during[0], result.during[2]]).toEqual([true, 48]);
            expectNear(result.image.at(-0.7, 0), [128, 64, 32], 2);
            expect(result.image.maxDifference(result.plain, ({ x }) => x > 0)).toBeGreaterThan(15);
        },
    );

    test.each([false, true])(
        "in the game's linear pipeline a saturated blue glows blue (tone mapping: %s)",
        async (isToneMapped) => {
            const picture = await inScene(({ scene, dot, shot }, isToneMapped) => {
                new B.DefaultRenderingPipeline("game", true, scene).imageProcessing.toneMappingEnabled = isToneMapped;
                K.EnableBloom(scene);
                dot({ size: 0.75, color: "#2080ff", glow: 6 });
                return shot();
            }, isToneMapped);
            expect(picture.at(0.45, 0)[2]).toBeGreaterThan(40);
            expectNear([hue(picture.at(0.45, 0)), hue(picture.at(0, 0))], [214, 214], 14);
        },
    );

    test("a camera that is disposed leaves the others their bloom, and a new one leaves autoClear alone", async () => {
        const { before, after, autoClear } = await inScene(async ({ scene, dot, shot }) => {
            K.EnableBloom(scene);
            dot({ size: 1, color: "#ff7010", glow: 6 });
            const spare = new B.FreeCamera("spare", new B.Vector3(0, 0, -3), scene);
            const before = await shot();
            spare.dispose();
            const after = await shot();
            scene.autoClear = false;
            await shot();
            scene.activeCamera = new B.FreeCamera("later", new B.Vector3(0, 0, -3), scene);
            await shot();
            return { before, after, autoClear: scene.autoClear };
        });
        expect(before.at(0.55, 0)[0]).toBeGreaterThan(10);
        expect([after.maxDifference(before), autoClear]).toEqual([0, false]);
    });

    test("bloom that the game has set up is kept as it is", async () => {
        const settings = await inScene(({ scene }) => {
            const own = Object.assign(new B.DefaultRenderingPipeline("game", true, scene), {
                bloomEnabled: true,
                bloomWeight: 0.4,
            });
            const bloom = K.EnableBloom(scene);
            own.bloomKernel = 20;
            bloom.dispose();
            K.EnableBloom(scene);
            return [own.bloomEnabled, own.bloomWeight, own.bloomThreshold, own.bloomKernel];
        });
        expect(settings).toEqual([true, 0.4, 0.9, 20]);
    });

    test("the scene's exposure and tone mapping reach an effect as they do a mesh", async () => {
        const picture = await inScene(async ({ scene, dot, pane, shot }) => {
            dot({ size: 0.5, color: [0.6, 0.4, 0.2] }).position.x = -0.5;
            pane(0.5, [0.6, 0.4, 0.2]).position.x = 0.5;
            await shot();
            Object.assign(scene.imageProcessingConfiguration, {
                exposure: 2,
                contrast: 1.3,
                toneMappingEnabled: true,
                toneMappingType: 1,
            });
            return shot();
        });
        expectNear(picture.at(-0.5, 0), picture.at(0.5, 0), 1);
        expect(picture.at(-0.5, 0)[0]).toBeGreaterThan(180);
    });
});
