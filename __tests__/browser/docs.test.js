// Compiles and runs each code sample of the README and the docs.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { transformSync } from "@swc/core";
import ts from "typescript";
import * as Kindling from "../../index.js";
import { launchBrowser } from "../../scripts/browser/launch.js";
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
const mesh = ["B.Mesh", "B.CreateBox('mesh', { size: 0.01 }, scene)"];
const GIVEN = {
    ...Object.fromEntries(
        ["staff", "enemy", "hand", "handle", "arrow", "ring", "crate", "player"].map((name) => [name, mesh]),
    ),
    enemies: ["B.Mesh[]", `[${mesh[1]}]`],
    point: ["B.Vector3", "B.Vector3.Zero()"],
    texture: ["B.Texture", "B.RawTexture.CreateRGBATexture(new Uint8Array(4).fill(255), 1, 1, scene)"],
    system: ["B.ParticleSystem", "new B.ParticleSystem('system', 9, scene)"],
    attractor: ["B.Attractor", "new B.Attractor()"],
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

describe("each sample runs and draws a frame", () => {
    let browser;
    let opened;
    beforeAll(async () => {
        browser = await launchBrowser();
        opened = await openPage(browser, process.env.HARNESS_URL);
    });
    afterAll(() => browser.close());

    test.each(samples)("%s", async (_, code) => {
        const script = transformSync(`async function sample() {${withoutImports(code)}}`, {
            jsc: { target: "es2022", parser: { syntax: "typescript" } },
        }).code;
        const given = Object.entries(GIVEN).map(([key, [, value]]) => `const ${key} = ${value};`);
        const run = `async ({ scene, play, snap }) => { const { ${Object.keys(Kindling)} } = K; ${given.join("")} ${script}; await sample(); play(0.2); return snap().base64.length; }`;
        expect([(await opened.page.evaluate(`runInScene("webgl2", {}, ${run})`)) > 0, opened.faults.splice(0)]).toEqual(
            [true, []],
        );
    });
});
