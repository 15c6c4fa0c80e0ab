import { defineConfig, type Plugin } from "vite";
import { buildForGlobal } from "./scripts/globalBuild.js";
import { generateShaders } from "./scripts/shaders/generate.js";

const rebuildShaders: Plugin = {
    name: "rebuild-shaders",
    configureServer({ watcher, config }) {
        watcher.add(`${import.meta.dirname}/src`).on("change", (file) => {
            if (file.endsWith(".glsl")) {
                generateShaders().catch((error: Error) => config.logger.error(error.message));
            }
        });
    },
};

/** Serves the script build beside the sandbox, for the Playground snippets that it writes. */
const serveScript: Plugin = {
    name: "serve-script",
    configureServer({ middlewares }) {
        middlewares.use("/kindling.js", (_, response, next) => {
            buildForGlobal().then(
                ({ script }) => response.setHeader("Content-Type", "text/javascript; charset=utf-8").end(script),
                next,
            );
        });
    },
    async generateBundle() {
        this.emitFile({ type: "asset", fileName: "kindling.js", source: (await buildForGlobal()).script });
    },
};

export default defineConfig({
    root: "sandbox",
    base: "./",
    plugins: [rebuildShaders, serveScript],
    server: { open: !process.env.CI },
    // Found only when a Unity file is dropped, and finding it then would reload the page.
    optimizeDeps: { entries: ["index.html", "game.html"], include: ["yaml"] },
    build: {
        outDir: "../site",
        emptyOutDir: true,
        chunkSizeWarningLimit: 4000,
        rolldownOptions: { input: ["sandbox/index.html", "sandbox/game.html"] },
    },
});
