import { resolve } from "node:path";
import { build, preview } from "vite";

export interface Site {
    url: string;
    close(): Promise<void>;
}

const HEADERS = {
    // These two give the page fine timers.
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Embedder-Policy": "require-corp",
    "Content-Security-Policy": "script-src 'self'",
};

/** Builds a folder's index.html for production, into `outDir`, and serves it on this machine. */
export async function serveSite(root: string, outDir: string): Promise<Site> {
    const config = {
        root: resolve(root),
        configFile: false,
        logLevel: "error",
        build: { outDir: resolve(outDir), emptyOutDir: true, minify: false, reportCompressedSize: false },
        preview: { host: "127.0.0.1", port: 0, headers: HEADERS },
    } as const;
    await build(config);
    const server = await preview(config);
    return { url: server.resolvedUrls!.local[0], close: () => server.close() };
}
