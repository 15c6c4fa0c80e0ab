/** Turns an effect file into a factory's options. Nothing in a file is ever run. */
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { Node } from "@babylonjs/core/node.js";
import * as v from "valibot";
import type { Look } from "../definition/Look.js";
import { isPlainObject, options, validate, validateProperty } from "../options/validate.js";
import { valueAt } from "../options/paths.js";
import { choice, hasKey, wholeNumber } from "../options/values.js";
import { nodeName, state, textureLink, textureName } from "../format/format.js";
import { FORMAT, VERSION } from "../format/version.js";
import { BUILT_IN_LOOKS } from "../looks/builtInLooks.js";
import { ParticleSystemSimulation } from "../babylonParticles/ParticleSystemSimulation.js";
import { isUtf16, MAX_FILE_CHARACTERS, UTF16_FAULT } from "./text.js";

export { MAX_FILE_CHARACTERS };
/** No option lies nearly this deep. */
const MAX_DEPTH = 16;

export type TextureLink = v.InferOutput<typeof textureLink>;

/** Finds or makes what a file refers to. Each gives nothing if there is no such thing. */
export interface Finder {
    look(name: string): Look | undefined;
    /** A node, or a position in its place. */
    node(name: string): Node | number[] | undefined;
    /** Null leaves the option out. */
    texture(name: string): BaseTexture | null | undefined;
    load(link: TextureLink): BaseTexture;
}

const lookType = v.looseObject(
    { type: choice(...Object.keys(BUILT_IN_LOOKS), "own") },
    'a look, such as { type: "smoke" }',
);

function parseJson(caller: string, text: string): unknown {
    if (text.length > MAX_FILE_CHARACTERS) {
        throw new Error(`${caller}: the file has ${text.length} characters; the limit is ${MAX_FILE_CHARACTERS}.`);
    }
    if (isUtf16(text)) {
        throw new Error(`${caller}: ${UTF16_FAULT}`);
    }
    // This drops a byte-order mark too.
    const json = text.trim();
    try {
        return JSON.parse(json);
    } catch (cause) {
        const count = (pattern: RegExp): number => json.match(pattern)?.length ?? 0;
        const fault =
            json === "" ? "is empty" : json.startsWith("{") && count(/{/g) > count(/}/g) ? "is cut off" : "is not JSON";
        const hint = json.startsWith("%YAML") ? " A Unity file goes to ImportUnityPrefab." : "";
        throw new Error(`${caller}: the file ${fault} (${(cause as Error).message}).${hint}`, { cause });
    }
}

function envelope(factories: string[]): v.GenericSchema<unknown, Envelope> {
    return options({
        $schema: v.optional(v.string("a string")),
        format: choice(FORMAT),
        version: wholeNumber(1, VERSION),
        name: v.optional(v.string("a string")),
        factory: choice(...factories),
        options: v.optional(v.unknown()),
        state: v.optional(state),
        sandbox: v.optional(v.unknown()),
    });
}

export type Envelope = {
    version: number;
    name?: string;
    factory: string;
    options?: unknown;
    state?: v.InferOutput<typeof state>;
};

/** Checks everything but the options. */
export function readEnvelope(textOrObject: unknown, factories: string[], caller = "ParseVfx"): Envelope {
    const file = typeof textOrObject === "string" ? parseJson(caller, textOrObject) : textOrObject;
    // First, since a newer file may well have fields that this version does not know.
    if (
        hasKey(file, "version") &&
        file.format === FORMAT &&
        typeof file.version === "number" &&
        file.version > VERSION
    ) {
        throw new Error(
            `${caller}: the file is of version ${file.version}, and this Kindling reads up to ${VERSION}; update babylon-kindling.`,
        );
    }
    if (isPlainObject(file) && !hasKey(file, "format", "factory")) {
        throw new Error(`${caller}: this is not an effect file; expected "format": "${FORMAT}".`);
    }
    return validate(caller, envelope(factories), file);
}

const anyOptions = v.custom(isPlainObject, "an object of options");

/** A node or a texture that `overrides` replaces is not looked for. */
export function readOptions(label: string, given: unknown, find: Finder, overrides?: object): unknown {
    function found<Thing>(thing: Thing | undefined, path: string, kind: string, name: string): Thing {
        if (thing === undefined) {
            throw new Error(
                `${label}: ${path} names the ${kind} ${JSON.stringify(name)}, and there is none; pass it in { ${kind}s }.`,
            );
        }
        return thing;
    }

    function readLook(value: unknown, path: string, depth: number): Look {
        const { type, ...rest } = validateProperty(label, path, lookType, value);
        if (type === "own") {
            const { name, ...values } = rest;
            const { kind, origin } = found(
                find.look(validateProperty(label, `${path}.name`, v.string("a string"), name)),
                path,
                "look",
                name as string,
            );
            const entries = Object.entries(values).map(([key, item]) => [
                key,
                read(item, kind.textureNames?.includes(key) ? "texture" : "", `${path}.${key}`, depth + 1),
            ]);
            return origin!.create(validateProperty(label, path, origin!.schema, Object.fromEntries(entries)));
        }
        const create = BUILT_IN_LOOKS[type as keyof typeof BUILT_IN_LOOKS];
        const schema = options(create.options) as v.GenericSchema<unknown, never>;
        return create(validateProperty(label, path, schema, read(rest, "", path, depth)));
    }

    function read(value: unknown, key: string, path: string, depth: number, override?: unknown): unknown {
        if (depth > MAX_DEPTH) {
            throw new Error(`${label}: ${path} is nested deeper than any option.`);
        }
        if (key === "look") {
            return readLook(value, path, depth);
        }
        if (key === "simulation" && value === "ParticleSystemSimulation") {
            return ParticleSystemSimulation;
        }
        if (key.endsWith("Slope") && (value === "Infinity" || value === "-Infinity")) {
            return Number(value);
        }
        if (Array.isArray(value)) {
            return value.map((item, index) => read(item, "", `${path}[${index}]`, depth + 1));
        }
        const isTexture = /[tT]exture$/.test(key) && value !== undefined;
        if (override !== undefined && (isTexture || hasKey(value, "node"))) {
            return override;
        }
        if (isTexture) {
            if (!hasKey(value, "texture")) {
                return find.load(validateProperty(label, path, textureLink, value));
            }
            const { texture } = validateProperty(label, path, textureName, value);
            return found(find.texture(texture), path, "texture", texture) ?? undefined;
        }
        if (hasKey(value, "node")) {
            const { node } = validateProperty(label, path, nodeName, value);
            const place = found(find.node(node), path, "node", node);
            // A position is no frame.
            return key === "referenceFrame" && Array.isArray(place) ? null : place;
        }
        if (isPlainObject(value)) {
            const entries = Object.entries(value);
            return Object.fromEntries(
                entries.map(([name, item]) => [
                    name,
                    read(
                        item,
                        name,
                        path ? `${path}.${name}` : name,
                        depth + 1,
                        isPlainObject(override) ? valueAt(override, [name]) : undefined,
                    ),
                ]),
            );
        }
        return value;
    }

    return read(validateProperty(label, "options", anyOptions, given ?? {}), "", "", 0, overrides);
}
