// Uses the built sandbox as a person does.
import { readFileSync } from "node:fs";
import { transformSync } from "@swc/core";
import sharp from "sharp";
import { launchBrowser } from "../../scripts/browser/launch.js";
import { openPlayground } from "../support/playground.js";
import { eventually, look, openSandbox } from "../support/sandboxPage.js";
import { unityFile, unitySystem } from "../support/unity.js";

const { SITE_URL } = process.env;
let browser;
let sandbox;
beforeAll(async () => (browser = await launchBrowser()));
afterAll(() => browser.close());
afterEach(async () => {
    await sandbox.page.context().close();
    expect(sandbox.faults).toEqual([]);
});

const open = async (query = "", scene) => (sandbox = await openSandbox(browser, SITE_URL + query, scene));
const expectFlame = (isLit) =>
    eventually(
        () => look(sandbox.page),
        ({ flame }) => flame > 60 === isLit,
    );
const toast = () => sandbox.page.locator("#toast-text").textContent();

test.each(["webgl2", "webgpu"])("on %s it shows every stage and exhibit, under both simulations", async (backend) => {
    const { page, press, control, stats } = await open(`?backend=${backend}`);
    await expectFlame(true);
    await press("Scene");
    expect((await control("Back end").inputValue()).toLowerCase()).toBe(backend);
    await control("Simulation").selectOption("ParticleSystemSimulation");
    await eventually(stats, (text) => text.includes("2 ParticleSystems"));
    await control("Fire material").check();
    if (backend === "webgl2") {
        await control("Ink outline").check();
    }
    // A fire that moved would make every picture a new one, whatever the stage.
    await press("Pause");
    const pictures = new Set();
    for (const stage of ["Night camp", "Daylight", "Lake", "Grid"]) {
        await control("Stage").selectOption(stage);
        await expectFlame(true);
        pictures.add((await look(page)).sum);
    }
    expect(pictures.size).toBe(4);
    await press("Play");
    await control("Fire material").uncheck();
    await press("Extinguish");
    await expectFlame(false);
    await press("Gallery");
    const exhibits = await page.locator("#gallery button").all();
    for (const exhibit of exhibits) {
        await exhibit.dispatchEvent("click");
        await look(page);
        // The figures that come next are this exhibit's.
        await page.locator("#stats").evaluate((element) => element.replaceChildren());
        await eventually(
            async () => [await exhibit.textContent(), await stats()],
            // A material is drawn by its mesh, which the figures leave out.
            ([name, text]) => (name.includes("on a mesh") ? / [1-9]\d* particle/ : / [1-9]\d* draw/).test(text),
        );
    }
    expect([exhibits.length > 20, await page.locator("#toast").isVisible()]).toEqual([true, false]);
});

test("it opens on the camp, fits a phone, and has a named control for every option", async () => {
    const { page, press } = await open("", {});
    await expectFlame(true);
    await press("Edit smoke");
    const openAll = () =>
        page.evaluate(
            () =>
                [...document.querySelectorAll("#inspector details:not([open])")].map((each) => (each.open = true))
                    .length,
        );
    await eventually(openAll, (count) => count === 0);
    const { CreateCampfire } = JSON.parse(readFileSync("effect.schema.json", "utf8")).$defs;
    const shown = await page.evaluate(() =>
        [...document.querySelectorAll("[data-option]")].map((each) => each.dataset.option),
    );
    const wanted = [
        ...Object.keys(CreateCampfire.properties),
        ...Object.keys(CreateCampfire.properties.smoke.anyOf[1].properties).map((key) => `smoke.${key}`),
    ];
    expect(wanted.filter((key) => !shown.includes(`options.${key}`))).toEqual([]);
    const faults = await page.evaluate(() => ({
        unnamed: [...document.querySelectorAll("input:not([hidden]), select, button")].filter(
            (each) => !each.ariaLabel && !each.textContent,
        ).length,
        overflow: [document.documentElement, document.querySelector("#inspector")].map(
            (each) => each.scrollWidth - each.clientWidth,
        ),
    }));
    expect(faults).toEqual({ unnamed: 0, overflow: [0, 0] });
});

test("a curve changes the effect while it is dragged, is one step to undo, and works by keyboard", async () => {
    const { page, press, control, unfold, drag, saved } = await open();
    await press("Pause");
    await unfold("section Appearance");
    await unfold("options.flame.size");
    await expectFlame(true);
    await drag(control("Key 1"), 0, 140, () => expectFlame(false));
    await press("Undo");
    await expectFlame(true);
    expect((await saved()).options).toEqual({});
    await press("Redo");
    expect((await saved()).options.flame.size).toBe(0);

    await control("Ready shape").selectOption("Bell");
    await control("Key 2").focus();
    await page.keyboard.press("Shift+ArrowRight");
    await control("Step").check();
    await control("Key 1").focus();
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
});

test("a gradient takes HDR colours, and the work survives a reload and a share link", async () => {
    const { page, press, control, unfold, copy, saved } = await open();
    await unfold("section Appearance");
    await unfold("options.flame.color");
    await control("Stop colour").fill("#00ff00");
    await control("Stop colour brightness").fill("3");
    await control("Stop colour brightness").press("Enter");
    await press("Add stop");
    await eventually(
        () => look(page),
        ({ green }) => green > 60,
    );
    const file = await saved();
    expect(file.options.flame.color.colorKeys).toEqual([
        [0, [0, 3, 0]],
        [0.5, [0, 3, 0]],
    ]);
    await page.reload();
    await page.locator(".layers").waitFor();
    expect(await saved()).toEqual(file);

    const link = await copy("Copy a share link");
    const friend = await openSandbox(browser, link);
    await eventually(
        () => look(friend.page),
        ({ green }) => green > 60,
    );
    await friend.page.goto(link.slice(0, -9));
    await eventually(
        () => friend.page.locator("#toast-text").textContent(),
        (text) => text.includes("damaged or cut off"),
    );
    expect(await friend.saved()).toEqual(file);
    await friend.page.context().close();
});

test("a share link and a draft of version 1 open without their unused options, and can be edited", async () => {
    const fixture = (name) => readFileSync(`__tests__/fixtures/version-1/${name}`, "utf8").trim();
    const { page, press, saved } = await open(fixture("link.txt"));
    const options = { flame: { size: 1.2 }, smoke: { rate: 6 }, embers: {}, seed: 7 };
    await eventually(toast, (text) => text.startsWith("Opened"));
    expect(await saved()).toEqual({ ...JSON.parse(fixture("idle/campfire.vfx.json")), version: 2, options });

    await page.evaluate(
        (file) =>
            new Promise((resolve) => {
                indexedDB.open("keyval-store").onsuccess = ({ target }) => {
                    const store = target.result.transaction("keyval", "readwrite").objectStore("keyval");
                    store.put({ file }, "kindling-draft").onsuccess = resolve;
                };
            }),
        JSON.parse(fixture("asLayers/campfire.vfx.json")),
    );
    await page.goto(SITE_URL);
    await expectFlame(true);
    await press("Remove embers");
    const file = await saved();
    expect([file.version, file.options.layers.map(({ name }) => name)]).toEqual([2, ["smoke", "crown", "flame"]]);
});

test("the timeline scrubs both ways; layers hide, show alone, come and go; copies multiply", async () => {
    const { page, press, control, stats, saved } = await open();
    await expectFlame(true);
    // Until the flame's texture is painted in full.
    await page.waitForTimeout(1500);
    const sums = [];
    for (const time of ["1", "4", "1"]) {
        await control("Timeline").fill(time);
        sums.push((await look(page)).sum);
    }
    expect([sums[0] === sums[2], sums[0] === sums[1]]).toEqual([true, false]);
    await press("Hide flame");
    await expectFlame(false);
    await press("Show only flame");
    await eventually(stats, (text) => text.includes(" 1 particle "));
    await press("Remove embers");
    await control("Add a layer").selectOption("sprite");
    expect((await saved()).options.layers.map(({ name }) => name)).toEqual(["smoke", "crown", "flame", "sprite"]);
    await press("Scene");
    await control("Copies").fill("100");
    await eventually(stats, (text) => text.startsWith("2,000 effects"));
});

test("a bolt's end follows the pointer and the arrow keys", async () => {
    const { page, press, control, drag, saved } = await open();
    await press("Gallery");
    await press("Electric arc");
    await look(page);
    await drag(control("Bolt target 1"), -30, -40);
    await control("Bolt source").press("ArrowDown");
    const { source, target } = (await saved()).options;
    expect([source[1] < 1.1, target[0] < 1.3, target[1] > 2]).toEqual([true, true, true]);
});

test("a dropped image, Unity prefab or bad file does what it should, and names stay text", async () => {
    const { page, press, unfold, drop, saved } = await open();
    const image = await sharp({ create: { width: 4, height: 4, channels: 4, background: "#f00" } })
        .png()
        .toBuffer();
    await drop("flame.png", image, "image/png");
    await eventually(saved, (file) => file.options.flame?.texture.url.startsWith("data:image/png") === true);
    await unfold("section Textures");
    const greys = () =>
        page.evaluate(() =>
            [...document.querySelectorAll(".channels canvas")]
                .map((each) => each.getContext("2d").getImageData(1, 1, 1, 1).data[0])
                .join(),
        );
    await eventually(greys, (text) => text === "255,0,0,255");

    const name = '<img src=x onerror="document.title=1">';
    await drop("Fire.prefab", unityFile(unitySystem({ name, TrailModule: {} })));
    await page.locator("#report").getByRole("row", { name: "Trails" }).getByText(name).waitFor();
    await press("Close");
    const file = await saved();
    await drop(
        "bad.vfx.json",
        JSON.stringify({ ...file, options: { layers: [{ look: { type: "smoke" }, sise: 1 }] } }),
    );
    await eventually(toast, (text) => text.includes("Did you mean size?"));
    await drop("bad.png", "no image", "image/png");
    await eventually(toast, (text) => text.includes("bad.png is not an image"));
    expect([await saved(), file.options.layers[0].name, await page.locator("img").count()]).toEqual([file, name, 0]);
    await drop("bare.vfx.json", JSON.stringify({ ...file, name: "bare", factory: "CreateSmoke", options: null }));
    await eventually(toast, (text) => text.startsWith("Opened bare"));
    expect((await saved()).options).toEqual({});
});

test("the copied code gives the same picture as the saved file", async () => {
    const { copy, drop, saved } = await open();
    const file = JSON.parse(readFileSync("__tests__/fixtures/version-1/layers.vfx.json", "utf8"));
    file.name = '"); throw 1; //</script>\u2028${1}';
    file.options.simulation = "ParticleSystemSimulation";
    file.options.layers[0].size = [
        { time: 0, value: 0.5, outSlope: "Infinity" },
        { time: 0.5, value: 1 },
    ];
    file.state = { position: [0.5, 0, 0], intensity: 0.8 };
    await drop("fire.vfx.json", JSON.stringify(file));
    await eventually(toast, (text) => text.startsWith("Opened"));
    const snippet = await copy("Copy as a Playground snippet");
    const typeScript = transformSync(await copy("Copy as TypeScript"), {
        jsc: { target: "es2022", parser: { syntax: "typescript" } },
    }).code;
    const around = (body) => snippet.replace(/Kindling\.EnableBloom[^]*return scene/, () => `${body}; return scene`);
    const codes = [
        around(`Kindling.EnableBloom(scene); Kindling.ParseVfx(${JSON.stringify(await saved())}, scene)`),
        snippet,
        around(typeScript.replace(/import (.*) from "babylon-kindling"/, "const $1 = Kindling")),
    ];
    expect(new Set(codes).size).toBe(3);
    await sandbox.page.goto("about:blank");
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
