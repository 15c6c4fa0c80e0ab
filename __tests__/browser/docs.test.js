// Compiles and runs each code sample of the README and the docs.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import ts from "typescript";
import * as Kindling from "../../index.js";
import { launchBrowser } from "../../scripts/browser/launch.js";
import { ImportUnityPrefab } from "../../unity.js";
import { openPage } from "../support/browser.js";
import { unityFile, unitySystem } from "../support/unity.js";

const pages = [
    "README.md",
    ...readdirSync("docs")
        .filter((name) => name.endsWith(".md"))
        .map((name) => `docs/${name}`),
];
const samples = pages.flatMap((page) =>
    [...readFileSync(page, "utf8").matchAll(/```ts\r?\n([^]*?)```/g)].map(([, code], index) => [
        `${page} ${index + 1}`,
        code,
    ]),
);
const prefabText = unityFile(unitySystem({ name: "Flames" }));

/** What a sample may take for granted: each thing's type, and how the page makes it. */
const meshAt = (x, size = 0.01) =>
    `Object.assign(B.CreateBox('mesh', { size: ${size} }, scene), { position: new B.Vector3(${x}, 0, 0) })`;
const GIVEN = {
    ...Object.fromEntries(
        ["staff", "hand", "handle", "sword", "arrow", "player"].map((name, index) => [
            name,
            ["B.Mesh", meshAt(index / 2 - 2)],
        ]),
    ),
    enemy: ["B.Mesh", meshAt(1, 0.4)],
    crate: ["B.Mesh", meshAt(0, 0.6)],
    ring: ["B.Mesh", "B.CreatePlane('ring', { size: 1 }, scene)"],
    enemies: ["B.Mesh[]", `[${meshAt(2)}]`],
    posts: ["B.Vector3[]", "[B.Vector3.Zero(), B.Vector3.One()]"],
    normal: ["B.Vector3", "B.Vector3.Right()"],
    Vector3: ["typeof B.Vector3", "B.Vector3"],
    point: ["B.Vector3", "B.Vector3.Zero()"],
    texture: ["B.Texture", "B.RawTexture.CreateRGBATexture(new Uint8Array(4).fill(255), 1, 1, scene)"],
    // Without a texture it is never ready, and the scene would wait for it.
    system: [
        "B.ParticleSystem",
        "Object.assign(new B.ParticleSystem('system', 9, scene), { particleTexture: texture, emitRate: 100, doNotSerialize: true })",
    ],
    attractor: ["B.Attractor", "new B.Attractor()"],
    SceneSerializer: ["typeof B.SceneSerializer", "B.SceneSerializer"],
    AppendSceneAsync: ["typeof B.AppendSceneAsync", "B.AppendSceneAsync"],
    frameGraph: ["B.FrameGraph", "new B.FrameGraph(scene)"],
    sceneTask: ["B.FrameGraphObjectRendererTask", `new B.FrameGraphObjectRendererTask("scene", frameGraph, scene)`],
    damage: ["(target: unknown) => void", "() => {}"],
    prefabText: ["string", JSON.stringify(prefabText)],
};
const withoutImports = (code) => code.replace(/^import .*$/gm, "");

test("every sample passes a strict type check", () => {
    mkdirSync("out/samples", { recursive: true });
    const files = samples.map(([name, code]) => {
        const imports = (code.match(/^import .*$/gm) ?? [])
            .join("\n")
            .replace(/"babylon-kindling(?:\/(\w+))?"/g, (_, entry = "index") => `"../../${entry}.js"`);
        const implied = imports ? "" : `import { ${Object.keys(Kindling)} } from "../../index.js";`;
        const given = Object.entries(GIVEN).map(([key, [type]]) => `declare const ${key}: ${type};`);
        const path = `out/samples/${name.replace(/\W+/g, "-")}.ts`;
        writeFileSync(
            path,
            `import type * as B from "@babylonjs/core/index.js";\n${imports}${implied}\ndeclare const scene: B.Scene;${given.join("")}\n{${withoutImports(code)}}`,
        );
        return path;
    });
    const program = ts.createProgram(files, {
        strict: true,
        noEmit: true,
        skipLibCheck: true,
        module: ts.ModuleKind.NodeNext,
        target: ts.ScriptTarget.ES2023,
    });
    const faults = files.flatMap((path) =>
        [
            ...program.getSyntacticDiagnostics(program.getSourceFile(path)),
            ...program.getSemanticDiagnostics(program.getSourceFile(path)),
        ].map(({ messageText }) => `${path}: ${ts.flattenDiagnosticMessageText(messageText, " ")}`),
    );
    expect([samples.length > 15, faults]).toEqual([true, []]);
});

test("every link within the docs leads to a file", () => {
    const links = pages.flatMap((page) =>
        [...readFileSync(page, "utf8").matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, path]) =>
            join(dirname(page), path),
        ),
    );
    expect([links.length > 30, links.filter((path) => !existsSync(path))]).toEqual([true, []]);
});

/**
 * Runs in the page. `sample` calls `watch` after each of its statements, and returns what it declared. Each effect that
 * plays is looked at alone, so that no other can light the picture for it. Returns the most pixels that each has lit.
 */
async function watchSample({ scene, frame, play, shot, dot }, sample) {
    frame(2.5, 1);
    const lit = new Map();
    const watch = async () => {
        play(0.15);
        const effects = scene.transformNodes.filter((node) => node instanceof K.Vfx);
        const masks = effects.map((vfx) => vfx.layerMask);
        for (const shown of effects.filter((vfx) => vfx.isPlaying && vfx.effect.layers.length > 0)) {
            effects.forEach((vfx) => (vfx.layerMask = vfx === shown ? 0x0fffffff : 0));
            scene.meshes.forEach((mesh) => mesh.material?.vfx && mesh.setEnabled(mesh.material.vfx === shown));
            const bytes = [...atob((await shot()).base64)];
            const count = bytes.filter((byte, at) => at % 4 === 1 && byte.charCodeAt(0) > 10).length;
            lit.set(shown, Math.max(lit.get(shown) ?? 0, count));
        }
        effects.forEach((vfx, index) => (vfx.layerMask = masks[index]));
    };
    const declared = await sample(watch);
    // A sample that makes no effect has its prefab or its look put to use, or else its settings tried on a campfire.
    if (lit.size === 0) {
        const create = declared.find((value) => typeof value === "function");
        const look = declared.find((value) => value?.constructor === K.emberLook().constructor);
        void (look && !create
            ? dot({ look, size: 2, lifetime: 0.5 })
            : (create ?? K.CreateCampfire)("tried", {}, scene));
    }
    play(0.15);
    await watch();
    // With some seeds, smoke's first puff has yet to fade in.
    play(0.3);
    await watch();
    return [...lit].map(([{ name }, count]) => ({ name, count }));
}

/** A sample as the source of the function that `watchSample` takes. */
function toWatched(code) {
    const { outputText } = ts.transpileModule(withoutImports(code), { compilerOptions: { target: "es2022" } });
    const { statements } = ts.createSourceFile("sample.js", outputText, ts.ScriptTarget.ES2022, true);
    const declared = statements
        .flatMap((statement) => statement.declarationList?.declarations ?? [])
        .flatMap(({ name }) => name.text ?? []);
    const body = statements.map((statement) => `${statement.getText()}\nawait watch();`);
    return `async (watch) => { ${body.join("\n")} return [${declared}]; }`;
}

describe("each sample runs, and every effect that it plays is seen", () => {
    let browser;
    let opened;
    beforeAll(async () => {
        browser = await launchBrowser();
        opened = await openPage(browser, process.env.HARNESS_URL);
        await opened.page.route(/\.vfx\.json$/, (route) => route.fulfill({ json: ImportUnityPrefab(prefabText).file }));
    });
    afterAll(() => browser.close());

    test.each(samples)("%s", async (_, code) => {
        const given = Object.entries(GIVEN).map(([key, [, value]]) => `const ${key} = ${value};`);
        const run = `(tools) => { const { scene } = tools; const { ${Object.keys(Kindling)} } = K; ${given.join("")} return (${watchSample})(tools, ${toWatched(code)}); }`;
        const effects = await opened.page.evaluate(`runInScene("webgl2", {}, ${run})`);
        expect(opened.faults.splice(0)).toEqual([]);
        expect(effects.length).toBeGreaterThan(0);
        expect(effects.filter(({ count }) => count < 5)).toEqual([]);
    });
});
