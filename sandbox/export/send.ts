/** Sends the effect out, as a file, as code or as a link. */
import { MAX_FILE_CHARACTERS } from "../../src/files/read.js";
import { toText } from "../../src/files/text.js";
import { byId, h } from "../dom.js";
import type { Preview } from "../preview/Preview.js";
import { toast } from "../toast.js";
import { toShared } from "../work/shared.js";
import { toSnippet, toTypeScript } from "./code.js";
import { toLink } from "./link.js";

export function requireFile({ isDemo }: Preview): void {
    if (isDemo) {
        throw new Error("This exhibit takes code, so it is not an effect file. Choose a prefab or a preset.");
    }
}

export function download(blob: Blob, name: string): void {
    const href = URL.createObjectURL(blob);
    h("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function save(preview: Preview): void {
    requireFile(preview);
    const file = toShared(preview.expansion, preview.surroundings.view);
    const text = `${toText(file)}\n`;
    if (text.length > MAX_FILE_CHARACTERS) {
        const [size, limit] = [text.length, MAX_FILE_CHARACTERS].map((count) => Math.ceil(count / 1e6));
        throw new Error(
            `Not saved: with its images the file would have ${size} MB, and one over ${limit} MB cannot be opened. Use smaller images. The effect is still in My effects.`,
        );
    }
    download(new Blob([text], { type: "application/json" }), `${file.name}.vfx.json`);
}

export async function copy(preview: Preview, as: "code" | "snippet" | "link"): Promise<void> {
    requireFile(preview);
    const { expansion, surroundings } = preview;
    const page = new URL("./", location.href).href;
    const [, beta, radius, , height] = surroundings.view.camera!;
    const text = await {
        code: () => toTypeScript(expansion.file),
        snippet: () => toSnippet(expansion.file, `${page}kindling.js`, [beta, radius, height], preview.isMoving),
        link: () => toLink(toShared(expansion, surroundings.view), page),
    }[as]();
    try {
        await navigator.clipboard.writeText(text);
        toast("Copied.");
    } catch {
        // A page that is not served securely has no clipboard.
        byId<HTMLTextAreaElement>("copy-text").value = text;
        byId<HTMLDialogElement>("copy").showModal();
    }
}
