/** `npm run bench [-- --work many --backend webgl2 --only Kindling]`. docs/performance.md explains the method. */
import { mkdirSync } from "node:fs";
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import type { Browser } from "playwright-core";
import type { Backend } from "../sandbox/engine.js";
import { serveSite } from "../scripts/browser/site.js";
import { serveScript } from "../scripts/globalBuild.js";
import { reportCalls } from "./calls.js";
import { openDevice } from "./device.js";
import { reportDrag } from "./drag.js";
import { reportFrames, reportStartUp } from "./frames.js";
import { WORKLOADS } from "./page/workloads.js";
import { reportPixels } from "./pixels.js";
import { reportSize } from "./size.js";

const ALL = [...Object.keys(WORKLOADS), "start", "pixels", "drag", "size", "calls"];

const text = { type: "string" } as const;
const list = { ...text, multiple: true } as const;
const { values } = parseArgs({
    options: { work: list, backend: list, only: list, seed: text, unity: text, page: { type: "boolean" } },
});
const { work = ALL, backend = ["webgl2", "webgpu"], only } = values;
const unknown = work.find((name) => !ALL.includes(name));
if (unknown) {
    throw new Error(`There is no work "${unknown}"; expected one of ${ALL.join(", ")}.`);
}
const seed = Number(values.seed ?? Math.floor(Math.random() * 1000));
const serve = (): ReturnType<typeof serveSite> => serveSite("bench/page", "out/bench-page", [serveScript]);

async function onDevice(api: Backend, measure: (browser: Browser) => Promise<void>): Promise<void> {
    const { browser, device } = await openDevice(api);
    try {
        console.log(`Chromium ${browser.version()}, ${cpus().length} × ${cpus()[0].model}, ${device}, seed ${seed}`);
        await measure(browser);
    } finally {
        await browser.close();
    }
}

async function measureInBrowser(names: string[]): Promise<void> {
    mkdirSync("out/bench", { recursive: true });
    const site = await serve();
    try {
        for (const api of backend as Backend[]) {
            for (const name of names.filter((each) => each in WORKLOADS || each === "start")) {
                const report = name === "start" ? reportStartUp : reportFrames;
                await onDevice(api, (browser) => report(browser, site.url, { work: name, backend: api, seed, only }));
            }
        }
        if (names.includes("pixels")) {
            await onDevice("webgl2", (browser) => reportPixels(browser, site.url, seed));
        }
        if (names.includes("drag")) {
            await onDevice("webgl2", reportDrag);
        }
    } finally {
        await site.close();
    }
}

if (values.page) {
    console.log(`Open ${(await serve()).url} in the browser that you want to measure.`);
} else {
    const inBrowser = work.filter((name) => name !== "size" && name !== "calls");
    if (inBrowser.length > 0) {
        await measureInBrowser(inBrowser);
    }
    if (work.includes("size")) {
        await reportSize();
    }
    if (work.includes("calls")) {
        reportCalls(values.unity);
    }
}
