import { Bone } from "@babylonjs/core/Bones/bone.js";
import { Skeleton } from "@babylonjs/core/Bones/skeleton.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Plane } from "@babylonjs/core/Maths/math.plane.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import * as K from "../../index.js";
import { living, placesOf, resources, useNullScene } from "../support/nullScene.js";
import { expectNear } from "../support/picture.js";

const world = useNullScene();
const NAMES = ["Explosion", "Flamethrower", "Fireball", "FireWall", "FireTornado", "Electrified", "Burning"];
const create = (name, options) => K[`Create${name}`](name, { seed: 1, ...options }, world.scene);
const indexOf = (vfx, name) => vfx.effect.layers.findIndex(({ layer }) => layer.name === name);
const places = (vfx, name) => placesOf(vfx, indexOf(vfx, name));

describe.each(NAMES)("Create%s", (name) => {
    test.each([false, true])("comes back from a file with the same particles (asLayers: %s)", (asLayers) => {
        const vfx = create(name, { color: "#20c0ff" });
        const copy = K.ParseVfx(JSON.stringify(K.SerializeVfx(vfx, { asLayers })), world.scene);
        world.play(0.5);
        expect(vfx.particleCount).toBeGreaterThan(10);
        expect(vfx.effect.layers.map((_, index) => placesOf(copy, index))).toEqual(
            vfx.effect.layers.map((_, index) => placesOf(vfx, index)),
        );
    });

    test("has fewer particles at a lower intensity, and leaves nothing behind", async () => {
        const before = await resources(world.scene);
        const [whole, half] = [create(name), create(name, { autoPlay: false })];
        half.intensity = 0.4;
        half.play();
        world.play(0.5);
        expect(half.particleCount).toBeGreaterThan(0);
        expect(half.particleCount).toBeLessThan(0.75 * whole.particleCount);
        [whole, half].forEach((vfx) => vfx.dispose());
        expect(await resources(world.scene)).toEqual(before);
    });

    test("has no glow in any part at a glow of 0", () => {
        const { layers } = create(name, { glow: 0 }).effect.settings;
        expect(layers.filter(({ glow }) => glow > 1).map((layer) => layer.name)).toEqual([]);
    });

    test("names a bad colour", () => {
        expect(() => create(name, { color: "blu" })).toThrow(`Create${name}("${name}"): color is "blu"`);
    });
});

test("an explosion finishes by itself within five seconds", () => {
    const vfx = create("Explosion", { disposeOnFinish: true });
    world.play(2.5);
    expect(vfx.isDisposed()).toBe(false);
    world.play(2.5);
    expect(vfx.isDisposed()).toBe(true);
});

test.each([
    [undefined, 0],
    [-1, -1],
    [new Plane(0, 1, 0, 0.5), -0.5],
])("an explosion's debris comes to rest on its ground (%j)", (ground, height) => {
    const vfx = create("Explosion", { ground });
    world.play(2.1);
    const lowest = Math.min(...places(vfx, "debris").map(([, y]) => y));
    expect(lowest).toBeGreaterThanOrEqual(height - 1e-4);
    expect(lowest).toBeLessThan(height + 0.3);
});

test("with ground: false it falls on", () => {
    const vfx = create("Explosion", { ground: false });
    world.play(2.1);
    expect(Math.max(...places(vfx, "debris").map(([, y]) => y))).toBeLessThan(-0.5);
});

test("a flamethrower aimed at the ground spreads along it", () => {
    const vfx = create("Flamethrower");
    vfx.position.y = 1;
    vfx.rotation.x = 0.7;
    world.play(1.5);
    const jet = places(vfx, "fire");
    expect(Math.min(...jet.map(([, y]) => y))).toBeGreaterThanOrEqual(-1e-4);
    // It meets the ground 1.2 m ahead.
    expect(Math.max(...jet.map(([, , z]) => z))).toBeGreaterThan(2.5);
});

test("a fire wall has no gap along a long, bent path", () => {
    const vfx = create("FireWall", {
        path: [
            [0, 0, 0],
            [20, 0, 0],
            [20, 0, 10],
        ],
    });
    world.play(1.5);
    const along = places(vfx, "fire")
        .map(([x, , z]) => x + z)
        .sort((a, b) => a - b);
    const gaps = [...along, 30].map((metres, index) => metres - (along[index - 1] ?? 0));
    expect(Math.max(...gaps)).toBeLessThan(0.7);
});

test.each([{ intensity: 0.4 }, { rate: 42 }])(
    "a thinner fire wall still burns along its whole length: %j",
    ({ intensity = 1, rate }) => {
        const vfx = create("FireWall", { fire: { rate } });
        vfx.intensity = intensity;
        world.play(2);
        const metres = new Set(places(vfx, "fire").map(([x]) => Math.floor(x)));
        expect([-2, -1, 0, 1].filter((metre) => !metres.has(metre))).toEqual([]);
    },
);

test.each([
    ["a rate", { rate: 60 }, 1],
    ["a rate that is thinned", { rate: 240 }, 0.25],
    ["a burst", { bursts: [{ count: 60 }], loop: false }, 1],
])("each face of a box gets its share of %s", (_, emission, intensity) => {
    const shape = { type: "mesh", mesh: CreateBox("box", { size: 2 }, world.scene) };
    for (let seed = 0; seed < 5; seed++) {
        const layers = [{ look: K.solidLook(), emission, shape, lifetime: 1.01, speed: 0 }];
        const vfx = Object.assign(K.CreateVfx("even", { seed, layers, autoPlay: false }, world.scene), { intensity });
        vfx.play();
        world.play(1);
        const onFace = (axis, side) => placesOf(vfx, 0).filter((place) => side * place[axis] > 0.9999).length;
        const counts = [0, 1, 2].flatMap((axis) => [onFace(axis, -1), onFace(axis, 1)]);
        expectNear(counts, Array(6).fill(10), intensity < 1 ? 4 : 2);
    }
});

test.each([0.1, 1, 10])("the flames of a burning box %s m across cover it, and suit its size", (size) => {
    const mesh = CreateBox("box", {}, world.scene);
    mesh.scaling.setAll(size);
    const vfx = create("Burning", { mesh });
    world.play(2);
    const index = indexOf(vfx, "fire");
    const quadArea = K.curveCeiling(vfx.effect.layers[index].layer.size) ** 2;
    expect(Math.sqrt(quadArea) / size).toBeGreaterThan(0.3);
    expect(Math.sqrt(quadArea) / size).toBeLessThan(3);
    expect(living(vfx, index).length * quadArea).toBeGreaterThan(3 * 6 * size ** 2);
    expect(vfx.particleCount).toBeLessThan(1500);
});

test("a blade sheds flames and sparks from its tip, only while it moves, and only if asked", () => {
    const ends = { source: { offset: [0, 0.2, 0] }, tip: { offset: [0, 2, 0] } };
    const [plain, burning] = [{}, K.Presets.fireTrail].map((preset) => create("Trail", { ...preset, ...ends }));
    world.play(0.5);
    expect([...places(burning, "fire"), ...places(burning, "sparks")]).toEqual([]);
    for (let step = 0; step < 6; step++) {
        burning.position.x += 0.25;
        world.play(1 / 60);
    }
    // One and a half metres, at 5 and 6 for each metre.
    expectNear([places(burning, "fire").length, places(burning, "sparks").length], [7.5, 9], 1);
    [...places(burning, "fire"), ...places(burning, "sparks")].forEach(([, y]) => expectNear(y, 2, 0.3));
    expect(plain.effect.layers).toHaveLength(1);
});

describe("a prefab that is made again with the same options", () => {
    test("has its own seed, and does not change with the first", () => {
        const [first, same, other] = [1, 1, 2].map((seed) => create("Explosion", { seed }));
        const unseeded = create("Explosion", { seed: undefined });
        first.set({ ground: -5, color: "#00f" });
        world.play(2.1);
        expect(Math.max(...places(first, "debris").map(([, y]) => y))).toBeLessThan(-0.5);
        expect(Math.min(...places(same, "debris").map(([, y]) => y))).toBeGreaterThanOrEqual(-1e-4);
        expect(places(other, "debris")).not.toEqual(places(same, "debris"));
        const seeds = [same, other, unseeded].map((vfx) => K.SerializeVfx(vfx, { asLayers: true }).options.seed);
        expect(seeds).toEqual([1, 2, undefined]);
    });

    test("follows its own point, and not an equal one", () => {
        const points = [0, 1].map(() => ({ x: 0, y: 0, z: 0 }));
        const [, second] = points.map((attach) => create("Embers", { attach, speed: 0, lifetime: 0.1 }));
        points[1].x = 9;
        world.play(0.5);
        expectNear(placesOf(second, 0)[0][0], 9, 0.5);
    });

    test("is refused again, by its own name", () => {
        for (const name of ["one", "two"]) {
            const make = () => K.CreateCampfire(name, { flame: false, light: { range: 3 } }, world.scene);
            expect(make).toThrow(`CreateCampfire("${name}"): light is`);
        }
    });
});

test("from.until ends a sub-emitter's births at that share of the parent's life", () => {
    const look = K.emberLook();
    const layers = [
        { name: "parent", look, lifetime: 2, emission: { bursts: [{ count: 1 }], loop: false } },
        { look, lifetime: 10, emission: { rate: 20, from: { layer: "parent", on: "life", until: 0.25 } } },
    ];
    const vfx = K.CreateVfx("test", { seed: 1, layers }, world.scene);
    world.play(3);
    expect(Math.abs(vfx.particleCount - 10)).toBeLessThanOrEqual(1);
});

test("MeshArea follows a mesh's scale and its parent's, and not its turn", () => {
    const [mesh, parent] = ["box", "parent"].map((name) => CreateBox(name, { size: 2 }, world.scene));
    mesh.parent = parent;
    expectNear(K.MeshArea(mesh), 24, 1e-6);
    mesh.scaling.x = 3;
    parent.scaling.setAll(0.5);
    parent.rotation.y = 1;
    expectNear(K.MeshArea(mesh), 2 * (3 + 3 + 1), 1e-6);
    expect(() => K.MeshArea({})).toThrow(/MeshArea.*expected a mesh that has triangles/);
});

test.each(NAMES.slice(1))("Create%s stops when its time is up, and disposes of itself", (name) => {
    const extra = { Burning: { mesh: CreateBox("box"), char: {} }, Electrified: { mesh: CreateBox("box") } }[name];
    const vfx = create(name, { stopAfter: 5, disposeOnFinish: true, ...extra });
    world.play(4.9);
    expect([vfx.particleCount > 10, vfx.isDisposed()]).toEqual([true, false]);
    world.play(4);
    expect(vfx.isDisposed()).toBe(true);
});

test.each([
    ["Electrified", (timed) => ({ arcs: timed })],
    ["Burning", (timed) => ({ fire: timed, smoke: false, embers: false, char: { seconds: 60 } })],
])("the parts of Create%s end with its main one", (name, optionsOf) => {
    const vfx = create(name, {
        mesh: CreateBox("box"),
        disposeOnFinish: true,
        ...optionsOf({ duration: 1, loop: false }),
    });
    world.play(3);
    expect(vfx.isDisposed()).toBe(true);
});

test("a wall of 400 m has fire all along it", () => {
    const wall = create("FireWall", {
        path: [
            [0, 0, 0],
            [400, 0, 0],
        ],
        smoke: false,
        embers: false,
        scorch: false,
    });
    world.play(0.5);
    const along = [0, ...places(wall, "fire").map(([x]) => x), 400].sort((a, b) => a - b);
    expect(Math.max(...along.slice(1).map((x, at) => x - along[at]))).toBeLessThan(1);
});

describe("the root of a model", () => {
    /** Boxes of 1 m at x = 2 and of 2 m at x = -3, under a root that is scaled as a glTF's may be, and one that is hidden. */
    function model() {
        const root = new TransformNode("__root__");
        const joint = Object.assign(new TransformNode("joint"), { parent: root });
        root.scaling.set(0.01, 0.01, -0.01);
        const parts = [
            [100, 200],
            [200, -300],
            [900, 0],
        ].map(([size, x]) => {
            const box = Object.assign(CreateBox("part", { size }), { parent: joint });
            box.position.x = x;
            return box;
        });
        parts[2].isVisible = false;
        return { root, parts };
    }
    const dotsOn = (mesh) =>
        world.layer({ shape: { type: "mesh", mesh }, emission: { rate: 5000 }, lifetime: 0.2, speed: 0 });
    const shareOn = (vfx, [x, y], half) =>
        placesOf(vfx).filter(
            (at) => Math.abs(Math.max(Math.abs(at[0] - x), Math.abs(at[1] - y), Math.abs(at[2])) - half) < 1e-3,
        ).length / vfx.particleCount;

    test("has the area of its visible meshes, and particles on each by its share", () => {
        const { root } = model();
        const vfx = dotsOn(root);
        world.play(0.3);
        expectNear([K.MeshArea(root), shareOn(vfx, [2, 0], 0.5), shareOn(vfx, [-3, 0], 1)], [30, 0.2, 0.8], 0.04);
    });

    test("follows a part that moves by itself, and passes over one that is disposed", () => {
        const { root, parts } = model();
        const vfx = dotsOn(root);
        world.play(0.3);
        parts[0].position.y = 400;
        parts[0].computeWorldMatrix(true);
        parts[1].dispose();
        world.play(0.3);
        expect(shareOn(vfx, [2, 4], 0.5)).toBe(1);
    });

    test.each(["Burning", "Electrified"])("Create%s takes it, saves it, and burns out when it is disposed", (name) => {
        const { root } = model();
        const vfx = create(name, { mesh: root });
        const copy = K.ParseVfx(JSON.stringify(K.SerializeVfx(vfx)), world.scene);
        world.play(0.5);
        expect([vfx.particleCount > 20, copy.particleCount]).toEqual([true, vfx.particleCount]);
        root.dispose();
        world.play(5);
        expect(vfx.isDisposed()).toBe(true);
    });

    test("its fire hides with the last of its meshes, passes over a disabled one, and ends with them", () => {
        const { root, parts } = model();
        const vfx = dotsOn(root);
        parts[1].setEnabled(false);
        world.play(0.3);
        expect([vfx.effect.isVisible, shareOn(vfx, [2, 0], 0.5)]).toEqual([true, 1]);
        parts[0].setEnabled(false);
        world.play(0.1);
        expect(vfx.effect.isVisible).toBe(false);
        parts[0].setEnabled(true);
        world.play(0.3);
        [parts[1], parts[0]].forEach((part) => part.dispose());
        world.play(0.1);
        expect([vfx.effect.isVisible, shareOn(vfx, [2, 0], 0.5)]).toEqual([true, 1]);
        world.play(0.3);
        expect(vfx.isDisposed()).toBe(true);
    });

    test("an unseen collider stands for what shows under it", () => {
        const collider = Object.assign(CreateBox("collider", { size: 3 }), { isVisible: false });
        expectNear([K.MeshArea(collider)], [54], 1e-6);
        CreateBox("body").parent = collider;
        expectNear([K.MeshArea(collider)], [6], 1e-6);
    });

    test("a set paints the meshes that it has gained, and the char carries on", () => {
        const { root, parts } = model();
        const vfx = create("Burning", { mesh: root, char: {} });
        const char = vfx.effect.layers.at(-1);
        world.play(1);
        const { moment } = char;
        parts[2].isVisible = true;
        vfx.set({});
        expect([char.overlay.overlaid.length, char.moment]).toEqual([3, moment]);
    });
});

test.each(["a part that is far from its root", "triangles that are far from their origin"])(
    "the light stands by %s",
    (kind) => {
        const box = CreateBox("box");
        const mesh = kind.startsWith("a part") ? (box.parent = new TransformNode("root")) : box;
        box.position.x = 20;
        void (mesh === box && box.bakeCurrentTransformIntoVertices());
        const { lights } = K.EnableFirelight(world.scene, { clustered: false });
        const vfx = create("Burning", { mesh });
        world.play(0.5);
        world.scene.render();
        const xs = places(vfx, "fire").map(([x]) => x);
        expectNear([lights[0].position.x, Math.min(...xs), Math.max(...xs)], [20, 19.5, 20.5], 0.1);
    },
);

test("a mesh whose scale is in its bones has its size in the world", () => {
    const mesh = CreateBox("box");
    mesh.scaling.setAll(0.01);
    mesh.skeleton = new Skeleton("skeleton", "skeleton", world.scene);
    new Bone("bone", mesh.skeleton).scaling = new Vector3(100, 100, 100);
    expectNear([K.MeshArea(mesh)], [6], 1e-4);
});

test("arcs that are set on another mesh take no speed from the change", () => {
    const [near, far] = [0, 4].map((x) => Object.assign(CreateBox("box"), { position: new Vector3(x, 0, 0) }));
    const vfx = create("Electrified", { mesh: near, arcs: { rate: 600 } });
    world.play(0.5);
    vfx.set({ mesh: far });
    world.play(0.1);
    expect(Math.max(...places(vfx, "arcs").map(([x]) => x))).toBeCloseTo(4.5, 2);
});

test.each([
    ["is only painted", (mesh) => create("Electrified", { mesh, arcs: false, sparks: false }), () => {}],
    [
        "is played afterwards",
        (mesh) => (K.MeshArea(mesh), create("Burning", { autoPlay: false })),
        (vfx, mesh) => (vfx.set({ mesh }), vfx.play()),
    ],
])("an effect ends with a mesh that %s", (_, make, then) => {
    const mesh = CreateBox("box");
    const vfx = make(mesh);
    world.play(0.1);
    mesh.dispose();
    then(vfx, mesh);
    world.play(1);
    expect(vfx.isDisposed()).toBe(true);
});
