import type { Page } from "playwright-core";

const OWN_FILE = "/kindling-";

interface ProfileNode {
    callFrame: { url: string; functionName: string };
    selfSize: number;
    children: ProfileNode[];
}

/**
 * Samples the heap's allocations, collected ones included, while `run` draws this many frames.
 * Returns bytes a frame, by the Kindling function that allocated them. Babylon's code is in another file.
 */
export async function measureGarbage(
    page: Page,
    frames: number,
    run: () => Promise<unknown>,
): Promise<Map<string, number>> {
    // Were the file named otherwise, nothing would be counted, and that would read as no garbage.
    if (
        !(await page.evaluate<boolean>(
            `performance.getEntriesByType("resource").some(({ name }) => name.includes("${OWN_FILE}"))`,
        ))
    ) {
        throw new Error(`The page has loaded no file named ${OWN_FILE}*.`);
    }
    const session = await page.context().newCDPSession(page);
    await session.send("HeapProfiler.startSampling", {
        samplingInterval: 32,
        includeObjectsCollectedByMinorGC: true,
        includeObjectsCollectedByMajorGC: true,
    });
    await run();
    const { profile } = await session.send("HeapProfiler.stopSampling");
    const garbage = new Map<string, number>();
    // A built-in has no file, so what it allocates belongs to its caller.
    const visit = ({ callFrame, selfSize, children }: ProfileNode, caller: ProfileNode["callFrame"]): void => {
        const owner = callFrame.url ? callFrame : caller;
        if (selfSize > 0 && owner.url.includes(OWN_FILE)) {
            garbage.set(owner.functionName, (garbage.get(owner.functionName) ?? 0) + selfSize / frames);
        }
        children.forEach((child) => visit(child, owner));
    };
    visit(profile.head, profile.head.callFrame);
    return garbage;
}
