/** Frame time, with garbage and memory, of one workload. */
import { writeFileSync } from "node:fs";
import type { Browser, Page } from "playwright-core";
import { measureGarbage } from "./garbage.js";
import { COLUMNS, compare, median, type Opened, toCells } from "./page/compare.js";
import { type Trial, WORKLOADS } from "./page/workloads.js";
import { profileFrames } from "./profile.js";
import { printTable } from "./table.js";

const STUDIED_FRAMES = 200;
const START_UPS = 3;

async function openArena(browser: Browser, url: string): Promise<Opened & { page: Page }> {
    const page = await browser.newPage();
    page.on("pageerror", (error) => {
        // Closing the page fails the call in progress, which would otherwise wait for ever.
        console.error(error.message);
        void page.close();
    });
    await page.goto(`${url}arena.html`);
    return { page, call: (method, ...args) => page.evaluate(`arena.${method}(...${JSON.stringify(args)})`) };
}

function largest(amounts: Map<string, number>): string {
    const sorted = [...amounts].sort(([, a], [, b]) => b - a);
    return sorted
        .slice(0, 10)
        .map(([name, amount]) => `${name} ${amount.toFixed(0)}`)
        .join(", ");
}

export async function reportFrames(browser: Browser, url: string, trial: Trial): Promise<void> {
    const { title, count, ours } = WORKLOADS[trial.work];
    const results = await compare(trial, () => openArena(browser, url));
    printTable(`${title}, ${trial.backend}`, [COLUMNS, ...results.map(toCells)]);
    for (const { name, place, evidence, fault } of results) {
        const file = `out/bench/${trial.backend}-${trial.work}-${name.replace(/\W+/g, "-")}.png`;
        writeFileSync(file, Buffer.from(evidence.picture.split(",")[1], "base64"));
        if (fault) {
            console.error(fault);
            process.exitCode = 1;
        }
        if (name === ours[0]) {
            const run = (): Promise<unknown> => place.call("runBlind", STUDIED_FRAMES);
            console.log(`Profile, in percent: ${largest(await profileFrames(place.page, run))}.`);
            const garbage = await measureGarbage(place.page, STUDIED_FRAMES, run);
            const total = [...garbage.values()].reduce((sum, bytes) => sum + bytes, 0);
            console.log(`Own garbage: ${total.toFixed(0)} bytes a frame (${largest(garbage)}).`);
            console.log(`GPU tables: ${(evidence.tableBytes / count / 1000).toFixed(1)} kB for each effect.`);
        }
        await place.page.close();
    }
}

/** From the call to the first fire on screen, each time in a new page. */
export async function reportStartUp(browser: Browser, url: string, trial: Trial): Promise<void> {
    const rows = [["", "ms in the call", "ms to the first fire"]];
    for (const name of ["Kindling", "ParticleSystem"] as const) {
        const times: number[][] = [];
        for (let run = 0; run < START_UPS; run++) {
            const { page, call } = await openArena(browser, url);
            times.push(await call("start", name, { ...trial, work: "one" }));
            await page.close();
        }
        rows.push([name, ...[0, 1].map((column) => median(times.map((run) => run[column])).toFixed(0))]);
    }
    printTable(`Start-up, ${trial.backend}`, rows);
}
