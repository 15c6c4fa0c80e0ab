import { Constants } from "@babylonjs/core/Engines/constants.js";
import { Bone } from "@babylonjs/core/Bones/bone.js";
import { Skeleton } from "@babylonjs/core/Bones/skeleton.js";
import { PassPostProcess } from "@babylonjs/core/PostProcesses/passPostProcess.js";
import { ThinBloomEffect } from "@babylonjs/core/PostProcesses/thinBloomEffect.js";
import * as copied from "../../src/babylonConstants.js";
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { ParticleSystem } from "@babylonjs/core/Particles/particleSystem.js";
import { DefaultRenderingPipeline } from "@babylonjs/core/PostProcesses/RenderPipeline/Pipelines/defaultRenderingPipeline.js";
import * as internals from "../../src/babylonInternals.js";
import { useNullScene } from "../support/nullScene.js";

const world = useNullScene();

async function glassBox() {
    const box = CreateBox("glass", {}, world.scene);
    box.material = Object.assign(new StandardMaterial("glass", world.scene), { alpha: 0.5 });
    await world.scene.whenReadyAsync();
    return box;
}

test("transparentQueue holds a pass's transparent submeshes", async () => {
    const glass = await glassBox();
    CreateBox("opaque", {}, world.scene);
    const queued = [];
    world.scene.onBeforeRenderingGroupObservable.add((pass) =>
        internals
            .transparentQueue(pass.renderingManager.getRenderingGroup(0))
            .forEach((item) => queued.push(item.getMesh().name)),
    );
    world.scene.render();
    expect(queued).toEqual([glass.name]);
});

test.each([true, false])("keepCompiled (%s) decides whether a shader outlives its last user", (isKept) => {
    const effect = world.scene
        .getEngine()
        .createEffect({ vertexSource: "void main() {}", fragmentSource: "void main() {}" }, [], [], []);
    if (isKept) {
        internals.keepCompiled(effect);
    }
    effect.dispose();
    expect(effect.isDisposed).toBe(!isKept);
});

test("raiseCapacity lets a system hold more", () => {
    const system = Object.assign(new ParticleSystem("system", 1, world.scene), { manualEmitCount: 9 });
    internals.raiseCapacity(system, 5);
    system.start();
    system.animate(true);
    expect(system.particles).toHaveLength(5);
});

test("a pipeline tells its range and its highlights pass, and can leave image processing to materials", () => {
    world.scene.getEngine().getCaps().textureHalfFloatRender = true;
    const [hdr, plain] = [true, false].map(
        (isHdr) => new DefaultRenderingPipeline(`p${isHdr}`, isHdr, world.scene, undefined, false),
    );
    expect([internals.isHdr(hdr), internals.isHdr(plain), internals.bloomPasses(hdr)[0].name]).toEqual([
        true,
        false,
        "highlights",
    ]);
    internals.withoutImageProcessing(hdr);
    world.scene.imageProcessingConfiguration.exposure = 2;
    expect([hdr.imageProcessingEnabled, world.scene.imageProcessingConfiguration.isEnabled]).toEqual([false, true]);
});

test("unlisted keeps a mesh and its material out of the scene's lists, and only those", () => {
    const { scene } = world;
    internals.unlisted(scene, () => (CreateBox("ours", {}, scene).material = new StandardMaterial("ours", scene)));
    CreateBox("theirs", {}, scene);
    expect([scene.meshes.map(({ name }) => name), scene.materials.length, scene.geometries.length]).toEqual([
        ["theirs"],
        0,
        1,
    ]);
});

test("isInScene follows a node out of its scene and back", () => {
    const node = new TransformNode("node", world.scene);
    const states = [() => {}, () => world.scene.removeTransformNode(node), () => world.scene.addTransformNode(node)];
    expect(states.map((change) => (change(), internals.isInScene(node)))).toEqual([true, false, true]);
});

test("boneHolderOf follows a node onto a bone and off it", () => {
    const [node, mesh] = [new TransformNode("node", world.scene), CreateBox("arm", {}, world.scene)];
    const bone = new Bone("hand", new Skeleton("skeleton", "skeleton", world.scene));
    const states = [() => {}, () => node.attachToBone(bone, mesh), () => node.detachFromBone()];
    expect(states.map((change) => (change(), internals.boneHolderOf(node)?.name))).toEqual([
        undefined,
        "arm",
        undefined,
    ]);
});

test("postProcessesOf lists a camera's in order, and highlightsPassOf finds the pass with the threshold", () => {
    const { activeCamera } = world.scene;
    ["first", "second"].forEach((name) => new PassPostProcess(name, 1, activeCamera));
    const bloom = Object.assign(new ThinBloomEffect("bloom", world.scene.getEngine(), 0.5), { threshold: 0.25 });
    expect(internals.postProcessesOf(activeCamera).map(({ name }) => name)).toEqual(["first", "second"]);
    expect(internals.highlightsPassOf(bloom).threshold).toBe(0.25);
});

test.each(Object.entries(copied))("the copy of %s has Babylon's value", (name, value) => {
    expect(value).toBe(Constants[name]);
});
