import type { Page } from "playwright-core";

/** The share of a frame's time that is each function's own, while `run` draws frames. */
export async function profileFrames(page: Page, run: () => Promise<unknown>): Promise<Map<string, number>> {
    const session = await page.context().newCDPSession(page);
    await session.send("Profiler.enable");
    await session.send("Profiler.setSamplingInterval", { interval: 200 });
    await session.send("Profiler.start");
    await run();
    const { nodes } = (await session.send("Profiler.stop")).profile;
    const byId = new Map(nodes.map((node) => [node.id, node]));
    const inFrames = new Set(nodes.filter(({ callFrame }) => callFrame.functionName === "drawFrame"));
    const hits = new Map<string, number>();
    let total = 0;
    for (const { callFrame, hitCount = 0, children = [] } of inFrames) {
        children.forEach((id) => inFrames.add(byId.get(id)!));
        const owner = callFrame.url.includes("/libraries-") ? "Babylon's " : "";
        const name = owner + (callFrame.functionName || "anonymous");
        hits.set(name, (hits.get(name) ?? 0) + hitCount);
        total += hitCount;
    }
    if (total === 0) {
        throw new Error("The profile has no sample within drawFrame.");
    }
    return new Map([...hits].map(([name, count]) => [name, (100 * count) / total]));
}
