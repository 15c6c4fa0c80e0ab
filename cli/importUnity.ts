import { existsSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { MAX_FILE_CHARACTERS, toText } from "../src/files/text.js";
import { refuse, within } from "../src/unity/fields.js";
import { choose, finish, importAll, importAt, listEffects, nameOf, type UnityEffect } from "../src/unity/folder.js";
import { namer } from "../src/unity/Layers.js";
import { groupedReport } from "../src/unity/report.js";
import { requireWritable } from "./output.js";
import { openSource } from "./unitySource.js";

export interface ImportFlags {
    out?: string;
    force?: boolean;
    list?: boolean;
    only?: string[];
}

/** Names come from other people's files, and must not drive the terminal. */
const printable = (text: string): string => text.replace(/(?!\n)\p{Cc}/gu, "?");

/** A plain name for a file, on any system. Nothing of a path's folders is in it. */
function plainName(name: string): string {
    const plain =
        name
            .replace(/[^\p{L}\p{N} _()+.-]/gu, "_")
            .replace(/^[. -]+/, "")
            .slice(0, 60) || "effect";
    return plain.replace(/^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)/i, "$&_");
}

/** Names that differ only in case are one file on Windows and macOS. */
function targetsOf(paths: string[], folder: string): Map<string, string> {
    const unique = namer();
    return new Map(
        paths.map((path) => {
            const name = plainName(nameOf(path));
            const suffix = unique(name.toLowerCase()).slice(name.toLowerCase().length);
            return [path, join(folder, `${name}${suffix}.vfx.json`)];
        }),
    );
}

function describe({ definition, report }: UnityEffect, target: string): string {
    const quoted = (names: unknown[]): string => names.map((name) => JSON.stringify(name)).join(", ");
    const notes = groupedReport(report).map(
        ({ setting, status, message, layers }) =>
            `  ${setting}: ${status}${layers.length > 0 ? `, in ${quoted(layers)}` : ""}. ${message}`,
    );
    const waits = definition.autoPlay === false ? ["Play On Awake is off, so it waits for play()."] : [];
    return [
        `Wrote ${target}, with the layers ${quoted(definition.layers.map(({ name }) => name))}.`,
        ...waits,
        ...notes,
    ].join("\n");
}

function textOf({ file, path }: UnityEffect): string {
    const text = `${toText(file)}\n`;
    return text.length <= MAX_FILE_CHARACTERS
        ? text
        : refuse(
              `${path}: its file would pass the limit of ${MAX_FILE_CHARACTERS} characters. Split the effect in Unity.`,
          );
}

export function importUnity(source: string, { out, force, list, only }: ImportFlags): void {
    const { project, prefabPath } = within(source, () => openSource(source));
    const found = prefabPath ? [prefabPath] : within(source, () => choose(finish(listEffects(project)), only));
    if (list) {
        console.log(printable(found.map((path) => `${nameOf(path)}  (${path})`).join("\n")));
        return;
    }
    const isToFile =
        out !== undefined &&
        !(existsSync(out) && statSync(out).isDirectory()) &&
        (prefabPath ? /[^\\/]$/ : /\.json$/i).test(out);
    if (isToFile && found.length > 1) {
        refuse(
            `${source} has ${found.length} effects. Give --out a folder, or choose one with --only; --list shows them.`,
        );
    }
    const targets = isToFile ? new Map([[found[0], out]]) : targetsOf(found, out ?? ".");
    targets.forEach((target) => requireWritable(source, target, force));
    const effects = prefabPath
        ? [importAt(project, prefabPath)]
        : within(source, () =>
              importAll(project, {
                  only,
                  onProgress: (done, total, path) =>
                      total > 1 && console.error(printable(`${done} of ${total}: ${path}`)),
                  onError({ message }) {
                      console.error(printable(`Skipped ${message}`));
                      process.exitCode = 1;
                  },
              }),
          );
    // All are made before any is written.
    const texts = effects.map(textOf);
    for (const [index, effect] of effects.entries()) {
        const target = targets.get(effect.path)!;
        mkdirSync(dirname(resolve(target)), { recursive: true });
        writeFileSync(target, texts[index]);
        console.log(printable(describe(effect, target)));
    }
}
