// What `npm start` serves: the sandbox, the script for the Playground, and the game.
import { launchBrowser } from "../../scripts/browser/launch.js";
import { openPage } from "../support/browser.js";
import { eventually, look, openSandbox } from "../support/sandboxPage.js";
import { startServer } from "../support/server.js";

let server;
let browser;
// With a cache from before an import was added, Vite fails requests and then reloads; hence `--force`.
beforeAll(
    async () =>
        ([server, browser] = await Promise.all([startServer(".", "npm", "start", "--", "--force"), launchBrowser()])),
);
afterAll(() => Promise.all([server.stop(), browser.close()]));

test("the sandbox burns, and the script build is beside it", async () => {
    const { page, faults } = await openSandbox(browser, server.url);
    await eventually(
        () => look(page),
        ({ flame }) => flame > 60,
    );
    await page.close();
    expect([faults, await (await fetch(`${server.url}kindling.js`)).text()]).toEqual([
        [],
        expect.stringContaining("var Kindling"),
    ]);
});

test("the game can be played, paused and replayed to the same score", async () => {
    const { page, faults } = await openPage(browser, `${server.url}game.html`, {
        viewport: { width: 330, height: 420 },
    });
    page.setDefaultTimeout(120_000);
    const text = (id) => page.locator(`#${id}`).textContent();
    await page.getByRole("button", { name: "Play", exact: true }).click();
    await eventually(
        () => look(page),
        ({ flame }) => flame > 5,
    );
    await page.keyboard.press("f");
    await page.keyboard.press("Space");
    await eventually(
        () => text("score"),
        (score) => score === "4",
    );
    await page.keyboard.press("p");
    await eventually(
        () => text("status"),
        (status) => status === "Paused",
    );
    const paused = await look(page);
    expect([paused.flame > 0, await look(page)]).toEqual([true, paused]);
    await page.getByRole("button", { name: "Replay" }).click();
    await eventually(
        () => text("score"),
        (score) => score !== "4",
    );
    await eventually(
        () => text("status"),
        (status) => status === "",
    );
    expect([await text("score"), faults]).toEqual(["4", []]);
    await page.close();
});
