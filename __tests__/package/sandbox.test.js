// Uses the sandbox as a person does, from `npm start`.
import { launchBrowser } from "../../scripts/browser/launch.js";
import { openPage } from "../support/browser.js";
import { startServer } from "../support/server.js";

// The server gets `--force`: with a cache from before an import was added, Vite fails requests and then reloads.
let server;
let browser;
beforeAll(
    async () =>
        ([server, browser] = await Promise.all([startServer(".", "npm", "start", "--", "--force"), launchBrowser()])),
);
afterAll(() => (server.stop(), browser.close()));

/** How many pixels of the next frame have the colour of a flame's core. */
function countFlamePixels(page) {
    return page.evaluate(async () => {
        await new Promise(requestAnimationFrame);
        const canvas = document.querySelector("canvas");
        const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
        copy.drawImage(canvas, 0, 0);
        const { data } = copy.getImageData(0, 0, canvas.width, canvas.height);
        return data.filter((red, at) => at % 4 === 0 && red > 250 && data[at + 1] > 180 && data[at + 2] < 220).length;
    });
}

async function until(read, test) {
    const end = Date.now() + 60_000;
    let value = await read();
    while (!test(value) && Date.now() < end) {
        value = await read();
    }
    return value;
}

test.each(["webgl2", "webgpu"])(
    "on %s it opens on a burning campfire, whose simulation can be switched, and shows every exhibit",
    async (backend) => {
        const { page, faults } = await openPage(browser, `${server.url}?backend=${backend}`, {
            viewport: { width: 720, height: 240 },
        });
        const row = (label) => page.locator(".tp-lblv").filter({ has: page.getByText(label, { exact: true }) });
        const expectFlame = async (isLit) =>
            expect(
                await until(
                    async () => (await countFlamePixels(page)) > 100,
                    (seen) => seen === isLit,
                ),
            ).toBe(isLit);
        const expectStat = async (label, text) =>
            expect(
                await until(
                    () => row(label).locator("input").inputValue(),
                    (value) => value === text,
                ),
            ).toBe(text);

        expect((await row("back end").locator("select").inputValue()).toLowerCase()).toBe(backend);
        await expectFlame(true);
        await expectStat("systems", "0");
        await row("simulation").locator("select").selectOption("Babylon ParticleSystem");
        await expectStat("systems", "2");
        await expectFlame(true);
        await page.getByRole("button", { name: "stop" }).dispatchEvent("click");
        await expectFlame(false);
        const names = await row("effect").locator("option").allTextContents();
        expect(names.length).toBeGreaterThan(20);
        for (const name of names) {
            await row("effect").locator("select").selectOption(name, { force: true });
            await countFlamePixels(page);
        }
        await page.close();
        expect(faults).toEqual([]);
    },
    180_000,
);
