import { onBothBackends } from "../support/browser.js";
import { expectNear } from "../support/picture.js";

/** For each moment, a picture with whole quads, which a texture of the game's own gets, and one with outlines. */
async function drawBoth({ engine, scene, frame, shot }, { options, half, y, moments, showsGeometry }) {
    const reveal = (code) =>
        code.replace(
            /if \(!\(shaded.alpha/,
            "shaded.color = corner_detail.zzz; shaded.alpha = 1.0; shaded.brightness = 1.0; $&",
        );
    const { shaderSource } = WebGL2RenderingContext.prototype;
    const { createShaderModule } = GPUDevice.prototype;
    if (showsGeometry) {
        WebGL2RenderingContext.prototype.shaderSource = function (shader, code) {
            shaderSource.call(this, shader, reveal(code));
        };
        GPUDevice.prototype.createShaderModule = function (module) {
            return createShaderModule.call(this, { ...module, code: reveal(module.code) });
        };
    }
    engine.setSize(384, 384);
    frame(half, y);
    const whole = {
        flame: options.flame && { ...options.flame, texture: ownCopyOf("flame", scene), toon: 1 },
        smoke: options.smoke && { ...options.smoke, texture: ownCopyOf("smoke", scene), toon: 1 },
    };
    const fires = [whole, options].map((parts) => K.CreateCampfire("fire", { ...parts, embers: false, seed: 3 }));
    const pairs = [];
    for (const moment of moments) {
        pairs.push([]);
        for (const shown of fires) {
            fires.forEach((fire) => fire.setEnabled(fire === shown));
            shown.seek(moment);
            pairs.at(-1).push(await shot());
        }
    }
    WebGL2RenderingContext.prototype.shaderSource = shaderSource;
    GPUDevice.prototype.createShaderModule = createShaderModule;
    return pairs;
}

const flame = { options: { flame: {}, smoke: false }, half: 0.7, y: 0.65, moments: [0, 0.4, 1.7, 3.1, 5.3, 8] };
const stillPuff = { rate: 0, bursts: [{ count: 1 }], loop: false, lifetime: 4, speed: 0, gravity: [0, 0, 0] };
const puff = {
    options: {
        flame: false,
        smoke: { ...stillPuff, size: 1, color: "#ffffff", groundFade: 0, turbulence: { strength: 0 } },
    },
    half: 0.62,
    y: 0.5,
    moments: [0.3, 1, 1.7, 2.4, 3, 3.5],
};

onBothBackends((inScene) => {
    test.each([
        ["flame", flame],
        ["puff", puff],
    ])("an outline cuts nothing off a %s", async (_, scene) => {
        for (const [whole, outlined] of await inScene(drawBoth, scene)) {
            expect(whole.blob().count).toBeGreaterThan(100);
            expect(whole.maxDifference(outlined)).toBeLessThan(80);
            // A faint puff could lose a whole side within that difference.
            expectNear(outlined.blob().count / whole.blob().count, 1, 0.02);
        }
    });

    test("in close-up each large look has a draw of its own, and the picture is the one that a shared draw gives", async () => {
        const [[close, closeDraws], [shared, sharedDraws]] = await inScene(
            async ({ engine, scene, system, frame, dot, play, shot }) => {
                engine.setSize(384, 384);
                frame(2, 1);
                K.CreateExplosion("blast", { seed: 1, debris: false, smoke: false, dust: false }, scene);
                play(0.08);
                const close = [await shot(), system.stats.drawCalls];
                // In a crowd all share one.
                Array.from({ length: 64 }, () => dot({ look: K.emberLook(), color: "#00000000" }));
                return [close, [await shot(), system.stats.drawCalls]];
            },
        );
        // The ring, the fire, the flash, and the sparks.
        expect([closeDraws, sharedDraws]).toEqual([4, 1]);
        expect(close.blob().count).toBeGreaterThan(3000);
        expect(close.maxDifference(shared)).toBeLessThanOrEqual(2);
    });

    // The options make a new engine, whose shaders are not yet compiled.
    const shareCovered = async (scene) =>
        (await inScene(drawBoth, { ...scene, showsGeometry: true }, { stencil: false })).map(
            ([whole, outlined]) => outlined.blob().count / whole.blob().count,
        );

    test("outlines cover far less than whole quads, and shrink as smoke dissolves", async () => {
        const [flames, puffs] = [await shareCovered(flame), await shareCovered(puff)];
        expect(Math.max(...flames, ...puffs)).toBeLessThan(0.7);
        expect(Math.min(...flames, ...puffs)).toBeGreaterThan(0.1);
        expect(puffs.at(-1)).toBeLessThan(0.8 * puffs[0]);
    });
});
