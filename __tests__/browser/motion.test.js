import { onBothBackends } from "../support/browser.js";
import { expectNear } from "../support/picture.js";

const PIXEL = 2 / 128;
const upward = { shape: { type: "disc", radius: 0 } };

/** Small steps of dv/dt = gravity - drag × v, in x and y. */
function integrate({ speed, gravity, drag }, seconds) {
    const [position, velocity, dt] = [[0, 0], [0, speed], 1e-5];
    for (let step = 0; step < seconds / dt; step++) {
        for (const axis of [0, 1]) {
            velocity[axis] += (gravity[axis] - drag * velocity[axis]) * dt;
            position[axis] += velocity[axis] * dt;
        }
    }
    return position;
}

onBothBackends((inScene) => {
    describe.each([false, true])("ParticleSystem: %s", (isStepped) => {
        const simulate = (layer, seconds, wind = 0) =>
            inScene(
                ({ dot, play, shot, system }, { layer, seconds, wind, isStepped }) => {
                    system.wind.x = wind;
                    dot(layer, { simulation: isStepped ? K.ParticleSystemSimulation : null });
                    play(seconds, 50);
                    return shot();
                },
                { layer, seconds, wind, isStepped },
            );

        test.each([0, 0.02, 2])("speed and gravity move a particle, under a drag of %d", async (drag) => {
            const layer = { ...upward, speed: 1.5, gravity: [0.7, -1.2, 0], drag };
            const { x, y } = (await simulate(layer, 1.3)).blob();
            expectNear([x, y], integrate(layer, 1.3), PIXEL);
        });

        test("wind carries a particle by its layer's share, taking hold gradually", async () => {
            const { x, y } = (await simulate({ wind: 0.5 }, 2, -1)).blob();
            expectNear([x, y], [(-0.5 * 2 * 2) / (2 + 0.6), 0], PIXEL);
        });

        test("size, rotation and colour follow their curves over life", async () => {
            const layer = {
                lifetime: 2,
                size: [
                    [0, 0],
                    [1, 1],
                ],
                aspect: 2,
                rotation: [
                    [0, 0],
                    [1, Math.PI / 2],
                ],
                spin: Math.PI / 4,
            };
            const picture = await simulate(
                {
                    ...layer,
                    color: [
                        [0, "#ff0000ff"],
                        [1, "#0000ff00"],
                    ],
                },
                1,
            );
            const { width, height } = picture.blob();
            expectNear([width, height], [0.5, 1], PIXEL);
            expectNear(picture.at(0, 0), [64, 0, 64], 1);
        });

        test("a stretched quad lies along its velocity, and grows with it", async () => {
            const layer = {
                ...upward,
                orientation: [0, 0, -Math.PI / 2],
                speed: 2,
                geometry: "stretched",
                stretch: 0.25,
            };
            const { x, width, height } = (await simulate(layer, 0.2)).blob();
            expectNear([x, width, height], [0.4, 0.125 + 0.5, 0.125], PIXEL);
        });

        test("in world space a particle stays behind, and in local space it goes with its node", async () => {
            const picture = await inScene(({ dot, play, shot }, isStepped) => {
                const common = { simulation: isStepped ? K.ParticleSystemSimulation : null };
                const layer = { position: [0.25, 0, 0], gravity: [0, -0.25, 0] };
                const effects = [
                    dot({ ...layer, color: "#f00" }, common),
                    dot({ ...layer, color: "#0f0", space: "local" }, common),
                ];
                play(1 / 60);
                for (const vfx of effects) {
                    vfx.position.x = -0.5;
                    vfx.rotation.z = Math.PI / 2;
                    vfx.scaling.setAll(2);
                }
                play(59 / 60);
                return shot();
            }, isStepped);
            const [world, local] = ["r", "g"].map((channel) => picture.blob((pixel) => pixel[channel] > 128));
            expectNear(
                [world.x, world.y, local.x, local.y, local.width],
                [0.25, -0.125, -0.5, 0.5 - 0.25, 0.25],
                PIXEL,
            );
        });
    });

    test("turbulence starts at the birthplace, stays within its strength, and is the same in both simulations", async () => {
        const paths = await inScene(async ({ dot, shot }) => {
            const paths = [[], []];
            for (const [index, simulation] of [null, K.ParticleSystemSimulation].entries()) {
                const vfx = dot({ turbulence: { strength: 0.5, frequency: 0.4 } }, { simulation });
                for (const time of [0, 1, 2, 3, 4, 5]) {
                    vfx.seek(time);
                    paths[index].push(await shot());
                }
                vfx.dispose();
            }
            return paths;
        });
        const [aged, stepped] = paths.map((path) => path.flatMap((picture) => [picture.blob().x, picture.blob().y]));
        expectNear(aged.slice(0, 2), [0, 0], PIXEL);
        expectNear(Math.max(...aged.map(Math.abs)), 0.5, 0.2);
        expectNear(stepped, aged, PIXEL);
    });

    test.each([
        ["billboard", 1, 1],
        ["upright", 1, Math.cos(Math.PI / 3)],
        ["fixed", Math.cos(Math.PI / 4), Math.cos(Math.PI / 3) + Math.sin(Math.PI / 4) * Math.sin(Math.PI / 3)],
    ])("a %s quad seen from 60° above and 45° round", async (geometry, width, height) => {
        const picture = await inScene(({ camera, dot, shot }, geometry) => {
            camera.position.set(Math.SQRT1_2 * 5, Math.sqrt(3) * 5, -Math.SQRT1_2 * 5);
            camera.setTarget(B.Vector3.Zero());
            dot({ geometry, size: 1 });
            return shot();
        }, geometry);
        expectNear([picture.blob().width, picture.blob().height], [width, height], 2 * PIXEL);
    });

    test("a particle thinner than a pixel fades, and is as bright wherever it falls", async () => {
        const pictures = await inScene(async ({ dot, shot }) => {
            const vfx = dot({ look: K.emberLook({ flicker: 0 }), space: "local", size: 1 / 80 });
            const pictures = [];
            for (const shift of [0, 0.25, 0.5, 0.75]) {
                vfx.position.set(shift / 64, shift / 64, 0);
                pictures.push(await shot());
            }
            return pictures;
        });
        // Each falloff averages one half, over a quad 0.8 of a pixel each way.
        const light = pictures.map((picture) => picture.pixels.reduce((sum, { r }) => sum + r, 0));
        expectNear(light, Array(4).fill(255 * 0.25 * 0.8 ** 2), 9);
    });
});
