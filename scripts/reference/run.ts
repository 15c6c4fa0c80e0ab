/** Writes effect.schema.json and docs/options.md. With `--check`, fails if either is out of date. */
import { readFileSync, writeFileSync } from "node:fs";
import { toText } from "../../src/files/text.js";
import { makePage } from "./page.js";
import { makeSchema } from "./schema.js";

const schema = JSON.parse(JSON.stringify(makeSchema()));
for (const [path, text] of [
    ["effect.schema.json", `${toText(schema)}\n`],
    ["docs/options.md", makePage(schema)],
]) {
    if (!process.argv.includes("--check")) {
        writeFileSync(path, text);
    } else if (readFileSync(path, "utf8").replaceAll("\r", "") !== text) {
        throw new Error(`${path} is out of date; run npm run reference.`);
    }
}
