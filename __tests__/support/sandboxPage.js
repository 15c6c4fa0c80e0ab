import { openPage } from "./browser.js";

/** Reads until a value passes the test, and returns it. Throws if none has in time. */
export async function eventually(read, test, milliseconds = 90_000) {
    const end = Date.now() + milliseconds;
    let value = await read();
    while (!test(value)) {
        if (Date.now() > end) {
            throw new Error(`After ${milliseconds} ms, ${JSON.stringify(value)} still does not pass ${test}`);
        }
        await new Promise((resolve) => setTimeout(resolve, 50));
        value = await read();
    }
    return value;
}

/** Of the next frame: how many pixels have the colour of a flame's core, how many are green, and a checksum. */
export function look(page) {
    return page.evaluate(async () => {
        await new Promise(requestAnimationFrame);
        await new Promise(requestAnimationFrame);
        const canvas = document.querySelector("canvas");
        const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
        copy.drawImage(canvas, 0, 0);
        const { data } = copy.getImageData(0, 0, canvas.width, canvas.height);
        const seen = { flame: 0, green: 0, sum: 0 };
        for (let at = 0; at < data.length; at += 4) {
            seen.flame += Number(data[at] > 250 && data[at + 1] > 180 && data[at + 2] < 220);
            seen.green += Number(data[at + 1] > 200 && data[at] < 90);
            seen.sum = (seen.sum * 31 + data[at] + data[at + 1]) | 0;
        }
        return seen;
    });
}

/** The sandbox at a phone's width, which is also quick to draw. `scene` is its remembered settings. */
export async function openSandbox(browser, url, scene = { stage: "Grid", bloom: false, gusts: 0 }) {
    const origins = [
        { origin: new URL(url).origin, localStorage: [{ name: "kindling-scene", value: JSON.stringify(scene) }] },
    ];
    const opened = await openPage(browser, url, {
        viewport: { width: 380, height: 640 },
        permissions: ["clipboard-read", "clipboard-write"],
        storageState: { cookies: [], origins },
    });
    const { page } = opened;
    page.setDefaultTimeout(90_000);
    const press = (name) => page.getByRole("button", { name, exact: true }).click();
    await page.locator(".layers").waitFor();
    return {
        ...opened,
        press,
        control: (name) => page.getByLabel(name, { exact: true }),
        unfold: (id) => page.locator(`details[data-option="${id}"] > summary`).click(),
        stats: () => page.locator("#stats").textContent(),
        copy: async (what) => {
            await page.evaluate(() => navigator.clipboard.writeText(""));
            await press(what);
            return eventually(() => page.evaluate(() => navigator.clipboard.readText()), Boolean);
        },
        saved: async () => {
            const [download] = await Promise.all([page.waitForEvent("download"), press("Save")]);
            return JSON.parse(Buffer.concat(await (await download.createReadStream()).toArray()));
        },
        drop: (name, text, type = "") =>
            page.evaluate(
                ([name, bytes, type]) => {
                    const dataTransfer = new DataTransfer();
                    dataTransfer.items.add(new File([Uint8Array.from(bytes)], name, { type }));
                    document
                        .querySelector("canvas")
                        .dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
                },
                [name, [...Buffer.from(text)], type],
            ),
        drag: async (locator, right, down, whileHeld) => {
            await locator.hover();
            const { x, y, width, height } = await locator.boundingBox();
            await page.mouse.down();
            await page.mouse.move(x + width / 2 + right, y + height / 2 + down, { steps: 3 });
            await whileHeld?.();
            await page.mouse.up();
        },
    };
}
