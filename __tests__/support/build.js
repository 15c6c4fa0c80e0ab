import { execFileSync } from "node:child_process";
import { startServer } from "./server.js";

/** Builds the package and the site, and serves the site for every test. */
export default async function build() {
    execFileSync("npm", ["run", "-s", "build"], { stdio: "pipe" });
    globalThis.siteServer = await startServer(".", "node_modules/.bin/vite", "preview");
    process.env.SITE_URL = globalThis.siteServer.url;
}
