// Particles under the scene's lights, and beside its surfaces.
import { onBothBackends } from "../support/browser.js";
import { expectNear } from "../support/picture.js";

const total = (picture, channel, test = () => true) =>
    picture.pixels.filter(test).reduce((sum, pixel) => sum + pixel[channel], 0);

/** Runs in the page: a puff of white smoke, before and after `light` has been called, and then with `lit: false`. */
async function puff({ scene, dot, play, shot }, light) {
    const layer = { look: K.smokeLook(), size: 1.5, customData: { custom1: { x: 0.5 } } };
    const first = dot(layer);
    play(0.1);
    const before = await shot();
    light(scene);
    const lit = await shot();
    first.dispose();
    dot({ ...layer, lit: false });
    play(0.1);
    return { before, lit, unlit: await shot() };
}

onBothBackends((inScene) => {
    const puffUnder = (light) => inScene(`(tools) => (${puff})(tools, ${light})`);

    test("smoke is black in a dark room, and keeps its colour with no light at all or with lit: false", async () => {
        const { before, lit, unlit } = await puffUnder((scene) => {
            new B.HemisphericLight("off", B.Vector3.Up(), scene).intensity = 0;
        });
        expect(before.at(0, 0)[0]).toBeGreaterThan(150);
        expect(Math.max(...lit.at(0, 0))).toBeLessThan(4);
        expect(unlit.maxDifference(before)).toBeLessThan(2);
    });

    test("it takes the sun's colour, and has a lit side that goes round with the sun", async () => {
        const fromRight = await puffUnder((scene) => {
            new B.DirectionalLight("sun", new B.Vector3(-1, 0, 0), scene).diffuse.set(1, 0.4, 0.1);
        });
        const fromLeft = await puffUnder((scene) => {
            new B.DirectionalLight("sun", new B.Vector3(1, 0, 0), scene).diffuse.set(1, 0.4, 0.1);
        });
        expect(total(fromRight.lit, "r")).toBeGreaterThan(2 * total(fromRight.lit, "b"));
        const rightOver = ({ lit }) => total(lit, "r", ({ x }) => x > 0) / total(lit, "r", ({ x }) => x < 0);
        expect(rightOver(fromRight) / rightOver(fromLeft)).toBeGreaterThan(1.3);
    });

    test("dim blue moonlight leaves it nearly grey", async () => {
        const { lit } = await puffUnder((scene) => {
            new B.DirectionalLight("moon", new B.Vector3(0, 0, 1), scene).diffuse.set(0.05, 0.1, 0.25);
        });
        expectNear(total(lit, "r") / total(lit, "b"), 0.8, 0.1);
    });

    test("it takes the environment texture", async () => {
        const { lit } = await puffUnder((scene) => {
            const blue = Array.from({ length: 6 }, () => Uint8Array.of(0, 60, 255, 255));
            const texture = new B.RawCubeTexture(scene, blue, 1);
            texture.sphericalPolynomial = new B.SphericalPolynomial();
            texture.sphericalPolynomial.addAmbient(new B.Color3(0, 0.05, 1));
            scene.environmentTexture = texture;
        });
        expect(lit.at(0, 0)[2]).toBeGreaterThan(150);
        expect(total(lit, "b")).toBeGreaterThan(2 * total(lit, "r"));
    });

    test("a lamp lights it within its range, and a spot only inside its cone", async () => {
        const green = async (light) => (await puffUnder(light)).lit.at(0, 0)[1];
        expect(
            await green((scene) => (new B.PointLight("Kindling lamp", new B.Vector3(0, 0, -1), scene).range = 9)),
        ).toBeGreaterThan(100);
        expect(
            await green((scene) => (new B.PointLight("far", new B.Vector3(0, 0, -10), scene).range = 9)),
        ).toBeLessThan(4);
        expect(
            await green((scene) => new B.SpotLight("at", new B.Vector3(0, 0, -1), new B.Vector3(0, 0, 1), 1, 1, scene)),
        ).toBeGreaterThan(100);
        expect(
            await green((scene) => new B.SpotLight("by", new B.Vector3(0, 0, -1), new B.Vector3(0, 1, 0), 1, 1, scene)),
        ).toBeLessThan(4);
    });

    test("a fire nearby lights it in the fire's colour, with no firelight enabled", async () => {
        const { lit } = await puffUnder((scene) => {
            new B.HemisphericLight("off", B.Vector3.Up(), scene).intensity = 0;
            const options = { flame: { outerColor: "#00ff00", size: 0.3 }, smoke: false, embers: false };
            K.CreateCampfire("fire", options, scene).position.set(0.8, -0.95, 0);
        });
        const [r, g] = lit.at(0, 0);
        expect(g).toBeGreaterThan(25);
        expect(g).toBeGreaterThan(2 * r);
    });

    test("depthBias brings a quad forward by that share of its radius, and changes nothing else", async () => {
        const [plain, alone, ...behind] = await inScene(async ({ camera, dot, pane, play, shot }) => {
            camera.mode = B.Camera.PERSPECTIVE_CAMERA;
            camera.position.z = -3;
            const drawn = async (depthBias) => {
                const quad = dot({ size: 1, position: [0.3, 0, 0], depthBias });
                play(0.1);
                const picture = await shot();
                quad.dispose();
                return picture;
            };
            const pictures = [await drawn(0), await drawn(1)];
            const wall = pane(4, [0, 0, 1]);
            for (const [ahead, bias] of [
                [0.2, 0],
                [0.2, 0.5],
                [0.3, 0.5],
                [0.45, 1],
                [0.55, 1],
                [-0.45, -1],
                [-0.55, -1],
            ]) {
                wall.position.z = -ahead;
                pictures.push(await drawn(bias));
            }
            return pictures;
        });
        expect(alone.maxDifference(plain)).toBe(0);
        expectNear(
            behind.map((picture) => picture.at(0.2, 0)[0]),
            [0, 255, 0, 255, 0, 0, 255],
            1,
        );
    });

    test("a wall or a slope through a flame does not cut it, and what is nearer still hides it", async () => {
        const [alone, ...others] = await inScene(async ({ scene, frame, pane, play, shot }) => {
            frame(0.8, 0.6);
            K.CreateCampfire("fire", { seed: 1, smoke: false, embers: false }, scene);
            play(1);
            const pictures = [await shot()];
            const wall = pane(9, [0, 0, 0]);
            // Through its axis; steeply, a hand's breadth from that; a bank that rises behind its foot; and in front.
            for (const [pitch, yaw, x, z] of [
                [0, 0.6, 0, 0],
                [0, 1.1, 0.2, 0],
                [0.9, 0.3, 0, 0],
                [0, 0, 0, -0.4],
            ]) {
                wall.rotation.set(pitch, yaw, 0);
                wall.position.set(x, 0, z);
                pictures.push(await shot());
            }
            return pictures;
        });
        expect(alone.blob().count).toBeGreaterThan(1500);
        expect(others.pop().blob().count).toBe(0);
        others.forEach((picture) => expect(picture.countDiffering(alone, 8)).toBeLessThan(10));
    });

    test("a burning box's top edge leaves no line through its fire", async () => {
        const pictures = await inScene(async ({ scene, frame, pane, play, shot }) => {
            frame(1, 0.5);
            const mesh = Object.assign(B.CreateBox("box", {}, scene), { material: pane(0.01, [0, 0, 1]).material });
            K.CreateBurning("fire", { mesh, seed: 1, smoke: false, embers: false }, scene);
            const pictures = [];
            for (let moment = 0; moment < 6; moment++) {
                play(1.1);
                pictures.push(await shot());
            }
            return pictures;
        });
        // The edge is at y = 0. Where fire is just above it and the box just below, the box cuts the fire.
        const columns = Array.from({ length: 60 }, (_, index) => (index - 29.5) / 64);
        const cut = pictures.flatMap((each) =>
            columns.filter((x) => each.at(x, 0.01)[0] > 128 && each.at(x, -0.01)[0] < 128),
        );
        expect(cut.length / (columns.length * pictures.length)).toBeLessThan(0.15);
        expect(pictures[0].blob(({ r }) => r > 128).count).toBeGreaterThan(1500);
    });
});
