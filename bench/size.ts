/** What each library adds to a game's bundle. */
import { resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { build, normalizePath, type Rolldown } from "vite";
import { printTable } from "./table.js";

const BABYLON = {
    Engine: "Engines/engine",
    Scene: "scene",
    FreeCamera: "Cameras/freeCamera",
    Mesh: "Meshes/mesh",
    Texture: "Materials/Textures/texture",
};

const ADDED: Record<string, Record<string, string>> = {
    CreateCampfire: { CreateCampfire: normalizePath(resolve("index.ts")) },
    ParticleSystem: { ParticleSystem: "@babylonjs/core/Particles/particleSystem.js" },
};

/** Gzipped bytes of the code that loads with the page. */
async function sizeOf(added: Record<string, string>): Promise<number> {
    const base = Object.entries(BABYLON).map(([name, file]) => [name, `@babylonjs/core/${file}.js`]);
    const code = [...base, ...Object.entries(added)]
        .map(([name, file]) => `import { ${name} } from ${JSON.stringify(file)}; window.${name} = ${name};`)
        .join("\n");
    const entry = normalizePath(resolve("game.js"));
    const isGame = (id: string): boolean => normalizePath(id) === entry;
    const { output } = (await build({
        configFile: false,
        logLevel: "error",
        plugins: [
            { name: "game", resolveId: (id) => (isGame(id) ? entry : null), load: (id) => (isGame(id) ? code : null) },
        ],
        build: { write: false, rolldownOptions: { input: entry } },
    })) as Rolldown.RolldownOutput;
    const chunks = output.filter((file) => file.type === "chunk");
    const loaded = new Set(chunks.filter(({ isEntry }) => isEntry));
    for (const { imports } of loaded) {
        chunks.filter(({ fileName }) => imports.includes(fileName)).forEach((chunk) => loaded.add(chunk));
    }
    return gzipSync([...loaded].map((chunk) => chunk.code).join("")).length;
}

export async function reportSize(): Promise<void> {
    const base = await sizeOf({});
    const rows = [["", "kB gzipped"]];
    for (const [name, added] of Object.entries(ADDED)) {
        rows.push([name, (((await sizeOf(added)) - base) / 1000).toFixed(1)]);
    }
    printTable("Added to engine, scene, camera, mesh and texture", rows);
}
