import { readdirSync } from "node:fs";
import { resolve, sep } from "node:path";
import { build, type InlineConfig, type Plugin, preview } from "vite";

export interface Site {
    url: string;
    close(): Promise<void>;
}

/** These two give a page fine timers. */
const HEADERS = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };

/** The package's code goes in a file of its own, so that a profile can tell it from Babylon's. */
const OWN_CODE = {
    name: "kindling",
    test: (id: string) => ["src", "effects"].some((folder) => resolve(id).startsWith(resolve(folder) + sep)),
    includeDependenciesRecursively: false,
};

/** Builds a folder's pages for production, into `outDir`, and serves it on this machine. */
export async function serveSite(root: string, outDir: string, plugins: Plugin[] = []): Promise<Site> {
    const config: InlineConfig = {
        root: resolve(root),
        configFile: false,
        plugins,
        logLevel: "error",
        build: {
            outDir: resolve(outDir),
            emptyOutDir: true,
            minify: false,
            reportCompressedSize: false,
            rolldownOptions: {
                input: readdirSync(root)
                    .filter((file) => file.endsWith(".html"))
                    .map((file) => resolve(root, file)),
                output: {
                    codeSplitting: {
                        groups: [{ name: "libraries", test: /node_modules/, tags: ["$initial"] }, OWN_CODE],
                    },
                },
            },
        },
        preview: { host: "127.0.0.1", port: 0, headers: HEADERS },
    };
    await build(config);
    const server = await preview(config);
    return { url: server.resolvedUrls!.local[0], close: () => server.close() };
}
