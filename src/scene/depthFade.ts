import "@babylonjs/core/Rendering/depthRendererSceneComponent.js";
import type { Camera } from "@babylonjs/core/Cameras/camera.js";
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import { RawTexture } from "@babylonjs/core/Materials/Textures/rawTexture.js";
import { DepthRenderer } from "@babylonjs/core/Rendering/depthRenderer.js";
import type { Scene } from "@babylonjs/core/scene.js";
import * as v from "valibot";
import { TEXTURE_NEAREST_SAMPLINGMODE, TEXTURETYPE_FLOAT } from "../babylonConstants.js";
import { unlisted } from "../babylonInternals.js";
import { options as optionsSchema, type OptionsInput, validate } from "../definition/validate.js";
import { positive } from "../definition/values.js";
import { depthOf } from "../rendering/SceneDepth.js";
import { resolveScene } from "./resolveScene.js";

const depthFadeOptions = {
    /** The share of a particle's size over which it fades in front of a surface. Default 0.2. */
    softness: v.optional(positive),
};

export type DepthFadeOptions = OptionsInput<typeof depthFadeOptions>;

export interface DepthFade {
    dispose(): void;
}

const fades = new WeakMap<Scene, DepthFade>();

/** Fades particles where they meet any opaque mesh. It costs a second pass over those meshes for each camera. */
export function EnableDepthFade(scene?: Scene, options: DepthFadeOptions = {}): DepthFade {
    const target = resolveScene("EnableDepthFade", scene);
    const { softness = 0.2 } = validate("EnableDepthFade", optionsSchema(depthFadeOptions), options);
    fades.get(target)?.dispose();
    const engine = target.getEngine();
    const blank = unlisted(target, () =>
        RawTexture.CreateRGBATexture(
            new Float32Array(4),
            1,
            1,
            target,
            false,
            false,
            TEXTURE_NEAREST_SAMPLINGMODE,
            TEXTURETYPE_FLOAT,
        ),
    );
    const source = (depthOf(target).source = { texture: blank as BaseTexture, softness: 0 });
    // Our own, since the game's may hold depth in any of four encodings.
    const renderers = new Map<Camera, DepthRenderer>();

    const drop = (camera: Camera): void => {
        const map = renderers.get(camera)?.getDepthMap();
        camera.customRenderTargets = camera.customRenderTargets.filter((each) => each !== map);
        renderers.get(camera)?.dispose();
        // A renderer frees its map only if it is the scene's own.
        map?.dispose();
        renderers.delete(camera);
    };
    const prepare = (camera: Camera): void => {
        if (!renderers.has(camera)) {
            const renderer = new DepthRenderer(
                target,
                TEXTURETYPE_FLOAT,
                camera,
                false,
                TEXTURE_NEAREST_SAMPLINGMODE,
                true,
                "Kindling depth",
            );
            renderers.set(camera, renderer);
            camera.customRenderTargets.push(renderer.getDepthMap());
        }
    };
    const observers = [
        target.onBeforeCameraRenderObservable.add(prepare),
        target.onCameraRemovedObservable.add(drop),
        target.onBeforeDrawPhaseObservable.add(() => {
            source.texture = renderers.get(target.activeCamera!)?.getDepthMap() ?? blank;
            source.softness = softness;
        }),
        // Mirrors and other targets have no depth of their own.
        target.onAfterDrawPhaseObservable.add(() => {
            source.texture = blank;
            source.softness = 0;
        }),
        engine.onResizeObservable.add(() => [...renderers.keys()].forEach(drop)),
        target.onDisposeObservable.add(() => fade.dispose()),
    ];
    const fade = {
        dispose(): void {
            if (fades.get(target) === fade) {
                fades.delete(target);
                observers.forEach((observer) => observer.remove(true));
                [...renderers.keys()].forEach(drop);
                depthOf(target).source = undefined;
                blank.dispose();
            }
        },
    };
    fades.set(target, fade);
    return fade;
}
