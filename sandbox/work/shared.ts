/** An effect as it is sent in a file or a link: what a game opens, and the sandbox's own notes beside that. */
import * as v from "valibot";
import type { VfxFile } from "../../index.js";
import { readEnvelope } from "../../src/files/read.js";
import { VERSION, withAllParts } from "../../src/format/version.js";
import { type Expansion, FACTORIES, written } from "../preview/Expansion.js";
import type { Draft } from "./Draft.js";
import type { View } from "./view.js";

const notesSchema = v.fallback(
    v.object({
        exhibit: v.optional(v.string()),
        view: v.optional(v.unknown()),
        /** The prefab that the file's layers were made from. */
        source: v.optional(
            v.object({
                factory: v.string(),
                options: v.any(),
                added: v.optional(v.array(v.any())),
                removed: v.optional(v.array(v.string())),
            }),
        ),
    }),
    {},
);

export function toShared({ file, draft, isAltered }: Expansion, view: View): VfxFile {
    const { factory, options, sandbox: { exhibit, added, removed } = {} } = draft;
    const notes = { exhibit, view, source: isAltered ? { factory, options, added, removed } : undefined };
    // Through JSON, which leaves out whatever is undefined.
    return JSON.parse(JSON.stringify({ ...file, sandbox: notes }));
}

/** Throws if the text is no effect file. `expand` throws for a draft that is wrong. */
export function fromShared(text: string, expand: (draft: Draft) => Expansion): { draft: Draft; view: unknown } {
    readEnvelope(text, FACTORIES);
    const file: VfxFile = withAllParts(JSON.parse(text.trim()));
    const { exhibit, view, source } = v.parse(notesSchema, file.sandbox);
    const plain: Draft = { ...file, version: VERSION, options: file.options ?? {}, sandbox: { exhibit } };
    if (!source) {
        return { draft: plain, view };
    }
    const { factory, options, ...layers } = source;
    const linked = { ...plain, factory, options, sandbox: { exhibit, ...layers } };
    const layersOf = (draft: Draft): string => JSON.stringify(written(expand(draft).plan.definition));
    // The layers are what a game shows, so they stand if they have been edited by hand, or the prefab has changed.
    try {
        return { draft: layersOf(expand(linked).file) === layersOf(plain) ? linked : plain, view };
    } catch {
        return { draft: plain, view };
    }
}
