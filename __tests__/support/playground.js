import { openPage } from "./browser.js";
import { Picture } from "./picture.js";

export const loadBabylon = (page) => page.addScriptTag({ path: "node_modules/babylonjs/babylon.js" });

/**
 * A page like the Playground's: Babylon as a global, a canvas, and `run(code)` for its Run button, which imports the
 * code as a module.
 */
export async function openPlayground(browser, url, backend) {
    const opened = await openPage(browser, `${url}kindling.js`);
    const { page } = opened;
    await page.route("**/playground", (route) =>
        route.fulfill({
            contentType: "text/html",
            body: '<link rel="icon" href="data:,"><canvas width="128" height="128"></canvas>',
        }),
    );
    await page.goto(`${url}playground`);
    await loadBabylon(page);
    await page.evaluate(async (backend) => {
        const canvas = document.querySelector("canvas");
        let engine;
        window.run = async (code, seconds = 0.3) => {
            // The Playground makes a new engine for each run.
            engine?.dispose();
            engine = backend === "webgpu" ? new BABYLON.WebGPUEngine(canvas) : new BABYLON.Engine(canvas, true);
            await engine.initAsync?.();
            const { createScene } = await import(URL.createObjectURL(new Blob([code], { type: "text/javascript" })));
            const scene = await createScene(engine, canvas);
            Kindling.GetVfxSystem(scene).update(seconds);
            Kindling.GetVfxSystem(scene).paused = true;
            for (let pass = 0; pass < 2; pass++) {
                await scene.whenReadyAsync();
                engine.beginFrame();
                scene.render();
                engine.endFrame();
            }
            const copy = new OffscreenCanvas(128, 128).getContext("2d");
            copy.drawImage(canvas, 0, 0);
            return btoa(String.fromCharCode(...copy.getImageData(0, 0, 128, 128).data));
        };
    }, backend);
    opened.faults.length = 0;
    return {
        ...opened,
        run: async (code, seconds) => new Picture(await page.evaluate((args) => window.run(...args), [code, seconds])),
    };
}
