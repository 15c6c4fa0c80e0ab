import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { jest } from "@jest/globals";
import sharp from "sharp";
import { importUnity } from "../../cli/importUnity.js";
import { ImportUnityFolder, ImportUnityPackage, ImportUnityPrefab } from "../../unity.js";
import { expectNear } from "../support/picture.js";
import {
    asset,
    builtIn,
    constant,
    guidOf,
    idOf,
    NOVA_PROJECT,
    novaFiles,
    png,
    QUARTERS,
    referenceTo,
    testRealFiles,
    unityFile,
    unityInstance,
    unityMaterial,
    unityPackage,
    unitySystem,
    xyz,
} from "../support/unity.js";

const URP = { fileID: 4800000, guid: "0406db5a14f94604a8c57ccfbc9f3b46" };
const CUSTOM = referenceTo("a.shader");
const [RED, GREEN, BLUE, CLEAR] = [0, 4, 8, 12].map((at) => QUARTERS.slice(at, at + 4));
const prefabWith = (renderer, name = "Thing") =>
    unityFile(unitySystem({ name, renderer: { m_Materials: [referenceTo("a.mat")], ...renderer } }));
const pixelsOf = async ({ url }) => [
    ...(await sharp(Buffer.from(url.split(",")[1], "base64"))
        .ensureAlpha()
        .raw()
        .toBuffer()),
];

function dressed(material, { files, renderer, name } = {}) {
    const text =
        typeof material === "string"
            ? material
            : unityMaterial({ shader: builtIn(203), textures: { _MainTex: "a.png" }, ...material });
    const { file, report } = ImportUnityPrefab(prefabWith(renderer, name), {
        files: { ...asset("a.mat", text), ...asset("a.png", png()), ...files },
    });
    return { ...file.options.layers[0], notes: report.filter(({ setting }) => setting === "Renderer: Material") };
}

describe("materials", () => {
    const stale = {
        floats: { _SrcBlend: 1, _DstBlend: 0 },
        colors: { _TintColor: [0.5, 0.25, 0, 0.25], _Color: [0, 0, 1], _BaseColor: [0, 1, 0] },
    };
    const blend = (_SrcBlend, _DstBlend) => ({ ...stale, floats: { _SrcBlend, _DstBlend } });

    test.each([
        ["Particles/Additive", { ...stale, shader: builtIn(200) }, "additive", [1, 0.5, 0, 0.5]],
        ["Particles/Alpha Blended", stale, "alpha", [1, 0.5, 0, 0.5]],
        ["Mobile/Particles/Additive", { ...stale, shader: builtIn(10720) }, "additive", [1, 1, 1, 1]],
        ["Particles/Standard Unlit", { ...blend(5, 1), shader: builtIn(211) }, "additive", [0, 0, 1, 1]],
        [
            "URP's",
            { ...blend(5, 10), shader: URP, textures: { _MainTex: "gone.png", _BaseMap: "a.png" } },
            "alpha",
            [0, 1, 0, 1],
        ],
    ])("%s takes its own properties and no stale ones", async (_, material, mode, color) => {
        const layer = dressed(material);
        expect([layer.blend, layer.color, layer.notes, await pixelsOf(layer.look.texture)]).toEqual([
            mode,
            color,
            [],
            QUARTERS,
        ]);
    });

    test("an HDR tint is linear light, and its excess is the glow", () => {
        const { color, glow } = dressed({ ...blend(5, 10), shader: builtIn(211), colors: { _Color: [8, 4, 0] } });
        expectNear([...color, glow], [1, 0.7354, 0, 1, 8], 1e-3);
    });

    test("a custom shader's file tells its blend and its properties, and the report says that it may do more", () => {
        const shader =
            'Shader "X" { Properties { _MainTex ("T", 2D) = "white" {}\n _Color("C", Color) = (1,1,1,1) }\n// Blend Zero One\nBlend SrcAlpha One }';
        const layer = dressed({ ...stale, shader: CUSTOM }, { files: asset("a.shader", shader) });
        expect(layer).toMatchObject({ blend: "additive", color: [0, 0, 1, 1], notes: [{ status: "approximated" }] });
    });

    test("with nothing to tell its blend, an image with no alpha adds", () => {
        const blendOf = (image) => dressed({ shader: CUSTOM }, { files: asset("a.png", image) }).blend;
        expect([blendOf(png([...RED, ...BLUE])), blendOf(png())]).toEqual(["additive", "alpha"]);
    });

    test("an old material, with CR line ends, and a variant of it, are read", () => {
        const property = (name, value) =>
            `      data:\n        first:\n          name: ${name}\n        second: ${value}\n`;
        const old = unityFile(
            `--- !u!21 &1\nMaterial:\n  m_Shader: ${JSON.stringify(builtIn(200))}\n  m_SavedProperties:\n    m_Colors:\n`,
            property("_TintColor", "{r: .5, g: 0, b: 0, a: .5}"),
            property("_Color", "{r: 0, g: 1, b: 0, a: 1}"),
        ).replaceAll("\n", "\r");
        const variant = dressed({ shader: {}, m_Parent: referenceTo("b.mat") }, { files: asset("b.mat", old) });
        expect([dressed(old), variant]).toMatchObject(Array(2).fill({ blend: "additive", color: [1, 0, 0, 1] }));
    });

    test.each([
        [
            "tiling and offset",
            {
                textures: {
                    _MainTex: {
                        m_Texture: referenceTo("a.png"),
                        m_Scale: { x: 2, y: 0.5 },
                        m_Offset: { x: 0.5, y: 0.5 },
                    },
                },
            },
            {},
            [GREEN, RED, GREEN, RED],
        ],
        [
            "alpha from grey",
            {},
            { files: asset("a.png", png([51, 51, 51, 255], 1), { alphaUsage: 2 }) },
            [[51, 51, 51, 51]],
        ],
        ["a stretched quad's left side, which leads", {}, { renderer: { m_RenderMode: 1 } }, [BLUE, RED, CLEAR, GREEN]],
        [
            "a premultiplied shader",
            { shader: builtIn(207) },
            { files: asset("a.png", png([51, 0, 0, 51], 1)) },
            [[255, 0, 0, 51]],
        ],
        [
            "a multiplying shader",
            { shader: builtIn(205) },
            { files: asset("a.png", png([51, 51, 51, 255], 1)) },
            [[0, 0, 0, 204]],
        ],
        ["a material with no texture", { textures: {} }, {}, [[255, 255, 255, 255]]],
    ])("the image is as Unity shows it for %s", async (_, material, more, pixels) => {
        expect(await pixelsOf(dressed(material, more).look.texture)).toEqual(pixels.flat());
    });

    const tga = (type, flags, bytes) =>
        Uint8Array.from([0, 0, type, ...Array(9).fill(0), 2, 0, 2, 0, 32, flags, ...bytes.flat()]);
    const bgra = ([r, g, b, a]) => [b, g, r, a];
    const source = () => sharp(Buffer.from(QUARTERS), { raw: { width: 2, height: 2, channels: 4 } });

    test.each([
        ["a TGA from the bottom", () => tga(2, 8, [BLUE, CLEAR, RED, GREEN].map(bgra))],
        ["a packed TGA from the top", () => tga(10, 40, [3, ...[RED, GREEN, BLUE, CLEAR].map(bgra)])],
        ["a PNG with a palette", () => source().png({ palette: true }).toBuffer()],
        ["a 16-bit, interlaced PNG", () => source().toColourspace("rgb16").png({ progressive: true }).toBuffer()],
    ])("%s is decoded", async (_, make) => {
        const { look } = dressed(
            { textures: { _MainTex: "b.TGA" } },
            { files: asset("b.TGA", await make()), renderer: { m_RenderMode: 1 } },
        );
        expectNear(await pixelsOf(look.texture), [BLUE, RED, CLEAR, GREEN].flat(), 2);
    });

    test("a JPEG goes in as it is, unless it must change", async () => {
        const jpeg = await sharp({ create: { width: 1, height: 1, channels: 3, background: "#333" } })
            .jpeg()
            .toBuffer();
        const textureOf = (alphaUsage) => dressed({}, { files: asset("a.png", jpeg, { alphaUsage }) }).look.texture;
        expect(textureOf(1).url).toBe(`data:image/jpeg;base64,${jpeg.toString("base64")}`);
        expectNear(await pixelsOf(textureOf(2)), [51, 51, 51, 51], 2);
    });

    test.each([
        ["a.png", png().subarray(0, 45), "a.png: the image cannot be read"],
        ["a.png", Buffer.from("8BPS"), "a.png: it is not a PNG, a JPEG or a TGA"],
        ["a.png", Buffer.from(png()).fill(1, 16, 24), "and the limit is"],
        ["a.png", Buffer.from("version https://git-lfs.github.com/spec/v1"), "git lfs pull"],
        ["a.png.meta", "", guidOf("a.png")],
        ["a.mat", Buffer.from(`\uFEFF${unityMaterial({})}`, "utf16le"), "a.mat: the file was saved as UTF-16"],
        ["a.mat.meta", Buffer.from(`guid: ${guidOf("a.mat")}`, "utf16le"), "a.mat.meta has no guid"],
    ])("a bad %s (%#) is named in the report, and a disc stands in", (path, content, message) => {
        const { look, notes } = dressed({}, { files: { [path]: content } });
        expect([look.type, look.texture, notes[0].message]).toEqual([
            "sprite",
            undefined,
            expect.stringContaining(message),
        ]);
    });

    test("a missing material gets the look nearest to its system's name", () => {
        const layers = ["Flames", "Dark Smoke", "Sparks", "Leaves"].map((name) =>
            dressed({}, { name, files: { "a.mat.meta": "" } }),
        );
        expect(layers.map(({ look, blend }) => blend ?? look.type)).toEqual(["fire", "smoke", "additive", "sprite"]);
    });
});

describe("variants and nested prefabs", () => {
    const base = asset(
        "base.prefab",
        unityFile(
            unitySystem({ SizeModule: { enabled: 0, curve: constant(3) } }),
            unitySystem({ id: 2, name: "Child", parent: 1, transform: { m_LocalPosition: xyz(0, 1, 0) } }),
        ),
    );
    const layersOf = (text, files) =>
        ImportUnityPrefab(unityFile(text), { files: { ...base, ...files } }).file.options.layers;

    test("overrides change values, lists, references and modules that were off, through two variants", () => {
        const first = unityInstance(77, "base.prefab", [
            [idOf(1, 0), "m_Name", "Blue"],
            [idOf(1, 2), "SizeModule.enabled", 1],
            [idOf(1, 2), "EmissionModule.m_Bursts.Array.size", 1],
            [idOf(1, 2), "EmissionModule.m_Bursts.Array.data[0].countCurve.scalar", 9],
            [idOf(1, 2), "__proto__.polluted", 1],
            [idOf(1, 3), "m_Materials.Array.size", 1],
            [idOf(1, 3), "m_Materials.Array.data[0]", builtIn(10754)],
        ]);
        const outerId = (BigInt(idOf(1, 2)) ^ 77n) & 0x7fffffffffffffffn;
        const second = unityInstance(5, "first.prefab", [[outerId, "InitialModule.startSize.scalar", 2]]);
        const [blue, child] = layersOf(second, asset("first.prefab", unityFile(first)));
        expect(blue).toMatchObject({
            name: "Blue",
            size: 6,
            emission: { bursts: [{ count: 9 }] },
            look: { texture: { url: expect.any(String) } },
        });
        expect([child.size, child.position, {}.polluted]).toEqual([1, [0, 1, 0], undefined]);
    });

    test("instances stand under their parents, each with its own changes, and hold what is added under them", () => {
        const stub = `--- !u!4 &${idOf(8, 1)} stripped\nTransform:\n  m_CorrespondingSourceObject: {fileID: ${idOf(2, 1)}, guid: ${guidOf("base.prefab")}, type: 3}\n  m_PrefabInstance: {fileID: 16}\n`;
        const layers = layersOf(
            unitySystem({ id: 7, name: "Root" }) +
                unityInstance(16, "base.prefab", [[idOf(1, 1), "m_LocalPosition.x", 5]], { parent: idOf(7, 1) }) +
                unityInstance(4096, "base.prefab", [], { parent: idOf(7, 1), removed: [idOf(2, 0)] }) +
                stub +
                unitySystem({ id: 9, name: "Added", parent: 8 }),
        );
        expect(Object.fromEntries(layers.map(({ name, position }) => [name, position]))).toEqual({
            Root: [0, 0, 0],
            Fire: [5, 0, 0],
            Child: [5, 1, 0],
            Added: [5, 1, 0],
            "Fire 2": [0, 0, 0],
        });
    });

    test("a source that is missing, damaged or its own is named", () => {
        const variant = unityInstance(5, "b.prefab");
        expect(() => layersOf(variant)).toThrow("not among the files");
        expect(ImportUnityPrefab(unityFile(unitySystem(), variant)).report[0].setting).toBe("Nested prefabs");
        expect(() => layersOf(variant, asset("b.prefab", "\0\0"))).toThrow("b.prefab: this file is binary");
        expect(() => layersOf(variant, asset("b.prefab", unityFile(variant)))).toThrow(
            "b.prefab: it is nested in itself",
        );
    });
});

const PROJECT = {
    ...asset("Assets/a.png", png()),
    ...asset("Assets/a.mat", unityMaterial({ shader: builtIn(200), textures: { _MainTex: "Assets/a.png" } })),
    ...asset("Assets/fx/One.prefab", prefabWith({ m_Materials: [referenceTo("Assets/a.mat")] })),
    ...asset("Assets/Two.prefab", unityFile(unityInstance(5, "Assets/fx/One.prefab"))),
    ...asset("Assets/Rock.prefab", unityFile("--- !u!1 &1\nGameObject:\n  m_Name: Rock\n")),
};

describe("packages", () => {
    test("each effect is imported as from its folder, with progress, and a damaged prefab does not stop the rest", () => {
        const [onProgress, onError] = [jest.fn(), jest.fn()];
        const effects = ImportUnityPackage(unityPackage({ ...PROJECT, ...asset("Bad.prefab", "\0") }), {
            onProgress,
            onError,
        });
        expect(effects.map(({ name, file }) => [name, file.options.layers[0].blend])).toEqual([
            ["Two", "additive"],
            ["One", "additive"],
        ]);
        expect(effects.map(({ file }) => file)).toEqual(ImportUnityFolder(PROJECT).map(({ file }) => file));
        expect(onProgress.mock.calls.at(-1)).toEqual([2, 2, "Assets/fx/One.prefab"]);
        expect(onError.mock.calls.map(([{ message }]) => message)).toEqual([
            expect.stringContaining("Bad.prefab: this file is binary"),
        ]);
        expect(ImportUnityFolder(PROJECT, { only: ["One"] })).toHaveLength(1);
    });

    test("a package is refused wherever it is cut", () => {
        const whole = unityPackage(PROJECT);
        for (let length = 18; length < whole.length; length += length < 600 || length > whole.length - 60 ? 1 : 17) {
            expect(() => ImportUnityPackage(whole.subarray(0, length))).toThrow("damaged or cut off");
        }
    });

    test.each([
        ["another kind of file", () => png(), "not a .unitypackage"],
        ["one that is cut off", () => unityPackage(PROJECT).subarray(0, 400), "damaged or cut off"],
        ["one with no effect", () => unityPackage(asset("a.png", png())), "no particle system"],
        ["text", () => "text", "expected the file's bytes"],
        [
            "one that unpacks to 4 GB",
            () => Buffer.concat([...Array(255).fill(gzipSync(Buffer.alloc(2 ** 24))), Buffer.from([0, 0, 0, 255])]),
            "more than the limit of 500000000 bytes",
        ],
    ])("%s is refused", (_, make, message) => {
        expect(() => ImportUnityPackage(make())).toThrow(message);
    });
});

test("Max Size is that of the default platform", async () => {
    const platformSettings = [
        ["Standalone", 64],
        ["DefaultTexturePlatform", 32],
    ].map(([buildTarget, maxTextureSize]) => ({ buildTarget, maxTextureSize }));
    const files = asset("a.png", png(Array(128 * 128 * 4).fill(255), 128), { maxTextureSize: 2048, platformSettings });
    expect(await pixelsOf(dressed({}, { files }).look.texture)).toHaveLength(32 * 32 * 4);
});

test("a material or a renderer that is cut off says so", () => {
    const { notes } = dressed(unityMaterial({ shader: builtIn(203) }).split("    m_Floats")[0]);
    expect(notes[0].message).toContain("cut off");
    expect(() => ImportUnityPrefab(prefabWith({}).split("  m_RenderMode")[0])).toThrow("cut off");
});

test("a variant whose base cannot be found is named, among other prefabs and when it is asked for", () => {
    const variant = unityFile(unityInstance(5, "Base.prefab"));
    const files = { "Base.prefab": unityFile(unitySystem()), "Blue.prefab": variant };
    const errors = [];
    const effects = ImportUnityFolder(files, { onError: ({ message }) => errors.push(message) });
    expect([effects.length, errors]).toEqual([1, [expect.stringMatching(/Blue.*variant/)]]);
    expect(() => ImportUnityFolder(files, { only: ["Blue"] })).toThrow("variant");
    expect(() => ImportUnityFolder({ "Red.prefab": variant, "Blue.prefab": variant })).toThrow("variant");
});

describe("the command", () => {
    let folder;
    const at = (...parts) => join(folder, ...parts);
    const save = (files) =>
        Object.entries(files).forEach(([path, content]) => {
            mkdirSync(dirname(at(path)), { recursive: true });
            writeFileSync(at(path), content);
        });
    const saved = (...parts) => JSON.parse(readFileSync(at(...parts), "utf8"));
    beforeEach(() => {
        folder = mkdtempSync(join(tmpdir(), "kindling-"));
        ["log", "error"].forEach((method) => jest.spyOn(console, method).mockImplementation(() => {}));
    });
    afterEach(() => (jest.restoreAllMocks(), rmSync(folder, { recursive: true })));

    test("a prefab or a folder under Assets finds its materials above it", () => {
        save(PROJECT);
        importUnity(at("Assets/fx/One.prefab"), { out: at("one.json") });
        importUnity(at("Assets/fx"), { out: at("out") });
        expect([saved("one.json").options.layers[0].blend, readdirSync(at("out"))]).toEqual([
            "additive",
            ["One.vfx.json"],
        ]);
    });

    test("an --out that ends in a slash is a folder, for one prefab too", () => {
        save(PROJECT);
        importUnity(at("Assets/fx/One.prefab"), { out: at("new/") });
        expect(readdirSync(at("new"))).toEqual(["One.vfx.json"]);
    });

    test("it lists, chooses, and writes nothing if any file is in the way", () => {
        save({ ...PROJECT, "out/One.vfx.json": "1" });
        importUnity(folder, { list: true });
        expect(console.log.mock.calls[0][0]).toMatch(/^Two .*\nOne [^\n]*$/);
        expect(() => importUnity(folder, { out: at("out") })).toThrow("Pass --force");
        expect(readdirSync(at("out"))).toEqual(["One.vfx.json"]);
        importUnity(folder, { out: at("out"), only: ["Two"] });
        expect([saved("out/One.vfx.json"), saved("out/Two.vfx.json").name]).toEqual([1, "Two"]);
    });

    test("a package's paths do not decide where files go, and names that clash are kept apart", () => {
        const rename = (path) =>
            ({ "Assets/Two.prefab": "../nul.prefab", "Assets/fx/One.prefab": "..\\NUL.prefab" })[path] ?? path;
        save({ "a.unitypackage": unityPackage(PROJECT, rename) });
        importUnity(at("a.unitypackage"), { out: at("out") });
        expect([readdirSync(folder), readdirSync(at("out"))]).toEqual([
            ["a.unitypackage", "out"],
            ["NUL_ 2.vfx.json", "nul_.vfx.json"],
        ]);
    });

    test("an error names the file", () => {
        save({ "Bad.prefab": "\0" });
        expect(() => importUnity(at("Bad.prefab"), { out: at("out") })).toThrow("Bad.prefab: this file is binary");
        expect(() => importUnity(at("gone"), {})).toThrow("gone: there is no such file");
    });

    testRealFiles("the real fire is the same from its prefab, its package and the command", () => {
        const files = novaFiles();
        const { file } = ImportUnityPrefab(String(files["Assets/Samples/Prefabs/pfb_eff_fire.prefab"]), { files });
        importUnity(NOVA_PROJECT, { out: at("fire.json") });
        expect([ImportUnityPackage(unityPackage(files))[0].file, saved("fire.json")]).toEqual([file, file]);
        expect(
            file.options.layers
                .filter(({ look }) => look.texture)
                .map(({ name, look, blend }) => [name, look.columns, blend]),
        ).toEqual([
            ["ps_fire_back", 5, "alpha"],
            ["ps_fire_main", 5, "alpha"],
            ["ps_sparks", undefined, "additive"],
            ["ps_glow", undefined, "additive"],
        ]);
    });
});
