// What firelight does to a game's materials, in a cluster and outside one.
/* global wallOf, lampAt, usePerspective */
import { onBothBackends } from "../support/browser.js";
import { expectNear } from "../support/picture.js";

/** Defined in the page: a white matt wall that fills the view at z = 0, and a steady light in front of it. */
function addHelpers() {
    window.wallOf = (scene, kind = "standard") => {
        const wall = B.CreatePlane("wall", { size: 100 }, scene);
        wall.material =
            kind === "pbr"
                ? Object.assign(new B.PBRMaterial("wall", scene), { metallic: 0, roughness: 1, specularIntensity: 0 })
                : Object.assign(new B.StandardMaterial("wall", scene), { specularColor: B.Color3.Black() });
        return wall;
    };
    window.lampAt = (dot, position, light) =>
        dot({ period: 1, size: 0, position, light: { color: "#fff", flicker: 0, ...light } });
    // From 10 m, the wall is then seen within ±1, as by the harness's orthographic camera.
    window.usePerspective = (camera) => Object.assign(camera, { mode: 0, fov: 2 * Math.atan(0.1) });
}

/** A Standard material's red under a white light that is `away` from the wall, at `aside` from its foot. */
function standard(away, aside, range) {
    const distance = Math.hypot(away, aside);
    return 255 * Math.max(1 - distance / range, 0) * (away / distance);
}

onBothBackends((inScene, { backend, getPage }) => {
    beforeAll(() => getPage().evaluate(addHelpers));

    const grid = Array.from({ length: 30 }, (_, at) => [((at % 6) - 2.5) * 0.3125, (Math.floor(at / 6) - 2) * 0.375]);

    test.each([
        "perspective",
        "orthographic",
        "right-handed",
        "right-handed, orthographic",
        "frame graph",
        "frozen",
        "half a screen",
        "target",
    ])("thirty lights all shine, and nothing recompiles as they come and go (%s)", async (view) => {
        const { picture, compiles, tiles } = await inScene(
            async ({ scene, camera, dot, play, shot, snap, countCompiles, useGraph }, [view, grid]) => {
                scene.useRightHandedSystem = view.includes("right-handed");
                const wall = wallOf(scene);
                const side = scene.useRightHandedSystem ? 1 : -1;
                if (!view.includes("orthographic")) {
                    usePerspective(camera);
                }
                if (side > 0) {
                    const { mode, fov } = camera;
                    const frame = { orthoLeft: -1, orthoRight: 1, orthoBottom: -1, orthoTop: 1 };
                    scene.activeCamera = new B.FreeCamera("mirrored", new B.Vector3(0, 0, 10), scene);
                    Object.assign(scene.activeCamera, { mode, fov, ...frame }).setTarget(B.Vector3.Zero());
                    wall.rotation.y = Math.PI;
                }
                const light = () => grid.map(([x, y]) => lampAt(dot, [x, y, 0.1 * side], { range: 0.2 }));
                const first = light();
                if (view === "frozen") {
                    wall.material.freeze();
                    await shot();
                } else if (view === "half a screen") {
                    camera.viewport = new B.Viewport(0.5, 0, 0.5, 1);
                    camera.freezeProjectionMatrix(B.Matrix.PerspectiveFovLH(camera.fov, 1, 0.1, 100));
                } else if (view === "target") {
                    // The game's camera looks away, and a screen before it shows the wall.
                    const other = usePerspective(new B.FreeCamera("other", camera.position.clone(), scene));
                    const target = new B.RenderTargetTexture("target", 128, scene);
                    Object.assign(target, { activeCamera: other, renderList: [wall] });
                    scene.customRenderTargets.push(target);
                    const screen = B.CreatePlane("screen", { size: 2 }, scene);
                    screen.position.x = camera.position.x = 500;
                    screen.material = Object.assign(new B.StandardMaterial("screen", scene), {
                        disableLighting: true,
                        emissiveTexture: target,
                    });
                }
                K.EnableFirelight(scene);
                await (view === "frame graph" && useGraph());
                play(1);
                await shot();
                const stop = countCompiles();
                const [cluster] = scene.lights;
                light();
                first.forEach((vfx) => vfx.dispose());
                for (let frame = 0; frame < 4; frame++) {
                    play(0.25);
                    snap();
                }
                return { picture: snap(), compiles: stop(), tiles: cluster.horizontalTiles };
            },
            [view, grid],
        );
        const isHalf = view === "half a screen";
        const found = grid.map(([x, y]) => picture.at(isHalf ? 0.5 + x / 2 : x, y)[0]);
        const expected = standard(0.1, Math.hypot(isHalf ? 1 / 64 : 1 / 128, 1 / 128), 0.2);
        expectNear(found, Array(30).fill(expected), 3);
        const isTiled = !/orthographic|half a screen|target/.test(view);
        expect([compiles, tiles]).toEqual([0, isTiled ? 64 : 1]);
    });

    test.each([true, false])(
        "beside four lights of the game's, it makes room in old and new materials, and gives it back (clustered: %s)",
        async (clustered) => {
            const { before, during, after, slots, left } = await inScene(async ({ scene, dot, shot }, clustered) => {
                const old = wallOf(scene);
                for (let index = 0; index < 4; index++) {
                    const sun = new B.DirectionalLight("sun", new B.Vector3(0, 0, 1), scene);
                    sun.diffuse.set(0, 0, 0.2);
                }
                lampAt(dot, [0, 0, -3], { color: "#f00", range: 6 });
                const before = await shot();
                const count = () =>
                    [scene.lights, scene.materials, scene.textures, scene.geometries].map((all) => all.length);
                const later = wallOf(scene);
                const counts = count();
                const material = later.material;
                later.position.set(50, 0, -0.001);
                const firelight = K.EnableFirelight(scene, { clustered });
                material.dispose();
                later.material = Object.assign(new B.StandardMaterial("later", scene), {
                    specularColor: B.Color3.Black(),
                });
                const during = await shot();
                const slots = [old, later].map(({ material }) => material.maxSimultaneousLights);
                firelight.dispose();
                slots.push(...[old, later].map(({ material }) => material.maxSimultaneousLights));
                return { before, during, after: await shot(), slots, left: count().map((now, at) => now - counts[at]) };
            }, clustered);
            expectNear([...during.at(-0.1, 0), ...during.at(0.1, 0)], [127, 0, 204, 127, 0, 204], 2);
            expect(slots).toEqual(clustered ? [5, 5, 4, 4] : [7, 7, 4, 4]);
            expect([before.at(0, 0), after.at(-0.1, 0), after.at(0.1, 0)]).toEqual(Array(3).fill([0, 0, 204]));
            expect(left).toEqual([0, 0, 0, 0]);
        },
    );

    test.each([true, false])(
        "Standard and PBR are within a factor of two at half the range, and dark at its end (clustered: %s)",
        async (clustered) => {
            const pairs = await inScene(async ({ scene, dot, shot, frame }, clustered) => {
                const walls = [wallOf(scene), wallOf(scene, "pbr")];
                K.EnableFirelight(scene, { clustered });
                const pairs = [];
                // Facing the light, and at a slant as the ground is to a fire.
                for (const [range, away, intensity] of [
                    [6, 3, 1],
                    [30, 15, 1],
                    [6, 0.75, 1.8],
                ]) {
                    const lamp = lampAt(dot, [Math.sqrt((range / 2) ** 2 - away ** 2), 0, -away], { range, intensity });
                    frame(2 * range);
                    for (const isAces of [false, true]) {
                        Object.assign(scene.imageProcessingConfiguration, {
                            toneMappingEnabled: isAces,
                            toneMappingType: 1,
                        });
                        pairs.push([]);
                        for (const shown of walls) {
                            walls.forEach((wall) => wall.setEnabled(wall === shown));
                            pairs.at(-1).push(await shot());
                        }
                    }
                    lamp.dispose();
                }
                return pairs;
            }, clustered);
            const ratios = pairs.map(([plain, pbr]) => pbr.at(0, 0)[0] / plain.at(0, 0)[0]);
            expectNear(ratios.map(Math.log2), Array(6).fill(0), 1);
            expect(pairs.map(([, pbr]) => pbr.at(-0.5, 0)[0])).toEqual(Array(6).fill(0));
        },
    );

    test("a material that is made later has its room by the time that the scene is ready", async () => {
        const { compiles, picture } = await inScene(async ({ scene, dot, shot, snap }) => {
            Array.from({ length: 4 }, () => (new B.HemisphericLight("sky", B.Vector3.Up(), scene).intensity = 0));
            K.EnableFirelight(scene);
            lampAt(dot, [0, 0, -3], { range: 6 });
            await shot();
            wallOf(scene).material.freeze();
            await scene.whenReadyAsync();
            const effects = () => Object.keys(scene.getEngine()._compiledEffects).length;
            const before = effects();
            return { picture: snap(), compiles: effects() - before };
        });
        expect(compiles).toBe(0);
        expectNear(picture.at(0, 0)[0], 127, 2);
    });

    test("a cluster of the game's own keeps its falloff on PBR", async () => {
        const picture = await inScene(async ({ scene, camera, dot, shot }) => {
            usePerspective(camera);
            wallOf(scene, "pbr");
            const own = Object.assign(new B.PointLight("own", new B.Vector3(0, 0, -2), scene), { range: 4 });
            own.diffuse.set(0, 0, 1);
            // First, so that Babylon's shader has been given the firelight's falloff.
            K.EnableFirelight(scene);
            new B.ClusteredLightContainer("own", [own], scene);
            lampAt(dot, [0, 0, -2], { color: "#f00", range: 4 });
            return shot();
        });
        const shown = (falloff) => 255 * (falloff / Math.PI) ** (1 / 2.2);
        expectNear(picture.at(0, 0), [shown(0.5), 0, shown(1 / 4)], 2);
    });

    if (backend === "webgpu") {
        test.each([
            [0, "PointLight"],
            [1, "ClusteredLightContainer"],
        ])("a frozen mesh with %i varyings to spare is lit by a %s", async (spare, kind) => {
            const { picture, first } = await inScene(async ({ scene, dot, shot, leaveVaryings }, spare) => {
                K.EnableFirelight(scene);
                // Its position and its normal take two.
                leaveVaryings(wallOf(scene).material, 2 + spare);
                lampAt(dot, [0, 0, -3], { range: 6 });
                await new Promise((resolve) => scene.freezeActiveMeshes(false, resolve));
                return { picture: await shot(), first: scene.lights[0].getClassName() };
            }, spare);
            expect(first).toBe(kind);
            expectNear(picture.at(0, 0)[0], 127, 2);
        });
    }

    test.each(["a background", "a background from a container", "a shadow", "excluded meshes"])(
        "%s turns the cluster into plain lights",
        async (cause) => {
            const { picture, kinds } = await inScene(async ({ scene, dot, shot }, cause) => {
                wallOf(scene);
                const held = new B.AssetContainer(scene);
                if (cause.endsWith("container")) {
                    held.materials.push(new B.BackgroundMaterial("held", scene));
                    held.removeAllFromScene();
                }
                const { lights } = K.EnableFirelight(scene);
                lampAt(dot, [0, 0, -3], { range: 6 });
                await shot();
                const box = B.CreateBox("box", { size: 0.1 }, scene);
                box.position.x = 0.8;
                if (cause === "a background") {
                    box.material = new B.BackgroundMaterial("background", scene);
                } else if (cause.endsWith("container")) {
                    held.addAllToScene();
                    box.material = held.materials[0];
                    scene.render();
                } else if (cause === "a shadow") {
                    new B.ShadowGenerator(16, lights[0]);
                } else {
                    lights[0].excludedMeshes.push(box);
                }
                return { picture: await shot(), kinds: scene.lights.map((light) => light.getClassName()) };
            }, cause);
            expect(kinds).toEqual(Array(3).fill("PointLight"));
            expectNear(picture.at(0, 0)[0], 127, 2);
        },
    );

    test("the game's own cluster keeps its lights at every depth, and they light smoke", async () => {
        const [before, after, smoke, plain] = await inScene(async ({ scene, camera, dot, play, shot }) => {
            usePerspective(camera);
            camera.maxZ = 100;
            const wall = wallOf(scene);
            const own = Object.assign(new B.PointLight("own", new B.Vector3(0, 0, -2), scene), { range: 4 });
            const cluster = new B.ClusteredLightContainer("own", [own], scene);
            const before = await shot();
            K.EnableFirelight(scene);
            const after = await shot();
            wall.dispose();
            dot({ look: K.solidLook(), lit: true, size: 1 });
            play(0.1);
            const smoke = await shot();
            cluster.removeLight(own);
            return [before, after, smoke, await shot()];
        });
        expectNear([before.at(0, 0)[0], after.at(0, 0)[0]], [127, 127], 2);
        expect(smoke.at(0, 0)).toEqual(plain.at(0, 0));
        expect(smoke.at(0, 0)[0]).toBeGreaterThan(40);
    });

    test.each(["frozen meshes", "aggressive priority"])(
        "with %s, a wall is lit, and is as it was afterwards",
        async (name) => {
            const pictures = await inScene(async (tools, name) => {
                const { scene, dot, shot, snap } = tools;
                wallOf(scene).material.emissiveColor.set(0, 0, 1);
                lampAt(dot, [0, 0, -3], { range: 6 });
                await shot();
                await arrangements[name](tools);
                const settled = async () => (snap(), await shot(), snap(), shot());
                const before = await settled();
                const firelight = K.EnableFirelight(scene);
                const lit = await settled();
                firelight.dispose();
                return [before, lit, await settled()];
            }, name);
            expectNear(
                pictures.flatMap((picture) => picture.at(0, 0)),
                [0, 0, 255, 127, 127, 255, 0, 0, 255],
                2,
            );
        },
    );

    test("a light that is switched on as another goes off still comes before the firelight", async () => {
        const names = await inScene(({ scene, snap }) => {
            const wall = wallOf(scene);
            const [on, off] = ["on", "off"].map((name) => new B.PointLight(name, B.Vector3.Zero(), scene));
            on.setEnabled(false);
            K.EnableFirelight(scene, { clustered: false, count: 1 });
            snap();
            on.setEnabled(true);
            off.setEnabled(false);
            snap();
            return wall.lightSources.map(({ name }) => name);
        });
        expect(names).toEqual(["on", "Kindling firelight 0"]);
    });

    test("count, focus and intensity choose and dim a cluster's lights", async () => {
        const picture = await inScene(async ({ scene, dot, play, shot }) => {
            wallOf(scene);
            const firelight = K.EnableFirelight(scene, { count: 2, intensity: 0.5 });
            firelight.focus = new B.TransformNode("player", scene);
            firelight.focus.position.x = 5;
            [-0.5, 0, 0.5].forEach((x) => lampAt(dot, [0, 0, -0.1], { range: 0.2 }).position.set(x, 0, 0));
            await shot();
            play(1);
            return shot();
        });
        expectNear(
            [-0.5, 0, 0.5].map((x) => picture.at(x, 0)[0]),
            [0, 63, 63],
            2,
        );
    });

    test("a path's light is half way along it", async () => {
        const position = await inScene(async ({ scene, dot, play, shot }) => {
            const { lights } = K.EnableFirelight(scene);
            const shape = {
                type: "path",
                points: [
                    [0, 0, 0],
                    [1, 0, 0],
                    [1, 0, 5],
                ],
            };
            const vfx = dot({ shape, position: [0, 1, 0], orientation: [0, Math.PI / 2, 0], light: { flicker: 0 } });
            vfx.position.x = 10;
            vfx.scaling.setAll(2);
            play(0.5);
            await shot();
            return lights[0].position.asArray();
        });
        // [1, 0, 2], turned a quarter to [2, 0, -1], raised, doubled and moved.
        expectNear(position, [14, 2, -2], 1e-4);
    });
});
