import { onBothBackends } from "../support/browser.js";
import { expectNear, hue } from "../support/picture.js";

const PIXEL = 2 / 128;
const Y = {
    rate: [0.256, 0.190731, 2.705931, -0.107335],
    freq: [7.071, 79.533, 179.5317, 23.0917],
    scale: [5, 0.5, 0.25, 1.5],
};
const Z = { rate: [3, 0.15, 0.15, -0.1051], freq: [193.1759, 8.567, 93.15, 25.31], scale: [0.25, 5, 0.5, 1.5] };
const ONES = { motionRate: 1, noiseMotionRate: 1, noiseFrequency: 1, noiseScale: 1 };

function formula(time, phase, v, { motionRate, noiseMotionRate, noiseFrequency, noiseScale }) {
    const T = (((time + phase) * 0.05) % 1) * 25 * motionRate;
    const zOff = T + (Math.floor(1.123 * T) + Math.floor(3 * T)) * 8.93;
    const sum = ({ rate, freq, scale }, off) =>
        rate.reduce(
            (total, _, i) =>
                total +
                Math.sin((v + off * noiseMotionRate * rate[i]) * freq[i] * noiseFrequency) * scale[i] * noiseScale,
            0,
        );
    return [sum(Y, zOff + 2), sum(Z, zOff)].map((value) => value * (1 - Math.abs(2 * v - 1)));
}

/** Only the formula: one strand, and nothing on top. */
const plain = { strands: 1, branches: 0, crackle: 0, helixRadius: 0, sparks: false, flash: 0 };
const isCore = ({ r }) => r > 170;

test("the formula here gives the reference values", () => {
    const values = [
        [0, 0, 0.5],
        [1, 0, 0.25],
        [7.3, 1.5, 0.8],
    ].flatMap((point) => formula(...point, ONES));
    expectNear(values, [4.5815, -3.9739, 0.0219, -1.0473, 1.4003, -0.2643], 1e-4);
});

onBothBackends((inScene) => {
    test.each([
        [0, 0, ONES],
        [7.3, 1.5, ONES],
        [19.83, 0, ONES],
        [30 * 86400 + 18.3, 1.5, { motionRate: 1.5, noiseMotionRate: 0.7, noiseFrequency: 0.9, noiseScale: 0.5 }],
    ])(
        "at %d s and phase %d, the GPU puts the bolt within 2 mm of the formula, with its ends pinned",
        async (time, phase, parameters) => {
            // 100 m along x, with an amplitude that makes one unit of the formula one metre.
            const points = [0, 0.25, 0.5, 205 / 256, 1].map((v) => [100 * v, ...formula(time, phase, v, parameters)]);
            const options = {
                ...plain,
                ...parameters,
                phases: [phase],
                amplitude: 0.0725,
                width: 1e-4,
                source: [0, 0, 0],
                target: [100, 0, 0],
            };
            const pictures = await inScene(
                async ({ scene, camera, frame, shot, snap }, { options, time, points }) => {
                    K.CreateElectricity("bolt", options, scene).seek(time);
                    frame(0.064);
                    await shot();
                    // A window 128 mm wide on each point, from the front and from above.
                    return points.flatMap(([x, y, z]) =>
                        [0, 1].map((isAbove) => {
                            camera.position.set(x, y + 10 * isAbove, z - 10 * (1 - isAbove));
                            camera.rotation.x = (isAbove * Math.PI) / 2;
                            return snap();
                        }),
                    );
                },
                { options, time, points },
            );
            const missesInPixels = pictures.map(({ pixels }) =>
                Math.min(...pixels.filter(({ r }) => r > 60).map(({ x, y }) => Math.hypot(x, y) / PIXEL)),
            );
            expectNear(missesInPixels, Array(10).fill(0), 2);
        },
    );

    test("strands wind round the line as a helix", async () => {
        const picture = await inScene(({ scene, shot }, plain) => {
            const helix = { strands: 2, sideStrandWidth: 1, amplitude: 0, helixRadius: 0.25, helixTurns: 2 };
            K.CreateElectricity(
                "bolt",
                { ...plain, ...helix, source: [-1, 0, 0], target: [1, 0, 0], width: 0.08 },
                scene,
            );
            return shot();
        }, plain);
        // Half way, a whole turn is done: one strand is straight above the line, and the other straight below.
        const heights = picture.pixels.filter((pixel) => isCore(pixel) && Math.abs(pixel.x) < PIXEL).map(({ y }) => y);
        expectNear([Math.min(...heights), Math.max(...heights)], [-0.5, 0.5], 2 * PIXEL);
        expect(heights.filter((y) => Math.abs(y) < 0.4)).toEqual([]);
    });

    test("it is a white core in a coloured glow, of one width whatever its length and from every side", async () => {
        const pictures = await inScene(async ({ scene, camera, shot }, plain) => {
            scene.clearColor = new B.Color4(0.5, 0.5, 0.5, 1);
            const bolt = K.CreateElectricity("bolt", { ...plain, amplitude: 0, width: 0.16, color: "#2060ff" }, scene);
            const pictures = [];
            for (const [length, turn] of [
                [1, 0],
                [5, 0],
                [50, 0],
                [5, 1],
                [5, 2.5],
            ]) {
                bolt.set({ source: [0, -length / 2, 0], target: [0, length / 2, 0] });
                camera.position.set(-10 * Math.sin(turn), 0, -10 * Math.cos(turn));
                camera.rotation.y = turn;
                pictures.push(await shot());
            }
            return pictures;
        }, plain);
        const widths = pictures.map(
            (picture) => picture.blob((pixel) => isCore(pixel) && Math.abs(pixel.y) < PIXEL).width,
        );
        expectNear(widths, Array(5).fill(4 * PIXEL), PIXEL);
        expectNear([...pictures[1].at(0, 0), hue(pictures[1].at(0.09, 0))], [255, 255, 255, 223], 6);
    });

    test("its ends follow a point, a node and a bone in the frame that they move", async () => {
        const picture = await inScene(async ({ scene, pane, shot, snap }, plain) => {
            const [point, node, body] = [new B.Vector3(), new B.TransformNode("node", scene), pane(0.001, [0, 0, 0])];
            body.skeleton = new B.Skeleton("skeleton", "skeleton", scene);
            const bone = new B.Bone("hand", body.skeleton);
            K.CreateElectricity(
                "bolt",
                { ...plain, amplitude: 0, width: 0.1, hopDelay: 0, source: point, target: [node, bone] },
                scene,
            );
            await shot();
            point.set(-0.75, -0.5, 0);
            node.position.set(0, 0.5, 0);
            body.position.x = 0.5;
            bone.position = new B.Vector3(0.25, -0.5, 0);
            return snap();
        }, plain);
        const { x, y, width, height } = picture.blob(isCore);
        expectNear([x, y, width, height], [0, 0, 1.5, 1], 3 * PIXEL);
    });

    test("a strike shows on its first frame, grows, lands with sparks, and is gone", async () => {
        const [first, landed, gone] = await inScene(async ({ scene, shot, snap, system }) => {
            const warm = K.CreateElectricity("warm", {}, scene);
            await shot();
            K.CreateElectricity(
                "bolt",
                { seed: 1, mode: "strike", amplitude: 0, branches: 0, source: [0, 0.9, 0], target: [0, -0.5, 0] },
                scene,
            );
            warm.dispose();
            return [0, 0.16, 1].map((seconds) => (system.update(seconds), snap()));
        });
        expectNear(first.blob(({ r }) => r > 100).height, 1.4 / 4, 3 * PIXEL);
        expect(landed.blob(({ x, y, r }) => Math.abs(x) < 0.03 && y < -0.4 && r > 170).count).toBeGreaterThan(4);
        expect(landed.blob(({ x, r }) => Math.abs(x) > 0.15 && r > 90).count).toBeGreaterThan(10);
        expect(gone.blob().count).toBe(0);
    });

    test("branches come and go, beside the strand", async () => {
        const pictures = await inScene(async ({ scene, shot }, plain) => {
            const bolt = K.CreateElectricity(
                "bolt",
                {
                    ...plain,
                    seed: 1,
                    amplitude: 0,
                    branches: 8,
                    branchLength: 0.5,
                    width: 0.12,
                    source: [-1, 0, 0],
                    target: [1, 0, 0],
                },
                scene,
            );
            const before = await shot();
            bolt.seek(1);
            return [before, await shot()];
        }, plain);
        pictures.forEach((picture) =>
            expect(picture.blob(({ y, r }) => Math.abs(y) > 0.1 && r > 100).count).toBeGreaterThan(10),
        );
        expect(pictures[0].countDiffering(pictures[1], 60)).toBeGreaterThan(40);
    });

    test("a far bolt's branches have fewer segments, and lie where they do from near", async () => {
        const [near, far] = await inScene(async ({ scene, frame, shot }, plain) => {
            const line = { source: [-1, 0, 0], target: [1, 0, 0], amplitude: 0, width: 0.1 };
            K.CreateElectricity("bolt", { ...plain, ...line, seed: 1, branches: 16, branchLength: 0.6 }, scene);
            const near = await shot();
            frame(2.5);
            return [near, await shot()];
        }, plain);
        const [fine, coarse] = [
            [near, 1],
            [far, 2.5],
        ].map(([{ pixels }, scale]) =>
            pixels
                .filter(({ b }) => b > 100)
                .map(({ x, y }) => [x * scale, y * scale])
                .filter(([x, y]) => Math.abs(x) < 0.9 && Math.abs(y) > 0.15),
        );
        const farthest = (from, to) =>
            Math.max(...from.map(([x, y]) => Math.min(...to.map(([u, v]) => Math.hypot(x - u, y - v)))));
        expect(coarse.length).toBeGreaterThan(15);
        expect(Math.max(farthest(fine, coarse), farthest(coarse, fine))).toBeLessThan(0.15);
    });

    test("a bolt of no length, and one seen end on, leave a float target finite", async () => {
        const { isFinite, brightest } = await inScene(async ({ scene, shot }) => {
            const target = new B.RenderTargetTexture("float", 32, scene, { type: B.Constants.TEXTURETYPE_HALF_FLOAT });
            target.renderList = null;
            scene.customRenderTargets.push(target);
            K.CreateElectricity("none", { source: [0.5, 0, 0], target: [0.5, 0, 0] }, scene);
            K.CreateElectricity("end on", { amplitude: 0, source: [0, 0, -1], target: [0, 0, 1] }, scene);
            await shot();
            const values = [...(await target.readPixels())];
            return {
                isFinite: values.every(Number.isFinite),
                brightest: Math.max(...values.filter((_, index) => index % 4 === 2)),
            };
        });
        expect(isFinite).toBe(true);
        expect(brightest).toBeGreaterThan(0.5);
    });

    test("bolts, fires and panels share one draw, unless they are seen close up", async () => {
        const stats = await inScene(async ({ scene, frame, shot, system }) => {
            frame(3);
            [K.CreateElectricity, K.CreateCampfire, K.CreatePanelFire, K.CreateElectricity].forEach(
                (create, z) => (create("x", {}, scene).position.z = z),
            );
            await shot();
            return system.stats;
        });
        expect(stats).toMatchObject({ visibleEffects: 4, drawCalls: 1 });
    });
});
