// Uses the built sandbox as a person does: what it shows is true, and everything can be edited.
import { readFileSync } from "node:fs";
import { transformSync } from "@swc/core";
import sharp from "sharp";
import { launchBrowser } from "../../scripts/browser/launch.js";
import { openPlayground } from "../support/playground.js";
import { eventually, look, openSandbox, PHONE, WIDE } from "../support/sandboxPage.js";

const { SITE_URL } = process.env;
let browser;
let box;
beforeAll(async () => {
    browser = await launchBrowser();
    box = await openSandbox(browser, SITE_URL);
});
afterAll(() => browser.close());
afterEach(() => expect(box.faults.splice(0)).toEqual([]));

const valuesOf = (...names) => Promise.all(names.map((name) => box.control(name).inputValue()));

async function open(options, view = {}) {
    const file = {
        format: "babylon-kindling",
        version: 2,
        name: "test",
        factory: "CreateVfx",
        options,
        sandbox: { view },
    };
    await box.drop(["test.vfx.json", JSON.stringify(file)]);
    await eventually(box.toast, (text) => text === "Opened test.");
    await box.seek(1);
}

/** Opens every fold of the form, and those within them. */
const unfoldAll = () =>
    eventually(
        () =>
            box.page
                .locator("#inspector details:not([open])")
                .evaluateAll((all) => all.map((each) => (each.open = true)).length),
        (count) => count === 0,
    );

test("every exhibit draws, and every prefab is among them", async () => {
    const { page, exhibit, still, saved, stats } = box;
    const factories = new Set(["CreateVfx"]);
    await open({ layers: [] });
    const names = await page.locator("#gallery button").allTextContents();
    const demos = await page.locator("#gallery div:last-child button").allTextContents();
    for (const name of names.filter((each) => !demos.includes(each))) {
        await exhibit(name, 0.25);
        await still();
        await page.locator("#stats").evaluate((element) => element.replaceChildren());
        await eventually(
            async () => [name, await stats()],
            ([, text]) => / [1-9]\d* draw/.test(text),
        );
        factories.add((await saved()).factory);
    }
    for (const name of demos) {
        await box.press(name);
        await page.locator("#stats").evaluate((element) => element.replaceChildren());
        await eventually(
            async () => [name, await stats()],
            ([, text]) => / [1-9]\d* particle/.test(text),
        );
    }
    const { factory } = JSON.parse(readFileSync("effect.schema.json", "utf8")).properties;
    expect([[...factories].sort(), await box.toast()]).toEqual([factory.enum.sort(), ""]);
});

test("fields show the values in force, and refuse in the form's own words", async () => {
    const { page, exhibit, unfold, control, type, press, toast, saved } = box;
    await exhibit("Campfire");
    await unfold("section Prefab", "options.light", "section Appearance", "options.flame.size");
    const [height] = await page
        .locator('[data-option="options.light.height"] [type=number]')
        .evaluateAll((all) => all.map((each) => each.value));
    await type("Key value", 2 * Number(await control("Key value").inputValue()));
    expect(Number(await control("Height").inputValue())).toBeCloseTo(2 * Number(height));
    // A card has no births, and an upright one does not stretch.
    expect([
        await control("Lit").isChecked(),
        await page.locator('[data-option="options.flame.stretch"]').count(),
    ]).toEqual([false, 0]);

    await press("Edit smoke");
    expect(await control("Lit").isChecked()).toBe(true);
    await unfold("section Custom data", "section Motion", "options.smoke.shape");
    expect(await page.locator('[data-option="options.smoke.customData"] summary .name').allTextContents()).toEqual([
        "Dissolve",
        "Flow",
    ]);
    await control("Angle slider").press("End");
    await type("Angle", 4);
    expect([await toast(), await valuesOf("Angle")]).toEqual([
        "Smoke › Shape › Angle is 4; expected an angle in radians, from 0 to π.",
        ["3.141593"],
    ]);
    await type("Drag", 2);
    await unfold("section Look");
    await type("Firelight color brightness", "");
    expect([await toast(), await valuesOf("Firelight color brightness"), (await saved()).options.smoke]).toEqual([
        "",
        ["1"],
        { shape: { angle: Math.PI }, drag: 2 },
    ]);
    await press("Scene");
    await type("Gusts", 7);
    expect(await valuesOf("Gusts")).toEqual(["1"]);
});

test("a paused picture is that of the clock, with the trail that playing leaves", async () => {
    const { page, exhibit, press, seek, still, control } = box;
    await exhibit("Fire arrow", 2);
    const first = await still();
    await seek(0.5);
    const [earlier, again] = [await still(), (await seek(2), await still())];
    expect([earlier.changed > 200, again.sum]).toEqual([true, first.sum]);
    await press("Play");
    await eventually(
        () => page.locator("#clock").textContent(),
        (text) => parseFloat(text) > 2.8,
    );
    await press("Pause");
    const played = await still();
    // Hiding a layer and showing it again makes the effect anew, at the same time.
    await press("Hide embers");
    await press("Hide embers");
    const sought = await still();
    await press("Scene");
    await control("Motion").selectOption("Still");
    const resting = await still();
    expect([sought.changed < resting.changed / 2, played.spread > resting.spread]).toEqual([true, true]);
});

test("layers hide and show alone, even a sub-emitter's parent; a new layer of any look is seen", async () => {
    const { exhibit, press, control, still, stats, seek, page } = box;
    await exhibit("Explosion", 0.4);
    await press("Show only streamers");
    const streamers = await still();
    await press("Hide flash");
    await press("Show only flash");
    expect([streamers.flame, (await still()).changed > 50, await box.toast()]).toEqual([0, true, ""]);

    await exhibit("Campfire");
    await press("Show only flame");
    await eventually(stats, (text) => text.includes(" 1 particle "));
    await press("Show only flame");
    const unseen = [];
    for (const type of (await control("Add a layer").locator("option").allTextContents()).slice(1)) {
        await control("Add a layer").selectOption(type);
        await seek(1);
        await still();
        await page.keyboard.press("Control+z");
        unseen.push(...((await still()).changed > 100 ? [] : [type]));
    }
    expect(unseen).toEqual([]);
});

test("copies of an arc and of a burning mesh stand apart, and there can be 2,000", async () => {
    const { exhibit, press, control, still, stats } = box;
    for (const name of ["Tesla arc", "Burning mesh"]) {
        await exhibit(name);
        await press("Scene");
        const one = await still();
        await control("Copies").fill("20");
        await eventually(stats, (text) => text.startsWith("5 effects"));
        expect([name, (await still()).spread > 1.15 * one.spread]).toEqual([name, true]);
        await control("Copies").fill("0");
    }
    await exhibit("Candle");
    await press("Scene");
    await control("Copies").fill("100");
    await eventually(stats, (text) => text.startsWith("2,000 effects"));
    await control("Copies").fill("0");
    await eventually(stats, (text) => text.startsWith("1 effect "));
});

test("a curve changes the effect while it is dragged, and every key and stop is reached by keyboard", async () => {
    const { page, exhibit, press, control, unfold, drag, saved, still, type } = box;
    await exhibit("Campfire");
    await unfold("section Appearance", "options.flame.size");
    await drag(control("Key 1"), 0, 170, async () => expect((await still()).flame).toBeLessThan(20));
    await press("Undo");
    expect([(await still()).flame > 200, (await saved()).options]).toEqual([true, {}]);
    await control("Ready shape").selectOption("Bell");
    await control("Key 2").press("Shift+ArrowRight");
    await control("Step").check();
    await control("Key 1").press("Enter");
    await drag(control("Tangent out"), 0, -20);
    const { size } = (await saved()).options.flame;
    expect([size.map(({ time }) => time), size[1].outSlope, size[0].outSlope > 0]).toEqual([
        [0, 0.55, 1],
        "Infinity",
        true,
    ]);
    await control("Min and max").check();
    await control("Max key 3").press("Delete");
    expect(Object.values((await saved()).options.flame.size).map((keys) => keys.length)).toEqual([3, 2]);

    await exhibit("Embers");
    await unfold("section Appearance", "options.color");
    await control("Colour stop 2").press("Enter");
    while ((await page.evaluate(() => document.activeElement.ariaLabel)) !== "Stop time") {
        await page.keyboard.press("Tab");
    }
    await page.keyboard.type("0.125\n");
    await control("Stop colour").fill("#00ff00");
    await type("Stop colour brightness", 3);
    expect((await saved()).options.color.colorKeys[1]).toEqual([0.125, [0, 3, 0]]);
});

test("the timeline's bars, bursts and events are dragged in time", async () => {
    const { page, exhibit, control, press, drag, saved, still } = box;
    await exhibit("Explosion", 0.3);
    const before = await still();
    const lane = await page.locator(".lane").first().boundingBox();
    const perPixel = Number(await control("Timeline").getAttribute("max")) / lane.width;
    await drag(control("Start of fire"), 20, 0);
    expect((await still()).flame).toBeLessThan(before.flame / 4);
    await drag(page.getByLabel("Burst 1 of smoke"), 10, 0);
    await control("Start of streamers").press("Shift+ArrowRight");
    await press("Add an event");
    await control("Event event 1").press("ArrowRight");
    await press("Add a burst to ring");
    await page.getByLabel("Burst 1 of ring").press("Delete");
    const { fire, smoke, debris, events, ring } = (await saved()).options;
    expect(fire.delay).toBeCloseTo(20 * perPixel, 1);
    expect(smoke.bursts[0].time).toBeGreaterThan(10 * perPixel - 0.02);
    expect([debris, events, ring]).toEqual([
        { delay: 0.25 },
        [{ time: 0.35, name: "event 1" }],
        { bursts: [{ time: 0.3, count: 10 }] },
    ]);
});

test("a path, a collision plane and a blade's tip follow their handles", async () => {
    const { exhibit, control, drag, saved } = box;
    const follows = async (name, right, down) => {
        await box.still();
        const from = await control(name).boundingBox();
        await drag(control(name), right, down);
        await box.still();
        const to = await control(name).boundingBox();
        return Math.hypot(to.x - from.x - right, to.y - from.y - down) < 1.5;
    };
    await exhibit("Fire wall");
    expect(await follows("Path point 2", -25, 12)).toBe(true);
    expect((await saved()).options).toEqual({
        path: [
            [-2, 0, 0],
            [expect.any(Number), 0, expect.any(Number)],
        ],
    });

    await exhibit("Slash", 0.6);
    expect(await follows("Blade tip", 10, -20)).toBe(true);
    expect((await saved()).options.tip.offset[1]).not.toBe(1.35);

    await exhibit("Explosion");
    await drag(control("Ground plane"), 0, -20);
    expect((await saved()).options).toEqual({ ground: expect.closeTo(0.45, 0) });

    await open({ layers: [{ look: { type: "ember" }, emission: { rate: 5 }, collision: true }] });
    await drag(control("Plane 1 tilt"), -20, 0);
    const [x, y] = (await saved()).options.layers[0].collision.planes[0];
    expect([x < -0.2, y > 0.6]).toEqual([true, true]);
});

test("the sun lights smoke from where it is dragged to", async () => {
    const { press, control, drag, still, saved } = box;
    const puff = { look: { type: "smoke" }, period: 9, size: 2, position: [0, 1.2, 0], color: "#888" };
    await open({ layers: [puff] }, { sunAngle: 3.14, sunHeight: 0.1 });
    await press("Scene");
    await still();
    await drag(control("Sun"), 96, 0);
    const { sunAngle, sunHeight } = (await saved()).sandbox.view;
    expect([Math.cos(sunAngle) > 0.99, sunHeight < 0.3, (await still()).changed > 500]).toEqual([true, true, true]);
});

/** A sheet of two by two frames, 32 pixels each, of two seconds. */
async function flipbook({ press, control, download, page }) {
    await press("Flipbook…");
    for (const [name, value] of Object.entries({ Columns: 2, Rows: 2, "Frame pixels": 32, Seconds: 2 })) {
        await control(name).fill(String(value));
    }
    const png = await download(() => press("Export"));
    expect(await page.locator("progress").evaluate(({ value, max }) => [value, max])).toEqual([4, 4]);
    await press("Close");
    const { data, info } = await sharp(png).raw().toBuffer({ resolveWithObject: true });
    expect([info.width, info.height, info.channels]).toEqual([64, 64, 4]);
    return (frame, x, y) => [
        ...data.subarray(4 * (64 * (32 * (frame >> 1) + y) + 32 * (frame % 2) + x)).subarray(0, 4),
    ];
}

/** A square in the upper half of the view, half opaque, whose red falls and whose green rises over two seconds. */
const SQUARE = {
    look: { type: "solid" },
    lit: false,
    emission: { bursts: [{ count: 1 }], loop: false },
    lifetime: 2,
    position: [0, 2.1, 0],
    color: [
        [0, [1, 0, 0, 0.5]],
        [1, [0, 1, 0, 0.5]],
    ],
};

function expectSquare(pixel) {
    for (const frame of [1, 2, 3]) {
        const wanted = [255 * (1 - frame / 4), (255 * frame) / 4, 0, 128];
        expect(pixel(frame, 16, 8).map((value, at) => (Math.abs(value - wanted[at]) < 4 ? wanted[at] : value))).toEqual(
            wanted,
        );
        expect([pixel(frame, 16, 24), pixel(frame, 2, 8)].flat()).toEqual(Array(8).fill(0));
    }
}

test("a flipbook has each frame's exact moment, with straight alpha and no stage", async () => {
    await open({ layers: [SQUARE] });
    await box.still();
    expectSquare(await flipbook(box));
    expect((await box.still()).changed).toBe(0);
});

test("the stages differ, a recoloured arc lights the camp in its colour, and ink leaves the bloom alone", async () => {
    const { page, exhibit, press, control, unfold, still } = box;
    await page.setViewportSize(PHONE);
    await exhibit("Electric arc");
    await press("Scene");
    const pictures = new Set();
    for (const stage of ["Grid", "Daylight", "Lake", "Night camp"]) {
        await control("Stage").selectOption(stage);
        pictures.add((await still()).sum);
    }
    await exhibit("Electric arc");
    await unfold("section Appearance", "options.color");
    await control("Stop colour").fill("#ff2000");
    await press("Add stop");
    await unfold("section Appearance", "options.light");
    expect([pictures.size, await control("Color").evaluate(({ value }) => value.slice(1, 3) > value.slice(5))]).toEqual(
        [4, true],
    );
    const red = await still();
    await control("Light on").uncheck();
    const [r, , b] = (await still()).mean.map((dark, at) => red.mean[at] - dark);
    expect(r).toBeGreaterThan(2 * b + 0.1);

    await exhibit("Campfire");
    await press("Scene");
    const plain = await still();
    await control("Bloom").check();
    const glowing = await still();
    await control("Ink outline").check();
    const inked = await still();
    await control("Bloom").uncheck();
    const [halo, inkedHalo] = [glowing.mean[0] - plain.mean[0], inked.mean[0] - (await still()).mean[0]];
    expect([inked.changed > 40, halo > 1, Math.abs(inkedHalo / halo - 1) < 0.15]).toEqual([true, true, true]);
    await control("Ink outline").uncheck();
    await control("Stage").selectOption("Grid");
    await page.setViewportSize(WIDE);
});

test("on a phone it fits, every option in force has a named control, and each is large enough for a finger", async () => {
    const { page, exhibit, press } = box;
    await page.setViewportSize(PHONE);
    await exhibit("Campfire");
    await press("Edit smoke");
    await unfoldAll();
    const { CreateCampfire } = JSON.parse(readFileSync("effect.schema.json", "utf8")).$defs;
    const shown = await page.locator("[data-option]").evaluateAll((all) => all.map((each) => each.dataset.option));
    const wanted = [
        ...Object.keys(CreateCampfire.properties),
        ...Object.keys(CreateCampfire.properties.smoke.anyOf[1].properties).map((key) => `smoke.${key}`),
    ];
    // These belong to a flipbook, or to another geometry.
    const idle = ["frame", "lean", "mesh", "parting", "stretch", "sweep", "tilt", "trail"].map((key) => `smoke.${key}`);
    expect(wanted.filter((key) => !shown.includes(`options.${key}`)).sort()).toEqual(idle);
    for (const tab of ["Effect", "Timing", "Scene", "Gallery", "My effects"]) {
        await press(tab);
        const faults = await page.evaluate(() => {
            const controls = [...document.querySelectorAll("input, select, button, summary")].filter((each) =>
                each.checkVisibility(),
            );
            const named = (each) => each.ariaLabel || each.textContent;
            return {
                unnamed: controls.filter((each) => !named(each)).length,
                small: controls.filter((each) => each.offsetHeight < 44 || each.offsetWidth < 32).map(named),
                overflow: [...document.querySelectorAll("html, aside, nav")].some(
                    (each) => each.scrollWidth > each.clientWidth,
                ),
            };
        });
        expect([tab, faults]).toEqual([tab, { unnamed: 0, small: [], overflow: false }]);
    }
    await page.setViewportSize(WIDE);
    await press("Effect");
    await box.unfold();
});

test("the copied code runs as pasted, and gives the same picture as the saved file", async () => {
    const { copy, drop, saved, toast, seek } = box;
    const file = JSON.parse(readFileSync("__tests__/fixtures/version-1/layers.vfx.json", "utf8"));
    file.name = '"); throw 1; //</script>\u2028${1}';
    file.options.simulation = "ParticleSystemSimulation";
    file.options.layers[0].size = [
        { time: 0, value: 0.5, outSlope: "Infinity" },
        { time: 0.5, value: 1 },
    ];
    file.options.layers[0].shape = { type: "mesh", mesh: { node: "crate" } };
    file.state = { position: [0.5, 0, 0], intensity: 0.8 };
    await drop(["fire.vfx.json", JSON.stringify(file)]);
    await eventually(toast, (text) => text.startsWith("Opened"));
    await seek(1);
    await eventually(box.stats, (text) => text.includes("ParticleSystem"));
    const snippet = await copy("Copy as a Playground snippet");
    const typeScript = transformSync(await copy("Copy as TypeScript"), {
        jsc: { target: "es2022", parser: { syntax: "typescript" } },
    }).code.replace(
        /import (.*) from "(.*)"/g,
        (_, names, from) => `const ${names} = ${from[0] === "@" ? "BABYLON" : "Kindling"}`,
    );
    const around = (from, body) => snippet.replace(RegExp(`${from}[^]*return scene`), () => `${body}; return scene`);
    const codes = [
        around(
            "Kindling.EnableBloom",
            `Kindling.EnableBloom(scene); Kindling.ParseVfx(${JSON.stringify(await saved())}, scene)`,
        ),
        snippet,
        // In a function of its own, it sees none of the snippet's names.
        around("const crate", `new Function(${JSON.stringify(typeScript)})()`),
    ];
    expect(new Set(codes).size).toBe(3);
    const playground = await openPlayground(browser, SITE_URL, "webgl2");
    const pictures = [];
    for (const code of codes) {
        pictures.push(await playground.run(code));
    }
    await playground.page.close();
    expect([
        pictures[0].blob(({ r }) => r > 200).count > 200,
        ...pictures.map((each) => each.maxDifference(pictures[0])),
    ]).toEqual([true, 0, 0, 0]);
});

test("on WebGPU it burns, goes out, and exports the same flipbook", async () => {
    await box.page.context().close();
    box = await openSandbox(browser, `${SITE_URL}?backend=webgpu`, { viewport: PHONE });
    const { page, press } = box;
    await eventually(
        () => look(page),
        ({ flame }) => flame > 60,
    );
    await press("Scene");
    expect(await valuesOf("Back end")).toEqual(["WebGPU"]);
    await press("Extinguish");
    await eventually(
        () => look(page),
        ({ flame }) => flame < 10,
    );
    await open({ layers: [SQUARE] });
    expectSquare(await flipbook(box));
});
