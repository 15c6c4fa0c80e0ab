/** Photographs the sandbox and the game. */
import type { Browser, Page } from "playwright-core";
import { createServer } from "vite";

function waitFrames(page: Page, count: number): Promise<unknown> {
    return page.evaluate(
        `(async () => { for (let left = ${count}; left > 0; left--) await new Promise(requestAnimationFrame); })()`,
    );
}

export async function photographPages(browser: Browser, folder: string): Promise<void> {
    const server = await (
        await createServer({ logLevel: "error", server: { host: "127.0.0.1", port: 0, open: false } })
    ).listen();
    try {
        const [url] = server.resolvedUrls!.local;
        const page = await browser.newPage({ viewport: { width: 1360, height: 800 } });
        page.setDefaultTimeout(120_000);
        await page.goto(url);
        await page.getByRole("button", { name: "Edit smoke" }).click();
        for (const id of ["section Appearance", "options.smoke.size", "options.smoke.color"]) {
            await page.locator(`details[data-option="${id}"] > summary`).click();
        }
        await page.getByLabel("Timeline").fill("2");
        await waitFrames(page, 12);
        // The figures would be those of whatever drew the picture.
        await page.screenshot({ path: `${folder}/sandbox.jpeg`, quality: 90, style: "#stats { display: none }" });

        await page.setViewportSize({ width: 1280, height: 680 });
        await page.goto(`${url}game.html`);
        await page.getByRole("button", { name: "Play", exact: true }).click();
        for (const [frames, key] of [
            [22, "f"],
            [4, "Space"],
            [4, ""],
        ] as const) {
            await waitFrames(page, frames);
            await (key && page.keyboard.press(key));
        }
        await page.screenshot({ path: `${folder}/game.jpeg`, quality: 90 });
    } finally {
        await server.close();
    }
}
