// Sprites, flipbooks, and looks of the game's own.
import { onBothBackends } from "../support/browser.js";
import { expectNear } from "../support/picture.js";

onBothBackends((inScene, { backend, takeFaults }) => {
    /** The red of a 3 × 2 book whose frames, read from the top left, have reds of 40, 80 and so on. */
    const redsAt = async (options, times) => {
        const pictures = await inScene(
            async ({ scene, dot, shot }, { options, times }) => {
                const pixels = Uint8Array.from([160, 200, 240, 40, 80, 120].flatMap((red) => [red, 0, 0, 255]));
                const texture = B.RawTexture.CreateRGBATexture(
                    pixels,
                    3,
                    2,
                    scene,
                    false,
                    false,
                    B.Texture.NEAREST_SAMPLINGMODE,
                );
                const vfx = dot({
                    look: K.spriteLook({ texture, columns: 3, rows: 2, ...options }),
                    lifetime: 6,
                    size: 1,
                });
                const pictures = [];
                for (const time of times) {
                    vfx.seek(time);
                    pictures.push(await shot());
                }
                return pictures;
            },
            { options, times },
        );
        return pictures.map((picture) => picture.at(0, 0)[0]);
    };

    test.each([
        ["plays once in a life, along its rows from the top", {}, [0.5, 2.5, 3.5, 5.9], [40, 120, 160, 240]],
        ["repeats some of its frames", { frames: 4, cycles: 3 }, [0.25, 1.75, 2.25], [40, 160, 40]],
        ["loops at a rate", { framesPerSecond: 10 }, [0.15, 0.65], [80, 40]],
        ["blends between frames, and holds its last", { blendFrames: true }, [0.25, 2.5, 5.5], [50, 140, 240]],
    ])("a flipbook %s", async (_, options, times, reds) => {
        expectNear(await redsAt(options, times), reds, 1);
    });

    test("all of a quad's pixels agree at a round time, as a noise starts over or a flipbook turns", async () => {
        const pictures = await inScene(async ({ scene, camera, dot, shot }) => {
            camera.mode = B.Camera.PERSPECTIVE_CAMERA;
            const reds = Uint8Array.of(100, 0, 0, 255, 200, 0, 0, 255);
            const texture = B.RawTexture.CreateRGBATexture(reds, 2, 1, scene, false, false, 1);
            const pictures = [];
            for (const look of [
                K.blazeLook({ noiseSpeed: 1, tongueWidth: 1 }),
                K.spriteLook({ texture, columns: 2, framesPerSecond: 1 }),
            ]) {
                const vfx = dot({ look, size: 7, geometry: "fixed", orientation: [0.4, 0.7, 0] });
                for (const time of [3, 3.0002]) {
                    vfx.seek(time);
                    pictures.push(await shot());
                }
                vfx.dispose();
            }
            return pictures;
        });
        expect([0, 2].map((index) => pictures[index].countDiffering(pictures[index + 1], 40))).toEqual([0, 0]);
    });

    test("a look of the game's own gets uv, age, a seed, the colour, custom data and its texture", async () => {
        const [picture, otherSeed] = await inScene(async ({ scene, dot, shot }) => {
            const bands = [
                "vec3(surface.uv, surface.age / 8.0)",
                "surface.color",
                "surface.custom1.xyz + surface.custom2.www",
                "surface.custom2.xyz + surface.custom1.www",
                "textureClamped(surface.uv).rgb",
                "vec3(surface.seed, surface.life, 0.0)",
            ];
            const sum = bands.map((band, i) => `(${band}) * step(abs(surface.uv.y * 6.0 - ${i}.5), 0.5)`).join(" + ");
            const look = K.DefineLook("*/ bands", {
                texture: B.RawTexture.CreateRGBATexture(Uint8Array.of(10, 20, 30, 255), 1, 1, scene),
                glsl: `// A comment\nvec4 shade(Surface surface) { return vec4(${sum}, 1.0); }`,
                wgsl: `fn shade(surface: Surface) -> vec4f { return vec4f(${sum}, 1.0); } // A comment`,
            });
            const customData = {
                custom1: { x: 2.2, y: 2.4, z: 2.6, w: 5 },
                custom2: { x: -4.9, y: -4.7, z: -4.5, w: -2 },
            };
            const vfx = dot({ look, size: 2, color: "#336699", customData });
            vfx.seek(2);
            const first = await shot();
            vfx.set({ seed: 3 });
            return [first, await shot()];
        });
        const band = (index, of = picture) => of.at(0.5, (index + 0.5) / 3 - 1);
        const expected = [
            [192, 21, 64],
            [51, 102, 153],
            [51, 102, 153],
            [26, 77, 128],
            [10, 20, 30],
        ];
        expectNear([...[0, 1, 2, 3, 4].flatMap((index) => band(index)), band(5)[1]], [...expected.flat(), 51], 2);
        expect(band(5)[0]).not.toBe(band(5, otherSeed)[0]);
    });

    test("a look that does not compile is named, and the effects around it keep drawing", async () => {
        const { image, errors } = await inScene(async ({ dot, shot, system }) => {
            const errors = [];
            system.onErrorObservable.add(({ message }) => errors.push(message));
            const code = (value) => ({
                glsl: `vec4 shade(Surface surface) { return vec4(${value}); }`,
                wgsl: `fn shade(surface: Surface) -> vec4f { return vec4f(${value}); }`,
            });
            dot({ color: "#f00" }).position.set(-0.5, 0, 1);
            dot({ look: K.DefineLook("broken", code("noSuchName")) });
            dot({ look: K.DefineLook("sound", code("0.0, 1.0, 0.0, 1.0")) }).position.set(0.5, 0, -1);
            return { image: await shot(), errors };
        });
        takeFaults();
        expect(errors).toEqual([
            expect.stringMatching(/^DefineLook\("broken"\): its (glsl|wgsl) does not compile\.[^]*noSuchName/),
        ]);
        expect([image.at(-0.5, 0), image.at(0, 0), image.at(0.5, 0)]).toEqual([
            [255, 0, 0],
            [0, 0, 0],
            [0, 255, 0],
        ]);
    });

    test("a look without the language in use is refused by name", async () => {
        const result = await inScene(({ engine, scene, dot }) => {
            const code = engine.isWebGPU ? { glsl: "vec4 shade(Surface s) {}" } : { wgsl: "fn shade(s: Surface) {}" };
            try {
                dot({ look: K.DefineLook("half", code) });
            } catch ({ message }) {
                return { message, left: scene.transformNodes.length + scene.meshes.length };
            }
        });
        expect(result).toEqual({
            message: expect.stringContaining(`the look "half" has no ${backend === "webgpu" ? "wgsl" : "glsl"}`),
            left: 0,
        });
    });
});
