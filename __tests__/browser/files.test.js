import { readFileSync } from "node:fs";
import { SerializeVfx } from "../../index.js";
import { ImportUnityPrefab } from "../../unity.js";
import { onBothBackends } from "../support/browser.js";
import { expectNear } from "../support/picture.js";
import { realFile, testRealFiles } from "../support/unity.js";

onBothBackends((inScene) => {
    test("every effect, and one with a texture's URL, comes back from its file as the same picture", async () => {
        const [before, after] = await inScene(async ({ scene, dot, play, shot, everyEffect }) => {
            const canvas = Object.assign(document.createElement("canvas"), { width: 2, height: 2 });
            Object.assign(canvas.getContext("2d"), { fillStyle: "#0f0" }).fillRect(0, 0, 1, 1);
            const sprite = dot({
                look: K.spriteLook({ texture: new B.Texture(canvas.toDataURL(), scene) }),
                size: 0.4,
            });
            sprite.position.y = 0.8;
            const effects = [sprite, ...everyEffect()];
            effects[1].tint = "#80ffff";
            effects[2].intensity = 0.5;
            play(0.5);
            const before = await shot();
            const texts = effects.map((vfx) => JSON.stringify(K.SerializeVfx(vfx)));
            effects.forEach((vfx) => vfx.dispose());
            texts.forEach((text) => K.ParseVfx(text, scene));
            play(0.5);
            return [before, await shot()];
        });
        // Below the sprite.
        expect(before.blob(({ y, r, g, b }) => y < 0.55 && r + g + b > 30).count).toBeGreaterThan(1500);
        expect([before.at(-0.1, 0.9)[1] > 200, after.maxDifference(before)]).toEqual([true, 0]);
    });

    test.each(["idle/layers", "idle/campfire", "idle/smoke", "asLayers/campfire"])(
        "what version 2 leaves out of %s drew nothing",
        async (name) => {
            const [old, saved] = await inScene(
                async ({ scene, camera, system, play, shot }, text) => {
                    B.CreateBox("crate", { size: 0.3 }, scene);
                    camera.position.y = 6;
                    camera.setTarget(B.Vector3.Zero());
                    system.wind.x = 1;
                    const pictures = [];
                    for (let round = 0; round < 2; round++) {
                        const vfx = K.ParseVfx(text, scene);
                        play(0.5);
                        pictures.push(await shot());
                        text = K.SerializeVfx(vfx);
                        vfx.dispose();
                    }
                    return pictures;
                },
                readFileSync(`__tests__/fixtures/version-1/${name}.vfx.json`, "utf8"),
            );
            expect([old.blob().count > 300, saved.countDiffering(old, 2)]).toEqual([true, 0]);
        },
    );

    test.each([false, true])("velocity, force and spin follow their curves (ParticleSystem: %s)", async (isStepped) => {
        const picture = await inScene(({ dot, play, shot }, isStepped) => {
            const rising = (to) => [
                [0, 0],
                [1, to],
            ];
            dot(
                {
                    lifetime: 2,
                    orientation: [0, 0, Math.PI / 2],
                    velocity: { y: rising(2) },
                    force: { y: rising(6), space: "world" },
                    spin: rising(2 * Math.PI),
                    size: 0.25,
                    aspect: 0.25,
                },
                { simulation: isStepped ? K.ParticleSystemSimulation : null },
            );
            play(1);
            return shot();
        }, isStepped);
        // The velocity is t along -x, the force 3t, and the spin πt: so t²/2, t³/2 and πt²/2.
        const { x, y, width, height } = picture.blob();
        expectNear([x, y, width, height], [-0.5, 0.5, 0.25, 0.0625], 2 / 128);
    });

    test("a random point of a gradient stays with its particle, a tint multiplies it, and a frame curve picks a cell", async () => {
        const [early, late] = await inScene(async ({ scene, dot, play, shot }) => {
            const random = [
                [0, "#f00"],
                [1, "#0f0"],
            ];
            dot({ color: { random }, tint: [0.5, 0.5, 0.5] }).position.x = -0.5;
            const texture = B.RawTexture.CreateRGBATexture(
                Uint8Array.of(255, 0, 0, 255, 0, 0, 255, 255),
                2,
                1,
                scene,
                false,
                false,
                1,
            );
            dot({
                look: K.spriteLook({ texture, columns: 2 }),
                frame: [
                    [0, 1.9],
                    [0.2, 0],
                ],
            }).position.x = 0.5;
            const early = await shot();
            play(1.5);
            return [early, await shot()];
        });
        const [red, green] = early.at(-0.5, 0);
        expect([red > 0 && green > 0, late.at(-0.5, 0), early.at(0.5, 0), late.at(0.5, 0)]).toEqual([
            true,
            [red, green, 0],
            [0, 0, 255],
            [255, 0, 0],
        ]);
        expectNear(red + green, 127.5, 1.5);
    });

    testRealFiles("each real Unity file draws", async () => {
        const seconds = {
            "armok-campfire-2017": 2,
            "armok-magma-mist": 2,
            "nova-fire": 2,
            "playground-magic-sparks": 2,
            "playground-spaceship-explosion": 0.15,
        };
        for (const [name, time] of Object.entries(seconds)) {
            const file = SerializeVfx({ ...ImportUnityPrefab(realFile(name)).definition, seed: 1 });
            const picture = await inScene(
                ({ scene, frame, shot }, [file, time]) => (frame(3), K.ParseVfx(file, scene).seek(time), shot()),
                [file, time],
            );
            expect([name, picture.blob().count > 15]).toEqual([name, true]);
        }
    });
});
