// What is painted on a mesh: the char of a fire, and arcs of lightning.
/* global greenOf, squareOf, charOn, chargeOn */
import { onBothBackends } from "../support/browser.js";
import { expectNear, hue } from "../support/picture.js";

/** Defined in the page: a green square in a white light, and a char with no fire to hide it. */
function addHelpers() {
    window.greenOf = (scene, kind) =>
        kind === "pbr"
            ? Object.assign(new B.PBRMaterial("green", scene), { albedoColor: B.Color3.Green(), unlit: true })
            : Object.assign(new B.StandardMaterial("green", scene), {
                  emissiveColor: B.Color3.Green(),
                  disableLighting: true,
              });
    window.squareOf = (scene, material, size = 2) =>
        Object.assign(B.CreatePlane("square", { size }, scene), { material });
    window.charOn = (mesh, char = {}) =>
        K.CreateBurning(
            "blaze",
            { seed: 1, mesh, flame: false, heart: false, smoke: false, embers: false, char: { seconds: 2, ...char } },
            mesh.getScene(),
        );
    window.chargeOn = (mesh, surface = {}) =>
        K.CreateElectrified(
            "shock",
            { seed: 1, mesh, arcs: false, sparks: false, color: "#00f", surface },
            mesh.getScene(),
        );
}

const isInside =
    (side) =>
    ({ x, y }) =>
        Math.abs(x - side) < 0.5 && Math.abs(y) < 0.5;
const isArc = ({ r, g, b }) => Math.min(r, g, b) > 240;
const isGreen = ({ r, g, b }) => g === 255 && r + b === 0;
const isBlack = ({ r, g, b }) => Math.max(r, g, b) < 40;
const shareOf = ({ pixels }, test, within = () => true) =>
    pixels.filter(within).filter(test).length / pixels.filter(within).length;

onBothBackends((inScene, { backend, getPage, takeFaults }) => {
    beforeAll(() => getPage().evaluate(addHelpers));

    test.each(["standard", "pbr", "frozen", "multi"])(
        "a %s material blackens from below behind a glowing edge, stays black, and is restored",
        async (kind) => {
            const { frames, isSame } = await inScene(async ({ scene, play, shot }, kind) => {
                const mesh = squareOf(scene, greenOf(scene, kind));
                if (kind === "multi") {
                    mesh.material = new B.MultiMaterial("both", scene);
                    mesh.material.subMaterials.push(greenOf(scene), greenOf(scene, "pbr"));
                    mesh.releaseSubMeshes();
                    [0, 1].forEach((index) => new B.SubMesh(index, 0, 4, 3 * index, 3, mesh));
                } else if (kind === "frozen") {
                    mesh.material.freeze();
                }
                await shot();
                const { material } = mesh;
                const saved = JSON.stringify(material.serialize());
                const blaze = charOn(mesh);
                const frames = [await shot()];
                for (const act of [
                    () => play(1),
                    () => play(1),
                    () => (blaze.stop(), play(5)),
                    () => blaze.dispose(),
                ]) {
                    act();
                    frames.push(await shot());
                }
                return { frames, isSame: mesh.material === material && JSON.stringify(material.serialize()) === saved };
            }, kind);
            const [start, half, end, out, restored] = frames;
            expect([start, end, out, restored].map((frame) => shareOf(frame, isGreen))).toEqual([1, 0, 0, 1]);
            expectNear(shareOf(half, isGreen), 0.45, 0.2);
            const edge = half.blob(({ r }) => r > 240);
            expect(edge.count).toBeGreaterThan(400);
            expect([half.blob(isBlack).y < edge.y, edge.y < half.blob(isGreen).y]).toEqual([true, true]);
            // While it burns, some of the coal smoulders.
            expect(shareOf(end, isBlack)).toBeGreaterThan(0.5);
            expect([shareOf(out, isBlack), isSame]).toEqual([1, true]);
        },
    );

    test("it follows pause, timeScale, seek and the fire going out", async () => {
        const [half, paused, fast, sought, doused, relit, cleared, replayed] = await inScene(
            async ({ scene, play, shot, snap }) => {
                const blaze = charOn(squareOf(scene, greenOf(scene)));
                await shot();
                return [
                    () => play(1),
                    () => (blaze.pause(), play(3)),
                    () => (blaze.seek(0), blaze.play(), (blaze.timeScale = 4), play(0.25), (blaze.timeScale = 1)),
                    () => (play(4), blaze.seek(1)),
                    () => (blaze.seek(0.5), play(0.5), blaze.extinguish(0), play(9)),
                    () => (blaze.seek(0), blaze.ignite(0), play(0.25), blaze.stop(), play(7), blaze.play(), play(0.75)),
                    () => (blaze.stop({ clear: true }), play(3)),
                    () => blaze.seek(0),
                ].map((act) => (act(), snap()));
            },
        );
        [paused, fast, sought, relit].forEach((frame) => expect(frame.maxDifference(half)).toBeLessThanOrEqual(2));
        expectNear(
            [doused, cleared].map((frame) => shareOf(frame, isGreen)),
            Array(2).fill(shareOf(half, isGreen)),
            1e-3,
        );
        expect([doused.blob(({ r }) => r > 40).count, shareOf(replayed, isGreen)]).toEqual([0, 1]);
    });

    test("a mesh and instances that share the material are left alone, from the first frame", async () => {
        const { first, both, source } = await inScene(async ({ scene, play, shot, snap }) => {
            const mesh = squareOf(scene, greenOf(scene, "pbr"), 0.5);
            const all = [mesh.clone("clone"), mesh, mesh.createInstance("one"), mesh.createInstance("two")];
            all.forEach((each, index) => (each.position.x = 0.5 * index - 0.75));
            await shot();
            const blazes = [charOn(all[1], { seconds: 1 }), charOn(all[3], { seconds: 1 })];
            const first = snap();
            play(1);
            blazes.forEach((blaze) => blaze.stop());
            play(1);
            const both = await shot();
            blazes[1].dispose();
            return { first, both, source: await shot() };
        });
        const greens = (picture) =>
            [-0.75, -0.25, 0.25, 0.75].map((at) =>
                shareOf(picture, isGreen, ({ x, y }) => Math.abs(x - at) < 0.25 && Math.abs(y) < 0.25),
            );
        expect([first, both, source].map(greens)).toEqual([
            [1, 1, 1, 1],
            [1, 0, 1, 0],
            [1, 0, 1, 1],
        ]);
    });

    test("the pattern is the same at any size, and goes with a bone", async () => {
        const [small, large, skinned] = await inScene(async ({ scene, camera, frame, rig, play, shot }) => {
            const pictures = [];
            for (const size of [0.02, 200, 0]) {
                const { mesh, bone } = size ? { mesh: squareOf(scene, null, size) } : rig();
                mesh.material = greenOf(scene);
                mesh.alwaysSelectAsActiveMesh = true;
                frame(size / 2 || 0.125);
                const blaze = charOn(mesh);
                play(1);
                if (bone) {
                    bone.setPosition(new B.Vector3(3, 2, 0));
                    camera.position.set(3, 2, -10);
                }
                pictures.push(await shot());
                [blaze, mesh].forEach((node) => node.dispose());
            }
            return pictures;
        });
        expect([large, skinned].map((picture) => picture.countDiffering(small, 12) < 20)).toEqual([true, true]);
    });

    test("the pattern goes with a morph target", async () => {
        const [still, morphed] = await inScene(async ({ scene, camera, play, shot }) => {
            const mesh = squareOf(scene, greenOf(scene));
            const target = new B.MorphTarget("raised", 0, scene);
            target.setPositions(mesh.getVerticesData("position").map((value, at) => value + (at % 3 === 1 ? 0.5 : 0)));
            mesh.morphTargetManager = new B.MorphTargetManager(scene);
            mesh.morphTargetManager.addTarget(target);
            charOn(mesh);
            play(1);
            const still = await shot();
            target.influence = 1;
            camera.position.y += 0.5;
            await shot();
            return [still, await shot()];
        });
        expect(morphed.countDiffering(still, 12)).toBeLessThan(20);
    });

    test("one edge crosses all the meshes of a model, the lowest first", async () => {
        const [half, end] = await inScene(async ({ scene, play, shot }) => {
            const root = new B.Mesh("__root__", scene);
            root.scaling.set(0.01, 0.01, 0.01);
            for (const y of [-75, 75]) {
                Object.assign(squareOf(scene, greenOf(scene), 50), { parent: root }).position.y = y;
            }
            charOn(root);
            play(1);
            const half = await shot();
            play(1);
            return [half, await shot()];
        });
        const greens = (picture) =>
            [-0.75, 0.75].map((at) =>
                shareOf(picture, isGreen, ({ x, y }) => Math.abs(x) < 0.25 && Math.abs(y - at) < 0.25),
            );
        expectNear([...greens(half), ...greens(end)], [0, 1, 0, 0], 0.02);
    });

    test("the edge takes a colour, and a file keeps it", async () => {
        const pictures = await inScene(async ({ scene, play, shot }) => {
            const blaze = charOn(squareOf(scene, greenOf(scene)), { color: "#00f" });
            const files = [false, true].map((asLayers) => JSON.stringify(K.SerializeVfx(blaze, { asLayers })));
            const pictures = [];
            for (const make of [() => blaze, ...files.map((file) => () => K.ParseVfx(file, scene))]) {
                const vfx = make();
                play(1);
                pictures.push(await shot());
                vfx.dispose();
            }
            return pictures;
        });
        const glowing = pictures[0].pixels.filter(({ b }) => b > 200);
        expect(glowing.length).toBeGreaterThan(400);
        expectNear(
            glowing.map(({ r, g, b }) => hue([r, g, b])),
            glowing.map(() => 240),
            20,
        );
        expect(pictures.slice(1).map((picture) => picture.maxDifference(pictures[0]))).toEqual([0, 0]);
    });

    test("one that is added to a burning fire starts from a clean mesh, and follows a new material", async () => {
        const [added, later] = await inScene(async ({ scene, play, shot }) => {
            const mesh = squareOf(scene, greenOf(scene));
            const blaze = charOn(mesh);
            blaze.set({ char: false, embers: { size: 0 } });
            play(9);
            blaze.set({ char: { seconds: 1 } });
            const added = await shot();
            mesh.material = greenOf(scene, "pbr");
            play(1);
            return [added, await shot()];
        });
        expect([shareOf(added, isGreen), shareOf(later, isGreen)]).toEqual([1, 0]);
    });

    test("arcs crawl over an electrified mesh alone, at their rate, and only while it plays in sight", async () => {
        const { lit, unlit, calm } = await inScene(async ({ scene, system, play, shot, snap }) => {
            const mesh = squareOf(scene, greenOf(scene), 1);
            mesh.position.x = -0.5;
            mesh.clone("other").position.x = 0.5;
            const shock = chargeOn(mesh, { crackleRate: 10, delay: 1 });
            const after = (...acts) => acts.map((act) => (act(), snap()));
            await shot();
            const unlit = after(() => play(0.5));
            const lit = after(...[1.01, 1.09, 1.11].map((time) => () => shock.seek(time)));
            system.reducedFlashing = true;
            const calm = after(...[1.01, 1.39, 1.41].map((time) => () => shock.seek(time)));
            unlit.push(
                ...after(
                    () => shock.setEnabled(false),
                    () => (shock.setEnabled(true), shock.stop(), play(1)),
                ),
            );
            return { lit, unlit, calm };
        });
        expect(unlit.map((picture) => shareOf(picture, isGreen, isInside(-0.5)))).toEqual([1, 1, 1]);
        expect(shareOf(lit[0], isGreen, isInside(0.5))).toBe(1);
        expectNear(
            shareOf(lit[0], ({ g, b }) => b > 240 && b > g - 10, isInside(-0.5)),
            0.1,
            0.09,
        );
        for (const [first, same, next] of [lit, calm]) {
            expect([same.maxDifference(first), next.maxDifference(first) > 200]).toEqual([0, true]);
        }
    });

    test("arcs show over a char on the same mesh, and a material that takes none is no fault", async () => {
        const { picture, errors } = await inScene(async ({ scene, play, shot, errors }) => {
            const mesh = squareOf(scene, greenOf(scene, "pbr"));
            chargeOn(mesh);
            const blaze = charOn(mesh, { seconds: 1 });
            chargeOn(squareOf(scene, new B.BackgroundMaterial("background", scene), 0.001));
            play(1);
            blaze.stop();
            play(1);
            return { picture: await shot(), errors };
        });
        expect([shareOf(picture, ({ g, b }) => g > b + 40), errors]).toEqual([0, []]);
        expect(picture.blob(isArc).count).toBeGreaterThan(50);
    });

    test.each(["frozen meshes", "frozen meshes and material", "blocked dirtying", "a level of detail"])(
        "with %s, arcs come and go, and every mesh of the material is still drawn",
        async (setUp) => {
            const pictures = await inScene(async ({ scene, play, shot, snap }, setUp) => {
                const mesh = squareOf(scene, greenOf(scene), 1);
                const other = mesh.clone("other");
                [mesh.position.x, other.position.x] = [-0.5, 0.5];
                if (setUp === "a level of detail") {
                    mesh.addLODLevel(1, squareOf(scene, mesh.material, 1));
                }
                await shot();
                scene.blockMaterialDirtyMechanism = setUp === "blocked dirtying";
                mesh.material.checkReadyOnlyOnce = setUp.endsWith("material");
                if (setUp.startsWith("frozen")) {
                    await new Promise((done) => scene.freezeActiveMeshes(false, done));
                }
                const shock = chargeOn(mesh);
                play(0.5);
                const first = snap();
                await shot();
                const lit = await shot();
                shock.dispose();
                return [first, lit, snap(), snap()];
            }, setUp);
            const [first, lit, ...after] = pictures.map((picture) =>
                [-0.5, 0.5].map((side) => shareOf(picture, isGreen, isInside(side))),
            );
            expect([first[1], lit, ...after]).toEqual([1, [0, 1], [1, 1], [1, 1]]);
            expect(shareOf(pictures[0], isBlack, isInside(-0.5))).toBe(0);
        },
    );

    test("an unplayed shock shows nothing, leaves later clones their shader, and a timed one finishes", async () => {
        const { unplayed, isShared, isDisposed } = await inScene(async ({ scene, play, shot }) => {
            const mesh = squareOf(scene, greenOf(scene));
            const other = mesh.clone("other");
            other.position.z = 1;
            await shot();
            const timed = { duration: 0.5, loop: false };
            const options = { mesh, arcs: timed, sparks: timed, autoPlay: false, disposeOnFinish: true };
            const shock = K.CreateElectrified("shock", options, scene);
            const later = other.clone("later");
            play(0.25);
            const unplayed = await shot();
            const isShared = later.subMeshes[0].effect === other.subMeshes[0].effect;
            shock.play();
            play(2);
            await shot();
            return { unplayed, isShared, isDisposed: shock.isDisposed() };
        });
        expect([shareOf(unplayed, isGreen), isShared, isDisposed]).toEqual([1, true, true]);
    });

    if (backend === "webgpu") {
        test.each([
            [0, 0],
            [1, 1],
            [2, 2],
        ])("a material with %i varyings to spare takes %i overlays, and still draws", async (spare, taken) => {
            const pictures = await inScene(async ({ scene, play, shot, snap, leaveVaryings }, spare) => {
                const mesh = squareOf(scene, greenOf(scene));
                // Its position takes one.
                leaveVaryings(mesh.material, 1 + spare);
                charOn(mesh);
                chargeOn(mesh);
                play(1);
                return [await shot(), snap(), snap()];
            }, spare);
            for (const picture of pictures) {
                const [isCharred, hasArcs] = [isBlack, isArc].map((test) => picture.blob(test).count > 20);
                expect(picture.blob(({ g }) => g > 150).count).toBeGreaterThan(500);
                expect(isCharred + hasArcs).toBe(taken);
            }
        });
    }

    test("no mesh, or a material that cannot char, is reported once", async () => {
        const errors = await inScene(async ({ scene, shot, errors }) => {
            K.CreateBurning("bare", { char: {} }, scene);
            charOn(squareOf(scene, new B.BackgroundMaterial("background", scene)));
            await shot();
            return errors;
        });
        takeFaults();
        expect(errors).toEqual([
            expect.stringMatching(/"bare".*nothing to char/),
            expect.stringMatching(/"blaze".*"square" has a BackgroundMaterial; expected a Standard or a PBR/),
        ]);
    });
});
