/**
 * Reads one of the project's shader files. Beyond plain GLSL it knows three things:
 *
 * - `#include "file.glsl"` names a file whose declarations this one uses.
 * - A function with no body is supplied by the shell of each language.
 * - `#pragma packed(fetch)` before a struct says that it lives in a float texture, read through `fetch`. The struct
 *   gets a `load<Name>(int texel)` function and a `<NAME>_TEXELS` constant, and TypeScript gets each field's offset.
 */
import { readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";

export interface GlslFunction {
    returns: string;
    name: string;
    parameterTypes: string[];
}

export interface GlslModule {
    path: string;
    includes: string[];
    /** The file's own code, without comments, includes or bodiless functions. */
    code: string;
    /** Placeholder bodies for the functions that the shells supply. */
    stubs: string;
    functions: GlslFunction[];
    structs: string[];
    constants: Map<string, number>;
    /** For each packed struct, the offset of each field in floats, and its size in `texels`. */
    layouts: Map<string, Record<string, number>>;
}

const FIELD_FLOATS: Record<string, number> = { int: 1, float: 1, vec2: 2, vec3: 3, vec4: 4 };

function packStruct(name: string, body: string, fetch: string): { layout: Record<string, number>; loader: string } {
    const layout: Record<string, number> = {};
    const values: string[] = [];
    let offset = 0;
    for (const [, type, field] of body.matchAll(/(\w+) (\w+);/g)) {
        const floats = FIELD_FLOATS[type];
        if ((offset % 4) + floats > 4) {
            offset += 4 - (offset % 4);
        }
        layout[field] = offset;
        const swizzle = `t${offset >> 2}.${"xyzw".slice(offset % 4, (offset % 4) + floats)}`;
        values.push(type === "int" ? `int(${swizzle})` : swizzle);
        offset += floats;
    }
    layout.texels = Math.ceil(offset / 4);
    const reads = Array.from({ length: layout.texels }, (_, i) => `vec4 t${i} = ${fetch}(texel + ${i});\n`).join("");
    return { layout, loader: `${name} load${name}(int texel) {\n${reads}return ${name}(${values.join(", ")});\n}` };
}

export function readGlslModule(path: string): GlslModule {
    const module: GlslModule = {
        path,
        includes: [],
        code: "",
        stubs: "",
        functions: [],
        structs: [],
        constants: new Map(),
        layouts: new Map(),
    };
    module.code = readFileSync(path, "utf8")
        .replace(/\r|\/\/.*/g, "")
        .replace(/^#include "(.+)"/gm, (_, file: string) => {
            module.includes.push(resolve(dirname(path), file));
            return "";
        })
        .replace(/^(\w+) \w+\([^)]*\);/gm, (prototype, returns: string) => {
            module.stubs += `${prototype.slice(0, -1).replace(/\(|, /g, "$&const in ")} { return ${returns}(0); }\n`;
            return "";
        })
        .replace(/^#pragma packed\((\w+)\)\s+(struct (\w+) \{([^}]*)\};)/gm, (_, fetch, struct, name, body) => {
            const { layout, loader } = packStruct(name, body, fetch);
            module.layouts.set(name, layout);
            return `${struct}\nconst int ${name.toUpperCase()}_TEXELS = ${layout.texels};\n${loader}`;
        })
        .replace(/^(\w+) (\w+)\(([^)]*)\) \{/gm, (_, returns: string, name: string, list: string) => {
            const parameters = list.match(/\w+ \w+/g) ?? [];
            module.functions.push({ returns, name, parameterTypes: parameters.map((text) => text.split(" ")[0]) });
            // Any other parameter becomes a pointer in WGSL, which a hand-written shell could not call plainly.
            return `${returns} ${name}(${parameters.map((text) => `const in ${text}`).join(", ")}) {`;
        });
    module.structs = Array.from(module.code.matchAll(/^struct (\w+)/gm), (match) => match[1]);
    for (const [, name, value] of module.code.matchAll(/^const (?:int|float) (\w+) = ([\d.e-]+);/gm)) {
        module.constants.set(name, Number(value));
    }
    return module;
}

/** A module's includes, deepest first, and then the module itself. */
export function withIncludes(module: GlslModule): GlslModule[] {
    const all = [...module.includes.flatMap((path) => withIncludes(readGlslModule(path))), module];
    return all.filter((entry, index) => all.findIndex((other) => other.path === entry.path) === index);
}
