import type { Camera } from "@babylonjs/core/Cameras/camera.js";
import { TargetCamera } from "@babylonjs/core/Cameras/targetCamera.js";
import { ClusteredLightContainer } from "@babylonjs/core/Lights/Clustered/clusteredLightContainer.js";
import "@babylonjs/core/Lights/Clustered/clusteredLightingSceneComponent.js";
import type { Light } from "@babylonjs/core/Lights/light.js";
import { PointLight } from "@babylonjs/core/Lights/pointLight.js";
import type { Material } from "@babylonjs/core/Materials/material.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { keepClusterUnsaved, tileLights, tileLightsFor, unlisted } from "../babylonInternals.js";
import { isView } from "../rendering/passRules.js";
import { camerasOf } from "../runtime/cameras.js";
import { addClusterFalloff, FIRELIGHT_MARK } from "./clusterFalloff.js";
import { isLit } from "./MaterialRoom.js";
import { firelights } from "../rendering/Lighting.js";

/** Babylon's default, along each side of the screen. */
const TILES = 64;
/** Metres from which the overview sees every light. */
const OVERVIEW_DISTANCE = 1e5;

/** The shaders of Babylon's other lit materials, such as the background's and the water's, fail to compile with a cluster. */
export function takesClusters(material: Material): boolean {
    return !isLit(material) || /^(Standard|PBR\w*|Custom|Node)Material$/.test(material.getClassName());
}

/** A shader has one number of depth slices for all its clusters, so ours would put out most of the game's lights. */
export function isOtherCluster(light: Light): boolean {
    return light instanceof ClusteredLightContainer && !firelights.has(light);
}

/** In a cluster a light casts no shadow, and cannot choose its meshes. */
export function fitsInCluster(light: PointLight): boolean {
    return !(
        light.getShadowGenerators()?.size ||
        light.includedOnlyMeshes.length ||
        light.excludedMeshes.length ||
        light.includeOnlyWithLayerMask ||
        light.excludeWithLayerMask
    );
}

/** Whether Babylon's tiles line up with its picture. */
function isPlain({ mode, viewport, rigCameras }: Camera): boolean {
    const isWhole = viewport.width === 1 && viewport.height === 1;
    return mode === TargetCamera.PERSPECTIVE_CAMERA && isWhole && rigCameras.length === 0;
}

/**
 * Many lights in one of a material's slots. Babylon sorts them into the tiles of one perspective view, which would cut
 * them off in any other: a mirror, half of a split screen, an orthographic camera. For those there is a single tile,
 * seen from so far that it holds every light.
 */
export class LightCluster {
    private readonly container: ClusteredLightContainer;
    private readonly overview: TargetCamera;
    private camera: Camera | undefined;

    private constructor(private readonly scene: Scene) {
        addClusterFalloff();
        this.container = new ClusteredLightContainer("Kindling firelight", [], scene);
        firelights.add(this.container);
        // Babylon puts lights that may cast shadows first, whatever their priority. Slices of depth fit one view only.
        Object.assign(this.container, { shadowEnabled: false, renderPriority: -1, depthSlices: 1 });
        this.overview = unlisted(scene, () => new TargetCamera("Kindling firelight", Vector3.Zero(), scene, false));
        this.overview.maxZ = 2 * OVERVIEW_DISTANCE;
        keepClusterUnsaved(this.container);
        tileLightsFor(this.container, () => this.camera);
    }

    /** Nothing, on a device that has no clusters. */
    public static Create(scene: Scene): LightCluster | undefined {
        const probe = new PointLight("", Vector3.Zero(), scene);
        const isSupported = ClusteredLightContainer.IsLightSupported(probe);
        probe.dispose();
        return isSupported ? new LightCluster(scene) : undefined;
    }

    public hold(lights: readonly PointLight[]): void {
        for (const light of lights) {
            this.container.addLight(
                Object.assign(light, { falloffType: PointLight.FALLOFF_DEFAULT, radius: FIRELIGHT_MARK }),
            );
        }
    }

    /** Gives its lights back to the scene. */
    public release(): void {
        [...this.container.lights].forEach((light) => this.container.removeLight(light));
    }

    /** Call in each frame, once the lights are placed. */
    public update(): void {
        const { scene, container, overview } = this;
        const cameras = camerasOf(scene);
        const isTiled = cameras.length === 1 && isPlain(cameras[0]) && !this.hasOtherView();
        container.horizontalTiles = container.verticalTiles = isTiled ? TILES : 1;
        // A floating origin would move to the overview.
        this.camera = isTiled || scene.floatingOriginMode ? cameras[0] : overview;
        if (this.camera === overview && cameras.length > 0) {
            overview.position.copyFrom(cameras[0].globalPosition);
            overview.position.z -= OVERVIEW_DISTANCE;
            overview.setTarget(cameras[0].globalPosition);
        }
        if (scene.frameGraph || !scene.renderTargetsEnabled) {
            tileLights(container);
        }
    }

    public dispose(): void {
        this.container.dispose(false, true);
        this.overview.dispose();
    }

    /** Shadow maps, depth and glow draw by functions of their own, with no lights. */
    private hasOtherView(): boolean {
        const { scene } = this;
        for (const renderer of scene.objectRenderers) {
            if (!renderer.customRenderFunction && renderer.name !== "TileMaskTexture" && !isView(renderer, scene)) {
                return true;
            }
        }
        return false;
    }
}
