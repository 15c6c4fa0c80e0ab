export const createScene = async function (engine, canvas) {
    if (!window.Kindling) {
        await BABYLON.Tools.LoadScriptAsync("http://localhost:5173/kindling.js");
    }
    const scene = new BABYLON.Scene(engine);
    scene.clearColor = new BABYLON.Color4(0.03, 0.04, 0.08, 1);
    const target = new BABYLON.Vector3(0, 1, 0);
    new BABYLON.ArcRotateCamera("camera", -1.5, 1.36, 3.4, target, scene).attachControl(canvas, true);
    scene.activeCamera.minZ = 0.05;

    Kindling.EnableBloom(scene);
    Kindling.CreateEmbers("Embers", {}, scene);
    return scene;
};
