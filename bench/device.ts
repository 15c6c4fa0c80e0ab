/** Chooses what draws the benchmark's frames. */
import type { Browser } from "playwright-core";
import type { Backend } from "../sandbox/engine.js";
import { launchBrowser, launchOnMesa } from "../scripts/browser/launch.js";

async function rendererOf(browser: Browser): Promise<string> {
    const page = await browser.newPage();
    const name = await page.evaluate(() => {
        const gl = new OffscreenCanvas(1, 1).getContext("webgl2");
        return String(gl?.getParameter(gl.getExtension("WEBGL_debug_renderer_info")!.UNMASKED_RENDERER_WEBGL));
    });
    await page.close();
    return name;
}

/** A GPU under `KINDLING_GPU`; otherwise llvmpipe for WebGL2 where it is installed; otherwise SwiftShader. */
export async function openDevice(backend: Backend): Promise<{ browser: Browser; device: string }> {
    if (backend === "webgl2" && !process.env.KINDLING_GPU) {
        const browser = await launchOnMesa();
        const device = await rendererOf(browser);
        if (device.includes("llvmpipe")) {
            return { browser, device };
        }
        await browser.close();
    }
    const browser = await launchBrowser();
    return { browser, device: await rendererOf(browser) };
}
