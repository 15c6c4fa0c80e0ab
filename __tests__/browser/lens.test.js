import { onBothBackends } from "../support/browser.js";
import { expectNear } from "../support/picture.js";

onBothBackends((inScene) => {
    test.each(["perspective", "orthographic", "logarithmic", "reversed", "two cameras"])(
        "under depth of field, what is in focus is sharp and what is not is blurred: %s",
        async (kind) => {
            const [plain, focused] = await inScene(async ({ engine, scene, camera, dot, pane, shot }, kind) => {
                engine.useReverseDepthBuffer = kind === "reversed";
                Object.assign(camera, { minZ: 1, maxZ: 100 });
                const spread = kind === "orthographic" ? 1 : 4;
                if (kind !== "orthographic") {
                    Object.assign(camera, { mode: B.Camera.PERSPECTIVE_CAMERA, fov: 2 * Math.atan(0.1) });
                }
                const backdrop = pane(40, [0, 0, 0.2]);
                backdrop.position.z = 50;
                backdrop.material.useLogarithmicDepth = kind === "logarithmic";
                dot({ size: 0.25, color: "#ff8000" }).position.x = -0.5;
                dot({ size: 0.25 * spread, color: "#ff8000" }).position.set(0.5 * spread, 0, 30);
                const cameras = kind === "two cameras" ? [camera.clone("other"), camera] : [camera];
                scene.activeCameras = cameras;
                const pipeline = new B.DefaultRenderingPipeline("game", true, scene, cameras);
                const plain = await shot();
                pipeline.depthOfFieldEnabled = true;
                Object.assign(pipeline.depthOfField, { focusDistance: 10000, focalLength: 800, fStop: 1.4 });
                const focused = await shot();
                engine.useReverseDepthBuffer = false;
                return [plain, focused];
            }, kind);
            const inNear = ({ x, y }) => Math.abs(x + 0.5) < 0.125 && Math.abs(y) < 0.125;
            expect(plain.maxDifference(focused, inNear)).toBeLessThanOrEqual(3);
            expect(plain.maxDifference(focused, ({ x }) => x > 0)).toBeGreaterThan(60);
        },
    );

    test.each(["perspective", "orthographic"])(
        "a frame graph's depth of field leaves sharp what is in focus, and the depth that the graph shares alone: %s",
        async (kind) => {
            const [focused, plain] = await inScene(async ({ scene, camera, dot, pane, shot, useGraph }, kind) => {
                Object.assign(camera, { minZ: 1, maxZ: 100 });
                const spread = kind === "orthographic" ? 1 : 4;
                if (kind !== "orthographic") {
                    Object.assign(camera, { mode: B.Camera.PERSPECTIVE_CAMERA, fov: 2 * Math.atan(0.1) });
                }
                pane(40, [0, 0, 0.2]).position.z = 50;
                dot({ size: 0.25, color: "#ff8000" }).position.x = -0.5;
                dot({ size: 0.25 * spread, color: "#ff8000" }).position.set(0.5 * spread, 0, 30);
                // Drawn afterwards, and just behind the first.
                const later = pane(0.1, [0, 1, 0]);
                later.position.set(-0.5, 0, 0.01);
                scene.removeMesh(later);
                let lens;
                await useGraph({
                    more(graph, { outputTexture, outputDepthTexture: depthTexture, objectList }) {
                        const { PREPASS_DEPTH_TEXTURE_TYPE: type, TEXTURETYPE_FLOAT, TEXTUREFORMAT_RED } = B.Constants;
                        const depth = Object.assign(new B.FrameGraphGeometryRendererTask("depth", graph, scene), {
                            ...{ camera, objectList, depthTexture },
                            textureDescriptions: [
                                { type, textureType: TEXTURETYPE_FLOAT, textureFormat: TEXTUREFORMAT_RED },
                            ],
                        });
                        const over = Object.assign(new B.FrameGraphObjectRendererTask("over", graph, scene), {
                            ...{ camera, depthTexture, targetTexture: outputTexture, renderParticles: false },
                            objectList: { meshes: [later], particleSystems: [] },
                        });
                        lens = Object.assign(new B.FrameGraphDepthOfFieldTask("lens", graph), {
                            ...{
                                camera,
                                sourceTexture: over.outputTexture,
                                depthTexture: depth.geometryViewDepthTexture,
                            },
                            depthSamplingMode: B.Constants.TEXTURE_NEAREST_SAMPLINGMODE,
                        });
                        Object.assign(lens.depthOfField, { focusDistance: 10000, focalLength: 800, fStop: 1.4 });
                        [depth, over, lens].forEach((task) => graph.addTask(task));
                        return lens.outputTexture;
                    },
                });
                const focused = await shot();
                lens.disabled = true;
                return [focused, await shot()];
            }, kind);
            expectNear([...plain.at(-0.5, 0), ...plain.at(-0.6, 0)], [0, 255, 0, 255, 128, 0], 2);
            const inNear = ({ x, y }) => Math.abs(x + 0.5) < 0.125 && Math.abs(y) < 0.125;
            expect(plain.maxDifference(focused, inNear)).toBeLessThanOrEqual(3);
            expect(plain.maxDifference(focused, ({ x }) => x > 0)).toBeGreaterThan(60);
        },
    );

    test("a campfire in focus is sharp", async () => {
        const [plain, focused] = await inScene(async ({ scene, camera, play, shot }) => {
            Object.assign(camera, { mode: B.Camera.PERSPECTIVE_CAMERA, fov: 2 * Math.atan(0.1), maxZ: 100 });
            K.CreateCampfire("camp", { seed: 1, smoke: false, embers: false }, scene).position.y = -0.7;
            play(1);
            const pipeline = new B.DefaultRenderingPipeline("game", true, scene);
            const plain = await shot();
            pipeline.depthOfFieldEnabled = true;
            Object.assign(pipeline.depthOfField, { focusDistance: 10000, focalLength: 800, fStop: 1.4 });
            return [plain, await shot()];
        });
        const inFlame = plain.differences(focused, ({ r }) => r > 200);
        expect(inFlame.length).toBeGreaterThan(500);
        expect(inFlame.filter((difference) => difference > 10).length / inFlame.length).toBeLessThan(0.02);
    });

    test("only the map that depth of field uses has effects, and only their dense pixels that nothing hides", async () => {
        const depths = await inScene(async ({ scene, camera, dot, pane, shot }) => {
            Object.assign(camera, { minZ: 2, maxZ: 22 });
            dot({ size: 0.25 }).position.x = -0.5;
            dot({ size: 0.25, color: [1, 1, 1, 0.2] });
            dot({ size: 0.25 }).position.x = 0.5;
            pane(0.25, [0, 0, 1]).position.set(0.5, 0, -4);
            const read = async (renderer) => {
                await shot();
                const pixels = await renderer.getDepthMap().readPixels();
                return [32, 64, 96].map((column) => pixels[((64 * 128 + column) * pixels.length) / 128 ** 2]);
            };
            const shared = scene.enableDepthRenderer(camera, false, true);
            const own = new B.DepthRenderer(scene, B.Constants.TEXTURETYPE_FLOAT, camera);
            scene.customRenderTargets.push(own.getDepthMap());
            const pipeline = new B.DefaultRenderingPipeline("game", true, scene);
            const before = await read(shared);
            pipeline.depthOfFieldEnabled = true;
            const [during, other] = [await read(shared), await read(own)];
            pipeline.depthOfFieldEnabled = false;
            return { before, during, other, after: await read(shared) };
        });
        // Ten metres away is 0.4 of the way from the near plane to the far one, and six is 0.2.
        expectNear(depths.during, [0.4, 1, 0.2], 0.01);
        expectNear([...depths.before, ...depths.other, ...depths.after], [1, 1, 0.2, 1, 1, 0.2, 1, 1, 0.2], 0.01);
    });

    test.each([0.5, 2, 6])(
        "under TAA with clampHistory, an ember at %s m/s is at most twice as long",
        async (speed) => {
            const [plain, clamped, unclamped] = await inScene(async ({ scene, camera, system, shot, snap }, speed) => {
                const flight = async () => {
                    const ember = K.CreateEmbers(
                        "ember",
                        {
                            seed: 1,
                            rate: 0,
                            size: 0.05,
                            lifetime: 2,
                            speed,
                            drag: 0,
                            gravity: [0, 0, 0],
                            turbulence: { strength: 0 },
                            shape: { radius: 0, angle: 0 },
                        },
                        scene,
                    );
                    ember.position.y = -0.3 * speed;
                    await shot();
                    ember.emit(1);
                    const picture = Array.from({ length: 20 }, () => (system.update(1 / 60), snap())).at(-1);
                    ember.dispose();
                    return picture;
                };
                const plain = await flight();
                const taa = new B.TAARenderingPipeline("taa", scene, [camera]);
                taa.clampHistory = true;
                const clamped = await flight();
                taa.clampHistory = false;
                return [plain, clamped, await flight()];
            }, speed);
            const length = (picture) => picture.blob().height;
            // Its size, and 0.06 s of its flight, less the dim ends.
            expectNear(length(plain), 0.05 + 0.06 * speed, 0.07);
            expect(length(clamped)).toBeGreaterThan(0.5 * length(plain));
            expect(length(clamped)).toBeLessThanOrEqual(2 * length(plain));
            expect(length(unclamped)).toBeGreaterThan(2 * length(plain));
        },
    );
});
