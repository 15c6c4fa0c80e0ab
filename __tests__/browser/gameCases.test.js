// Situations from real games, each with every prefab under both simulations.
import { onBothBackends } from "../support/browser.js";
import { expectNear } from "../support/picture.js";

const PIXEL = 2 / 128;

onBothBackends((inScene, { getPage, backend }) => {
    test.each([
        ["frozen meshes", 2],
        ["aggressive priority", 2],
        ["order-independent transparency", 64],
        ["reverse depth", 2],
        // This and the peeling draw to a float target, which keeps light past white where flames overlap.
        ["SSAO2", 64],
        ["a container that took the whole scene", 2],
        ...(backend === "webgpu"
            ? [
                  ["standard snapshots", 2],
                  ["fast snapshots", 2],
              ]
            : []),
    ])("%s: new effects show and animate, and the rest is unharmed", async (name, tolerance) => {
        const { plain, before, arranged, later, after } = await inScene(async (tools, name) => {
            const { play, shot, pane, everyEffect } = tools;
            pane(0.3, [0, 1, 0]).position.set(-0.83, -0.8, -3);
            pane(0.3, [0, 0, 1], 0.5).position.set(-0.1, 0.85, 3);
            let effects = everyEffect();
            play(0.5);
            const plain = await shot();
            effects.forEach((vfx) => vfx.dispose());
            const undo = await arrangements[name](tools);
            await shot();
            const before = await shot();
            effects = everyEffect();
            play(0.5);
            await shot();
            const arranged = await shot();
            play(0.3);
            const later = await shot();
            effects.forEach((vfx) => vfx.dispose());
            const after = await shot();
            undo?.();
            return { plain, before, arranged, later, after };
        }, name);
        // Order-independent transparency changes the glass by itself.
        const isGlass = ({ x, y }) => y > 0.68 && Math.abs(x + 0.1) < 0.17;
        expect(plain.blob().count).toBeGreaterThan(1500);
        // WebGPU draws to a texture upside down, which changes a few pixels of the crisp edges of such small flames.
        expect(
            arranged.differences(plain, (pixel) => !isGlass(pixel)).filter((by) => by > tolerance).length,
        ).toBeLessThan(tolerance > 2 && backend === "webgpu" ? 0.01 * plain.blob().count : 12);
        expect(later.countDiffering(arranged, 20)).toBeGreaterThan(300);
        expect([arranged.at(-0.1, 0.95), after.maxDifference(before), before.at(-0.83, -0.8)]).toEqual([
            before.at(-0.1, 0.95),
            0,
            [0, 255, 0],
        ]);
    });

    if (backend === "webgpu") {
        async function turnToward(factory, count, scale = 1, seconds = 0) {
            return inScene(
                async ({ engine, scene, camera, shot, snap, play }, [factory, count, scale, seconds]) => {
                    for (let seed = 0; seed < count; seed++) {
                        const effect = K[factory]("effect", { seed }, scene);
                        effect.position.set(seed > 0 ? 50 : 0, -0.5, 0);
                        effect.scaling.setAll(scale);
                    }
                    play(seconds);
                    await shot();
                    arrangements["fast snapshots"]({ engine });
                    await shot();
                    camera.position.x = 50;
                    const pictures = [snap(), snap()];
                    engine.snapshotRendering = false;
                    return pictures;
                },
                [factory, count, scale, seconds],
            );
        }

        test.each([40, 400])("under fast snapshots, turning toward %i fires blanks no frame", async (count) => {
            const pictures = await turnToward("CreateCampfire", count);
            expect(pictures.map((picture) => picture.at(0, -0.3)[0])).toEqual([255, 255]);
        });

        test.each([
            ["CreateFireTornado", 0.1],
            ["CreateElectricity", 1],
        ])(
            "under fast snapshots, nor does turning toward 200 of %s, whose pages take many entries",
            async (factory, scale) => {
                const pictures = await turnToward(factory, 200, scale, 0.3);
                expect(pictures.map((picture) => picture.blob().count > 400)).toEqual([true, true]);
            },
        );

        test("under fast snapshots the camera moves, a burst outgrows the recording, and the last effect leaves", async () => {
            const [moved, grown, gone] = await inScene(async ({ engine, camera, dot, pane, shot }) => {
                pane(0.2, [0, 0, 1]).position.y = 0.8;
                const first = dot({ color: "#f00", size: 0.03 });
                await shot();
                arrangements["fast snapshots"]({ engine });
                await shot();
                camera.position.x = 0.5;
                const moved = await shot();
                first.emit(30_000);
                const second = dot({ color: "#0f0" });
                second.position.set(0.5, 0, -1);
                const grown = await shot();
                [first, second].forEach((vfx) => vfx.dispose());
                const gone = await shot();
                engine.snapshotRendering = false;
                return [moved, grown, gone];
            });
            expectNear(moved.blob(({ r }) => r > 100).x, -0.5, PIXEL);
            expect([grown.at(0, 0), gone.at(0, 0), gone.at(-0.5, 0.8)]).toEqual([
                [0, 255, 0],
                [0, 0, 0],
                [0, 0, 255],
            ]);
        });
    }

    test.each(["logarithmic", "reverse"])(
        "under %s depth, walls hide what is behind them and no more",
        async (kind) => {
            const picture = await inScene(async ({ engine, camera, dot, pane, shot }, kind) => {
                camera.mode = B.Camera.PERSPECTIVE_CAMERA;
                camera.fov = 2 * Math.atan(0.1);
                engine.useReverseDepthBuffer = kind === "reverse";
                pane(3, [0, 0, 1]).material.useLogarithmicDepth = kind === "logarithmic";
                dot({ color: "#f00" }).position.set(-0.5, 0, -0.05);
                dot({ color: "#f00" }).position.set(0.5, 0, 0.05);
                const picture = await shot();
                engine.useReverseDepthBuffer = false;
                return picture;
            }, kind);
            expect([picture.at(-0.5, 0), picture.at(0.5, 0)]).toEqual([
                [255, 0, 0],
                [0, 0, 255],
            ]);
        },
    );

    test("each eye of a stereo rig sees an effect where it sees a mesh, and the clock steps once", async () => {
        const { image, time } = await inScene(async ({ scene, system, dot, pane, shot, snap }) => {
            scene.activeCamera = new B.StereoscopicFreeCamera("eyes", new B.Vector3(0, 0, -2), 0.3, true, scene);
            pane(0.25, [0, 0, 1]).position.set(0.1, 0.3, 0);
            const vfx = dot({ color: "#f00", size: 0.25, geometry: "fixed" });
            vfx.position.set(0.1, -0.3, 0);
            await shot();
            scene.useConstantAnimationDeltaTime = system.autoUpdate = true;
            return { image: snap(), time: vfx.time };
        });
        for (const side of [-1, 1]) {
            const [effect, mesh] = ["r", "b"].map((channel) =>
                image.blob((pixel) => pixel[channel] > 200 && pixel.x * side > 0),
            );
            expect(mesh.count).toBeGreaterThan(50);
            expectNear([effect.x, effect.width], [mesh.x, mesh.width], PIXEL);
        }
        expect(time).toBe(0.016);
    });

    // Babylon has multiview on WebGL2 alone.
    (backend === "webgl2" ? test : test.skip)(
        "each layer of a multiview target has the effect where that eye's matrices put it",
        async () => {
            const eyes = await inScene(async ({ scene, dot, shot }) => {
                // Set up as WebXR does it.
                const camera = new B.StereoscopicFreeCamera("eyes", new B.Vector3(0, 0, -2), 0.6, true, scene);
                camera._resizeOrCreateMultiviewTexture(128, 128);
                const target = camera._multiviewTexture;
                scene.activeCamera = Object.assign(camera, { _renderingMultiview: true, outputRenderTarget: target });
                scene.postProcessesEnabled = false;
                dot({ color: "#f00", size: 0.25, geometry: "fixed" }).position.set(0.1, 0, 2);
                await shot();
                await shot();
                const gl = scene.getEngine()._gl;
                const { width, height } = target.getSize();
                gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
                return [0, 1].map((layer) => {
                    const pixels = new Uint8Array(width * height * 4);
                    gl.framebufferTextureLayer(
                        gl.FRAMEBUFFER,
                        gl.COLOR_ATTACHMENT0,
                        target.renderTarget._colorTextureArray,
                        0,
                        layer,
                    );
                    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
                    const columns = [...Array(width * height).keys()]
                        .filter((at) => pixels[at * 4] > 200)
                        .map((at) => at % width);
                    const eye = camera.rigCameras[layer].getTransformationMatrix();
                    const project = (x) =>
                        ((1 + B.Vector3.TransformCoordinates(new B.Vector3(x, 0, 2), eye).x) / 2) * width;
                    return [
                        [Math.min(...columns), Math.max(...columns) + 1],
                        [project(-0.025), project(0.225)],
                    ];
                });
            });
            eyes.forEach(([seen, expected]) => expectNear(seen, expected, 1));
            expect(Math.abs(eyes[0][1][0] - eyes[1][1][0])).toBeGreaterThan(3);
        },
    );

    test("water reflects an effect above it, and not one below", async () => {
        const picture = await inScene(async ({ scene, camera, dot, shot }) => {
            camera.position.set(0, 10, -10);
            camera.setTarget(B.Vector3.Zero());
            const water = new M.WaterMaterial("water", scene, new B.Vector2(128, 128));
            Object.assign(water, {
                waveHeight: 0,
                bumpHeight: 0,
                colorBlendFactor: 0,
                colorBlendFactor2: 0,
                fresnelSeparate: true,
            });
            B.CreateGround("lake", { width: 9, height: 9 }, scene).material = water;
            dot({ color: "#f00", size: 0.3 }).position.set(-0.5, 0.7, 0);
            dot({ color: "#0f0", size: 0.3 }).position.set(0.5, -0.7, 0);
            await shot();
            const pixels = await water.reflectionTexture.readPixels();
            const count = (channel) => pixels.filter((value, at) => at % 4 === channel && value > 200).length;
            return [count(0), count(1)];
        });
        expectNear(picture, [(0.3 * 64) ** 2, 0], 45);
    });

    test("a reflection probe sees an effect at full width on each side", async () => {
        const counts = await inScene(async ({ scene, dot, shot }) => {
            const probe = new B.ReflectionProbe("probe", 64, scene);
            scene.customRenderTargets.push(probe.cubeTexture);
            for (const [x, z] of [
                [2, 0],
                [-2, 0],
                [0, 2],
                [0, -2],
            ]) {
                dot({ color: "#f00", size: 1, geometry: "upright" }).position.set(x, 0, z);
            }
            await shot();
            const faces = await Promise.all([0, 1, 4, 5].map((face) => probe.cubeTexture.readPixels(face)));
            return faces.map((pixels) => pixels.filter((value, at) => at % 4 === 0 && value > 200).length);
        });
        expect(counts).toEqual([256, 256, 256, 256]);
    });

    test("a target made for one screenshot has the effects, and one without particles has none", async () => {
        const reds = await inScene(async ({ engine, scene, camera, dot, shot }) => {
            dot({ color: "#f00", size: 1 });
            await shot();
            const reds = [];
            for (const renderParticles of [true, false]) {
                const target = Object.assign(new B.RenderTargetTexture("shot", 16, scene), {
                    activeCamera: camera,
                    renderParticles,
                });
                engine.beginFrame();
                target.render();
                engine.endFrame();
                reds.push((await target.readPixels())[(8 * 16 + 8) * 4]);
            }
            return reds;
        });
        expect(reds).toEqual([255, 0]);
    });

    test("a torch on a bone sits on it in the frame that it moves, and its smoke stays behind", async () => {
        const picture = await inScene(async ({ scene, dot, pane, shot, snap }) => {
            const body = pane(0.01, [0, 0, 0]);
            body.skeleton = new B.Skeleton("skeleton", "skeleton", scene);
            const bone = new B.Bone("hand", body.skeleton, null, B.Matrix.Identity());
            dot({ period: 1, emission: {}, color: "#f00" }).attachToBone(bone, body);
            dot({ color: "#0f0" }).attachToBone(bone, body);
            await shot();
            scene.onBeforeRenderObservable.add(() => (bone.position = new B.Vector3(0.5, 0, 0)));
            return snap();
        });
        expectNear([picture.blob(({ r }) => r > 200).x, picture.blob(({ g }) => g > 200).x], [0.5, 0], PIXEL);
    });

    test.each([0.01, 10])("under a parent scaled by %d every effect is the same, at that scale", async (scale) => {
        const [plain, scaled] = await inScene(async ({ scene, frame, play, shot, everyEffect }, scale) => {
            const pictures = [];
            for (const each of [1, scale]) {
                const parent = new B.TransformNode("parent", scene);
                parent.scaling.setAll(each);
                everyEffect().forEach((vfx) => (vfx.parent = parent));
                frame(each);
                play(0.5);
                pictures.push(await shot());
                parent.dispose();
            }
            return pictures;
        }, scale);
        expect(plain.blob().count).toBeGreaterThan(1500);
        expect(scaled.countDiffering(plain, 8)).toBeLessThan(30);
    });

    test("a torch held upside down burns and smokes upward", async () => {
        const [upright, inverted] = await inScene(async ({ scene, shot }) => {
            const torch = K.CreateCampfire("torch", { ...K.Presets.torch, seed: 1 }, scene);
            const upright = await shot();
            torch.rotation.z = Math.PI;
            torch.restart();
            return [upright, await shot()];
        });
        expect(inverted.blob().y).toBeGreaterThan(0.15);
        expect(inverted.maxDifference(upright)).toBeLessThanOrEqual(1);
    });

    test("a flame leans away from its motion and with the wind, gradually", async () => {
        const [still, sudden, blown, carried] = await inScene(async ({ camera, system, dot, play, shot }) => {
            const vfx = dot({
                period: 1,
                emission: {},
                geometry: "upright",
                size: 0.5,
                aspect: 0.2,
                pivot: [0.5, 0],
                wind: 0.25,
            });
            const pictures = [await shot()];
            system.wind.x = 2;
            play(1 / 60);
            pictures.push(await shot());
            play(2);
            pictures.push(await shot());
            system.wind.x = 0;
            for (let step = 0; step < 120; step++) {
                camera.position.x = vfx.position.x += 2 / 60;
                system.update(1 / 60);
            }
            return [...pictures, await shot()];
        });
        // The top moves by height × lean / (1 + lean), and the centre by half that.
        expectNear(
            [still, sudden, blown, carried].map((picture) => picture.blob().x),
            [0, 0.01, 1 / 12, -1 / 12],
            PIXEL,
        );
    });

    test("tint and intensity change each effect by itself, in one draw", async () => {
        const { image, draws } = await inScene(async ({ system, dot, shot }) => {
            const [left, right] = [-0.5, 0.5].map((x) =>
                dot({ period: 1, emission: {}, size: 0.5 }, { autoPlay: false }).spawn([x, 0, 0]),
            );
            await shot();
            left.tint.set(1, 0.5, 0);
            right.intensity = 0.25;
            return { image: await shot(), draws: system.stats.drawCalls };
        });
        expectNear(image.at(-0.5, 0), [255, 128, 0], 1);
        expect(draws).toBe(1);
        expectNear(image.blob(({ b }) => b > 200).width, 0.25, PIXEL);
    });

    test("the depth fade softens a particle by its distance from a wall, and goes when disposed", async () => {
        const [faded, plain] = await inScene(async ({ scene, dot, pane, shot }) => {
            const fade = K.EnableDepthFade(scene, { softness: 1 });
            pane(1, [0, 0, 0]).position.set(0, 0.5, 0);
            dot({ color: "#f00", size: 1 }).position.z = -0.25;
            await shot();
            const faded = await shot();
            fade.dispose();
            return [faded, await shot()];
        });
        // smoothstep(0, 1, 0.25) over the wall, and nothing over the sky.
        expectNear([faded.at(0, 0.3)[0], faded.at(0, -0.3)[0], plain.at(0, 0.3)[0]], [40, 255, 255], 2);
    });

    test("a campfire has no hard line on the floor, and flying through its plume never flashes", async () => {
        const { ground, flight } = await inScene(async ({ scene, camera, frame, shot, snap }) => {
            scene.clearColor = new B.Color4(1, 1, 1, 1);
            const smoke = K.CreateSmoke("smoke", { seed: 1 }, scene);
            frame(0.5);
            const ground = await shot();
            smoke.dispose();
            K.CreateCampfire("camp", { seed: 1 }, scene);
            await shot();
            camera.mode = B.Camera.PERSPECTIVE_CAMERA;
            const flight = Array.from(
                { length: 75 },
                (_, step) => (camera.position.set(0, 1.6, step / 50 - 1.2), snap()),
            );
            return { ground, flight };
        });
        expect(ground.blob(({ r, y }) => r < 245 && y < 0.02).count).toBe(0);
        expect(ground.blob(({ r }) => r < 200).count).toBeGreaterThan(500);
        const means = flight.map(({ data }) => data.reduce((sum, value) => sum + value) / data.length);
        expect(Math.max(...means) - Math.min(...means)).toBeGreaterThan(60);
        expect(Math.max(...means.slice(1).map((mean, index) => Math.abs(mean - means[index])))).toBeLessThan(14);
    });

    test.each([1, 2, 3])("in thick fog of mode %d, every far effect is gone, bloom and all", async (fogMode) => {
        const [clear, fogged] = await inScene(async ({ scene, shot, everyEffect }, fogMode) => {
            scene.clearColor = new B.Color4(0.2, 1, 0.2, 1);
            K.EnableBloom(scene);
            everyEffect();
            const clear = await shot();
            Object.assign(scene, {
                fogMode,
                fogDensity: 0.8,
                fogStart: 1,
                fogEnd: 8,
                fogColor: new B.Color3(0.2, 1, 0.2),
            });
            return [clear, await shot()];
        }, fogMode);
        const isOff = ({ r, g, b }) => Math.abs(r - 51) + Math.abs(g - 255) + Math.abs(b - 51) > 4;
        expect([clear.blob(isOff).count > 1500, fogged.blob(isOff).count]).toEqual([true, 0]);
    });

    test("an ember at rest and five hundred stacked flames leave a float target finite", async () => {
        const [isFinite, peak] = await inScene(async ({ scene, shot }) => {
            K.CreateEmbers("rest", { speed: 0, gravity: [0, 0, 0], turbulence: { strength: 0 } }, scene);
            const flame = K.CreateCampfire(
                "flame",
                { smoke: false, embers: false, flame: { blend: "additive", size: 0.4 } },
                scene,
            );
            Array.from({ length: 500 }, () => flame.clone("flame"));
            const target = new B.RenderTargetTexture("float", 32, scene, { type: B.Constants.TEXTURETYPE_HALF_FLOAT });
            scene.customRenderTargets.push(target);
            await shot();
            const pixels = [...(await target.readPixels(0, 0, new Float32Array(32 * 32 * 4)))];
            return [pixels.every((value) => Math.abs(value) < 65504), Math.max(...pixels)];
        });
        expect([isFinite, peak > 100]).toEqual([true, true]);
    });

    test("on a transparent canvas every effect is free of squares and of dark halos", async () => {
        const [clear, black] = await inScene(async ({ scene, shot, everyEffect }) => {
            everyEffect().forEach((vfx) => vfx.name === "smoke" && vfx.dispose());
            const black = await shot();
            scene.clearColor = new B.Color4(0, 0, 0, 0);
            return [await shot(), black];
        });
        const lit = black.pixels;
        const covering = clear.pixels.filter(
            ({ a }, index) => a > 40 && lit[index].r + lit[index].g + lit[index].b < 5,
        );
        expect([covering.length, clear.blob(({ a }) => a > 200).count > 500]).toEqual([0, true]);
    });

    test("after ten seconds of looking away, every effect is as if watched", async () => {
        const [watched, unwatched, draws] = await inScene(async ({ camera, system, play, shot, snap, everyEffect }) => {
            const results = [];
            for (const turn of [0, Math.PI / 2]) {
                const effects = everyEffect();
                await shot();
                camera.rotation.y = turn;
                for (let second = 0; second < 10; second++) {
                    play(1);
                    snap();
                }
                results[2] = system.stats.drawCalls;
                camera.rotation.y = 0;
                results[turn ? 1 : 0] = snap();
                effects.forEach((vfx) => vfx.dispose());
            }
            return results;
        });
        expect(watched.blob().count).toBeGreaterThan(1500);
        expect([unwatched.maxDifference(watched), draws]).toEqual([0, 0]);
    });

    test("after a preload nothing compiles, and a short bolt shows on its first frame even after a stall", async () => {
        const { image, compiles, preloadCompiles } = await inScene(
            async ({ engine, scene, system, snap, everyEffect, countCompiles }) => {
                const stopPreload = countCompiles();
                await K.PreloadVfxAsync(scene);
                snap();
                const preloadCompiles = stopPreload();
                const stop = countCompiles();
                K.CreateElectricity(
                    "zap",
                    { mode: "strike", duration: 0.1, source: [-1, 0, 0], target: [1, 0, 0] },
                    scene,
                );
                system.autoUpdate = true;
                engine.getDeltaTime = () => 400;
                const image = snap();
                delete engine.getDeltaTime;
                everyEffect();
                snap();
                return { image, compiles: stop(), preloadCompiles };
            },
            undefined,
            // Options of its own make a new engine, which has none of the other tests' shaders.
            { stencil: false },
        );
        expect(preloadCompiles).toBeGreaterThan(0);
        expect([compiles, image.blob().width > 0.5]).toEqual([0, true]);
    });

    test("a pool of lights follows two hundred torches, cross-fading; the sun survives and nothing recompiles", async () => {
        const result = await inScene(async ({ engine, scene, camera, system, shot, snap, countCompiles }) => {
            const wall = B.CreatePlane("wall", { size: 2000 }, scene);
            wall.position.z = 0.5;
            wall.material = Object.assign(new B.StandardMaterial("wall", scene), { specularColor: B.Color3.Black() });
            const { lights } = K.EnableFirelight(scene, { clustered: false });
            new B.DirectionalLight("sun", new B.Vector3(0, 0, 1), scene).diffuse = new B.Color3(0, 0, 0.8);
            const torch = K.CreateCampfire("torch", K.Presets.torch, scene);
            Array.from({ length: 199 }, (_, index) => torch.spawn([(index + 1) * 5, 0, 0]));
            const image = await shot();
            const stop = countCompiles();
            engine.getDeltaTime = () => 0;
            const walk = Array.from({ length: 150 }, (_, step) => {
                camera.position.x = Math.min(step, 100) * 0.31;
                system.update(1 / 30);
                scene.render();
                return lights.map((light) => [light.position.x, light.intensity]);
            });
            delete engine.getDeltaTime;
            snap();
            return { image, walk, compiles: stop(), count: scene.lights.length };
        });
        const { image, walk, compiles, count } = result;
        expect([compiles, count]).toEqual([0, 4]);
        expect([image.at(0.5, 0)[0] > 80, image.at(0.9, 0.9)[2] >= 204]).toEqual([true, true]);
        expect(
            walk
                .at(-1)
                .map(([x]) => x)
                .sort((a, b) => a - b),
        ).toEqual([25, 30, 35]);
        const steps = walk.slice(1).flatMap((lights, frame) =>
            lights.map(([x, now], index) => {
                const [wasX, was] = walk[frame][index];
                return x === wasX ? Math.abs(now - was) : Math.max(now, was);
            }),
        );
        expect(Math.max(...walk.flat().map(([, intensity]) => intensity))).toBeGreaterThan(0.5);
        expect(Math.max(...steps)).toBeLessThan(0.25);
    });

    test("reduced flashing follows the browser's setting as that changes", async () => {
        const seen = [];
        for (const reducedMotion of ["no-preference", "reduce", "no-preference"]) {
            await getPage().emulateMedia({ reducedMotion });
            seen.push(
                await inScene(async ({ system }) => {
                    await new Promise(requestAnimationFrame);
                    return system.reducedFlashing;
                }),
            );
        }
        expect(seen).toEqual([false, true, false]);
    });

    test("reduced flashing slows an arc to under three changes a second, and dims a strike", async () => {
        const [normal, calm] = await inScene(async ({ scene, system, play, shot, snap }) => {
            const results = [];
            for (const isCalm of [false, true]) {
                system.reducedFlashing = isCalm;
                const ends = { seed: 1, source: [-1, 0, 0], target: [1, 0, 0], sparks: false };
                const frames = [];
                for (const mode of ["arc", "strike"]) {
                    const bolt = K.CreateElectricity("bolt", { ...ends, mode, strands: 1, noiseMotionRate: 0 }, scene);
                    await shot();
                    frames.push(Array.from({ length: 30 }, () => (play(1 / 30, 30), snap())));
                    bolt.dispose();
                }
                results.push(frames);
            }
            return results;
        });
        const changes = (frames) =>
            frames.slice(1).filter((frame, index) => frame.countDiffering(frames[index], 60) > 10).length;
        const light = (frames) =>
            frames.map(({ data }) => data.reduce((sum, value, at) => sum + (at % 4 < 3 ? value : 0), 0));
        const peaks = (values) =>
            values.filter((value, index) => value > values[index - 1] && value > values[index + 1]).length;
        expect([changes(normal[0]) > 10, changes(calm[0]) <= 3]).toEqual([true, true]);
        expect([peaks(light(normal[1])) >= 2, peaks(light(calm[1])) <= 1]).toEqual([true, true]);
        expect(Math.max(...light(calm[1]))).toBeLessThan(0.6 * Math.max(...light(normal[1])));
        expect(Math.max(...light(calm[1]))).toBeGreaterThan(0.1 * Math.max(...light(normal[1])));
    });

    test("create, dispose, create, as React does, draws with the second; so does a second scene", async () => {
        const picture = await inScene(async ({ engine, scene, shot, everyEffect }) => {
            const doomed = new B.Scene(engine);
            const loading = K.PreloadVfxAsync(doomed);
            K.CreateCampfire("camp", {}, doomed);
            doomed.dispose();
            await loading;
            const mount = () => [
                K.EnableBloom(scene),
                K.EnableFirelight(scene),
                K.EnableDepthFade(scene),
                ...everyEffect(),
            ];
            mount().forEach((made) => made.dispose());
            mount();
            return shot();
        });
        expect(picture.blob().count).toBeGreaterThan(1500);
    });
});
