/** Builds the package into dist/. */
import { execFileSync } from "node:child_process";
import { chmodSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { buildForGlobal } from "./globalBuild.js";
import { generateShaders } from "./shaders/generate.js";

await generateShaders();
rmSync("dist", { recursive: true, force: true });
execFileSync(
    process.execPath,
    [createRequire(import.meta.url).resolve("typescript/bin/tsc"), "-p", "tsconfig.build.json"],
    { stdio: "inherit" },
);
chmodSync("dist/cli.js", 0o755);
const { script, module } = await buildForGlobal();
writeFileSync("dist/kindling.js", script);
writeFileSync("dist/kindling.module.js", module);
writeFileSync("dist/kindling.module.d.ts", 'export * from "./index.js";\nexport as namespace Kindling;\n');
