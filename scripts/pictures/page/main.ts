import type { ArcRotateCamera } from "@babylonjs/core/Cameras/arcRotateCamera.js";
import { GlowLayer } from "@babylonjs/core/Layers/glowLayer.js";
import { ImageProcessingConfiguration } from "@babylonjs/core/Materials/imageProcessingConfiguration.js";
import { DefaultRenderingPipeline } from "@babylonjs/core/PostProcesses/RenderPipeline/Pipelines/defaultRenderingPipeline.js";
import { Scene } from "@babylonjs/core/scene.js";
import * as Kindling from "../../../index.js";
import { type Backend, createEngine } from "../../../sandbox/engine.js";
import type { Exhibit, Shown } from "../../../sandbox/Exhibit.js";
import { GALLERY } from "../../../sandbox/gallery.js";
import { carriedBy, propsFor } from "../../../sandbox/preview/exhibit.js";
import { Stages } from "../../../sandbox/preview/Stages.js";
import { crate } from "../../../sandbox/stands.js";
import { playRecipe } from "./recipes.js";
import type { Frame, Sheet } from "../shots.js";

function create(scene: Scene, exhibit: Exhibit, { file: given, options, useParticleSystem }: Frame): Shown {
    if (exhibit.demo) {
        return exhibit.demo({ seed: 1 }, scene);
    }
    const base = given ?? exhibit.file!;
    const simulation = useParticleSystem ? "ParticleSystemSimulation" : null;
    const file = { ...base, options: { ...base.options, seed: 1, simulation, ...options } };
    const props = [...propsFor(file, exhibit), ...(base.options.mesh ? [crate()] : [])];
    const effect = Kindling.ParseVfx(file, scene);
    return { effects: [effect], props: [...props, ...carriedBy(file, exhibit, effect)] };
}

async function drawFrame(scene: Scene, stages: Stages, frame: Frame, copy: () => void): Promise<void> {
    const { camp } = stages;
    const { hour = "night", bloom = true, seconds = 2, wind = 0 } = frame;
    const exhibit = GALLERY[frame.exhibit ?? "Campfire"];
    camp.lookAt(frame.camera ?? exhibit.view);
    if (frame.isFar) {
        const camera = scene.activeCamera as ArcRotateCamera;
        camera.radius += Math.min(3 * camera.radius, 14);
        camera.beta = Math.min(camera.beta, 1.5);
    }
    stages.show(frame.stage ?? "Night camp");
    camp.showHearth(!exhibit.isInTheOpen && !frame.recipe);
    if (!frame.stage) {
        camp.setHour(hour);
    }
    Kindling.GetVfxSystem(scene).wind.x = wind;
    const ownPipeline =
        frame.pipeline &&
        frame.pipeline !== "acesInMaterials" &&
        new DefaultRenderingPipeline("game", frame.pipeline !== "lowRange", scene);
    scene.imageProcessingConfiguration.toneMappingEnabled = frame.pipeline?.startsWith("aces") ?? false;
    scene.imageProcessingConfiguration.toneMappingType = ImageProcessingConfiguration.TONEMAPPING_ACES;
    if (ownPipeline) {
        ownPipeline.bloomEnabled = frame.pipeline === "ownBloom";
    }
    const glow = bloom ? Kindling.EnableBloom(scene) : undefined;
    const firelight = frame.firelight ? Kindling.EnableFirelight(scene, { count: 2, clustered: false }) : undefined;
    const layer = frame.glowLayer ? new GlowLayer("glow", scene) : undefined;
    if (layer) {
        // The camp's sky is emissive.
        layer.customEmissiveColorSelector = (_mesh, _subMesh, _material, color) => color.set(0, 0, 0, 1);
    }
    const recipe = frame.recipe ? await playRecipe(frame.recipe, scene) : undefined;
    const { effects, props = [] } = recipe ? { effects: [] } : create(scene, exhibit, frame);
    if (frame.douse) {
        effects[0].extinguish(frame.douse);
    }
    for (let step = 0; step < Math.round(seconds * 120); step++) {
        recipe?.move(step / 120);
        exhibit.move?.(step / 120, effects[0]);
        Kindling.GetVfxSystem(scene).update(1 / 120);
        // A light that is handed out late fades in, and one that has gone leaves materials to compile.
        if (step === 1) {
            scene.render();
        }
    }
    camp.shine(firelight || recipe ? 0 : exhibit.light * (exhibit.demo ? 1 : effects[0].flicker), exhibit.lightColor);
    await scene.whenReadyAsync();
    for (let warm = 0; warm < 2; warm++) {
        scene.getEngine().beginFrame();
        scene.render();
        scene.getEngine().endFrame();
        copy();
        await new Promise(requestAnimationFrame);
    }
    [...effects, ...props].forEach((shown) => shown.dispose());
    recipe?.dispose();
    glow?.dispose();
    firelight?.dispose();
    layer?.dispose();
    if (ownPipeline) {
        ownPipeline.dispose();
    }
}

/** Returns the sheet as a data URL. */
async function drawSheet({ width, height, columns, frames }: Sheet, backend: Backend, type: string): Promise<string> {
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    const sheet = document.createElement("canvas");
    sheet.width = width * columns;
    sheet.height = height * Math.ceil(frames.length / columns);
    const scene = new Scene(await createEngine(canvas, backend));
    const stages = new Stages(scene);
    Kindling.GetVfxSystem(scene).autoUpdate = false;
    for (const [index, frame] of frames.entries()) {
        const [x, y] = [(index % columns) * width, Math.floor(index / columns) * height];
        await drawFrame(scene, stages, frame, () => sheet.getContext("2d")!.drawImage(canvas, x, y));
    }
    scene.getEngine().dispose();
    return sheet.toDataURL(type, 0.93);
}

Object.assign(window, { drawSheet });
