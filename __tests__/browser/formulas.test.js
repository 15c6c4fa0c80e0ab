// Each look's pixels against its formula, worked out here on the CPU from the same texture.
import { onBothBackends } from "../support/browser.js";

const TEXELS = 32;
const clamp = (value, low = 0, high = 1) => Math.min(Math.max(value, low), high);
const smoothstep = (from, to, value) => ((t) => t * t * (3 - 2 * t))(clamp((value - from) / (to - from)));

/** Four unrelated channels. R and G differ across the edges, so a shape that wraps instead of clamping shows. */
const texture = Array.from({ length: TEXELS * TEXELS }, (_, index) => {
    const [u, v] = [((index % TEXELS) + 0.5) / TEXELS, (Math.floor(index / TEXELS) + 0.5) / TEXELS];
    const wave = (a, b) => 0.5 + 0.45 * Math.sin(2 * Math.PI * a) * Math.cos(2 * Math.PI * b);
    return [clamp(1.2 - 2 * Math.hypot(u - 0.4, v - 0.1)), 0.7 * u * (1 - v * v), wave(u, v), wave(u + v, u)].map(
        (value) => Math.round(value * 255),
    );
}).flat();

function bilinear(channel, u, v, wrap) {
    const [x, y] = [u * TEXELS - 0.5, v * TEXELS - 0.5];
    const [left, bottom] = [Math.floor(x), Math.floor(y)];
    const texel = (column, row) => texture[(wrap(row) * TEXELS + wrap(column)) * 4 + "RGBA".indexOf(channel)] / 255;
    const along = (row) => texel(left, row) * (1 - x + left) + texel(left + 1, row) * (x - left);
    return along(bottom) * (1 - y + bottom) + along(bottom + 1) * (y - bottom);
}
const shape = (channel, u, v) => bilinear(channel, u, v, (index) => clamp(index, 0, TEXELS - 1));
const noise = (channel, u, v) => bilinear(channel, u, v, (index) => ((index % TEXELS) + TEXELS) % TEXELS);

const BACKGROUND = [0.1, 0.2, 0.3];

/** The largest difference, in 255ths, between the picture and a formula that gives [r, g, b, alpha] at uv. */
function worstError(picture, formula) {
    const errors = picture.pixels.map(({ x, y, r, g, b }) => {
        const expected = formula((x + 1) / 2, (y + 1) / 2);
        if (!expected) {
            return 0;
        }
        const blended = BACKGROUND.map(
            (behind, channel) => 255 * (expected[channel] * expected[3] + behind * (1 - expected[3])),
        );
        return Math.max(...[r, g, b].map((value, channel) => Math.abs(value - blended[channel])));
    });
    return Math.max(...errors);
}

/** Runs in the page: one quad of a prefab that fills the view. The texture clamps, as a RawTexture does by default. */
async function drawQuad({ scene, shot, probeLook }, { prefab, part, time, texels, background }) {
    scene.clearColor = new B.Color4(...background, 1);
    const flat = { size: 2, aspect: 1, pivot: [0.5, 0.5], rotation: 0, spin: 0, glow: 1, groundFade: 0, ...part };
    if (texels) {
        flat.texture = B.RawTexture.CreateRGBATexture(
            new Uint8Array(texels),
            32,
            32,
            scene,
            false,
            false,
            B.Texture.BILINEAR_SAMPLINGMODE,
        );
        flat.texture.anisotropicFilteringLevel = 1;
    }
    const still = {
        rate: 0,
        bursts: [{ count: 1 }],
        loop: false,
        lifetime: 4,
        speed: 0,
        gravity: [0, 0, 0],
        turbulence: { strength: 0 },
        shape: { type: "point" },
    };
    const options = prefab === "CreateCampfire" ? { smoke: false, embers: false, flame: flat } : { ...still, ...flat };
    const vfx = K[prefab]("quad", { seed: 5, ...options }, scene);
    vfx.seek(time);
    const picture = await shot();
    const wrap = flat.texture?.wrapU;
    // The same particle again, showing its random offset in two channels' worth of precision each.
    const layer = { name: "smoke", emission: { bursts: [{ count: 1 }] }, size: 2 };
    vfx.dispose();
    const digits = [];
    for (const axis of prefab === "CreateSmoke" ? ["x", "y"] : []) {
        const look = probeLook(`surface.color * (floor(surface.random.${axis} * 255.0) / 255.0)`);
        const rest = probeLook(`surface.color * fract(surface.random.${axis} * 255.0)`);
        for (const each of [look, rest]) {
            const probe = K.CreateVfx("probe", { seed: 5, layers: [{ ...layer, look: each }] }, scene);
            digits.push(await shot());
            probe.dispose();
        }
    }
    return { picture, wrap, digits };
}

onBothBackends((inScene) => {
    const draw = (prefab, part, time, texels) =>
        inScene(drawQuad, { prefab, part, time, texels, background: BACKGROUND });

    const flame = {
        coreColor: [1, 0.9, 0.3],
        outerColor: [0.8, 0.25, 0.1],
        noiseStrength: 0.2,
        noiseBias: 0.9,
        coreAxes: [0.7, 0.3],
        outerAxes: [0.4, 1],
        tilingB: [1.5, 0.75],
        speedB: [0.125, -0.37109375],
        tilingA: [0.5, 2],
        speedA: [-0.0625, -0.8125],
        stagger: false,
        customData: { custom1: { x: 2, y: 0.5 } },
    };

    test.each([0, 7.3, 30 * 86400 + 0.3])(
        "the flame follows its formula at %d s, and leaves its texture's wrap alone",
        async (time) => {
            const { picture, wrap } = await draw("CreateCampfire", flame, time, texture);
            const { tilingB, speedB, tilingA, speedA, coreAxes, outerAxes, noiseBias } = flame;
            const strength = flame.noiseStrength * 2;
            const error = worstError(picture, (u, v) => {
                const b = noise("B", u * tilingB[0] + time * speedB[0], v * tilingB[1] + time * speedB[1]);
                const a = noise("A", u * tilingA[0] + time * speedA[0], v * tilingA[1] + time * speedA[1]);
                const core = [u, v].map((at, axis) => at + coreAxes[axis] * (b - noiseBias / 2) * v * strength);
                const outer = [u, v].map((at, axis) => at + outerAxes[axis] * (b + a - noiseBias) * strength);
                const inCore = shape("R", ...core);
                const rgb = flame.outerColor.map(
                    (from, i) => (from + (flame.coreColor[i] - from) * inCore) * 0.5 ** (1 / 2.2),
                );
                return [...rgb, clamp(inCore + shape("G", ...outer) + shape("G", ...core) / 2)];
            });
            expect(error).toBeLessThanOrEqual(2);
            expect(wrap).toBe(0);
        },
    );

    const smoke = {
        color: [0.9, 0.8, 0.6],
        flowStrength: 0.25,
        flowTiling: [1.5, 2],
        flowSpeed: [0.2, -0.3],
        relief: 0,
        customData: {
            custom1: {
                x: [
                    [0, 0.3],
                    [1, -1.7],
                ],
                y: [
                    [0, 0],
                    [1, 8],
                ],
            },
        },
    };

    test("smoke follows its formula", async () => {
        const { picture, digits } = await draw("CreateSmoke", smoke, 1, texture);
        const [x, xRest, y, yRest] = digits.map((digit) => digit.at(0, 0)[0]);
        const offset = [(x + xRest / 255) / 255, (y + yRest / 255) / 255];
        const error = worstError(picture, (u, v) => {
            const n = noise("B", u * 1.5 + 0.2 + offset[0], v * 2 - 0.3 + offset[1]);
            const flow = [u, v].map((at) => at + (n - 0.5) * 0.25 * 2);
            const d = Math.max(shape("G", ...flow) - 0.2, 0);
            return [...smoke.color.map((value) => value * shape("R", ...flow)), clamp(d * d * 8 * shape("A", ...flow))];
        });
        expect(error).toBeLessThanOrEqual(2);
        expect(worstError(picture, () => [0, 0, 0, 0])).toBeGreaterThan(60);
    });

    test("a dissolved puff stays invisible as its offset keeps falling", async () => {
        const { picture } = await draw("CreateSmoke", smoke, 3.9, texture);
        expect(worstError(picture, () => [0, 0, 0, 0])).toBeLessThanOrEqual(1);
        const whole = await draw("CreateSmoke", { ...smoke, customData: { custom1: { x: 0.3 } } }, 3.9, texture);
        expect(worstError(whole.picture, () => [0, 0, 0, 0])).toBeGreaterThan(60);
    });

    const panel = {
        color: [0.9, 0.45, 0.2],
        endValue: 0.8,
        colorChange: 1.5,
        brightness: 0.7,
        maskOffset: 1.5,
        noiseTiling: [1.5, 0.75],
        noiseOffset: [0.2, 0.1],
        speed: [0.1, -0.4],
        glow: 1,
        customData: { custom1: { x: 2, y: 1.25 } },
    };

    test.each([
        ["greenShift", 0.3, "quad"],
        ["multiply", 0.3, "quad"],
        ["greenShift", 0, "quad"],
        ["greenShift", 0.3, "mesh"],
        ["greenShift", 0.3, "skinned thin instance"],
    ])("panel fire follows its formula: %s, noiseLength %d, on a %s", async (colorMode, noiseLength, carrier) => {
        const picture = await inScene(
            ({ scene, shot }, { options, carrier, texels, background }) => {
                scene.clearColor = new B.Color4(...background, 1);
                const [gradientTexture, maskTexture, noiseTexture] = [0, 1, 2].map((channel) => {
                    const red = Uint8Array.from(texels, (_, index) => texels[(index & ~3) + channel]);
                    const raw = B.RawTexture.CreateRGBATexture(
                        red,
                        32,
                        32,
                        scene,
                        false,
                        false,
                        B.Texture.BILINEAR_SAMPLINGMODE,
                    );
                    return Object.assign(raw, { anisotropicFilteringLevel: 1 });
                });
                const all = { ...options, gradientTexture, maskTexture, noiseTexture };
                if (carrier === "quad") {
                    const vfx = K.CreatePanelFire("panel", { ...all, width: 2, height: 2 }, scene);
                    vfx.position.y = -1;
                    vfx.seek(3);
                    return shot();
                }
                const mesh = B.CreatePlane("wall", { size: carrier === "mesh" ? 2 : 0.5 }, scene);
                mesh.material = K.CreatePanelFireMaterial("panel", all, scene);
                mesh.material.vfx.seek(3);
                if (carrier !== "mesh") {
                    // The bone and the instance each double it.
                    mesh.skeleton = new B.Skeleton("skeleton", "skeleton", scene);
                    new B.Bone("bone", mesh.skeleton).setScale(new B.Vector3(2, 2, 2));
                    mesh.setVerticesData("matricesIndices", new Float32Array(16));
                    mesh.setVerticesData(
                        "matricesWeights",
                        Float32Array.from({ length: 16 }, (_, index) => Number(index % 4 === 0)),
                    );
                    mesh.thinInstanceAdd(B.Matrix.Scaling(2, 2, 2));
                }
                return shot();
            },
            { options: { ...panel, colorMode, noiseLength }, carrier, texels: texture, background: BACKGROUND },
        );
        const error = worstError(picture, (u, v) => {
            const n = noise("B", u * 1.5 + 0.2 + 0.3, v * 0.75 + 0.1 - 1.2);
            const g = shape("R", u, v);
            const green = clamp((1 - g) * 0.8 * n * 1.5 + 0.45);
            const rgb = colorMode === "multiply" ? panel.color.map((value) => value * g * n) : [0.9, green, 0.2];
            const cut = noiseLength === 0 ? Number(g >= n) : smoothstep(n - noiseLength, n, g);
            const alpha = cut * g * shape("G", u + (2 * n - 1) * n * 0.1 * 1.5 * 2, v);
            // A pixel on the step itself may fall either way.
            return noiseLength === 0 && Math.abs(g - n) < 0.01
                ? undefined
                : [...rgb.map((value) => value * 0.7 * 1.25), alpha];
        });
        expect(error).toBeLessThanOrEqual(2);
        expect(worstError(picture, () => [0, 0, 0, 0])).toBeGreaterThan(15);
    });

    test("an ember is one falloff along u times one along v", async () => {
        const customData = {
            custom1: {
                x: [
                    [0, 0],
                    [1, 1.6],
                ],
                y: 0.25,
            },
        };
        const { picture } = await draw(
            "CreateEmbers",
            { color: "#ff8020", softness: [0.4, 1], flicker: 0, customData },
            2,
        );
        const rgb = [1, 128 / 255, 32 / 255].map((value) => value * 0.25 ** (1 / 2.2));
        const falloff = (at, softness) => smoothstep(0, softness, 1 - Math.abs(2 * at - 1));
        expect(worstError(picture, (u, v) => [...rgb, 0.8 * falloff(u, 0.4) * falloff(v, 1)])).toBeLessThanOrEqual(1.5);
    });
});
