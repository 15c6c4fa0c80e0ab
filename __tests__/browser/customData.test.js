import { onBothBackends } from "../support/browser.js";
import { expectNear } from "../support/picture.js";

/** Runs in the page: one picture of each moment, in which eight columns show the eight values from -8 to 8. */
async function drawValues({ dot, shot, probeLook }, { customData, layer, times, seeds = [1], useParticleSystem }) {
    const pick = (vector, first) =>
        ["x", "y", "z", "w"].map(
            (axis, i) => `surface.${vector}.${axis} * step(abs(surface.uv.x * 8.0 - ${first + i}.5), 0.5)`,
        );
    const look = probeLook(
        `surface.color * ((${[...pick("custom1", 0), ...pick("custom2", 4)].join(" + ")}) / 16.0 + 0.5)`,
    );
    const simulation = useParticleSystem ? K.ParticleSystemSimulation : null;
    const parse = (text) => JSON.parse(text, (_, value) => (value === "Infinity" ? Infinity : value));
    const vfx = dot({ look, size: 2, customData: parse(JSON.stringify(customData)), ...layer }, { simulation });
    const pictures = [];
    for (const seed of seeds) {
        vfx.set({ seed });
        for (const time of times) {
            vfx.seek(time);
            pictures.push(await shot());
        }
    }
    return pictures;
}

const STEP = 16 / 255;

onBothBackends((inScene) => {
    const read = async (setup) =>
        (await inScene(drawValues, setup)).map((picture) =>
            Array.from({ length: 8 }, (_, i) => picture.at((i + 0.5) / 4 - 1, 0)[0] * STEP - 8),
        );

    test.each([false, true])(
        "curves of every form reach the shader (ParticleSystem: %s)",
        async (useParticleSystem) => {
            const customData = {
                custom1: {
                    x: -3,
                    y: [
                        [0, 7],
                        [1, -7],
                    ],
                    z: [
                        { time: 0, value: 0, outSlope: 12 },
                        { time: 1, value: 2, inSlope: -4 },
                    ],
                    w: [
                        { time: 0, value: -6, outSlope: "Infinity" },
                        { time: 0.25, value: 6 },
                    ],
                },
                custom2: {
                    x: [
                        [0.7495, 0],
                        [0.75, 7],
                        [0.7505, 0],
                    ],
                    y: {
                        keys: [
                            { time: 0, value: 0, outSlope: 20 },
                            { time: 0.2, value: 4, inSlope: 20 },
                        ],
                        postWrap: "loop",
                    },
                    z: {
                        keys: [
                            { time: 0, value: 0, outSlope: 20 },
                            { time: 0.2, value: 4, inSlope: 20 },
                        ],
                        postWrap: "pingPong",
                    },
                },
            };
            const hermite = (t) =>
                12 * (t ** 3 - 2 * t ** 2 + t) + 2 * (3 * t ** 2 - 2 * t ** 3) - 4 * (t ** 3 - t ** 2);
            const [early, stepped, late] = await read({ customData, times: [2.499, 2.501, 7.5], useParticleSystem });
            expectNear(early, [-3, 3.5, hermite(0.25), -6, 0, 1, 3, 0], STEP);
            expectNear(stepped[3], 6, STEP);
            expectNear(late, [-3, -3.5, hermite(0.75), 6, 7, 3, 1, 0], STEP);
        },
    );

    test("an HDR gradient fills a whole vec4", async () => {
        const customData = {
            custom1: [
                [0, [8, 0, 2, 1]],
                [1, [0, 4, 2, 0]],
            ],
            custom2: {
                colorKeys: [[0, "#ff0000"]],
                alphaKeys: [
                    [0, 0],
                    [1, 4],
                ],
            },
        };
        expectNear((await read({ customData, times: [2.5] }))[0], [6, 1, 2, 0.75, 1, 0, 0, 1], STEP);
    });

    test("a random range is drawn once for each particle: apart for components, together for a colour", async () => {
        const range = { min: -6, max: 6 };
        const customData = { custom1: { x: range, y: range }, custom2: { min: [0, 0, 0, 0], max: [6, 3, 0, 0] } };
        const values = await read({ customData, times: [1, 9], seeds: [1, 2, 3, 4, 5, 6, 7, 8] });
        const [young, old] = [0, 1].map((parity) => values.filter((_, index) => index % 2 === parity));
        const xs = young.map(([x]) => x);
        expect(old).toEqual(young);
        expect(Math.max(...xs.map(Math.abs))).toBeLessThanOrEqual(6 + STEP);
        expect(Math.max(...xs) - Math.min(...xs)).toBeGreaterThan(6);
        expect(Math.max(...young.map(([x, y]) => Math.abs(x - y)))).toBeGreaterThan(3);
        const reds = young.map((value) => value[4]);
        expect(Math.max(...reds) - Math.min(...reds)).toBeGreaterThan(3);
        expectNear(
            reds,
            young.map((value) => 2 * value[5]),
            2 * STEP,
        );
    });

    test("a card's curves repeat over its period, from a seeded phase", async () => {
        const layer = { period: 4, emission: {} };
        const values = await read({
            customData: {
                custom1: {
                    x: [
                        [0, 0],
                        [1, 8],
                    ],
                },
            },
            layer,
            times: [0, 1, 4, 4 * 600_000 + 1],
            seeds: [1, 2],
        });
        const [start, quarter, whole, muchLater, otherSeed] = values.map(([x]) => x);
        expectNear([quarter, whole, muchLater], [(start + 2) % 8, start, quarter], 2 * STEP);
        expect(Math.abs(otherSeed - start)).toBeGreaterThan(0.3);
    });
});
