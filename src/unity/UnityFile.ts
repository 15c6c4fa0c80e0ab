import { parse } from "yaml";

/** An object as Unity wrote it. Every scalar is text, since ids and hex would not survive as numbers. */
export interface Fields {
    [key: string]: string | Fields | Fields[] | undefined;
}

export const CLASS = {
    renderSettings: 104,
    particleSystem: 198,
    renderer: 199,
    prefabInstance: 1001,
};
export const MAX_UNITY_CHARACTERS = 200_000_000;

const HEADER = /^--- !u!(\d+) &(-?\d+)( stripped)?[ \t]*\r?$/gm;
/** Most of a particle system's text. Emission is kept, for the rate of one that a script drives. */
const DISABLED_MODULE =
    /^ {2}(?!Emission|Initial)\w+Module:\r?\n(?: {4}serializedVersion: \d+\r?\n)? {4}enabled: 0\r?\n/gm;
/** Unity ends a name that ends in a line break like this, which YAML does not allow. */
const UNINDENTED_QUOTE = /^'(?=\r?$)/gm;
const NEXT_FIELD = /^ {0,2}\w/gm;

interface Entry {
    classId: number;
    isStub: boolean;
    start: number;
    end: number;
    fields?: Fields;
}

export function refuse(cause: string): never {
    throw new Error(`ImportUnityPrefab: ${cause}`);
}

export function group(fields: Fields | undefined, key: string): Fields {
    const value = fields?.[key];
    return typeof value === "object" && !Array.isArray(value) ? value : {};
}

export function items(fields: Fields, key: string): Fields[] {
    const value = fields[key];
    return Array.isArray(value) ? value : [];
}

export function number(fields: Fields, key: string, otherwise = 0): number {
    const value = fields[key];
    if (typeof value !== "string" || value === "" || value === "NaN") {
        return otherwise;
    }
    return Number.isNaN(Number(value))
        ? refuse(`${key} is ${JSON.stringify(value)}; expected a number.`)
        : Number(value);
}

export function vector(fields: Fields, key: string, otherwise = 0): number[] {
    return ["x", "y", "z"].map((axis) => number(group(fields, key), axis, otherwise));
}

/** The id that a field refers to, if it is in this file. */
export function idOf(fields: Fields, key: string): string | undefined {
    const { fileID, guid } = group(fields, key);
    return guid === undefined && fileID !== "0" ? (fileID as string | undefined) : undefined;
}

function withoutDisabledModules(text: string): string {
    let kept = "";
    let from = 0;
    for (const { index, 0: head } of text.matchAll(DISABLED_MODULE)) {
        kept += text.slice(from, index);
        NEXT_FIELD.lastIndex = index + head.length;
        from = NEXT_FIELD.exec(text)?.index ?? text.length;
    }
    return kept + text.slice(from);
}

/** The objects of a text .prefab or .unity file. Each is parsed only when it is asked for. */
export class UnityFile {
    public readonly isScene: boolean;
    private readonly entries = new Map<string, Entry>();

    public constructor(private readonly text: string) {
        if (text.length > MAX_UNITY_CHARACTERS) {
            refuse(
                `the file has ${text.length} characters, and the limit is ${MAX_UNITY_CHARACTERS}. In Unity, make a prefab of the effect, and import that.`,
            );
        }
        const start = text.slice(0, 4096).trimStart();
        if (start.startsWith("version https://git-lfs")) {
            refuse("this is a Git LFS pointer, not the file itself. Run `git lfs pull`, and import it again.");
        }
        if (start.includes("\0")) {
            refuse(
                "this file is binary. In Unity, set Project Settings > Editor > Asset Serialization to Force Text, and save it again.",
            );
        }
        if (/^(<{7}|>{7}) /m.test(text)) {
            refuse("the file has the markers of a merge conflict. Resolve it, and import it again.");
        }
        let last: Entry | undefined;
        for (const { index, 0: header, 1: classId, 2: id, 3: stripped } of text.matchAll(HEADER)) {
            if (last) {
                last.end = index;
            }
            last = {
                classId: Number(classId),
                isStub: stripped !== undefined,
                start: index + header.length,
                end: text.length,
            };
            this.entries.set(id, last);
        }
        this.isScene = this.idsOf(CLASS.renderSettings).length > 0;
        if (!last) {
            refuse("this is not a Unity file; expected the text of a .prefab or .unity file.");
        }
    }

    public get hasStubs(): boolean {
        return [...this.entries.values()].some(({ isStub }) => isStub);
    }

    public has(id: string): boolean {
        return this.entries.has(id);
    }

    public classOf(id: string): number | undefined {
        return this.entries.get(id)?.classId;
    }

    /** The ids of a class's complete objects. */
    public idsOf(classId: number): string[] {
        return [...this.entries].filter(([, entry]) => entry.classId === classId && !entry.isStub).map(([id]) => id);
    }

    /** Whether an object's text has a pattern, which is far quicker to find than to parse. */
    public mentions(id: string, pattern: RegExp): boolean {
        const { start, end } = this.entries.get(id)!;
        return pattern.test(this.text.slice(start, end));
    }

    /** Nothing for a stub, whose data is in another file. */
    public get(id: string | undefined): Fields | undefined {
        const entry = this.entries.get(id ?? "");
        if (!entry || entry.isStub) {
            return undefined;
        }
        try {
            const body = entry.fields
                ? ""
                : withoutDisabledModules(this.text.slice(entry.start, entry.end)).replace(UNINDENTED_QUOTE, "    '");
            return (entry.fields ??= Object.values(
                parse(body, { schema: "failsafe", uniqueKeys: false, logLevel: "error" }) ?? {},
            )[0] as Fields);
        } catch (cause) {
            const line = this.text.slice(0, entry.start).split("\n").length;
            refuse(
                `the object at line ${line} is damaged or cut off: ${(cause as Error).message.split(" at line")[0]}.`,
            );
        }
    }
}
