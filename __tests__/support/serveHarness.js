import { tsImport } from "tsx/esm/api";

export default async function serveHarness() {
    const { serveSite } = await tsImport("../../scripts/browser/site.ts", import.meta.url);
    globalThis.harnessSite = await serveSite("__tests__/support/harness", "out/harness");
    process.env.HARNESS_URL = globalThis.harnessSite.url;
}
