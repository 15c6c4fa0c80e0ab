export const createScene = async function (engine, canvas) {
    if (!window.Kindling) {
        await BABYLON.Tools.LoadScriptAsync("http://localhost:5173/kindling.js");
    }
    const scene = new BABYLON.Scene(engine);
    scene.clearColor = new BABYLON.Color4(0.03, 0.04, 0.08, 1);
    const target = new BABYLON.Vector3(0, 1.3, 0);
    new BABYLON.ArcRotateCamera("camera", -1.5, 1.4, 4.4, target, scene).attachControl(canvas, true);
    scene.activeCamera.minZ = 0.05;

    const crate = BABYLON.MeshBuilder.CreateBox("crate", { size: 0.75 }, scene); // Put your own mesh here.
    crate.position.y = 0.42;
    Kindling.EnableBloom(scene);
    Kindling.CreateBurning("Burning mesh", { mesh: crate }, scene);
    return scene;
};
