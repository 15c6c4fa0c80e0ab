// What the renderer must get right whatever scene it is in.
import { onBothBackends } from "../support/browser.js";
import { expectNear } from "../support/picture.js";

const PIXEL = 2 / 128;

onBothBackends((inScene, { backend, takeFaults }) => {
    test("near covers far from both ends, with a pane of glass between two effects", async () => {
        const [front, back] = await inScene(async ({ camera, dot, pane, shot }) => {
            dot({ size: 1, color: [1, 0, 0, 0.5] }).position.z = -2;
            dot({ size: 1, color: [0, 0, 1, 0.5] }).position.z = 2;
            pane(1, [0, 1, 0], 0.5);
            const front = await shot();
            camera.position.z = 10;
            camera.rotation.y = Math.PI;
            return [front, await shot()];
        });
        expectNear([...front.at(0, 0), ...back.at(0, 0)], [128, 64, 32, 32, 64, 128], 1);
    });

    test("a lake covers what is under it and not what is over it, wherever its centre is", async () => {
        const picture = await inScene(({ camera, dot, pane, shot }) => {
            camera.position.set(0, 10, -10);
            camera.setTarget(B.Vector3.Zero());
            const lake = pane(60, [0, 0, 1], 0.5);
            lake.rotation.x = Math.PI / 2;
            lake.position.z = -8;
            dot({ color: "#f00", size: 0.25 }).position.set(-0.5, 0.5, -0.5);
            dot({ color: "#f00", size: 0.25 }).position.set(0.5, -0.5, 0.5);
            return shot();
        });
        expectNear([...picture.at(-0.5, 0), ...picture.at(0.5, 0)], [255, 0, 0, 128, 0, 128], 1);
    });

    test("walls, rendering groups, layer masks and setEnabled decide what shows", async () => {
        const picture = await inScene(({ dot, pane, shot }) => {
            pane(1, [0, 0, 1]).position.set(-0.5, 0, -1);
            const [, onTop, masked, disabled] = [-0.75, -0.25, 0.25, 0.5, 0.75].map((x) => {
                const vfx = dot({ color: "#f00" });
                vfx.position.x = x;
                return vfx;
            });
            onTop.renderingGroupId = 1;
            masked.layerMask = 0x10000000;
            disabled.setEnabled(false);
            return shot();
        });
        expect([-0.75, -0.25, 0.25, 0.5, 0.75].map((x) => picture.at(x, 0)[0])).toEqual([0, 255, 0, 0, 255]);
    });

    test("a card follows a parent moved just before rendering, in that same frame", async () => {
        const picture = await inScene(async ({ scene, dot, shot, snap }) => {
            const hand = new B.TransformNode("hand", scene);
            dot({ period: 1, emission: {} }).parent = hand;
            await shot();
            scene.onBeforeRenderObservable.add(() => (hand.position.x = 0.5));
            return snap();
        });
        expectNear(picture.blob().x, 0.5, PIXEL);
    });

    test("fog swallows light and colours smoke, and can be switched on at any time", async () => {
        const picture = await inScene(async ({ scene, dot, shot }) => {
            const white = B.RawTexture.CreateRGBATexture(new Uint8Array(4).fill(255), 1, 1, scene);
            dot({ color: "#f00" }).position.x = -0.5;
            dot({ color: "#f00", look: K.smokeLook({ texture: white, relief: 0 }) }).position.x = 0.5;
            await shot();
            Object.assign(scene, {
                fogMode: B.Scene.FOGMODE_LINEAR,
                fogStart: 4,
                fogEnd: 12,
                fogColor: B.Color3.Green(),
            });
            return shot();
        });
        expectNear([...picture.at(-0.5, 0), ...picture.at(0.5, 0)], [64, 0, 0, 64, 191, 0], 2);
    });

    test("each half of a split screen has its own view and order, and the clock steps once", async () => {
        const { image, time } = await inScene(async ({ scene, camera, dot, shot, snap, system }) => {
            const near = dot({ size: 1, color: "#f00" });
            near.position.z = -1;
            dot({ size: 1, color: "#00f" }).position.z = 1;
            const behind = new B.FreeCamera("behind", new B.Vector3(0, 0, 10), scene);
            behind.rotation.y = Math.PI;
            [camera.viewport, behind.viewport] = [new B.Viewport(0, 0, 0.5, 1), new B.Viewport(0.5, 0, 0.5, 1)];
            scene.activeCameras = [camera, behind];
            await shot();
            scene.useConstantAnimationDeltaTime = system.autoUpdate = true;
            return { image: snap(), time: near.time };
        });
        expect([...image.at(-0.5, 0), ...image.at(0.5, 0), time]).toEqual([255, 0, 0, 0, 0, 255, 0.016]);
    });

    test("a right-handed scene shows the same flame, and a rolled camera does not roll it", async () => {
        const [left, right, rolled] = await inScene(async ({ scene, camera, shot }) => {
            K.CreateCampfire("camp", { seed: 1, smoke: false, embers: false }, scene);
            const left = await shot();
            scene.useRightHandedSystem = true;
            camera.position.z = 10;
            camera.setTarget(B.Vector3.Zero());
            const right = await shot();
            camera.upVector.set(0, -1, 0);
            camera.setTarget(B.Vector3.Zero());
            camera.rotation.z = Math.PI;
            return [left, right, await shot()];
        });
        expect(left.blob().y).toBeGreaterThan(0.2);
        expect(left.maxDifference(right)).toBeLessThanOrEqual(1);
        expectNear(rolled.blob().y, -left.blob().y, PIXEL);
    });

    test("a mirror shows an effect at full width, cut at its plane", async () => {
        const picture = await inScene(async ({ scene, dot, pane, shot }) => {
            const mirror = pane(4, [0, 0, 0]);
            mirror.position.z = 2;
            mirror.material.reflectionTexture = new B.MirrorTexture("mirror", 128, scene);
            mirror.material.reflectionTexture.mirrorPlane = new B.Plane(0, 0, 1, -2);
            // One is behind the camera, so only its reflection shows. The other is behind the mirror.
            dot({ size: 0.5, geometry: "upright", color: "#f00" }).position.set(-0.5, 0, -12);
            dot({ size: 0.5, color: "#0f0" }).position.set(0.5, 0, 3);
            return shot();
        });
        expectNear([picture.blob().x, picture.blob().width], [-0.5, 0.5], 2 * PIXEL);
    });

    test("5,000 km from the origin the picture is the same", async () => {
        const [near, far] = await inScene(
            async ({ scene, camera, frame, shot }) => {
                frame(1.8, 1.6);
                const pictures = [];
                for (const x of [0, 5_000_000.1]) {
                    const fire = K.CreateCampfire("camp", { seed: 1 }, scene);
                    camera.position.x = fire.position.x = x;
                    pictures.push(await shot());
                    fire.dispose();
                }
                return pictures;
            },
            undefined,
            { useLargeWorldRendering: true },
        );
        expect(near.blob().count).toBeGreaterThan(1500);
        expect(near.countDiffering(far, 4)).toBeLessThan(10);
    });

    test("on a transparent canvas, only what is drawn covers the page", async () => {
        const picture = await inScene(({ scene, dot, shot }) => {
            scene.clearColor = new B.Color4(0, 0, 0, 0);
            dot({ size: 1, color: [1, 0.5, 0, 0.5] });
            return shot();
        });
        expectNear([...picture.pixel(64, 64), picture.pixel(2, 2)[3]], [255, 128, 0, 128, 0], 2);
    });

    test("effects with different textures each get their own, which outlives them", async () => {
        const { image, isAlive } = await inScene(async ({ scene, dot, shot }) => {
            const textures = [255, 100].map((red) =>
                B.RawTexture.CreateRGBATexture(Uint8Array.of(red, 255, 255, 255), 1, 1, scene),
            );
            const effects = [0, 1, 0].map((which, index) => {
                const vfx = dot({ look: K.smokeLook({ texture: textures[which], relief: 0 }) });
                vfx.position.set(index / 2 - 0.5, 0, index);
                return vfx;
            });
            const image = await shot();
            effects.forEach((vfx) => vfx.dispose(false, true));
            return { image, isAlive: textures.map((texture) => texture.isReady()) };
        });
        expectNear(
            [-0.5, 0, 0.5].map((x) => image.at(x, 0)[0]),
            [255, 100, 255],
            1,
        );
        expect(isAlive).toEqual([true, true]);
    });

    test("an effect with a new look never interrupts those that are showing", async () => {
        const [during, after] = await inScene(
            async ({ scene, dot, shot, snap }) => {
                dot({ color: "#f00" }).position.x = -0.8;
                await shot();
                K.CreateCampfire("camp", { seed: 1 }, scene).position.y = -0.25;
                return [snap(), await shot()];
            },
            undefined,
            // Options of its own make a new engine, to which the campfire's looks are new.
            { stencil: false },
        );
        expect([during.at(-0.8, 0)[0], after.at(-0.8, 0)[0], after.at(0, 0)[0]]).toEqual([255, 255, 255]);
    });

    test("an effect made after the last one was disposed shows on its first frame", async () => {
        const picture = await inScene(async ({ dot, shot, snap }) => {
            const first = dot();
            await shot();
            first.dispose();
            await shot();
            dot();
            return snap();
        });
        expect(picture.at(0, 0)).toEqual([255, 255, 255]);
    });

    test("effects come back after the game has disposed every mesh", async () => {
        const picture = await inScene(async ({ scene, dot, shot }) => {
            dot();
            await shot();
            [...scene.meshes].forEach((mesh) => mesh.dispose(false, true));
            return shot();
        });
        expect(picture.at(0, 0)).toEqual([255, 255, 255]);
    });

    test("effects animate in a frozen scene", async () => {
        const picture = await inScene(async ({ scene, dot, pane, play, shot }) => {
            dot({ shape: { type: "disc", radius: 0 }, speed: 0.5, color: "#f00" }).position.z = 1;
            pane(0.1, [0, 0, 1], 0.5).position.x = 0.8;
            await shot();
            await new Promise((resolve) => scene.freezeActiveMeshes(false, resolve));
            dot({ color: "#0f0" }).position.z = -1;
            play(1);
            return shot();
        });
        expect([picture.at(0, 0.5), picture.at(0, 0)]).toEqual([
            [255, 0, 0],
            [0, 255, 0],
        ]);
    });

    test("passes with shaders of their own are not harmed", async () => {
        const picture = await inScene(({ scene, camera, dot, pane, shot }) => {
            new B.GlowLayer("glow", scene);
            scene.enableDepthRenderer(camera);
            pane(0.1, [0, 0, 1], 0.5).position.x = 0.8;
            dot({ color: "#f00" }).position.z = -1;
            dot({ color: "#f00" }).position.z = 1;
            return shot();
        });
        expect([picture.at(0, 0)[0], picture.at(0.8, 0)[2] > 100]).toEqual([255, true]);
    });

    if (backend === "webgl2") {
        test("a lost context comes back with the same picture", async () => {
            const [before, after] = await inScene(
                async ({ engine, scene, frame, play, shot }) => {
                    frame(1.8, 1.6);
                    K.CreateCampfire("camp", { seed: 1 }, scene);
                    await shot();
                    play(1);
                    const before = await shot();
                    const extension = engine
                        .getRenderingCanvas()
                        .getContext("webgl2")
                        .getExtension("WEBGL_lose_context");
                    engine.onContextLostObservable.addOnce(() => setTimeout(() => extension.restoreContext()));
                    extension.loseContext();
                    await new Promise((resolve) => engine.onContextRestoredObservable.addOnce(resolve));
                    return [before, await shot()];
                },
                undefined,
                { stencil: true },
            );
            expect(takeFaults().filter((fault) => !/context/i.test(fault))).toEqual([]);
            expect(before.blob().count).toBeGreaterThan(1500);
            expect(after.maxDifference(before)).toBe(0);
        });
    }
});
