import { execa } from "execa";
import { startServer } from "./server.js";

/** Builds the package and the site, and serves the site for every test. */
export default async function build() {
    await execa("npm", ["run", "-s", "build"]);
    globalThis.siteServer = await startServer(".", "vite", "preview");
    process.env.SITE_URL = globalThis.siteServer.url;
}
