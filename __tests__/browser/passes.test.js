// Which of a game's passes effects are drawn in, in what colours, and when their clock runs.
import { onBothBackends } from "../support/browser.js";
import { expectNear, hue } from "../support/picture.js";

const RED = [255, 0, 0];
const BLACK = [0, 0, 0];

onBothBackends((inScene, { backend, takeFaults }) => {
    describe("a glow layer", () => {
        test.each(["GlowLayer", "a frame graph's task"])(
            "%s: a flame hides a lamp's glow, and glows itself",
            async (kind) => {
                const [alone, lit] = await inScene(async ({ scene, dot, pane, shot, useGraph }, kind) => {
                    dot({ size: 1, color: "#ff7010", glow: 6 }).position.x = -0.3;
                    dot({ size: 0.25, color: "#808080" }).position.set(0.75, 0.75, 0);
                    if (kind === "GlowLayer") {
                        new B.GlowLayer("glow", scene);
                    } else {
                        const more = (graph, objectRendererTask) => {
                            const task = new B.FrameGraphGlowLayerTask("glow", graph, scene);
                            graph.addTask(
                                Object.assign(task, {
                                    objectRendererTask,
                                    targetTexture: objectRendererTask.outputTexture,
                                }),
                            );
                            return task.outputTexture;
                        };
                        await useGraph({ more });
                    }
                    const alone = await shot();
                    pane(0.5, [0, 0, 1]).position.set(-0.3, 0, 1);
                    await shot();
                    return [alone, await shot()];
                }, kind);
                expect(lit.at(-0.3, 0)).toEqual(alone.at(-0.3, 0));
                // Still orange: the layer adds a little of the flame to itself.
                expectNear(hue(alone.at(-0.3, 0)), 33, 11);
                expect(alone.at(0.25, 0)[0]).toBeGreaterThan(20);
                expect([alone.at(0.75, 0.75), alone.at(0.75, 0.57)]).toEqual([[128, 128, 128], BLACK]);
            },
        );

        test("a wall hides a flame's glow, and a layer for chosen meshes is only hidden by effects", async () => {
            const [walled, chosen] = await inScene(async ({ scene, dot, pane, shot }) => {
                const layer = new B.GlowLayer("glow", scene);
                const wall = pane(2, [0, 0, 0]);
                wall.position.z = -1;
                dot({ size: 1, color: "#f00", glow: 6 });
                const walled = await shot();
                wall.dispose();
                const lamp = pane(0.5, [0, 0, 1]);
                lamp.position.z = 1;
                layer.addIncludedOnlyMesh(lamp);
                return [walled, await shot()];
            });
            expect([walled.blob().count, chosen.at(0, 0), chosen.at(0.55, 0)]).toEqual([0, RED, BLACK]);
        });

        test.each(["material", "GPUParticleSystem"])("a look on a %s glows too", async (kind) => {
            const [plain, glowing] = await inScene(async ({ scene, pane, solid, shot, play, snap }, kind) => {
                if (kind === "material") {
                    pane(1, [0, 0, 0]).material = K.CreatePanelFireMaterial("fire", { seed: 1 }, scene);
                } else {
                    const system = new B.GPUParticleSystem("system", { capacity: 4 }, scene);
                    Object.assign(system, {
                        emitter: B.Vector3.Zero(),
                        minLifeTime: 99,
                        maxLifeTime: 99,
                        emitRate: 60,
                    });
                    Object.assign(system, { minEmitPower: 0, maxEmitPower: 0 }).createPointEmitter(
                        B.Vector3.Up(),
                        B.Vector3.Up(),
                    );
                    K.WrapParticleSystem("wrapped", system, { look: solid, color: "#f00", glow: 6 });
                    system.start();
                    for (let frame = 0; frame < 4; frame++) {
                        await shot();
                        play(0.1);
                    }
                }
                const plain = await shot();
                new B.GlowLayer("glow", scene);
                await shot();
                await shot();
                return [plain, snap()];
            }, kind);
            expect([plain.at(0, -0.4)[0], plain.at(0, -0.55), glowing.at(0, -0.55)[0] > 15]).toEqual([
                255,
                BLACK,
                true,
            ]);
        });
    });

    test("a highlight layer does not take an effect's quad for a hole in its mesh", async () => {
        const picture = await inScene(
            async ({ scene, dot, pane, shot }) => {
                new B.HighlightLayer("highlight", scene, { innerGlow: false }).addMesh(
                    pane(1.5, [0, 0, 0]),
                    B.Color3.Green(),
                );
                dot({ size: 0.5, color: [1, 0, 0, 0.5] }).position.z = -1;
                await shot();
                return shot();
            },
            undefined,
            { stencil: true },
        );
        expect(picture.at(0.8, 0)[1]).toBeGreaterThan(20);
        expectNear(picture.at(0, 0), [128, 0, 0], 1);
    });

    test("the mask of a MeshUVSpaceRenderer, and the ids of a GPUPicker, hold no effect", async () => {
        const { masks, picked } = await inScene(async ({ scene, dot, pane, shot }) => {
            const mesh = pane(1, [0, 0, 1]);
            mesh.setVerticesData(
                "uv",
                mesh.getVerticesData("uv").map((value) => value / 4),
            );
            const masks = [];
            for (const hasEffect of [false, true]) {
                void (hasEffect && (dot({ size: 3 }).position.z = -1));
                await shot();
                const renderer = new B.MeshUVSpaceRenderer(mesh, scene, {
                    width: 16,
                    height: 16,
                    uvEdgeBlending: true,
                });
                while (!renderer.isReady()) {
                    await shot();
                }
                await shot();
                const pixels = await scene.customRenderTargets.at(-1).readPixels();
                masks.push(pixels.filter((value, at) => value > 0 && at % (pixels.length / 256) === 0).length);
            }
            const picker = new B.GPUPicker();
            picker.setPickingList([mesh]);
            let picked;
            void picker.pickAsync(64, 64).then((result) => (picked = result?.mesh?.name ?? "nothing"));
            while (!picked) {
                await shot();
            }
            picker.dispose();
            return { masks, picked };
        });
        expect([masks, picked]).toEqual([[16, 16], "pane"]);
    });

    test.each(["with a mesh", "with none"])("a ReflectiveShadowMap %s leaves the picture as it was", async (kind) => {
        const picture = await inScene(async ({ scene, dot, pane, shot }, kind) => {
            const light = new B.DirectionalLight("sun", new B.Vector3(0, 0.1, 1), scene);
            light.position.z = -5;
            const wall = pane(2, [0, 0, 1]);
            wall.position.z = 1;
            const map = new B.ReflectiveShadowMap(scene, light, { width: 16, height: 16 });
            void (kind === "with a mesh" && map.addMesh(wall));
            dot({ size: 0.5, color: "#f00" });
            await shot();
            return shot();
        }, kind);
        expect([picture.at(0, 0), picture.at(0.7, 0)]).toEqual([RED, [0, 0, 255]]);
    });

    test("each switch of a target does to an effect what it does to Babylon's own particle", async () => {
        const cases = await inScene(async ({ scene, camera, dot, shot }) => {
            const color = new B.Color4(0.5, 0.25, 0.75, 1);
            const system = Object.assign(new B.ParticleSystem("system", 1, scene), {
                particleTexture: B.RawTexture.CreateRGBATexture(new Uint8Array(4).fill(255), 1, 1, scene),
                emitter: new B.Vector3(0.5, 0, 0),
                blendMode: B.ParticleSystem.BLENDMODE_STANDARD,
                ...{ color1: color, color2: color, colorDead: color, minSize: 0.5, maxSize: 0.5 },
                ...{ minEmitPower: 0, maxEmitPower: 0, minLifeTime: 1e4, maxLifeTime: 1e4, manualEmitCount: 1 },
            });
            system.createPointEmitter(B.Vector3.Up(), B.Vector3.Up());
            system.start();
            dot({ size: 0.5, color }).position.x = -0.5;
            const switches = {
                plain: () => {},
                disableImageProcessing: (target) => (target.disableImageProcessing = true),
                "an empty list": (target) => (target.particleSystemList = []),
                "the scene's list": (target) => (target.particleSystemList = scene.particleSystems),
                "no transparent meshes": (target) => (target._objectRenderer.renderTransparentMeshes = false),
                exposure: () => (scene.imageProcessingConfiguration.exposure = 2),
                "exposure, disabled": (target) => (target.disableImageProcessing = true),
                particlesEnabled: () => (scene.particlesEnabled = false),
            };
            const cases = {};
            for (const [name, flip] of Object.entries(switches)) {
                const target = Object.assign(new B.RenderTargetTexture(name, 16, scene), { activeCamera: camera });
                scene.customRenderTargets.push(target);
                flip(target);
                await shot();
                const screen = await shot();
                const pixels = await target.readPixels();
                cases[name] = {
                    screen,
                    target: [4, 12].map((x) => [...pixels.subarray((128 + x) * 4, (128 + x) * 4 + 3)]),
                };
                target.dispose();
            }
            return cases;
        });
        expectNear(cases.plain.target[0], [128, 64, 191], 1);
        // Each to the power of 2.2.
        expectNear(cases.disableImageProcessing.target[0], [55, 12, 135], 1);
        expect([cases["an empty list"].target[0], cases.particlesEnabled.screen.blob().count]).toEqual([BLACK, 0]);
        for (const [name, { screen, target }] of Object.entries(cases)) {
            const off = (ours, theirs) => ours.some((value, channel) => Math.abs(value - theirs[channel]) > 1);
            expect([name, off(...target), off(screen.at(-0.5, 0), screen.at(0.5, 0))]).toEqual([name, false, false]);
        }
    });

    test.each(["forceWireframe", "forcePointsCloud"])("%s harms nothing", async (name) => {
        const [during, after] = await inScene(async ({ scene, dot, shot }, name) => {
            dot({ size: 1, color: "#f00" });
            await shot();
            scene[name] = true;
            const during = await shot();
            scene[name] = false;
            return [during, await shot()];
        }, name);
        expect([during.blob().width, after.at(0.2, 0)]).toEqual([expect.closeTo(1, 1), RED]);
    });

    test.each([
        ["the scene's list, which is empty", {}, RED],
        ["order-independent transparency", { useOITForTransparentMeshes: true }, RED],
        ["no transparent meshes", { renderTransparentMeshes: false }, RED],
        ["no particles", { renderParticles: false }, BLACK],
        ["a list of its own", { objectList: { meshes: [], particleSystems: [] } }, BLACK],
    ])("a frame graph's task with %s", async (_, settings, expected) => {
        const picture = await inScene(async ({ dot, pane, shot, useGraph }, settings) => {
            pane(0.25, [0, 0, 1], 0.5).position.x = 0.75;
            dot({ size: 0.5, color: "#f00" });
            await useGraph(settings);
            return shot();
        }, settings);
        expect(picture.at(0, 0)).toEqual(expected);
    });

    test("three views, or a scene drawn twice, take one step of time in each frame", async () => {
        const [views, twice] = await inScene(async ({ engine, scene, camera, system, dot, shot }) => {
            const vfx = dot({ period: 1, size: 1, color: "#f00" });
            await shot();
            scene.useConstantAnimationDeltaTime = system.autoUpdate = true;
            const run = (draw) =>
                new Promise((resolve) => {
                    const [first, start] = [engine.frameId, vfx.time];
                    const observer = engine.onEndFrameObservable.add(() => {
                        if (engine.frameId === first + 5) {
                            observer.remove(true);
                            engine.stopRenderLoop();
                            resolve(vfx.time - start);
                        }
                    });
                    engine.runRenderLoop(draw);
                });
            const canvases = [0, 1, 2].map(() => document.createElement("canvas"));
            canvases.forEach((canvas) => engine.registerView(canvas, camera.clone("view")));
            const seconds = await run(() => scene.render());
            const reds = canvases.map((canvas) => canvas.getContext("2d").getImageData(64, 64, 1, 1).data[0]);
            canvases.forEach((canvas) => engine.unRegisterView(canvas));
            return [{ seconds, reds }, await run(() => [scene.render(), scene.render()])];
        });
        expectNear([views.seconds, twice, ...views.reds], [0.08, 0.08, 255, 255, 255], 1e-6);
    });

    test.each(["a look that is new", "a texture that is loading"])("a flash waits for %s", async (kind) => {
        const { lit, finishes } = await inScene(async ({ engine, scene, system, dot, snap }, kind) => {
            const pause = () => new Promise((resolve) => setTimeout(resolve, 5));
            const texture = B.RawTexture.CreateRGBATexture(new Uint8Array(4).fill(255), 1, 1, scene);
            const isLate = kind === "a texture that is loading";
            const look = isLate
                ? K.spriteLook({ texture })
                : K.DefineLook("new", {
                      glsl: "vec4 shade(Surface surface) { return vec4(1.0, 0.0123, 0.0, 1.0); }",
                      wgsl: "fn shade(surface: Surface) -> vec4f { return vec4f(1.0, 0.0123, 0.0, 1.0); }",
                  });
            // Whatever the machine, nothing is ready for the first five frames.
            const { isReady } = B.Effect.prototype;
            let frame = 0;
            texture.isReady = () => frame >= 5;
            B.Effect.prototype.isReady = function () {
                return (isLate || frame >= 5) && isReady.call(this);
            };
            let finishes = 0;
            dot({ look, lifetime: 0.11, size: 1 }).onFinishedObservable.add(() => finishes++);
            system.autoUpdate = true;
            engine.getDeltaTime = () => 40;
            const lit = [];
            for (; finishes === 0 && frame < 2000; frame++) {
                lit.push(snap());
                await pause();
            }
            B.Effect.prototype.isReady = isReady;
            delete engine.getDeltaTime;
            return { lit: lit.slice(-3), finishes };
        }, kind);
        expect([lit.map((picture) => picture.at(0, 0)[0]), finishes]).toEqual([[255, 255, 0], 1]);
    });

    test("a flash whose look or texture never comes still finishes", async () => {
        const finishes = await inScene(async ({ engine, scene, system, dot, shot }) => {
            const texture = B.RawTexture.CreateRGBATexture(new Uint8Array(4), 1, 1, scene);
            const broken = K.DefineLook("broken", {
                glsl: "vec4 shade(Surface s) { no; }",
                wgsl: "fn shade(s: Surface) { no; }",
            });
            let finishes = 0;
            for (const look of [broken, K.spriteLook({ texture })]) {
                dot({ look, lifetime: 0.1 }).onFinishedObservable.add(() => finishes++);
            }
            texture.dispose();
            system.autoUpdate = true;
            engine.getDeltaTime = () => 40;
            for (let round = 0; round < 3; round++) {
                await shot();
            }
            delete engine.getDeltaTime;
            return finishes;
        });
        expect([finishes, takeFaults().some((fault) => fault.includes('DefineLook("broken")'))]).toEqual([2, true]);
    });

    if (backend === "webgpu") {
        test("outside compatibility mode, a draw still grows with its particles", async () => {
            const picture = await inScene(async ({ engine, dot, shot }) => {
                engine.compatibilityMode = false;
                try {
                    for (const x of [-0.5, 0, 0.5]) {
                        dot().position.x = x;
                        await shot();
                    }
                    return await shot();
                } finally {
                    engine.compatibilityMode = true;
                }
            });
            expect(picture.blob().count).toBe(3 * 64);
        });
    }

    if (backend === "webgl2") {
        test("on WebGL1 there is one clear error, and the game goes on without effects", async () => {
            const { picture, errors, finishes } = await inScene(
                async ({ scene, errors, pane, play, shot, everyEffect }) => {
                    pane(0.5, [0, 1, 0]);
                    K.EnableBloom(scene);
                    K.EnableFirelight(scene);
                    K.EnableDepthFade(scene);
                    await K.PreloadVfxAsync(scene);
                    everyEffect();
                    pane(2, [1, 1, 1]).material = K.CreatePanelFireMaterial("fire", {}, scene);
                    let finishes = 0;
                    K.CreateEmbers("hit", K.Presets.sparkBurst, scene).onFinishedObservable.add(() => finishes++);
                    play(2);
                    return { picture: await shot(), errors, finishes };
                },
                undefined,
                { disableWebGL2Support: true },
            );
            const message = expect.stringContaining("effects need WebGL2 or WebGPU");
            expect([errors, takeFaults(), finishes]).toEqual([[message], [message], 1]);
            expect([picture.blob().count, picture.at(0, 0)]).toEqual([32 * 32, [0, 255, 0]]);
        });
    }
});
