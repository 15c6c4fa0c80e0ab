/** A share link holds the whole effect file, deflated, after the #. So it never reaches a server. */
import type { VfxFile } from "../../index.js";
import { MAX_FILE_CHARACTERS } from "../../src/files/read.js";

const PREFIX = "#effect=";
/** Chromium's limit for an address is 2 MB. */
const MAX_LINK_CHARACTERS = 2_000_000;

export async function toLink(file: VfxFile, page: string): Promise<string> {
    const deflated = new Blob([JSON.stringify(file)]).stream().pipeThrough(new CompressionStream("deflate"));
    const bytes = new Uint8Array(await new Response(deflated).arrayBuffer());
    const code = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    const link = page + PREFIX + code.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
    if (link.length > MAX_LINK_CHARACTERS) {
        throw new Error("This effect's images are too large for a link. Save it as a file instead.");
    }
    return link;
}

export function isLink(hash: string): boolean {
    return hash.startsWith(PREFIX);
}

/** The text of the file in a link. */
export async function fromLink(hash: string): Promise<string> {
    try {
        const code = atob(hash.slice(PREFIX.length).replaceAll("-", "+").replaceAll("_", "/"));
        let size = 0;
        const limit = new TransformStream<Uint8Array, Uint8Array>({
            transform: (chunk, stream) =>
                (size += chunk.length) > MAX_FILE_CHARACTERS ? stream.error() : stream.enqueue(chunk),
        });
        const bytes = new Blob([Uint8Array.from(code, (letter) => letter.charCodeAt(0))]);
        return await new Response(
            bytes.stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit),
        ).text();
    } catch (cause) {
        throw new Error("This share link is damaged or cut off. Ask for it again, or for the effect file.", { cause });
    }
}
