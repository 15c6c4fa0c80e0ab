/** An effect file as source code. Every name and address in it goes through `quote`, and so stays text. */
import type { VfxFile } from "../../index.js";

const WIDTH = 90;
/** A trail shows only while it moves. */
const MOTION = [
    "scene.onBeforeRenderObservable.add(() => {",
    "    const angle = performance.now() / 250;",
    "    effect.position.x = Math.cos(angle / 2);",
    "    effect.rotation.z = 1.9 * Math.sin(angle);",
    "});",
];

function quote(text: string): string {
    // So that the code can stand inside a script element too.
    return JSON.stringify(text).replaceAll("<", "\\u003c");
}

class Writer {
    /** The names of Kindling's that the code uses. */
    public readonly used = new Set(["EnableBloom"]);
    public usesTexture = false;
    public usesCrate = false;

    public constructor(private readonly isScript: boolean) {}

    /** A snippet makes a scene. TypeScript cannot know what the game calls its own, so it takes the last one made. */
    private get sceneArgument(): string[] {
        return this.isScript ? ["scene"] : [];
    }

    public own(name: string): string {
        this.used.add(name);
        return this.isScript ? `Kindling.${name}` : name;
    }

    public statements(
        { name = "effect", factory, options = {}, state = {} }: VfxFile,
        indent: string,
        more: string[] = [],
    ): string[] {
        const { drawnSeed: _, litIntensity, ...shown } = state;
        // `ignite` returns to the last intensity above 0.
        const lit = litIntensity ? [["intensity", litIntensity] as const] : [];
        const settings = [...lit, ...Object.entries(shown)].map(([key, value]) =>
            ["position", "rotation", "scaling"].includes(key)
                ? `effect.${key}.set(${Object.values(value).join(", ")});`
                : `effect.${key} = ${this.value(value, key, indent)};`,
        );
        const call = `${this.own(factory)}(${[quote(name), this.value(options, "", indent), ...this.sceneArgument].join(", ")});`;
        return [
            `${this.own("EnableBloom")}(${this.sceneArgument});`,
            settings.length + more.length > 0 ? `const effect = ${call}` : call,
            ...settings,
            ...more,
        ].map((line) => indent + line);
    }

    private value(value: unknown, key: string, indent: string): string {
        if (typeof value === "string") {
            return key === "simulation"
                ? this.own("ParticleSystemSimulation")
                : key.endsWith("Slope")
                  ? String(Number(value))
                  : quote(value);
        }
        if (typeof value !== "object" || value === null) {
            return String(value);
        }
        const { type, url, node, ...rest } = value as Record<string, unknown>;
        if (key === "look") {
            return `${this.own(`${type}Look`)}(${Object.keys(rest).length > 0 ? this.value(rest, "", indent) : ""})`;
        }
        if (typeof url === "string") {
            this.usesTexture = true;
            const rests =
                Object.keys(rest).length > 0
                    ? [this.sceneArgument[0] ?? "undefined", this.value(rest, "", indent)]
                    : this.sceneArgument;
            return `new ${this.isScript ? "BABYLON." : ""}Texture(${[quote(url), ...rests].join(", ")})`;
        }
        if (typeof node === "string") {
            // The sandbox has no other node for a file to name.
            this.usesCrate = true;
            return "crate";
        }
        const inner = `${indent}    `;
        const isList = Array.isArray(value);
        const parts = Object.entries(value)
            .filter(([, item]) => item !== undefined)
            .map(
                ([name, item]) =>
                    (isList ? "" : `${/^\w+$/.test(name) ? name : quote(name)}: `) + this.value(item, name, inner),
            );
        const [open, close] = isList ? "[]" : "{}";
        const line = isList || parts.length === 0 ? `${open}${parts.join(", ")}${close}` : `{ ${parts.join(", ")} }`;
        return indent.length + line.length <= WIDTH && !line.includes("\n")
            ? line
            : `${open}\n${parts.map((part) => `${inner}${part},\n`).join("")}${indent}${close}`;
    }
}

/** The file must be one that `ParseVfx` has taken. */
export function toTypeScript(file: VfxFile): string {
    const writer = new Writer(false);
    const body = writer.statements(file, "");
    const imports = [
        ...(writer.usesTexture ? ['import { Texture } from "@babylonjs/core/Materials/Textures/texture.js";'] : []),
        ...(writer.usesCrate
            ? [
                  'import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";',
                  'import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";',
              ]
            : []),
        `import { ${[...writer.used].sort().join(", ")} } from "babylon-kindling";`,
    ];
    const note =
        "// This goes into the scene that was created last. For another, pass it as each call's last argument.";
    const crate = writer.usesCrate
        ? [...crateLines('CreateBox("crate", { size: 0.75 })', ""), 'crate.material = new StandardMaterial("crate");']
        : [];
    return [...imports, "", note, ...crate, ...body, ""].join("\n");
}

function crateLines(create: string, indent: string): string[] {
    return [`const crate = ${create}; // Put your own mesh here.`, "crate.position.y = 0.42;"].map(
        (line) => indent + line,
    );
}

/**
 * An ES module, as the Playground runs one: it calls the exported `createScene` with its engine and canvas.
 * `view` is the camera's angle from straight above, its distance, and the height that it looks at.
 */
export function toSnippet(
    file: VfxFile,
    scriptUrl: string,
    [beta, radius, height] = [1.4, 4.4, 1.22],
    isMoving = false,
): string {
    const writer = new Writer(true);
    const body = writer.statements(file, "    ", isMoving ? MOTION : []);
    const crate = writer.usesCrate
        ? crateLines('BABYLON.MeshBuilder.CreateBox("crate", { size: 0.75 }, scene)', "    ")
        : [];
    return `export const createScene = async function (engine, canvas) {
    if (!window.Kindling) {
        await BABYLON.Tools.LoadScriptAsync(${quote(scriptUrl)});
    }
    const scene = new BABYLON.Scene(engine);
    scene.clearColor = new BABYLON.Color4(0.03, 0.04, 0.08, 1);
    const target = new BABYLON.Vector3(0, ${height}, 0);
    new BABYLON.ArcRotateCamera("camera", -1.5, ${beta}, ${radius}, target, scene).attachControl(canvas, true);
    scene.activeCamera.minZ = 0.05;

${[...crate, ...body].join("\n")}
    return scene;
};
`;
}
