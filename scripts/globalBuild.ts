/** The builds that take Babylon from the global `BABYLON`, as the Playground has it. */
import { resolve } from "node:path";
import { build, type Plugin, type Rolldown } from "vite";

const GUARD = `if (typeof BABYLON === "undefined") throw new Error("Kindling: there is no global BABYLON. Load babylon.js first, or import babylon-kindling from npm instead.");`;

/** A script that defines the global `Kindling`, and an ES module with no imports. */
export async function buildForGlobal(): Promise<{ script: string; module: string }> {
    const [{ output }] = (await build({
        configFile: false,
        root: resolve(import.meta.dirname, ".."),
        logLevel: "error",
        build: {
            write: false,
            lib: { entry: "global.ts", name: "Kindling", formats: ["iife"] },
            rolldownOptions: { external: /^@babylonjs\//, output: { globals: () => "BABYLON" } },
        },
    })) as Rolldown.RolldownOutput[];
    const [{ code, exports }] = output;
    const script = `${GUARD}\n${code}`;
    return { script, module: `${script}\nexport const { ${exports.join(", ")} } = Kindling;\n` };
}

/** Serves the script build beside a site, as kindling.js. */
export const serveScript: Plugin = {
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
