// The page that browser tests run in. B is Babylon and K is Kindling.
import * as Babylon from "@babylonjs/core";
import { WaterMaterial } from "@babylonjs/materials/water/waterMaterial.js";
import { ownCopyOf } from "../../../bench/page/ownCopy.ts";
import * as Kindling from "../../../index.ts";
import { createEngine } from "../../../sandbox/engine.ts";
import { Look, lookKind } from "../../../src/definition/Look.ts";
import { ImportUnityPrefab } from "../../../unity.ts";
import { arrangements } from "./arrangements.js";
import { postPrefabs } from "./smoke.js";

const SIZE = 128;
const engines = new Map();

/** A look that paints its whole quad with an expression of `surface`, which both languages must accept. */
function probeLook(expression) {
    const name = `Probe${Math.abs([...expression].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) | 0, 0))}`;
    const source = {
        glsl: `Shade shade${name}(const in Surface surface) { return Shade(${expression}, 1.0, 1.0, 1.0, 0.0); }`,
        wgsl: `fn shade${name}(surface: Surface) -> Shade { return Shade(${expression}, 1.0, 1.0, 1.0, 0.0); }`,
    };
    return new Look(lookKind({ name, source, readsAllCustomData: expression.includes("custom") }), [0, 0, 0, 0]);
}

const solid = probeLook("surface.color");

/** Counts what the browser is asked to compile, until the returned function is called. */
function countCompiles() {
    let count = 0;
    const methods = [
        [WebGL2RenderingContext.prototype, "linkProgram"],
        [GPUDevice.prototype, "createShaderModule"],
        [GPUDevice.prototype, "createRenderPipeline"],
    ];
    const originals = methods.map(([owner, name]) => owner[name]);
    methods.forEach(([owner, name], index) => {
        owner[name] = function (...args) {
            count++;
            return originals[index].apply(this, args);
        };
    });
    return () => (methods.forEach(([owner, name], index) => (owner[name] = originals[index])), count);
}

/** Each prefab, small, in a row for each simulation. */
function everyEffect(scene) {
    const makers = {
        campfire: Kindling.CreateCampfire,
        smoke: Kindling.CreateSmoke,
        embers: Kindling.CreateEmbers,
        arc: Kindling.CreateElectricity,
        panel: Kindling.CreatePanelFire,
        burning: Kindling.CreateBurning,
    };
    return [null, Kindling.ParticleSystemSimulation].flatMap((simulation, row) =>
        Object.entries(makers).map(([name, create], column) => {
            const vfx = create(name, { seed: 1, simulation }, scene);
            vfx.scaling.setAll(0.35);
            vfx.position.set(column / 3 - 0.83, row * 0.8 - 0.9, column / 10);
            return vfx;
        }),
    );
}

/** Uses up a WebGPU material's varyings, as shadows might, but for these and `front_facing`. */
function leaveVaryings(material, count) {
    const length = material.getScene().getEngine().getCaps().maxVaryingVectors - 1 - count;
    const code = Array.from({ length }, (_, at) => `varying vShadow${at}: vec4f;\n`).join("");
    new (class extends Babylon.MaterialPluginBase {
        isCompatible() {
            return true;
        }
        getCustomCode() {
            return { CUSTOM_VERTEX_DEFINITIONS: code, CUSTOM_FRAGMENT_DEFINITIONS: code };
        }
    })(material, "shadows", 100, { [`LEFT_${count}`]: true }, true, true);
}

/** Runs a test's function on a new black scene, seen by an orthographic camera that shows x and y within ±1. */
async function runInScene(backend, engineOptions, test, argument) {
    const key = JSON.stringify([backend, engineOptions]);
    if (!engines.has(key)) {
        const canvas = Object.assign(document.createElement("canvas"), { width: SIZE, height: SIZE });
        engines.set(key, await createEngine(canvas, backend, { antialias: false, ...engineOptions }));
    }
    const engine = engines.get(key);
    // A test may draw larger, and gets every so many pixels of that.
    engine.setSize(SIZE, SIZE);
    const scene = new Babylon.Scene(engine);
    scene.clearColor = new Babylon.Color4(0, 0, 0, 1);
    const camera = new Babylon.FreeCamera("camera", new Babylon.Vector3(0, 0, -10), scene);
    camera.minZ = 0.1;
    camera.mode = Babylon.Camera.ORTHOGRAPHIC_CAMERA;
    const system = Kindling.GetVfxSystem(scene);
    system.autoUpdate = false;

    const frame = (half, y = 0) => {
        Object.assign(camera, { orthoLeft: -half, orthoRight: half, orthoBottom: y - half, orthoTop: y + half });
    };
    const render = () => {
        engine.beginFrame();
        scene.render();
        engine.endFrame();
    };
    /** Draws one frame, and returns it as base64 RGBA from the top left. */
    const snap = () => {
        render();
        const copy = new OffscreenCanvas(SIZE, SIZE).getContext("2d");
        copy.imageSmoothingEnabled = false;
        copy.drawImage(engine.getRenderingCanvas(), 0, 0, SIZE, SIZE);
        return {
            base64: btoa(
                Array.from(copy.getImageData(0, 0, SIZE, SIZE).data, (byte) => String.fromCharCode(byte)).join(""),
            ),
        };
    };
    /** The same, once every shader is ready. Some of Babylon's are asked for only by a first frame. */
    const shot = async () => {
        for (let pass = 0; pass < 2; pass++) {
            await scene.whenReadyAsync();
            render();
            await new Promise((resolve) => setTimeout(resolve));
        }
        return snap();
    };
    const play = (seconds, hertz = 60) => {
        for (let step = 0; step < Math.round(seconds * hertz); step++) {
            system.update(1 / hertz);
        }
    };
    /** An effect of one solid particle, born at time 0, unless the layer says otherwise. */
    const dot = (layer, common) => {
        const births = layer?.period ? {} : { emission: { bursts: [{ count: 1 }], loop: false }, lifetime: 10 };
        return Kindling.CreateVfx(
            "dot",
            { seed: 1, ...common, layers: [{ look: solid, ...births, size: 0.125, ...layer }] },
            scene,
        );
    };
    /** An unlit square. */
    const pane = (size, color, alpha = 1) => {
        const mesh = Babylon.CreatePlane("pane", { size, sideOrientation: Babylon.Mesh.DOUBLESIDE }, scene);
        const emissiveColor = Babylon.Color3.FromArray(color);
        mesh.material = Object.assign(new Babylon.StandardMaterial("pane", scene), {
            disableLighting: true,
            emissiveColor,
            alpha,
        });
        return mesh;
    };
    /** A small dark square with one bone. */
    const rig = () => {
        const mesh = pane(0.25, [0, 0, 0]);
        const count = mesh.getTotalVertices() * 4;
        mesh.setVerticesData("matricesIndices", new Float32Array(count));
        mesh.setVerticesData("matricesWeights", new Float32Array(count).fill(0.25));
        mesh.skeleton = new Babylon.Skeleton("skeleton", "skeleton", scene);
        return { mesh, bone: new Babylon.Bone("bone", mesh.skeleton) };
    };
    /** Draws the scene through a frame graph. `more` adds tasks after the scene's, and returns the last one's texture. */
    const useGraph = async ({ more = (_, drawn) => drawn.outputTexture, samples = 1, ...settings } = {}) => {
        const graph = new Babylon.FrameGraph(scene);
        const texture = (name, type, format) =>
            graph.textureManager.createRenderTargetTexture(name, {
                size: { width: 100, height: 100 },
                sizeIsPercentage: true,
                options: { createMipMaps: false, types: [type], formats: [format], samples },
            });
        const { Constants } = Babylon;
        const clear = Object.assign(new Babylon.FrameGraphClearTextureTask("clear", graph), {
            color: scene.clearColor,
            clearDepth: true,
            targetTexture: texture("color", Constants.TEXTURETYPE_HALF_FLOAT, Constants.TEXTUREFORMAT_RGBA),
            depthTexture: texture("depth", 0, Constants.TEXTUREFORMAT_DEPTH32_FLOAT),
        });
        const drawn = Object.assign(new Babylon.FrameGraphObjectRendererTask("scene", graph, scene), {
            targetTexture: clear.outputTexture,
            depthTexture: clear.outputDepthTexture,
            objectList: { meshes: scene.meshes, particleSystems: scene.particleSystems },
            camera,
            ...settings,
        });
        graph.addTask(clear);
        graph.addTask(drawn);
        const sourceTexture = more(graph, drawn);
        graph.addTask(Object.assign(new Babylon.FrameGraphCopyToBackbufferColorTask("show", graph), { sourceTexture }));
        scene.frameGraph = graph;
        await graph.buildAsync();
        return drawn;
    };
    /** The messages of `onErrorObservable`, as they come. */
    const errors = [];
    system.onErrorObservable.add(({ message }) => errors.push(message));
    frame(1);
    try {
        return await test(
            {
                engine,
                scene,
                camera,
                system,
                frame,
                snap,
                shot,
                play,
                dot,
                pane,
                rig,
                probeLook,
                solid,
                countCompiles,
                useGraph,
                leaveVaryings,
                errors,
                everyEffect: () => everyEffect(scene),
            },
            argument,
        );
    } finally {
        scene.dispose();
    }
}

Object.assign(window, {
    B: Babylon,
    K: Kindling,
    M: { WaterMaterial },
    ImportUnityPrefab,
    arrangements,
    ownCopyOf,
    runInScene,
});

if (location.search) {
    void postPrefabs();
}
