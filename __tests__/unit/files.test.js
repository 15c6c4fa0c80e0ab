import { readdirSync, readFileSync } from "node:fs";
import { RawTexture } from "@babylonjs/core/Materials/Textures/rawTexture.js";
import { Texture } from "@babylonjs/core/Materials/Textures/texture.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { Ajv } from "ajv";
import { execa } from "execa";
import fc from "fast-check";
import * as K from "../../index.js";
import { living, resources, useNullScene } from "../support/nullScene.js";

const world = useNullScene();
const FIXTURES = "__tests__/fixtures/version-1";
const fitsSchema = new Ajv({ strictTypes: false }).compile(JSON.parse(readFileSync("effect.schema.json", "utf8")));
const saved = (name) => readFileSync(`${FIXTURES}/${name}.vfx.json`, "utf8");
const throughText = (vfx, given) => K.ParseVfx(JSON.stringify(K.SerializeVfx(vfx)), world.scene, given);

/** The options of version 1 that did nothing, which are all that opening a file may take away. */
const DROPPED = {
    "idle/campfire": ["flame.stretch", "smoke.stretch", "smoke.tilt", "embers.spin"],
    "idle/smoke": ["frame"],
    "idle/layers": [
        "glow",
        ...["rate", "rateOverDistance", "puff", "bursts"].map((key) => `layers.0.emission.${key}`),
        ...["lifetime", "speed", "inheritVelocity", "velocity", "force", "gravity"].map((key) => `layers.0.${key}`),
        ...["drag", "turbulence", "orientation", "wind", "frame", "tilt"].map((key) => `layers.0.${key}`),
        ...["speed", "position", "aspect", "pivot", "rotation", "spin", "geometry"].map((key) => `layers.1.${key}`),
        ...["elevationFade", "nearFade", "groundFade"].map((key) => `layers.1.${key}`),
        ...["inheritVelocity", "rotation", "spin"].map((key) => `layers.2.${key}`),
    ],
};

function upgraded(name) {
    const file = { ...JSON.parse(saved(name)), version: 2 };
    // A campfire's crown lies level, and was written with the flame's lean.
    const crown = file.options.layers?.findIndex((layer) => layer.name === "crown") ?? -1;
    for (const path of DROPPED[name] ?? (crown < 0 ? [] : [`layers.${crown}.tilt`, `layers.${crown}.wind`])) {
        const keys = path.split(".");
        delete keys.slice(0, -1).reduce((value, key) => value[key], file.options)[keys.at(-1)];
    }
    return name === "burning" ? { ...file, options: { flame: {}, ...file.options } } : file;
}

test.each(
    readdirSync(FIXTURES, { recursive: true })
        .filter((path) => path.endsWith(".vfx.json"))
        .map((path) => path.replace(".vfx.json", "").replaceAll("\\", "/")),
)("version 1's %s opens whole, is saved as version 2, and fits the schema", (name) => {
    CreateBox("crate", {}, world.scene);
    const vfx = K.ParseVfx(saved(name), world.scene);
    const file = K.SerializeVfx(vfx);
    const again = K.ParseVfx(file, world.scene);
    [vfx, again].forEach((each) => each.play());
    world.play(0.1);
    expect([file, fitsSchema(file), fitsSchema(JSON.parse(saved(name)))]).toEqual([upgraded(name), true, true]);
    expect([vfx.particleCount > 0, again.particleCount]).toEqual([true, vfx.particleCount]);
});

test.each(Object.keys(DROPPED))("as version 2, %s is refused by the name of an option", (name) => {
    CreateBox("crate", {}, world.scene);
    const file = { ...JSON.parse(saved(name)), version: 2 };
    expect(() => K.ParseVfx(file, world.scene)).toThrow(/(stretch|tilt|frame|rate) is [\d.]+, but /);
});

test("the schema and the reference are those of today's options", async () => {
    const checking = execa("tsx", ["scripts/reference/run.ts", "--check"], { preferLocal: true });
    await expect(checking).resolves.toMatchObject({ exitCode: 0 });
});

test("infinite slopes, places, meshes, own looks and textures survive the trip", () => {
    const { scene } = world;
    const look = K.DefineLook("mine", { glsl: "vec4 shade(Surface surface) { return vec4(1.0); }" });
    const mesh = CreateBox("crate", {}, scene);
    const raw = Object.assign(RawTexture.CreateRGBATexture(new Uint8Array(4), 1, 1, scene), { name: "drawn" });
    const size = [
        { time: 0, value: 1, outSlope: Infinity },
        { time: 1, value: 2, inSlope: -Infinity },
    ];
    const layers = [
        { look, size, shape: { type: "mesh", mesh } },
        {
            look: K.spriteLook({ texture: new Texture("sheets/a b.png", scene, { invertY: false }) }),
            attach: new Vector3(1, 2, 3),
        },
        { look: K.smokeLook({ texture: raw }) },
    ];
    const vfx = K.CreateVfx("mixed", { layers }, scene);
    const copy = throughText(vfx, { looks: [look] });
    const [own, sprite, smoke] = copy.effect.layers.map(({ layer }) => layer);
    expect([
        own.look.kind === look().kind,
        own.size,
        own.shape.mesh === mesh,
        sprite.attach,
        smoke.look.textures[0] === raw,
    ]).toEqual([true, size, true, [1, 2, 3], true]);
    expect(sprite.look.textures[0]).toMatchObject({ url: "sheets/a b.png", invertY: false });
    expect(fitsSchema(K.SerializeVfx(vfx))).toBe(true);
});

test("the textures that a file loads go with the last copy of its effect", async () => {
    const before = await resources(world.scene);
    const vfx = K.ParseVfx(
        { ...JSON.parse(saved("campfire")), options: { flame: { texture: { url: "flame.png" } } } },
        world.scene,
    );
    const copy = vfx.clone("copy");
    vfx.dispose();
    expect(world.scene.textures.map(({ url }) => url)).toEqual(["flame.png"]);
    copy.dispose();
    expect((await resources(world.scene)).textures).toBe(before.textures);
});

test("an effect without a seed comes back the same, and a second copy of its file goes its own way", () => {
    const vfx = K.CreateEmbers("embers", {}, world.scene);
    vfx.position.y = 3;
    const [first, second] = [throughText(vfx), throughText(vfx)];
    expect(living(vfx).length).toBeGreaterThan(10);
    expect(living(first)).toEqual(living(vfx));
    expect(living(second)).not.toEqual(living(vfx));
});

test("a prefab of the game's own is written as its layers", () => {
    const part = K.DefinePart(K.smokeLook, { rate: 3 });
    const vfx = K.DefinePrefab("CreateMist", part.options, (given) => [part.toLayer("mist", given)])(
        "mist",
        { seed: 2 },
        world.scene,
    );
    expect(living(vfx).length).toBeGreaterThan(1);
    expect([K.SerializeVfx(vfx).factory, living(throughText(vfx))]).toEqual(["CreateVfx", living(vfx)]);
});

test("a byte-order mark, CRLF and reordered keys change nothing", () => {
    const reversed = JSON.stringify(
        JSON.parse(saved("layers")),
        (_, value) =>
            value?.constructor?.name === "Object" ? Object.fromEntries(Object.entries(value).reverse()) : value,
        2,
    );
    expect(K.SerializeVfx(K.ParseVfx(`\uFEFF${reversed.replaceAll("\n", "\r\n")}`, world.scene))).toEqual(
        upgraded("layers"),
    );
});

test.each([
    [
        "a misspelt option",
        (text) => text.replace('"lifetime"', '"lifetme"'),
        "layers[0].lifetme is { min, max }, but there is no such option. Did you mean lifetime?",
    ],
    [
        "a misspelt look option",
        (text) => text.replace('"firelightRange"', '"firelightRnge"'),
        "layers[0].look.firelightRnge is 2.3, but there is no such option",
    ],
    ["a misspelt field", (text) => text.replace('"options"', '"option"'), "Did you mean options?"],
    [
        "a newer version",
        (text) => text.replace('"version": 1', '"version": 3, "novelty": 1'),
        "version 3, and this Kindling reads up to 2",
    ],
    ["a cut-off file", (text) => text.slice(0, 900), "the file is cut off"],
    ["an empty file", () => " ", "the file is empty"],
    ["another kind of JSON", () => '{ "meshes": [] }', "not an effect file"],
    ["an unknown factory", (text) => text.replace("CreateVfx", "eval"), 'factory is "eval"; expected one of'],
    [
        "a look that is not given",
        (text) => text.replace(/\{ "type": "ember" \}/, '{ "type": "own", "name": "constructor" }'),
        'names the look "constructor", and there is none',
    ],
    [
        "shader code",
        (text) => text.replace(/\{ "type": "ember" \}/, '{ "type": "own", "name": "x", "glsl": "" }'),
        'names the look "x", and there is none',
    ],
    [
        "a texture beside a fault",
        (text) =>
            text
                .replace('"type": "smoke"', '"type": "smoke", "texture": { "url": "a.png" }')
                .replace('"drag": 1.7', '"drag": -1'),
        "drag is -1",
    ],
    [
        "deep nesting",
        (text) => text.replace('"drag": 1.7', `"drag": ${"[".repeat(5000)}${"]".repeat(5000)}`),
        "nested deeper",
    ],
])("%s is named, and changes nothing", async (_, spoil, message) => {
    const before = await resources(world.scene);
    expect(() => K.ParseVfx(spoil(saved("layers")), world.scene)).toThrow(message);
    expect(await resources(world.scene)).toEqual(before);
});

test("whatever replaces a value in a file, the schema and ParseVfx agree on whether it is right", () => {
    const paths = (value, path = []) => [
        path,
        ...Object.entries(typeof value === "object" ? (value ?? {}) : {}).flatMap(([key, item]) =>
            paths(item, [...path, key]),
        ),
    ];
    const all = paths(JSON.parse(saved("layers")).options.layers[1]).slice(1);
    const values = fc.constantFrom(
        null,
        true,
        -1,
        0.5,
        "x",
        "#f00",
        [],
        [1, 2],
        [1, 2, 3],
        { min: 1, max: 2 },
        { nothing: 1 },
    );
    fc.assert(
        fc.property(fc.constantFrom(...all), values, (path, value) => {
            const file = JSON.parse(saved("layers"));
            path.slice(0, -1).reduce((parent, key) => parent[key], file.options.layers[1])[path.at(-1)] = value;
            try {
                K.ParseVfx(file, world.scene).dispose();
                return fitsSchema(file);
            } catch ({ message }) {
                // JSON Schema cannot say that keys come in order.
                return message.startsWith("ParseVfx") && (!fitsSchema(file) || message.includes("no earlier than"));
            }
        }),
        { seed: 1, numRuns: 400 },
    );
});

describe("files as assets", () => {
    const sprite = (url) => ({
        ...K.SerializeVfx({ layers: [] }),
        options: { layers: [{ look: { type: "sprite", texture: { url } } }] },
    });

    test("rootUrl is where textures are, and a file is saved again with its own URLs", () => {
        const urls = ["a.png", "/a.png"].map((url) => {
            const vfx = K.ParseVfx(sprite(url), world.scene, { rootUrl: "fx" });
            return [world.scene.textures.at(-1).url, K.SerializeVfx(vfx).options.layers[0].look.texture.url];
        });
        expect(urls).toEqual([
            ["fx/a.png", "a.png"],
            ["/a.png", "/a.png"],
        ]);
    });

    test("options are laid over the file's, and are checked", () => {
        const file = K.SerializeVfx(K.CreateCampfire("camp", { flame: { size: 2 }, embers: false }, world.scene));
        const vfx = K.ParseVfx(file, world.scene, { options: { autoPlay: false, flame: { glow: 3 } } });
        expect([vfx.isPlaying, K.SerializeVfx(vfx).options]).toEqual([
            false,
            { autoPlay: false, flame: { size: 2, glow: 3 }, embers: false },
        ]);
        expect(() => K.ParseVfx(file, world.scene, { options: { autoplay: false } })).toThrow("Did you mean autoPlay?");
    });

    test("two nodes of one name are never taken for one", () => {
        const [a, b] = [0, 1].map(() => CreateBox("enemy", {}, world.scene));
        const bolt = (source, target) => K.SerializeVfx(K.CreateElectricity("bolt", { source, target }, world.scene));
        expect(() => bolt(a, b)).toThrow(/options.target is another node named "enemy" than options.source/);
        expect(() => K.ParseVfx(bolt([0, 0, 0], a), world.scene, { nodes: [a, b] })).toThrow('2 nodes named "enemy"');
    });

    test("a doused fire relights to the level that it had", () => {
        const fire = K.CreateCampfire("camp", {}, world.scene);
        fire.intensity = 0.4;
        fire.extinguish(0);
        const copy = throughText(fire);
        expect(copy.intensity).toBe(0);
        copy.ignite(0);
        expect(copy.intensity).toBeCloseTo(0.4);
    });

    test("a file that was saved as UTF-16 is told so", () => {
        expect(() => K.ParseVfx(Buffer.from(`\uFEFF${saved("smoke")}`, "utf16le").toString(), world.scene)).toThrow(
            "UTF-16",
        );
    });
});

test.each([
    [{ flame: false }, ["heart"]],
    [{ flame: { rate: 5 } }, ["fire", "flame", "heart"]],
    [{}, ["fire"]],
])("version 1's burning with %j keeps the flames that it had", (given, names) => {
    const options = { ...given, smoke: false, embers: false };
    const vfx = K.ParseVfx({ format: "babylon-kindling", version: 1, factory: "CreateBurning", options }, world.scene);
    expect(vfx.effect.layers.map(({ layer }) => layer.name)).toEqual(names);
});

test("options replace a node or a texture that the file names, which then need not be there", () => {
    const options = { mesh: { node: "crate" }, smoke: { texture: { texture: "puff" } } };
    const [mesh, texture] = [CreateBox("barrel"), RawTexture.CreateRGBATexture(new Uint8Array(4), 1, 1, world.scene)];
    const file = { format: "babylon-kindling", version: 2, factory: "CreateBurning", options };
    const vfx = K.ParseVfx(file, world.scene, { options: { mesh, smoke: { texture } } });
    expect([vfx.plan.options.mesh === mesh, vfx.plan.options.smoke.texture === texture]).toEqual([true, true]);
});
