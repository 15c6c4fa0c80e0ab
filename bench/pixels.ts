/** Pixels shaded, which is what particles cost on a real GPU. */
import type { Browser } from "playwright-core";
import { Presets } from "../effects/presets.js";
import type { CloseUp, Shading } from "./page/shading.js";
import { printTable } from "./table.js";

const CLOSE_UPS: Record<string, Omit<CloseUp, "seed">> = {
    "Campfire, from 2.2 m": { camera: [1.35, 2.2, 0.65] },
    "The flame alone": { camera: [1.35, 2.2, 0.65], options: { smoke: false, embers: false } },
    "With all its smoke, from 4.6 m": { camera: [1.5, 4.6, 1.9] },
    "Bonfire, from 7 m": { camera: [1.4, 7, 2.2], options: Presets.bonfire },
};

export async function reportPixels(browser: Browser, url: string, seed: number): Promise<void> {
    const page = await browser.newPage();
    await page.goto(`${url}arena.html`);
    const rows = [["", "whole quads", "outlined", "share", "pixels that differ"]];
    for (const [name, closeUp] of Object.entries(CLOSE_UPS)) {
        const call = `measureShading(${JSON.stringify({ ...closeUp, seed })})`;
        const { whole, outlined, differing } = await page.evaluate<Shading>(call);
        const share = `${((100 * outlined) / whole).toFixed(0)}%`;
        rows.push([name, whole.toFixed(0), outlined.toFixed(0), share, differing.toFixed(1)]);
    }
    await page.close();
    printTable("Pixels shaded in a frame of 1280 × 720, webgl2", rows);
}
