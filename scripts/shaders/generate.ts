/** Writes `name.glsl.ts` beside each shader file: its code in both languages, its constants and its layouts. */
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { type GlslModule, readGlslModule } from "./glslModule.js";
import { minifyGlsl, minifyWgsl } from "./minify.js";
import { createTranslator, type Translate } from "./translator.js";
import { toWgsl } from "./wgsl.js";

function toTypeScript(module: GlslModule, translate: Translate): string {
    const source = { glsl: minifyGlsl(module.code), wgsl: minifyWgsl(toWgsl(module, translate)) };
    return [
        "// Generated from the shader file of the same name.",
        ...Array.from(module.constants, ([name, value]) => `export const ${name} = ${value};`),
        ...Array.from(module.layouts, ([name, layout]) => `export const ${name}Layout = ${JSON.stringify(layout)};`),
        `export const source: { glsl: string; wgsl: string } = ${JSON.stringify(source)};\n`,
    ].join("\n");
}

export async function generateShaders(): Promise<void> {
    const translate = await createTranslator();
    for (const file of readdirSync("src", { recursive: true, encoding: "utf8" })) {
        if (!file.endsWith(".glsl")) {
            continue;
        }
        const path = resolve("src", file);
        try {
            const text = toTypeScript(readGlslModule(path), translate);
            // Rewriting an unchanged file would reload the sandbox for nothing.
            if (!existsSync(`${path}.ts`) || readFileSync(`${path}.ts`, "utf8") !== text) {
                writeFileSync(`${path}.ts`, text);
            }
        } catch (cause) {
            throw new Error(`${file}: ${(cause as Error).message}`, { cause });
        }
    }
}
