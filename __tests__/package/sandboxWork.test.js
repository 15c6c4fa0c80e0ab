// The sandbox loses no work: its library, its undo, and its files and links.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import sharp from "sharp";
import { launchBrowser } from "../../scripts/browser/launch.js";
import { eventually, openSandbox, openTab } from "../support/sandboxPage.js";
import { unityFile, unitySystem } from "../support/unity.js";

const { SITE_URL } = process.env;
const fixture = (name) => readFileSync(`__tests__/fixtures/version-1/${name}`, "utf8").trim();
const fileOf = (name, factory, options = {}) =>
    JSON.stringify({ format: "babylon-kindling", version: 2, name, factory, options });
const redImage = () =>
    sharp({ create: { width: 4, height: 4, channels: 4, background: "#f00" } })
        .png()
        .toBuffer();
const layerOf = ({ options }, name) => options.layers.find((layer) => layer.name === name);

let browser;
let box;
beforeAll(async () => {
    browser = await launchBrowser();
    box = await openSandbox(browser, SITE_URL);
});
afterAll(() => browser.close());
afterEach(() => expect(box.faults.splice(0)).toEqual([]));

/** Waits for a message, and pauses whatever has been opened. */
async function told(part = "") {
    const message = await eventually(box.toast, (text) => text !== "" && text.includes(part));
    await box.seek(1);
    return message;
}

test("the draft and a link of version 1 join the library, and a reload leaves nothing to undo", async () => {
    const { page, press, reload, saved, shelf, type } = box;
    await page.evaluate(
        (file) =>
            new Promise((resolve) => {
                sessionStorage.clear();
                indexedDB.open("keyval-store").onsuccess = ({ target }) => {
                    const store = target.result.transaction("keyval", "readwrite").objectStore("keyval");
                    // A demonstration was on show, over the work.
                    store.put({ file, exhibit: "Flipbook" }, "kindling-draft").onsuccess = resolve;
                };
            }),
        { ...JSON.parse(fixture("asLayers/campfire.vfx.json")), name: "old work" },
    );
    await reload();
    await press("Remove embers");
    await type("Effect name", "kept", "");
    await eventually(shelf, (names) => `${names}` === "old work");
    // The name is still being typed.
    await reload();
    await page.keyboard.press("Control+z");
    const file = await saved();
    expect([file.name, file.version, file.options.layers.map(({ name }) => name)]).toEqual([
        "kept",
        2,
        ["smoke", "crown", "flame"],
    ]);

    await page.goto(SITE_URL + fixture("link.txt"));
    await told("Opened");
    const linked = await saved();
    expect(linked.options).toEqual({ flame: { size: 1.2 }, smoke: { rate: 6 }, embers: {}, seed: 7 });
    await eventually(shelf, (names) => `${names}` === `${linked.name},kept`);
    await press("My effects");
    const picture = await page.locator("#library li:first-child img").getAttribute("src");
    const { channels } = await sharp(Buffer.from(picture.split(",")[1], "base64")).stats();
    expect(channels[0].max).toBeGreaterThan(240);
    await press(`Delete ${linked.name}`);
    await eventually(shelf, (names) => `${names}` === "kept");
    await press("Open kept");
    await eventually(
        () => box.control("Effect name").inputValue(),
        (name) => name === "kept",
    );
    expect(await saved()).toEqual(file);
});

test("two tabs that edit one effect keep both versions", async () => {
    const { page, exhibit, type, shelf, saved, press } = box;
    await exhibit("Smoke");
    await type("Effect name", "twin");
    await eventually(shelf, (names) => names[0] === "twin");
    const other = await openTab(page.context(), SITE_URL);
    await other.seek(1);
    await other.type("Relief", 0.25);
    await other.reload();
    await type("Relief", 0.75);
    await told("another tab");
    await eventually(other.shelf, (names) => `${names.slice(0, 2)}` === "twin (copy),twin");
    expect([(await saved()).options, (await other.saved()).options, other.faults]).toEqual([
        { relief: 0.75 },
        { relief: 0.25 },
        [],
    ]);
    await other.page.close();
    await press("Open twin");
    await eventually(
        () => box.control("Relief").inputValue(),
        (value) => value === "0.25",
    );
});

test("each press is a step to undo, and typing is saved or undone by itself", async () => {
    const { page, exhibit, unfold, press, drag, control, type, saved } = box;
    await exhibit("Campfire");
    await unfold("section Appearance", "options.flame.size");
    await press("Add key");
    const added = (await saved()).options;
    await press("Add key");
    const twice = (await saved(() => page.locator("#save").dispatchEvent("click"))).options;
    await drag(control("Key 1"), 0, 40);
    await press("Undo");
    expect((await saved()).options).toEqual(twice);
    await press("Undo");
    expect([(await saved()).options, added.flame.size.length]).toEqual([added, 2]);

    await type("Glow", 3, "");
    expect((await saved()).options.flame.glow).toBe(3);
    await type("Glow", 9, "Control+z");
    expect([await control("Glow").inputValue(), (await saved()).options.flame.glow]).toEqual(["3", 3]);
    await page.keyboard.press("Control+z");
    expect((await saved()).options).toEqual(added);
});

test("what is switched off has its settings back when it is switched on", async () => {
    const { exhibit, unfold, control, type, saved } = box;
    await exhibit("Torch");
    const before = (await saved()).options;
    await unfold("section Prefab", "options.light");
    await type("Range", 2);
    for (const name of ["Light on", "Flame", "Smoke"]) {
        await control(name).uncheck();
    }
    expect((await saved()).options).toEqual({ ...before, flame: false, smoke: false, light: false });
    for (const name of ["Smoke", "Flame", "Light on"]) {
        await control(name).check();
    }
    expect((await saved()).options).toEqual({ ...before, light: { ...before.light, range: 2 } });

    await exhibit("Embers");
    await unfold("section Appearance");
    await type("Stretch", 0.2);
    await control("Geometry").selectOption("mesh");
    expect((await saved()).options).toEqual({ geometry: "mesh", mesh: { node: "crate" } });
    await control("Geometry").selectOption("stretched");
    expect((await saved()).options).toEqual({ geometry: "stretched", stretch: 0.2 });
});

test("a tick takes no other part with it, and each layer's form is its own", async () => {
    const { exhibit, unfold, control, press, type, saved, copy } = box;
    await exhibit("Burning mesh");
    const before = (await saved()).options;
    await unfold("section Prefab");
    await control("Flame").check();
    await control("Flame").uncheck();
    expect((await saved()).options).toEqual(before);

    await exhibit("Explosion");
    await press("Edit streamers");
    await unfold("section Prefab", "section Emission", "options.streamers.from");
    await type("Until", 0.5);
    await control("Debris").uncheck();
    await control("Streamers").click();
    await control("Debris").check();
    expect((await saved()).options.streamers.from).toEqual({ layer: "debris", on: "life", until: 0.5 });

    await exhibit("Lightning blade");
    await press("Edit trail");
    await unfold("section Motion");
    expect(await control("Drag").inputValue()).toBe("0");
    expect(await copy("Copy as a Playground snippet")).toContain("effect.rotation.z =");
});

test("a prefab's light and sparks follow it after a layer is added or removed, and after Save and Open", async () => {
    const { exhibit, unfold, control, press, type, drag, drop, saved } = box;
    await exhibit("Campfire");
    await press("Remove embers");
    await control("Add a layer").selectOption("sprite");
    const small = await saved();
    expect(small.options.layers.map(({ name }) => name)).toEqual(["smoke", "flame", "sprite"]);
    await drop(["fire.vfx.json", JSON.stringify(small)]);
    await told("Opened");
    await press("Edit flame");
    await unfold("section Appearance", "options.flame.size");
    await type("Key value", 2 * layerOf(small, "flame").size);
    expect(layerOf(await saved(), "flame").light.height).toBeCloseTo(2 * layerOf(small, "flame").light.height);

    // A file whose layers were edited by hand opens as those layers.
    layerOf(small, "smoke").emission.rate = 11;
    await drop(["fire.vfx.json", JSON.stringify(small)]);
    await told("Opened");
    expect((await saved()).options).toEqual(small.options);

    await exhibit("Electric arc");
    await press("Remove flash 0");
    await drag(control("Bolt target 1"), -30, -40);
    await control("Bolt source").press("ArrowDown");
    const arc = await saved();
    const { source, target } = layerOf(arc, "bolt 0").look;
    expect([source[1] < 1.1, target[0] < 1.4, target[1] > 1.8, layerOf(arc, "sparks 0").attach]).toEqual([
        true,
        true,
        true,
        target,
    ]);
    await control("Add a layer").selectOption("Bring back flash 0");
    expect(await saved()).toMatchObject({ factory: "CreateElectricity", options: { source, target } });
});

test("a link and a file bring the view, and a damaged link changes nothing", async () => {
    const { page, exhibit, press, control, type, drag, drop, copy, saved, still } = box;
    await exhibit("Fire arrow");
    await press("Scene");
    await type("Wind", 2.5);
    await control("Bloom").check();
    await type("Bloom weight", 1.25);
    await drag(page.locator("#view"), 60, 20);
    const picture = await still();
    const [link, file] = [await copy("Copy a share link"), await saved()];
    expect(file.sandbox.view).toMatchObject({
        stage: "Grid",
        wind: 2.5,
        bloom: true,
        bloomWeight: 1.25,
        motion: "Circles",
    });
    expect(file.sandbox.view.camera[0]).toBeLessThan(-1.6);

    for (const open of [() => page.goto(link), () => drop(["arrow.json", JSON.stringify(file)])]) {
        await control("Bloom").uncheck();
        await type("Wind", 0.3);
        await exhibit("Smoke");
        await press("Scene");
        await open();
        await eventually(
            () => control("Effect name").inputValue(),
            (name) => name === "Fire arrow",
        );
        await box.seek(1);
        expect(await saved()).toEqual(file);
        const { mean, flame } = await still();
        expect([mean[0] - picture.mean[0], (flame - picture.flame) / 20].map((gap) => Math.abs(gap) < 0.5)).toEqual([
            true,
            true,
        ]);
    }
    await page.goto(link.slice(0, -9));
    await told("damaged or cut off");
    expect(await saved()).toEqual(file);
    await control("Bloom").uncheck();
});

test("each dropped file is used or named, and names stay text", async () => {
    const { page, exhibit, unfold, drop, saved, shelf } = box;
    const name = '<img src=x onerror="document.title=1">';
    await exhibit("Campfire");
    await drop(
        ["one.vfx.json", fileOf(name, "CreateSmoke", { texture: { url: "art/puff.png" } })],
        ["two.vfx.json", `\uFEFF${fileOf(undefined, "CreateCampfire", null)}\r\n`],
        ["bad.vfx.json", fileOf("bad", "CreateSmoke", { sise: 1 })],
        ["wide.vfx.json", Buffer.from(fileOf("wide", "CreateSmoke"), "utf16le")],
        ["puff.png", await redImage(), "image/png"],
        ["broken.png", "no image", "image/png"],
        ["flame.png", await redImage(), "image/png"],
        ["spare.png", await redImage(), "image/png"],
    );
    expect((await told()).split("\n")).toEqual([
        `Opened ${name}.`,
        "Opened two.",
        "flame.png is the texture of flame.",
        expect.stringMatching(/^bad.vfx.json was not used: sise is 1.*Did you mean size\?$/),
        expect.stringMatching(/^wide.vfx.json was not used: .*UTF-8/),
        expect.stringMatching(/^broken.png was not used: it is not an image/),
        "spare.png was not used: the layer flame takes only one image.",
    ]);
    await unfold("section Texture channels");
    const greys = () =>
        page
            .locator(".channels canvas")
            .evaluateAll((all) => all.map((each) => each.getContext("2d").getImageData(1, 1, 1, 1).data[0]).join());
    await eventually(greys, (text) => text === "255,0,0,255");
    await eventually(shelf, (names) => names.includes(name) && names.includes("two"));
    await box.press(`Open ${name}`);
    await eventually(saved, (file) => file.options.texture?.url.startsWith("data:image/png") === true);
    expect(await page.locator("img[src=x]").count()).toBe(0);
});

test("a dropped folder is walked, and a Unity prefab opens", async () => {
    const { page, drop, saved, shelf } = box;
    const folder = mkdtempSync(join(tmpdir(), "kindling-"));
    mkdirSync(join(folder, "deep"));
    writeFileSync(join(folder, "a.vfx.json"), fileOf("at the top", "CreateSmoke"));
    writeFileSync(join(folder, "deep", "a.vfx.json"), fileOf("further in", "CreateEmbers"));
    const browserTools = await page.context().newCDPSession(page);
    for (const type of ["dragEnter", "dragOver", "drop"]) {
        const data = { items: [], files: [folder], dragOperationsMask: 1 };
        await browserTools.send("Input.dispatchDragEvent", { type, x: 300, y: 150, data });
    }
    await eventually(shelf, (names) => names.includes("at the top") && names.includes("further in"));
    rmSync(folder, { recursive: true });

    await drop(["Fire.prefab", unityFile(unitySystem({ name: "Sparks" }))]);
    await eventually(box.toast, (text) => text.includes("Opened"));
    await page.keyboard.press("Escape");
    await box.seek(0.2);
    expect((await saved()).options.layers[0].name).toBe("Sparks");
});

test("Save says why not, for a file too large to open", async () => {
    const { page, exhibit, control, press } = box;
    await exhibit("Panel fire");
    // Whatever follows a PNG's end is ignored.
    await page.evaluate(
        (bytes) => {
            const dataTransfer = new DataTransfer();
            for (const name of ["a.png", "b.png", "c.png"]) {
                dataTransfer.items.add(
                    new File([Uint8Array.from(bytes), new Uint8Array(9e6)], name, { type: "image/png" }),
                );
            }
            document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        },
        [...(await redImage())],
    );
    await told("c.png is the mask texture");
    // With a layer added, the file holds the images twice: in its layers, and in the prefab that they come from.
    await control("Add a layer").selectOption("ember");
    await press("Pause");
    await press("Save");
    expect(await told("Not saved")).toContain("73 MB, and one over 64 MB cannot be opened");
});
