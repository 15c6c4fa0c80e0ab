/** `npm run bench [-- --work many --backend webgl2 --only Kindling]`. docs/performance.md explains the method. */
import { mkdirSync, writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import type { Browser, Page } from "playwright-core";
import type { Backend } from "../sandbox/engine.js";
import { launchBrowser } from "../scripts/browser/launch.js";
import { serveSite } from "../scripts/browser/site.js";
import { measureGarbage } from "./garbage.js";
import type { Bench, ContenderName, Evidence } from "./page/main.js";

interface Workload {
    title: string;
    count: number;
    /** The default simulation first. */
    ours: ContenderName[];
    peers: ContenderName[];
    /** What each effect must have alive; a bolt's strands count. */
    leastParticles: number;
    /** The share of the effects that must be seen. Default: all. */
    leastSeen?: number;
}

const campfires: Pick<Workload, "ours" | "peers"> = {
    ours: ["Kindling", "Kindling, ParticleSystemSimulation"],
    peers: ["ParticleSystem", "GPUParticleSystem", "babylon.quarks"],
};
const WORKLOADS: Record<string, Workload> = {
    many: { ...campfires, title: "500 campfires", count: 500, leastParticles: 60 },
    // One fire's count wanders about its mean of 66.
    one: { ...campfires, title: "One campfire", count: 1, leastParticles: 54 },
    bolts: {
        title: "200 moving bolts",
        count: 200,
        leastParticles: 3,
        // A flat ribbon is now and then seen edge on.
        leastSeen: 0.95,
        ours: ["Kindling bolts", "Kindling bolts, with branches, sparks and flash"],
        peers: ["Greased lines", "Ribbons"],
    },
};

/** Longer than the longest lifetime, so that every peer is in its steady state. */
const STEADY_FRAMES = 280;
const GARBAGE_FRAMES = 300;

interface Entry {
    name: ContenderName;
    page: Page;
    /** The median of each round. */
    rounds: number[];
}

function call<Method extends keyof Bench>(
    page: Page,
    method: Method,
    ...args: Parameters<Bench[Method]>
): Promise<Awaited<ReturnType<Bench[Method]>>> {
    return page.evaluate(`bench.${method}(...${JSON.stringify(args)})`);
}

function median(values: number[]): number {
    return values.toSorted((a, b) => a - b)[values.length >> 1];
}

function requireDrawn(
    name: ContenderName,
    { particles, effectsSeen }: Evidence,
    { count, leastParticles, leastSeen = 1 }: Workload,
): void {
    if (name !== "empty scene" && (effectsSeen < count * leastSeen || particles < leastParticles * count)) {
        console.error(`${name} did not do the work: ${effectsSeen} of ${count} effects seen, ${particles} particles.`);
        process.exitCode = 1;
    }
}

async function runCase(
    browser: Browser,
    url: string,
    workload: Workload,
    backend: Backend,
    only?: string[],
): Promise<void> {
    const { count } = workload;
    const names = ["empty scene" as const, ...workload.ours, ...workload.peers].filter(
        (name) => only?.includes(name) ?? true,
    );
    const entries: Entry[] = [];
    for (const name of names) {
        const page = await browser.newPage();
        page.on("pageerror", (error) => {
            // Closing the page fails the call in progress, which would otherwise wait for ever.
            console.error(`${name}: ${error.message}`);
            void page.close();
        });
        await page.goto(url);
        await call(page, "start", name, count, backend);
        await call(page, "warmUp", STEADY_FRAMES, 6000, 15);
        entries.push({ name, page, rounds: [] });
    }
    const isSmall = count <= 10;
    // In turns, so that a slow spell of the machine falls on all alike.
    for (let round = 0; round < (isSmall ? 15 : 5); round++) {
        for (const { page, rounds } of entries) {
            rounds.push(median(await call(page, "time", isSmall ? 15 : 7)));
        }
    }
    const peers = entries.filter(({ name }) => workload.peers.includes(name));
    const fastestPeer = Math.min(...peers.map(({ rounds }) => median(rounds)));
    console.log(`\n### ${workload.title}, ${backend}\n`);
    console.log("| | ms a frame | speed | draws | particles | lit pixels | garbage, bytes |");
    console.log("|---|--:|--:|--:|--:|--:|--:|");
    const notes: string[] = [];
    for (const { name, page, rounds } of entries) {
        const evidence = await call(page, "gatherEvidence");
        requireDrawn(name, evidence, workload);
        writeFileSync(
            `out/bench/${backend}-${count}-${name.replace(/\W+/g, "-")}.png`,
            Buffer.from(evidence.picture.split(",")[1], "base64"),
        );
        const frames = name === workload.ours[0] ? GARBAGE_FRAMES : 10;
        const { total, ours } = await measureGarbage(page, frames, () => call(page, "warmUp", frames, frames, 0));
        const ownBytes = [...ours.values()].reduce((sum, bytes) => sum + bytes, 0);
        if (name === workload.ours[0]) {
            const sources = [...ours]
                .filter(([, bytes]) => bytes >= 1)
                .map(([from, bytes]) => `${from} ${bytes.toFixed(0)}`);
            notes.push(
                `${name}: ${ownBytes.toFixed(1)} bytes a frame come from Kindling's own code. ${sources.join(", ")}`,
            );
        }
        const range = `${Math.min(...rounds).toFixed(2)}–${Math.max(...rounds).toFixed(2)}`;
        const timings = [`${median(rounds).toFixed(2)} (${range})`, `${(fastestPeer / median(rounds)).toFixed(2)}×`];
        const cells = [name, ...timings, evidence.drawCalls, evidence.particles, evidence.litPixels, total.toFixed(0)];
        console.log(`| ${cells.join(" | ")} |`);
        await page.close();
    }
    console.log(`\n${notes.join("\n")}`);
}

const list = { type: "string", multiple: true } as const;
const { values } = parseArgs({ options: { work: list, backend: list, only: list } });
const { work = Object.keys(WORKLOADS), backend = ["webgl2", "webgpu"], only } = values;
mkdirSync("out/bench", { recursive: true });
const [site, browser] = await Promise.all([serveSite("bench/page", "out/bench-page"), launchBrowser()]);
try {
    console.log(
        `Chromium ${browser.version()}, ${cpus().length} × ${cpus()[0].model}, ${process.env.KINDLING_GPU ? "GPU" : "SwiftShader"}`,
    );
    for (const api of backend) {
        for (const key of work) {
            await runCase(browser, site.url, WORKLOADS[key], api as Backend, only);
        }
    }
} finally {
    await Promise.all([browser.close(), site.close()]);
}
