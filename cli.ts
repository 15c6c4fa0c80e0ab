#!/usr/bin/env node
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { parse, resolve } from "node:path";
import { parseArgs } from "node:util";
import { toText } from "./src/files/text.js";
import { writeFile } from "./src/format/write.js";
import { ImportUnityPrefab } from "./src/unity/ImportUnityPrefab.js";
import { MAX_UNITY_CHARACTERS } from "./src/unity/UnityFile.js";

const USAGE = `Usage: babylon-kindling import <file.prefab | file.unity> [--out <file>] [--force]

Writes <name>.vfx.json in the current folder, and prints what was approximated or left out.
  --out, -o    Write this file instead
  --force, -f  Replace the file if it exists`;

function run(): void {
    const { values, positionals } = parseArgs({
        allowPositionals: true,
        options: {
            out: { type: "string", short: "o" },
            force: { type: "boolean", short: "f" },
            help: { type: "boolean", short: "h" },
        },
    });
    const [command, source] = positionals;
    if (values.help) {
        console.log(USAGE);
        return;
    }
    if (command !== "import" || positionals.length !== 2) {
        throw new Error(USAGE);
    }
    const { name } = parse(source);
    const { out = `${name}.vfx.json`, force } = values;
    if (resolve(out) === resolve(source)) {
        throw new Error(`${out} is the file being imported; choose another --out.`);
    }
    if (!force && statSync(out, { throwIfNoEntry: false })) {
        throw new Error(
            `${out} exists, and may have been edited. Pass --force to replace it, or choose another --out.`,
        );
    }
    if (statSync(source).size > MAX_UNITY_CHARACTERS) {
        throw new Error(`${source} is larger than the limit of ${MAX_UNITY_CHARACTERS} bytes.`);
    }
    const { definition, report } = ImportUnityPrefab(readFileSync(source, "utf8"));
    writeFileSync(out, `${toText(writeFile(name, "CreateVfx", definition))}\n`);
    console.log(
        `Wrote ${out}, with the layers ${definition.layers.map((layer) => JSON.stringify(layer.name)).join(", ")}.`,
    );
    for (const layer of new Set(report.map((note) => note.layer))) {
        console.log(`\n${layer === null ? "The file" : JSON.stringify(layer)}`);
        for (const { setting, status, message } of report.filter((note) => note.layer === layer)) {
            console.log(`  ${setting}: ${status}. ${message}`);
        }
    }
}

try {
    run();
} catch (error) {
    console.error((error as Error).message);
    process.exitCode = 1;
}
