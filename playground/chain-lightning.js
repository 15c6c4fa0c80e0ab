export const createScene = async function (engine, canvas) {
    if (!window.Kindling) {
        await BABYLON.Tools.LoadScriptAsync("http://localhost:5173/kindling.js");
    }
    const scene = new BABYLON.Scene(engine);
    scene.clearColor = new BABYLON.Color4(0.03, 0.04, 0.08, 1);
    const target = new BABYLON.Vector3(0, 1.2, 0);
    new BABYLON.ArcRotateCamera("camera", -1.5, 1.4, 5.2, target, scene).attachControl(canvas, true);
    scene.activeCamera.minZ = 0.05;

    Kindling.EnableBloom(scene);
    Kindling.CreateElectricity("Chain lightning", {
        mode: "strike",
        source: [-2.2, 0.7, 0],
        target: [[-0.8, 1.9, 0], [0.6, 0.7, 0], [2.1, 1.7, 0]],
    }, scene);
    return scene;
};
