/** Writes effect.schema.json, docs/options.md and playground/. With `--check`, fails if any is out of date. */
import { readFileSync, writeFileSync } from "node:fs";
import { toSnippet } from "../../sandbox/export/code.js";
import { GROUPS } from "../../sandbox/gallery.js";
import { toText } from "../../src/files/text.js";
import { makePage } from "./page.js";
import { makeSchema } from "./schema.js";

const schema = JSON.parse(JSON.stringify(makeSchema()));
for (const [path, text] of [
    ["effect.schema.json", `${toText(schema)}\n`],
    ["docs/options.md", makePage(schema)],
    ...Object.entries(GROUPS.Prefabs).map(([name, { file, view }]) => [
        `playground/${name.toLowerCase().replaceAll(" ", "-")}.js`,
        toSnippet(file!, "http://localhost:5173/kindling.js", view),
    ]),
]) {
    if (!process.argv.includes("--check")) {
        writeFileSync(path, text);
    } else if (readFileSync(path, "utf8").replaceAll("\r", "") !== text) {
        throw new Error(`${path} is out of date; run npm run reference.`);
    }
}
