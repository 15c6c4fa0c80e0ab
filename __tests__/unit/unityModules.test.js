import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { CreateVfx, ParseVfx } from "../../index.js";
import { colorAt } from "../../src/unity/gradients.js";
import { ImportUnityPrefab } from "../../unity.js";
import { living, placesOf, useNullScene } from "../support/nullScene.js";
import { expectNear } from "../support/picture.js";
import {
    between,
    builtIn,
    constant,
    gradient,
    idOf,
    referenceTo,
    unityFile,
    unitySystem,
    xyz,
} from "../support/unity.js";

const world = useNullScene();
const read = (...systems) => ImportUnityPrefab(unityFile(...systems.map(unitySystem)));
const layerOf = (system) => read(system).definition.layers.at(-1);
const play = (...systems) =>
    ParseVfx(read(...systems.map((system) => ({ autoRandomSeed: 0, randomSeed: 1, ...system }))).file, world.scene);
const burst = (count) => ({
    looping: 0,
    EmissionModule: { rateOverTime: constant(0), m_BurstCount: 1, m_Bursts: [{ countCurve: constant(count) }] },
});
const TIPPED = xyz(-Math.SQRT1_2, 0, 0, Math.SQRT1_2);

test("particles orbit their system, not their shape, and move away from it", () => {
    const vfx = play({
        ...burst(1),
        ShapeModule: { type: 0, radius: 0, m_Position: xyz(0, 0, 1) },
        VelocityModule: { orbitalY: constant(Math.PI / 2), radial: constant(2) },
    });
    world.play(1);
    expectNear(placesOf(vfx)[0], [3, 0, 0], 1e-3);
});

test("a speed modifier scales the whole motion", () => {
    const vfx = play({
        ...burst(1),
        main: { startSpeed: constant(4) },
        VelocityModule: { x: constant(2), speedModifier: constant(0.5) },
    });
    world.play(1);
    expectNear(placesOf(vfx)[0], [1, 0, 2], 1e-3);
});

describe("shapes", () => {
    const born = (ShapeModule, count = 400) =>
        living(play({ ...burst(count), main: { startSpeed: constant(1) }, ShapeModule }));
    const degrees = ({ position: [x, y] }) => (Math.round((Math.atan2(y, x) * 180) / Math.PI) + 360) % 360;
    const circle = (arc) => ({ type: 10, radiusThickness: 0, arc: { value: 360, ...arc } });

    test("a burst spreads evenly round an arc, or keeps to its intervals", () => {
        expect(born(circle({ mode: 3 }), 4).map(degrees)).toEqual([0, 90, 180, 270]);
        expect(new Set(born(circle({ spread: 1 / 3 })).map(degrees))).toEqual(new Set([0, 120, 240]));
    });

    test("a loop goes from +X toward +Y at its speed", () => {
        const vfx = play({ ShapeModule: circle({ mode: 1, speed: constant(0.25) }) });
        world.play(1);
        expectNear(
            living(vfx).map(degrees),
            living(vfx).map(({ age }) => 90 * (1 - age)),
            0.6,
        );
    });

    test("a sphere keeps to its arc, and a random position to its distance", () => {
        expect(born({ type: 0, arc: { value: 90 } }).every((each) => degrees(each) <= 90)).toBe(true);
        const distances = born({ type: 0, radius: 0, randomPositionAmount: 2 }).map(({ position }) =>
            Math.hypot(...position),
        );
        expectNear(Math.max(...distances), 1.98, 0.02);
    });

    test("a random direction stays inside a cone from its base, and goes any way from its volume", () => {
        const least = (type) =>
            Math.min(...born({ type, angle: 20, randomDirectionAmount: 1 }).map(({ velocity }) => velocity[2]));
        expectNear([least(4), least(8)], [Math.cos(Math.PI / 9), -1], 0.02);
    });
});

describe("sub-emitters", () => {
    const child = { id: 2, name: "Child", parent: 1, ...burst(5) };
    const parent = (type, more) => ({
        ...burst(2),
        main: { startLifetime: constant(1), startSpeed: constant(3) },
        SubModule: { subEmitters: [{ emitter: { fileID: idOf(2, 2) }, type }] },
        ...more,
    });

    test("a death starts its bursts where the particle was", () => {
        const vfx = play(parent(2), child);
        world.play(0.9);
        expect(vfx.particleCount).toBe(2);
        world.play(0.2);
        expectNear(placesOf(vfx, 1).flat(), Array(10).fill([0, 0, 3]).flat(), 1e-3);
    });

    test("a birth starts both its burst and its rate", () => {
        const vfx = play(parent(0), {
            ...child,
            EmissionModule: { ...child.EmissionModule, rateOverTime: constant(10) },
        });
        world.play(1.5);
        expect([1, 2].map((index) => living(vfx, index).length)).toEqual([20, 10]);
    });

    test("a collision with a plane's transform starts it there, and ends the particle", () => {
        const CollisionModule = { type: 0, m_Planes: [{ fileID: idOf(3, 1) }], m_EnergyLossOnCollision: constant(1) };
        const wall = {
            id: 3,
            name: "Wall",
            parent: 1,
            ...burst(0),
            transform: { m_LocalPosition: xyz(0, 0, 2), m_LocalRotation: TIPPED },
        };
        const vfx = play(parent(1, { CollisionModule }), child, wall);
        world.play(0.8);
        expect(placesOf(vfx, 0)).toEqual([]);
        expectNear(placesOf(vfx, 1).flat(), Array(10).fill([0, 0, 2]).flat(), 0.01);
    });

    test("one that would start itself is reported, and the rest plays", () => {
        const { report, definition } = read(parent(2), { ...parent(2), ...child });
        expect(report.find(({ setting }) => setting === "Sub Emitters")).toMatchObject({
            layer: "Child",
            status: "left out",
        });
        expect(definition.layers[1].emission.from).toEqual({ layer: "Fire", on: "death", count: 5 });
    });
});

test("trails are a layer under their heads, with the very same particles", () => {
    const { definition } = read({
        main: { startSpeed: between(1, 5), startLifetime: between(1, 3) },
        ShapeModule: { type: 0 },
        TrailModule: { lifetime: constant(0.25) },
    });
    const vfx = CreateVfx("trails", definition, world.scene);
    world.play(0.9);
    expect(definition.layers[0]).toMatchObject({ name: "Fire trail", geometry: "trail", trail: { seconds: 0.5 } });
    expect([placesOf(vfx, 0).length, placesOf(vfx, 0)]).toEqual([9, placesOf(vfx, 1)]);
});

test("a fixed seed gives the same particles each time, and Play On Awake is autoPlay", () => {
    const twice = (autoRandomSeed) =>
        new Set(
            [0, 1].map(() =>
                String(placesOf(play({ ...burst(3), ShapeModule: { type: 0 }, autoRandomSeed, randomSeed: 7 }))),
            ),
        ).size;
    expect([twice(0), twice(1), play({ playOnAwake: 0 }).isPlaying, play({}).isPlaying]).toEqual([1, 2, false, true]);
});

test("colour by speed follows a particle as it slows", () => {
    const maxGradient = gradient(
        [
            [0, 1, 0, 0],
            [1, 0, 0, 1],
        ],
        [[0, 1]],
    );
    const { tint } = layerOf({
        transform: { m_LocalRotation: TIPPED },
        main: { startSpeed: constant(9.81), gravityModifier: constant(1), startLifetime: constant(1) },
        ColorBySpeedModule: { range: { x: 0, y: 9.81 }, gradient: { minMaxState: 1, maxGradient } },
    });
    expectNear(
        [0, 0.25, 1].flatMap((life) => colorAt(tint, life, 0)),
        [0, 0, 1, 1, 0.25, 0, 0.75, 1, 1, 0, 0, 1],
        1e-3,
    );
});

test.each([
    ["a horizontal billboard", { renderer: { m_RenderMode: 2 } }, { geometry: "level", size: Math.SQRT1_2 }],
    ["a vertical one", { renderer: { m_RenderMode: 3 } }, { geometry: "upright", size: Math.SQRT1_2 }],
    ["size limits", { renderer: { m_MinParticleSize: 0.1, m_MaxParticleSize: 0.3 } }, { screenSize: [0.1, 0.3] }],
    ["sorting by distance", { renderer: { m_SortMode: 1 } }, { onTop: "nearest" }],
    ["youngest in front", { renderer: { m_SortMode: 3 } }, { onTop: "youngest" }],
    [
        "flips",
        { main: { randomizeRotationDirection: 0.5 }, renderer: { m_Flip: xyz(1, 0, 0) } },
        { flip: { u: 1, v: 0, rotation: 0.5 } },
    ],
    ["Align to Direction", { ShapeModule: { type: 0, alignToDirection: 1 } }, { geometry: "directed" }],
    ["Freeform Stretching", { renderer: { m_RenderMode: 1, m_FreeformStretching: 1 } }, { pivot: [0.5, 0.5] }],
    ["tumbling", { RotationModule: { separateAxes: 1, x: constant(2) } }, { geometry: "mesh", spin: { x: -2 } }],
    [
        "world collision",
        { CollisionModule: { type: 1, m_Bounce: constant(0.5), m_Dampen: constant(0.5) } },
        { collision: { planes: [0], bounce: 0.25, friction: 0.5 } },
    ],
    [
        "World alignment",
        { transform: { m_LocalRotation: TIPPED }, renderer: { m_RenderAlignment: 1 } },
        { geometry: "fixed", orientation: [0, 0, 0] },
    ],
])("%s is carried over, with nothing left out", (_, system, expected) => {
    const { definition, report } = read(system);
    expect(definition.layers[0]).toMatchObject(expected);
    expect(report.filter(({ status }) => status === "left out")).toEqual([]);
});

test("a mesh is Unity's own, or the caller's, or is reported", () => {
    const renderer = (m_Mesh) => ({ renderer: { m_RenderMode: 4, m_Mesh, m_Pivot: xyz(0, 0, 0) } });
    const extent = (fileID) => {
        const { positions } = layerOf(renderer(builtIn(fileID))).mesh;
        return [0, 1, 2].map((axis) => 2 * Math.max(...positions.filter((_, at) => at % 3 === axis)));
    };
    expectNear(
        [10202, 10206, 10207, 10208, 10209, 10210].flatMap(extent),
        [1, 1, 1, 1, 2, 1, 1, 1, 1, 1, 2, 1, 10, 0, 10, 1, 1, 0],
        0.02,
    );
    const text = unityFile(unitySystem(renderer(referenceTo("rock.fbx"))));
    const rock = CreateBox("rock", {}, world.scene);
    const { definition, file } = ImportUnityPrefab(text, { meshes: { Fire: rock } });
    expect([definition.layers[0].mesh === rock, file.options.layers[0].mesh]).toEqual([true, { node: "rock" }]);
    expect(ImportUnityPrefab(text).report[0]).toMatchObject({ setting: "Renderer: Mesh", status: "left out" });
});

test("a root keeps the height that holds its particles above the node, and no more", () => {
    const height = (root, shape) =>
        layerOf({
            transform: { m_LocalPosition: xyz(4, root, 0) },
            ShapeModule: { type: 0, m_Position: xyz(0, shape, 0) },
        }).position;
    expectNear(
        [...height(1.5, -0.5), ...height(0.75, -0.5), ...height(1.5, 0), ...height(-3, -0.5)],
        [0, 0.5, 0, 0, 0.25, 0, 0, 0, 0, 0, -0.5, 0],
        1e-6,
    );
});

test("a holder's turn is taken off only where it tips over cones that point up", () => {
    const holder = { transform: { m_LocalRotation: TIPPED }, EmissionModule: { enabled: 0 } };
    const heading = (pitch) =>
        living(
            play(holder, {
                id: 2,
                parent: 1,
                ...burst(1),
                main: { startSpeed: constant(1) },
                ShapeModule: { type: 4, angle: 0, m_Rotation: xyz(pitch, 0, 0) },
            }),
        )[0].velocity;
    expectNear([-90, 0, 90].flatMap(heading), [0, 1, 0, 0, 1, 0, 0, 0, 1], 1e-4);
});

test("the report starts with what shows most", () => {
    const { report } = read({ transform: { m_LocalPosition: xyz(1, 0, 0) }, NoiseModule: {}, TriggerModule: {} });
    expect(report.map(({ setting }) => setting)).toEqual([
        "Renderer: Material",
        "Noise",
        "Triggers",
        "Transform: Position",
    ]);
});

describe("small numbers of births", () => {
    test("a burst's probability thins its cycles", () => {
        const m_Bursts = [{ countCurve: constant(1), probability: 0.1, cycleCount: 100, repeatInterval: 0.01 }];
        const vfx = play({ looping: 0, EmissionModule: { rateOverTime: constant(0), m_BurstCount: 1, m_Bursts } });
        world.play(1.5);
        expect(vfx.particleCount).toBe(10);
    });

    test("a sub-emitter's probability picks among its parents", () => {
        const subEmitters = [{ emitter: { fileID: idOf(2, 2) }, type: 2, emitProbability: 0.1 }];
        const vfx = play(
            { ...burst(1000), SubModule: { subEmitters } },
            { ...burst(1), id: 2, name: "Child", parent: 1 },
        );
        world.play(2.5);
        // Three standard deviations.
        expectNear([vfx.particleCount], [100], 29);
    });

    test("a one-shot that fills its Max Particles at once does so again as they die", () => {
        const main = { startLifetime: constant(4), maxNumParticles: 10 };
        const vfx = play({ looping: 0, lengthInSec: 5, main, EmissionModule: { rateOverTime: constant(1000) } });
        expect([0.1, 3.9, 4.5, 8.1].map((time) => (vfx.seek(time), vfx.particleCount))).toEqual([10, 10, 10, 0]);
    });
});
