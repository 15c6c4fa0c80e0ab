import { launchBrowser } from "../../scripts/browser/launch.js";
import { Picture } from "./picture.js";

/** Collects what no test may cause: an error, a warning, or a request to anywhere but the page's own server. */
export async function openPage(browser, url, pageOptions) {
    const page = await browser.newPage(pageOptions);
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => {
        if (["error", "warning"].includes(message.type()) && !message.text().includes("GPU stall due to ReadPixels")) {
            faults.push(message.text());
        }
    });
    await page.route(
        (address) => address.origin !== new URL(url).origin,
        (route) => {
            faults.push(`requested ${route.request().url()}`);
            return route.abort();
        },
    );
    await page.goto(url);
    return { page, faults };
}

function revive(value) {
    if (value?.base64) {
        return new Picture(value.base64);
    }
    if (typeof value !== "object" || value === null) {
        return value;
    }
    return Array.isArray(value)
        ? value.map(revive)
        : Object.fromEntries(Object.entries(value).map(([key, item]) => [key, revive(item)]));
}

/**
 * Defines tests on both back ends. `define` gets `inScene(test, argument, engineOptions)`, which runs `test` in the
 * page (see harness/main.js), so it can use nothing from around it but its argument.
 */
export function onBothBackends(define) {
    let browser;
    beforeAll(async () => (browser = await launchBrowser()));
    afterAll(() => browser.close());

    describe.each(["webgl2", "webgpu"])("%s", (backend) => {
        let opened;
        beforeAll(async () => (opened = await openPage(browser, process.env.HARNESS_URL)));
        afterAll(() => opened.page.close());
        afterEach(() => expect(opened.faults.splice(0)).toEqual([]));
        const inScene = async (test, argument, engineOptions = {}) => {
            const call = `runInScene("${backend}", ${JSON.stringify(engineOptions)}, ${test}, ${JSON.stringify(argument)})`;
            return revive(await opened.page.evaluate(call));
        };
        define(inScene, { backend, takeFaults: () => opened.faults.splice(0), getPage: () => opened.page });
    });
}
