/** Turns options into plain data. */
import type { Texture } from "@babylonjs/core/Materials/Textures/texture.js";
import * as v from "valibot";
import { Look } from "../definition/Look.js";
import { isNode } from "../definition/pin.js";
import { isPlainObject } from "../definition/validate.js";
import { hasKey, texture } from "../definition/values.js";
import { FORMAT, VERSION, type VfxFile } from "./format.js";

/** Babylon's `TRILINEAR_SAMPLINGMODE`. */
const DEFAULT_SAMPLING = 3;

function writeTexture({ url, name, invertY, noMipmap, samplingMode }: Texture, path: string): object {
    // A blob's address dies with its page, and "data:name" is Babylon's label for a buffer.
    if (url && !/^blob:|^data:[^,]*$/.test(url)) {
        return {
            url,
            invertY: invertY && undefined,
            noMipmap: noMipmap || undefined,
            samplingMode: samplingMode === DEFAULT_SAMPLING ? undefined : samplingMode,
        };
    }
    if (!name) {
        throw new Error(`${path} is a texture with no URL and no name; give it a name, by which ParseVfx can find it.`);
    }
    return { texture: name };
}

function toData(value: unknown, path: string): unknown {
    if (Array.isArray(value)) {
        return value.map((item, index) => toData(item, `${path}[${index}]`));
    }
    if (isPlainObject(value)) {
        const given = Object.entries(value).filter(([, item]) => item !== undefined);
        return Object.fromEntries(given.map(([key, item]) => [key, toData(item, `${path}.${key}`)]));
    }
    if (value instanceof Look) {
        const { origin, kind } = value;
        return toData(
            origin
                ? { type: origin.factory.replace(/Look$/, ""), ...origin.options }
                : { type: "own", name: kind.ownName },
            path,
        );
    }
    if (v.is(texture, value)) {
        return toData(writeTexture(value as Texture, path), path);
    }
    if (isNode(value)) {
        return { node: value.name };
    }
    if (hasKey(value, "isStepped")) {
        return "ParticleSystemSimulation";
    }
    if (hasKey(value, "x")) {
        return [value.x, value.y, value.z];
    }
    // JSON has neither infinities nor a negative zero.
    return typeof value !== "number" ? value : Number.isFinite(value) ? value + 0 : String(value);
}

/** `options` must have been through their factory's schema. */
export function writeFile(name: string, factory: string, options: unknown, state?: VfxFile["state"]): VfxFile {
    const label = `SerializeVfx(${JSON.stringify(name)}): options`;
    return {
        format: FORMAT,
        version: VERSION,
        name,
        factory,
        options: toData(options, label) as VfxFile["options"],
        ...(state && { state: toData(state, label) as VfxFile["state"] }),
    };
}
