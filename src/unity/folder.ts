/** The effects among a project's files. */
import { refuse, within } from "./fields.js";
import { importEffect, LACKS_ITS_SOURCE, type UnityImport } from "./importEffect.js";
import type { Project } from "./Project.js";

export interface UnityEffect extends UnityImport {
    /** Its file's name, without the ending. */
    name: string;
    /** Where it is in the project. */
    path: string;
}

export function nameOf(path: string): string {
    return path
        .split(/[\\/]/)
        .at(-1)!
        .replace(/\.(prefab|unity)$/i, "");
}

/** Whether a folder holds none of a project's own files. Unity keeps its caches, and its packages' samples, beside Assets. */
export function isCache(name: string, isBesideAssets: boolean): boolean {
    return /^(\.|node_modules$)/.test(name) || (isBesideAssets && /^(Library|Temp|Logs|obj)$/.test(name));
}

/** Those that may hold an effect: the prefabs, or with `isScenes` the scenes. */
export function candidatesOf(paths: readonly string[], isScenes = false): string[] {
    // macOS puts a "._" file beside each one that it copies.
    return paths
        .filter((path) => (isScenes ? /\.unity$/i : /\.prefab$/i).test(path) && !nameOf(path).startsWith("._"))
        .sort();
}

export interface Listing {
    /** The files with particle systems. Scenes count only where no prefab has any. */
    paths: string[];
    /** By its path, why each file could not be read. */
    errors: Map<string, Error>;
}

/** Yields the share that is done. It throws if there is no effect. */
export function* listEffects(project: Project): Generator<number, Listing> {
    const listing: Listing = { paths: [], errors: new Map() };
    for (const isScenes of [false, true]) {
        const candidates = listing.paths.length > 0 ? [] : candidatesOf(project.offered, isScenes);
        for (const [index, path] of candidates.entries()) {
            try {
                const { systemIds, missing } = within(path, () => project.prefabAt(path));
                if (systemIds.length > 0) {
                    listing.paths.push(path);
                } else if (missing.size > 0) {
                    within(path, () => refuse(LACKS_ITS_SOURCE));
                }
            } catch (error) {
                listing.errors.set(path, error as Error);
            }
            yield (index + 1) / candidates.length;
        }
    }
    if (listing.paths.length === 0) {
        refuse(
            [...listing.errors.values()][0]?.message ??
                "there is no particle system in any of its prefabs or scenes. A VFX Graph cannot be imported.",
        );
    }
    return listing;
}

/** The paths that these names or paths stand for. */
export function choose({ paths, errors }: Listing, wanted: readonly string[] | undefined): string[] {
    const [names, known] = [new Set(wanted), new Set(paths.flatMap((path) => [path, nameOf(path)]))];
    const unknown = wanted?.find((name) => !known.has(name));
    if (unknown !== undefined) {
        refuse(
            [...errors].find(([path]) => [path, nameOf(path)].includes(unknown))?.[1].message ??
                `there is no effect ${JSON.stringify(unknown)}; expected one of ${paths.map((path) => JSON.stringify(nameOf(path))).join(", ")}.`,
        );
    }
    return wanted ? paths.filter((path) => names.has(path) || names.has(nameOf(path))) : paths;
}

export function importAt(project: Project, path: string, playIfIdle?: boolean): UnityEffect {
    const name = nameOf(path);
    return { name, path, ...within(path, () => importEffect(project, project.prefabAt(path), { name, playIfIdle })) };
}

/** Runs work that yields its progress to its end. */
export function finish<Result>(work: Generator<number, Result>, onProgress?: (share: number) => void): Result {
    for (let step = work.next(); ; step = work.next()) {
        if (step.done) {
            return step.value;
        }
        onProgress?.(step.value);
    }
}

export interface FolderOptions {
    /** The names or paths of the effects to import. Default: all. */
    only?: readonly string[];
    /** When no system has Emission on, as when a script emits, they play at their stored rates. Default true. */
    playIfIdle?: boolean;
    /** Called after each effect. */
    onProgress?(done: number, total: number, path: string): void;
    /** Hears of each prefab that cannot be imported, while others can. Default: a warning in Babylon's log. */
    onError?(error: Error): void;
}

/** It throws if none can be imported. */
export function importAll(project: Project, { only, playIfIdle, onProgress, onError }: FolderOptions): UnityEffect[] {
    const listing = finish(listEffects(project));
    const paths = choose(listing, only);
    const errors: Error[] = [];
    const effects: UnityEffect[] = [];
    for (const [index, path] of paths.entries()) {
        try {
            effects.push(importAt(project, path, playIfIdle));
        } catch (error) {
            errors.push(error as Error);
        }
        onProgress?.(index + 1, paths.length, path);
    }
    if (effects.length === 0 && errors.length > 0) {
        throw errors[0];
    }
    [...(only ? [] : listing.errors.values()), ...errors].forEach((error) => onError?.(error));
    return effects;
}
