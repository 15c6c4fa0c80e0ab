// What an effect belongs to, what its copies take with them, and what is left when it has gone.
import { onBothBackends } from "../support/browser.js";
import { expectNear } from "../support/picture.js";

const RED = [255, 0, 0];
const BLACK = [0, 0, 0];

onBothBackends((inScene, { takeFaults, getPage }) => {
    describe("owners", () => {
        test.each(["burns", "burns, as an instance", "is the child of", "is on a bone of"])(
            "an effect hides with a mesh that it %s, and ends with it",
            async (tie) => {
                const { counts, left } = await inScene(async ({ scene, system, play, shot, rig }, tie) => {
                    const { mesh: source, bone } = rig();
                    const mesh = tie.includes("instance") ? source.createInstance("instance") : source;
                    mesh.parent = new B.TransformNode("level", scene);
                    const vfx = tie.startsWith("burns")
                        ? K.CreateBurning("fire", { mesh, seed: 1 }, scene)
                        : K.CreateCampfire("fire", { seed: 1 }, scene);
                    void (tie.includes("bone") && vfx.attachToBone(bone, mesh));
                    void (tie.includes("child") && (vfx.parent = mesh));
                    const counts = [];
                    for (const step of [
                        () => {},
                        () => mesh.parent.setEnabled(false),
                        () => mesh.parent.setEnabled(true),
                        () => (mesh.dispose(), play(10)),
                    ]) {
                        step();
                        play(0.5);
                        counts.push((await shot()).base64);
                    }
                    return {
                        counts: counts.map((base64) => ({ base64 })),
                        left: [vfx.isDisposed(), system.stats.effects],
                    };
                }, tie);
                expect(counts.map((picture) => picture.blob().count > 0)).toEqual([true, false, true, false]);
                expect(left).toEqual([true, 0]);
            },
        );

        test("an arc is not owned by its ends: it shows to a disabled one, and outlasts one that is gone", async () => {
            const [before, after] = await inScene(async ({ scene, play, shot }) => {
                const target = new B.TransformNode("target", scene);
                target.position.x = 0.9;
                const arc = K.CreateElectricity("arc", { source: [-0.9, 0, 0], target, seed: 1 }, scene);
                target.setEnabled(false);
                play(0.1);
                const before = await shot();
                target.dispose();
                play(3);
                arc.set({ target: [0.9, 0, 0] });
                play(0.5);
                return [before, await shot()];
            });
            expectNear([before.blob().width, after.blob().width], [1.85, 1.85], 0.2);
        });

        test.each(["release", "outliveParent"])(
            "on a bone, %s leaves an effect where it was, to burn out",
            async (way) => {
                const { pictures, isDisposed } = await inScene(async ({ dot, play, shot, rig }, way) => {
                    const { mesh, bone } = rig();
                    bone.position = new B.Vector3(0.25, 0.5, 0);
                    const layer = { space: "local", lifetime: 1, emission: { rate: 10 } };
                    const vfx = dot(layer, { outliveParent: way === "outliveParent" });
                    vfx.attachToBone(bone, mesh);
                    await shot();
                    mesh.position.x = 0.25;
                    play(0.5);
                    const pictures = [await shot()];
                    void (way === "release" ? vfx.release() : mesh.dispose());
                    play(0.2);
                    pictures.push(await shot());
                    play(2);
                    return { pictures, isDisposed: vfx.isDisposed() };
                }, way);
                expectNear(
                    pictures.flatMap((picture) => [picture.blob().x, picture.blob().y]),
                    [0.5, 0.5, 0.5, 0.5],
                    0.02,
                );
                expect(isDisposed).toBe(true);
            },
        );
    });

    describe("copies", () => {
        test.each(["clone", "instantiateHierarchy", "instantiateModelsToScene", "instances in a container"])(
            "after %s, a burning crate's copy burns itself, and goes on alone",
            async (way) => {
                const [both, alone] = await inScene(async ({ scene, dot, play, shot }, way) => {
                    const root = new B.TransformNode("root", scene);
                    const [, crate] = ["barrel", "crate"].map((name) => B.CreateBox(name, { size: 0.25 }, scene));
                    // The effect comes before the mesh that it names.
                    const vfx = dot({ shape: { type: "mesh", mesh: crate }, emission: { rate: 200 }, lifetime: 0.2 });
                    [vfx, ...scene.meshes].forEach((node) => (node.parent = root));
                    scene.meshes.forEach((mesh) => (mesh.material = new B.StandardMaterial("unlit", scene)));
                    crate.position.y = 0.5;
                    root.position.x = -0.5;
                    const container = Object.assign(new B.AssetContainer(scene), {
                        transformNodes: [root, vfx],
                        meshes: [...scene.meshes],
                    });
                    const copy = {
                        clone: () => root.clone("copy", null),
                        instantiateHierarchy: () => root.instantiateHierarchy(),
                        instantiateModelsToScene: () => container.instantiateModelsToScene().rootNodes[0],
                        "instances in a container": () =>
                            container.instantiateModelsToScene(undefined, false, { doNotInstantiate: false })
                                .rootNodes[0],
                    }[way]();
                    copy.position.x = 0.5;
                    await shot();
                    play(0.5);
                    const both = await shot();
                    // Instances would go with their meshes.
                    (copy.getChildMeshes()[0].isAnInstance ? vfx : root).dispose();
                    play(0.5);
                    return [both, await shot()];
                }, way);
                expectNear([both.blob().x, both.blob().width], [0, 1.37], 0.06);
                expectNear([alone.blob().x, alone.blob().y, alone.blob().width], [0.5, 0.5, 0.37], 0.06);
            },
        );

        test("a copied bolt takes the copied ends, and keeps one outside the copy", async () => {
            const hits = await inScene(async ({ scene, play }) => {
                const [tower, tip, enemy] = ["tower", "tip", "enemy"].map((name) => new B.TransformNode(name, scene));
                tip.parent = tower;
                [tip.position.y, enemy.position.x] = [1, 3];
                K.CreateElectricity("arc", { target: [tip, enemy], mode: "strike", autoPlay: false }, scene).parent =
                    tower;
                const copy = tower.clone("copy", null);
                const hits = [];
                const bolt = copy.getChildren((node) => node instanceof K.Vfx)[0];
                bolt.onHitObservable.add(({ target }) => hits.push(target.name));
                bolt.play();
                play(1);
                return hits;
            });
            expect(hits).toEqual(["copy.tip", "enemy"]);
        });

        test("a clone of the panel-fire material draws alone, and one whose vfx is gone draws nothing", async () => {
            const [original, cloned, emptied] = await inScene(async ({ scene, pane, shot }) => {
                const mesh = pane(2, [0, 0, 0]);
                const material = (mesh.material = K.CreatePanelFireMaterial("fire", { seed: 3 }, scene));
                const original = await shot();
                mesh.material = material.clone("copy");
                material.dispose();
                const cloned = await shot();
                mesh.material.vfx.dispose();
                const late = new Promise((resolve) => setTimeout(resolve, 20_000, "never ready"));
                return [original, cloned, await Promise.race([shot(), late])];
            });
            expect(original.blob().count).toBeGreaterThan(2000);
            expect([cloned.maxDifference(original), emptied.blob().count]).toEqual([0, 0]);
        });
    });

    describe("spawn", () => {
        test("the copy looks as its template would there, under a turned, scaled parent and with a child", async () => {
            const { expected, spawned, left } = await inScene(async ({ scene, system, dot, play, shot }) => {
                const parent = new B.TransformNode("parent", scene);
                parent.rotation.z = Math.PI / 2;
                parent.scaling.setAll(2);
                const template = dot({ position: [0.25, 0, 0], color: "#f00", lifetime: 1 }, { autoPlay: false });
                const child = dot({ color: "#0f0", lifetime: 2 }, { autoPlay: false });
                child.position.y = 0.25;
                [template.parent, child.parent] = [parent, template];
                const copy = template.spawn([0.25, 0, 0]);
                play(0.1);
                const spawned = await shot();
                play(1.5);
                const left = [copy.isDisposed()];
                play(1);
                left.push(copy.isDisposed(), system.stats.effects);
                parent.position.x = 0.25;
                [template, child].forEach((vfx) => vfx.play());
                play(0.1);
                return { expected: await shot(), spawned, left };
            });
            expect([spawned.at(0.25, 0.5), spawned.at(-0.25, 0), spawned.blob().count]).toEqual([
                RED,
                [0, 255, 0],
                2 * 16 * 16,
            ]);
            expect([spawned.maxDifference(expected), left]).toEqual([0, [false, true, 2]]);
        });

        test("the copy takes an updateFunction, an attractor and gravity", async () => {
            const pictures = await inScene(async ({ dot, play, shot }) => {
                const pictures = [];
                for (const customise of [
                    (system) => {
                        const update = system.updateFunction;
                        system.updateFunction = (particles) => {
                            update(particles);
                            particles.forEach(({ position }) => (position.x = 0.5));
                        };
                    },
                    (system) =>
                        system.addAttractor(
                            Object.assign(new B.Attractor(), { strength: 2, position: new B.Vector3(1, 0, 0) }),
                        ),
                    (system) => system.gravity.set(1, 0, 0),
                ]) {
                    const template = dot({}, { autoPlay: false, simulation: K.ParticleSystemSimulation });
                    customise(template.particleSystems[0]);
                    for (const start of [() => template.spawn([0, 0, 0]), () => (template.play(), template)]) {
                        const vfx = start();
                        play(1);
                        pictures.push(await shot());
                        vfx.dispose();
                    }
                }
                return pictures;
            });
            const xs = pictures.map((picture) => picture.blob().x);
            expectNear(xs, [0.5, 0.5, xs[3], xs[3], 0.5, 0.5], 0.02);
            expect(xs[3]).toBeGreaterThan(0.3);
        });

        test("a copy's hits fire on the template too, and its finish and disposal do not", async () => {
            const heard = await inScene(async ({ scene, play }) => {
                const template = K.CreateElectricity(
                    "bolt",
                    { mode: "strike", target: [1, 0, 0], autoPlay: false },
                    scene,
                );
                const heard = [];
                for (const name of ["Hit", "Finished", "Dispose"]) {
                    template[`on${name}Observable`].add(() => heard.push(`template ${name}`));
                }
                template.spawn([0, 0, 0]).onHitObservable.add(() => heard.push("copy Hit"));
                play(3);
                return [...heard];
            });
            expect(heard).toEqual(["copy Hit", "template Hit"]);
        });

        test("at the limit it returns a finished effect with one message, and room comes back", async () => {
            const { states, errors, picture } = await inScene(async ({ dot, play, shot, errors }) => {
                const emission = { bursts: [{ count: K.LIMITS.particles / 20 }], loop: false };
                const template = dot({ emission, lifetime: 0.1, size: 0 }, { autoPlay: false });
                const kept = [];
                for (let count = 0; count < 25; count++) {
                    kept.push(dot({ emission, lifetime: 0.1, size: 0 }));
                    play(2, 2);
                }
                const copies = Array.from({ length: 30 }, () => template.spawn([0, 0, 0]));
                const last = copies.at(-1);
                const states = [copies[0].isPlaying, last.isPlaying, last.particleCount];
                last.onFinishedObservable.add(() => states.push("finished"));
                play(2, 2);
                states.push(last.isDisposed(), template.spawn([0, 0, 0]).isPlaying);
                play(2, 2);
                dot({ color: "#f00" });
                return { states, errors, picture: await shot() };
            });
            const message = expect.stringMatching(/spawn.*its limit is/);
            expect([states, errors, takeFaults()]).toEqual([
                [true, false, 0, "finished", true, true],
                [message],
                [message],
            ]);
            expect(picture.at(0, 0)).toEqual(RED);
        });
    });

    describe("memory", () => {
        test.each([null, "ParticleSystemSimulation"])(
            "follows what is alive, and a survivor keeps its place (%s)",
            async (simulation) => {
                const { texels, before, after } = await inScene(async ({ engine, dot, play, shot }, simulation) => {
                    const count = () =>
                        engine.getLoadedTexturesCache().reduce((sum, { width, height }) => sum + width * height, 0);
                    const template = dot(
                        { emission: { bursts: [{ count: 100 }], loop: false }, lifetime: 1, size: 0 },
                        { autoPlay: false },
                    );
                    await shot();
                    const texels = [count()];
                    for (let copy = 0; copy < 2000; copy++) {
                        template.spawn([0, 0, 0]);
                    }
                    play(0.1);
                    const shape = { type: "sphere", radius: 0.8 };
                    dot(
                        { shape, emission: { bursts: [{ count: 40 }], loop: false }, lifetime: 99 },
                        { simulation: K[simulation] ?? null },
                    );
                    play(0.1);
                    const before = await shot();
                    texels.push(count());
                    for (let second = 0; second < 12; second++) {
                        play(1, 10);
                        await shot();
                    }
                    return { texels: [...texels, count()], before, after: await shot() };
                }, simulation);
                const [idle, peak, end] = texels;
                expect(peak - idle).toBeGreaterThan(200_000);
                expect(end - idle).toBeLessThan((peak - idle) / 20);
                expect([before.blob().count > 1500, after.maxDifference(before)]).toEqual([true, 0]);
            },
        );

        test("a disposed mesh and the effect that burnt it are collected", async () => {
            await getPage().exposeFunction("collect", () => getPage().requestGC());
            const alive = await inScene(async ({ scene, dot, play, shot }) => {
                dot();
                const burn = () => {
                    const mesh = B.CreateBox("crate", {}, scene);
                    const refs = [mesh, K.CreateBurning("fire", { mesh }, scene)].map((each) => new WeakRef(each));
                    play(0.2);
                    mesh.dispose();
                    return refs;
                };
                const refs = Array.from({ length: 20 }, burn).flat();
                play(10, 10);
                await shot();
                await window.collect();
                return refs.filter((ref) => ref.deref()).length;
            });
            // The last to be used may stay in a scratch variable.
            expect(alive).toBeLessThanOrEqual(2);
        });

        test("a look's shader goes with its last effect, unless it was preloaded", async () => {
            const { counts, picture } = await inScene(async ({ engine, scene, dot, play, shot }) => {
                const count = () => Object.keys(engine._compiledEffects).length;
                const lookOf = (blue) =>
                    K.DefineLook(`blue${blue}`, {
                        glsl: `vec4 shade(Surface surface) { return vec4(1.0, 0.0, 0.00${blue}, 1.0); }`,
                        wgsl: `fn shade(surface: Surface) -> vec4f { return vec4f(1.0, 0.0, 0.00${blue}, 1.0); }`,
                    });
                const flash = async (look) => {
                    const vfx = dot({ look });
                    const picture = await shot();
                    vfx.dispose();
                    play(10, 2);
                    await shot();
                    return picture;
                };
                dot().position.x = 0.5;
                await shot();
                const [first, looks] = [count(), [11, 12, 13].map(lookOf)];
                for (const look of looks) {
                    await flash(look);
                }
                const counts = [count() - first];
                const picture = await flash(looks[0]);
                await K.PreloadVfxAsync(scene, [looks[1]]);
                const preloaded = count();
                await flash(looks[1]);
                return { counts: [...counts, count() - preloaded], picture };
            });
            expect([counts, picture.at(0, 0)]).toEqual([[0, 0], RED]);
        });
    });

    describe("callbacks", () => {
        test.each(["onDisposeObservable", "onFinishedObservable", "updateFunction"])(
            "when an %s throws, other effects go on",
            async (name) => {
                const { picture, errors, effects } = await inScene(
                    async ({ system, dot, play, shot, errors }, name) => {
                        const simulation = K.ParticleSystemSimulation;
                        const [faulty] = [0, 1].map(() =>
                            dot({ lifetime: 0.1 }, { disposeOnFinish: true, simulation }),
                        );
                        const fail = () => {
                            throw new Error("the game's fault");
                        };
                        void (name === "updateFunction"
                            ? (faulty.particleSystems[0][name] = fail)
                            : faulty[name].add(fail));
                        dot({ color: "#f00", velocity: { x: 0.5 } });
                        play(1);
                        void (name === "updateFunction" && faulty.dispose());
                        return { picture: await shot(), errors, effects: system.stats.effects };
                    },
                    name,
                );
                expect([picture.at(0.5, 0), effects, errors]).toEqual([
                    RED,
                    1,
                    [expect.stringMatching(/"dot".* threw: the game/)],
                ]);
                expect(takeFaults()).toEqual([expect.stringContaining("the game's fault")]);
            },
        );

        test.each([
            ["emit(3)", 4, [255, 255, 255]],
            ["stop({ clear: true })", 0, BLACK],
            ["restart()", 1, [255, 255, 255]],
            ["dispose()", 0, BLACK],
        ])("%s inside an updateFunction happens", async (call, count, color) => {
            const result = await inScene(`async ({ dot, play, shot }) => {
                const vfx = dot({}, { simulation: K.ParticleSystemSimulation });
                const [system] = vfx.particleSystems;
                const update = system.updateFunction;
                let steps = 0;
                system.updateFunction = (particles) => {
                    update(particles);
                    void (++steps === 3 && vfx.${call});
                };
                play(0.5);
                return [vfx.particleCount, await shot()];
            }`);
            expect([result[0], result[1].at(0, 0)]).toEqual([count, color]);
        });
    });
});
