// Ways that a game sets up its scene. Each may return a function that puts the shared engine back.
import * as B from "@babylonjs/core";

function snapshots(mode) {
    return ({ engine }) => {
        engine.snapshotRenderingMode = mode;
        engine.snapshotRendering = true;
        return () => (engine.snapshotRendering = false);
    };
}

export const arrangements = {
    "frozen meshes": ({ scene }) => new Promise((resolve) => scene.freezeActiveMeshes(false, resolve)),
    "aggressive priority": ({ scene }) =>
        void Object.assign(scene, { performancePriority: B.ScenePerformancePriority.Aggressive, autoClear: true }),
    "order-independent transparency": ({ scene }) => void (scene.useOrderIndependentTransparency = true),
    "reverse depth": ({ engine, camera }) => {
        engine.useReverseDepthBuffer = true;
        camera.getProjectionMatrix(true);
        return () => (engine.useReverseDepthBuffer = false);
    },
    SSAO2: ({ scene, camera }) => void (new B.SSAO2RenderingPipeline("ssao", scene, 1, [camera]).totalStrength = 0),
    "a container that took the whole scene": async ({ scene, camera, dot, shot }) => {
        const keep = Object.assign(new B.KeepAssets(), {
            cameras: [camera],
            meshes: [...scene.meshes],
            materials: [...scene.materials],
            geometries: [...scene.geometries],
        });
        // This one stays, hidden, so that Kindling's mesh and materials outlive the container.
        const kept = K.CreateCampfire("kept", {}, scene);
        keep.transformNodes.push(kept);
        dot();
        await shot();
        kept.setEnabled(false);
        const container = new B.AssetContainer(scene);
        container.moveAllFromScene(keep);
        container.dispose();
    },
    "standard snapshots": snapshots(B.Constants.SNAPSHOTRENDERING_STANDARD),
    "fast snapshots": snapshots(B.Constants.SNAPSHOTRENDERING_FAST),
};
