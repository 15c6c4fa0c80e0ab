import { defineConfig, type Plugin } from "vite";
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

export default defineConfig({
    root: "sandbox",
    plugins: [rebuildShaders],
    server: { open: !process.env.CI },
});
