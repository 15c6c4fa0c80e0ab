// An effect of a saved scene carries on as the original does.
import { AppendSceneAsync, ImportMeshAsync } from "@babylonjs/core/Loading/sceneLoader.js";
import "@babylonjs/core/Loading/Plugins/babylonFileLoader.js";
import "@babylonjs/core/Materials/standardMaterial.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { SceneSerializer } from "@babylonjs/core/Misc/sceneSerializer.js";
import { Scene } from "@babylonjs/core/scene.js";
import { CreateBurning, GetVfxSystem, RegisterVfxLoader } from "../../index.js";
import { useNullScene } from "../support/nullScene.js";
import { expectNear } from "../support/picture.js";

const world = useNullScene();
/** 100 births a second, which each live for 2 s. */
const steady = (common) => world.layer({ emission: { rate: 100, prewarm: false }, lifetime: 2 }, common);

async function reloaded(load = AppendSceneAsync) {
    world.scene.activeCamera.doNotSerialize = true;
    const url = `data:${JSON.stringify(SceneSerializer.Serialize(world.scene))}`;
    const loader = RegisterVfxLoader();
    world.scene = new Scene(world.scene.getEngine());
    world.system = Object.assign(GetVfxSystem(world.scene), { autoUpdate: false });
    await load(url, world.scene).finally(() => loader.dispose());
    return world.scene.transformNodes;
}

test.each([
    ["burning out", {}, (vfx) => vfx.stop(), [100, 1], [50, 1]],
    ["fading down", {}, (vfx) => vfx.extinguish(10), [190, 0.9], [180, 0.85]],
    ["due to stop", { stopAfter: 4.25 }, () => {}, [200, 1], [175, 1]],
    ["played again", { stopAfter: 1.25 }, (vfx) => vfx.play(), [200, 1], [175, 1]],
])("one that is %s", async (_, common, act, atOnce, later) => {
    const original = steady(common);
    world.play(3);
    act(original);
    world.play(1);
    const [vfx] = await reloaded();
    const found = [vfx.particleCount, 100 * vfx.intensity];
    world.play(0.5);
    const wanted = [atOnce, later].flatMap(([count, level]) => [count, 100 * level]);
    expectNear([found[0], vfx.particleCount], [wanted[0], wanted[2]], 11);
    expectNear([found[1], 100 * vfx.intensity], [wanted[1], wanted[3]], 0.01);
});

test("one that is out is lit again by its intensity", async () => {
    steady().intensity = 0;
    world.play(3);
    const [vfx] = await reloaded();
    world.play(0.1);
    vfx.intensity = 1;
    world.play(1);
    expect(vfx.particleCount).toBe(100);
});

test("one that has only been told to emit does not start", async () => {
    steady({ autoPlay: false }).emit(5);
    world.play(1);
    const [vfx] = await reloaded();
    world.play(0.5);
    expect([vfx.particleCount, vfx.isPlaying]).toEqual([0, false]);
});

test.each([0, 0.5])("a child's intensity follows its parent's back from %d", async (level) => {
    const [parent, child] = [steady(), steady()];
    child.parent = parent;
    child.intensity = 0.8;
    parent.intensity = level;
    world.play(1);
    const loaded = await reloaded();
    loaded[0].intensity = 1;
    world.play(3);
    expectNear([100 * loaded[1].intensity, loaded[1].particleCount], [80, 160], 3);
});

test("a model's fire comes with an import of its meshes", async () => {
    const root = new TransformNode("root");
    CreateBox("part").parent = root;
    CreateBurning("fire", { mesh: root });
    const loaded = await reloaded((url, scene) => ImportMeshAsync(url, scene, { meshNames: ["part"] }));
    expect(loaded.find(({ name }) => name === "fire").particleCount).toBeGreaterThan(20);
});
