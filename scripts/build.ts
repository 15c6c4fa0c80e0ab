/** Builds the package into dist/. */
import { chmodSync, rmSync, writeFileSync } from "node:fs";
import { execa } from "execa";
import { buildForGlobal } from "./globalBuild.js";
import { generateShaders } from "./shaders/generate.js";

await generateShaders();
rmSync("dist", { recursive: true, force: true, maxRetries: 10 });
await execa("tsc", ["-p", "tsconfig.build.json"], { preferLocal: true, stdio: "inherit" });
chmodSync("dist/cli.js", 0o755);
const { script, module } = await buildForGlobal();
writeFileSync("dist/kindling.js", script);
writeFileSync("dist/kindling.module.js", module);
writeFileSync("dist/kindling.module.d.ts", 'export * from "./index.js";\nexport as namespace Kindling;\n');
