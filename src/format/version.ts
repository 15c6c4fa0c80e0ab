import { hasKey } from "../options/values.js";

export const FORMAT = "babylon-kindling";
/** Version 1 may hold options that do nothing, which version 2 refuses. */
export const VERSION = 2;

/** In version 1 a burning mesh had its `flame` and its `heart` unless they were `false`. A file that speaks of either keeps both. */
export function withAllParts<File extends { version: number; factory: string; options?: unknown }>(file: File): File {
    const given = file.options;
    const isOfParts = file.version === 1 && file.factory === "CreateBurning" && hasKey(given, "flame", "heart");
    return isOfParts ? { ...file, options: { flame: {}, heart: {}, ...given } } : file;
}
