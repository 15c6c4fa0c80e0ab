// Bloom, firelight and the depth fade, however a game builds its frame.
import { onBothBackends } from "../support/browser.js";
import { expectNear, hue } from "../support/picture.js";

/** Where a glowing square in the middle has only its halo. */
const HALO = [0.3, 0];

onBothBackends((inScene, { takeFaults }) => {
    test.each([
        ["the world's camera, under the interface", 1, "whole"],
        ["a camera that draws over the sky's", 2, "whole"],
        ["a small view in a corner", 2, "corner"],
        ["the other half of a split screen", 2, "half"],
    ])("with an effect in %s, bloom adds a halo and loses nothing", async (_, layerMask, layout) => {
        const [plain, bloomed, restored] = await inScene(
            async ({ scene, camera, dot, pane, shot }, [layerMask, layout]) => {
                const second = Object.assign(camera.clone("second"), { layerMask: 2 });
                camera.layerMask = 1;
                scene.activeCameras = [camera, second];
                scene.clearColor = new B.Color4(0, 0, 0.2, 1);
                if (layout === "corner") {
                    second.viewport = new B.Viewport(0.25, 0, 0.75, 0.75);
                } else if (layout === "half") {
                    [camera.viewport, second.viewport] = [0, 0.5].map((x) => new B.Viewport(x, 0, 0.5, 1));
                }
                Object.assign(pane(1, [0, 0.6, 0]), { layerMask: 1 }).position.set(-0.5, 0.5, 1);
                // Two panes of glass in the second camera, over what the first has drawn.
                for (const z of [0, 1]) {
                    Object.assign(pane(0.5, [0, 0.3, 1], 0.5), { layerMask: 2 }).position.set(-0.75, 0.75, z);
                }
                const vfx = dot({ size: 0.375, color: "#f00", glow: 6 });
                vfx.position.set(0.5, -0.5, 0);
                vfx.layerMask = layerMask;
                const plain = await shot();
                const bloom = K.EnableBloom(scene, { kernel: 32 });
                const bloomed = await shot();
                bloom.dispose();
                return [plain, bloomed, await shot()];
            },
            [layerMask, layout],
        );
        const [before, after] = [plain, bloomed].map((picture) => picture.pixels);
        const changed = (channel) => after.filter((pixel, at) => Math.abs(pixel[channel] - before[at][channel]) > 3);
        expect(plain.blob(({ g }) => g > 140).count).toBeGreaterThan(1000);
        expect(changed("r").length).toBeGreaterThan(100);
        expect([changed("g").length, changed("b").length, restored.maxDifference(plain)]).toEqual([0, 0, 0]);
    });

    test("bloom in a scene that is drawn over another keeps that one", async () => {
        const picture = await inScene(async ({ engine, scene, dot, shot }) => {
            const under = new B.Scene(engine);
            under.clearColor = new B.Color4(0, 0.6, 0, 1);
            new B.FreeCamera("under", B.Vector3.Zero(), under);
            scene.autoClear = false;
            scene.onBeforeAnimationsObservable.add(() => under.render());
            dot({ size: 0.5, color: "#f00", glow: 6 });
            K.EnableBloom(scene);
            const picture = await shot();
            under.dispose();
            return picture;
        });
        expectNear(picture.at(0.95, 0.95), [0, 153, 0], 1);
        expect(picture.at(...HALO)[0]).toBeGreaterThan(30);
    });

    test.each([
        ["an HDR pipeline", "new B.DefaultRenderingPipeline('game', true, scene)"],
        ["a pipeline without HDR", "new B.DefaultRenderingPipeline('game', false, scene)"],
        ["a pipeline with its own bloom", "new B.DefaultRenderingPipeline('game', true, scene).bloomEnabled = true"],
        ["an 8-bit post-process", "new B.PassPostProcess('game', 1, scene.activeCamera)"],
        [
            "image processing alone",
            "new B.ImageProcessingPostProcess('game', 1, scene.activeCamera, 2, null, false, 2)",
        ],
    ])("with %s, the picture is the same whichever comes first", async (_, make) => {
        const draw = (isBloomFirst) =>
            inScene(`async ({ scene, dot, shot }) => {
                dot({ size: 0.5, color: "#fff8e0", glow: 6 });
                const steps = [() => K.EnableBloom(scene), () => (${make})];
                for (const step of ${isBloomFirst} ? steps : steps.reverse()) {
                    step();
                    await shot();
                }
                return shot();
            }`);
        const [early, late] = [await draw(true), await draw(false)];
        expect(early.at(0.27, 0)[0]).toBeGreaterThan(8);
        expect(early.maxDifference(late)).toBeLessThanOrEqual(1);
    });

    test("bloom outlasts the game's pipeline, and its handle follows the one in use", async () => {
        const { before, after, names } = await inScene(async ({ scene, dot, shot }) => {
            dot({ size: 0.5, color: "#ff7010", glow: 6 });
            const bloom = K.EnableBloom(scene, { weight: 0.5 });
            const before = await shot();
            const pipeline = new B.DefaultRenderingPipeline("game", true, scene);
            const names = [bloom.pipeline.name, pipeline.bloomWeight];
            await shot();
            pipeline.dispose();
            return { before, after: await shot(), names: [...names, bloom.pipeline.name] };
        });
        expect([names, before.at(...HALO)[0] > 10]).toEqual([["game", 0.5, "Kindling bloom"], true]);
        expect(after.maxDifference(before)).toBe(0);
    });

    test.each([false, true])("a frame graph's bloom task glows as the pipeline does (linear: %s)", async (isLinear) => {
        const draw = (isGraph) =>
            inScene(
                async ({ scene, dot, shot, useGraph }, [isGraph, isLinear]) => {
                    dot({ size: 0.5, color: "#2080ff", glow: 6 });
                    if (!isGraph) {
                        void (isLinear && new B.DefaultRenderingPipeline("game", true, scene));
                        K.EnableBloom(scene);
                        return shot();
                    }
                    const more = (graph, drawn) =>
                        [
                            K.CreateBloomTask("bloom", graph),
                            ...(isLinear ? [new B.FrameGraphImageProcessingTask("finish", graph)] : []),
                        ].reduce((sourceTexture, task) => {
                            graph.addTask(Object.assign(task, { sourceTexture }));
                            return task.outputTexture;
                        }, drawn.outputTexture);
                    await useGraph({ more, disableImageProcessing: isLinear });
                    return shot();
                },
                [isGraph, isLinear],
            );
        const [graph, pipeline] = [await draw(true), await draw(false)];
        expect(graph.at(...HALO)[2]).toBeGreaterThan(30);
        expectNear(hue(graph.at(...HALO)), 214, 14);
        expect(graph.maxDifference(pipeline)).toBeLessThanOrEqual(12);
    });

    test("EnableBloom under a frame graph says what to do instead, once", async () => {
        await inScene(async ({ scene, shot, useGraph }) => {
            K.EnableBloom(scene);
            await useGraph();
            await shot();
        });
        expect(takeFaults()).toEqual([expect.stringContaining("CreateBloomTask")]);
    });

    test("under a frame graph, firelight lights a wall and the depth fade softens a particle on it", async () => {
        const draw = (isGraph) =>
            inScene(async ({ scene, system, dot, play, shot, useGraph }, isGraph) => {
                const wall = B.CreatePlane("wall", { size: 2 }, scene);
                wall.material = Object.assign(new B.StandardMaterial("wall", scene), {
                    specularColor: B.Color3.Black(),
                });
                const light = { color: "#0f0", flicker: 0, range: 50 };
                dot({ period: 1, color: "#f00", size: 1, light }).position.z = -0.25;
                dot({ emission: { rate: 300 }, size: 0 }).position.z = 90;
                K.EnableFirelight(scene);
                K.EnableDepthFade(scene, { softness: 1 });
                system.lod = { near: 20, far: 40, least: 0 };
                await (isGraph && useGraph());
                await shot();
                play(1);
                return { picture: await shot(), detail: system.stats.detail };
            }, isGraph);
        const [graph, plain] = [await draw(true), await draw(false)];
        // 255 × smoothstep(0, 1, 0.25).
        expectNear(graph.picture.at(0, 0.3)[0], 40, 2);
        expect([graph.picture.at(0.7, 0)[1] > 60, graph.detail]).toEqual([true, 0]);
        expect(graph.picture.maxDifference(plain.picture)).toBeLessThanOrEqual(2);
    });
});
