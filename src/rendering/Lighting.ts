import type { ClusteredLightContainer } from "@babylonjs/core/Lights/Clustered/clusteredLightContainer.js";
import type { DirectionalLight } from "@babylonjs/core/Lights/directionalLight.js";
import type { HemisphericLight } from "@babylonjs/core/Lights/hemisphericLight.js";
import type { Light } from "@babylonjs/core/Lights/light.js";
import type { SpotLight } from "@babylonjs/core/Lights/spotLight.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { castLight } from "../emission/castLight.js";
import { LAMP_TEXELS, LampLayout, MAX_LAMPS, VIEW_TEXELS, ViewLayout } from "../records/layout.glsl.js";
import type { Drawable } from "./Drawable.js";

/** The lights that stand for fires, which are counted as fires instead. */
export const firelights = new WeakSet<Light>();

/** Babylon's `LIGHTTYPEID`s. */
const [POINT, DIRECTIONAL, SPOT, HEMISPHERIC, CLUSTER] = [0, 1, 2, 3, 5];
/** A light with no range and more intensity than this is taken to be for PBR, and to fall off by itself. */
const BRIGHTEST = 2;
/** Of a fire's light, which is meant for the ground, what smoke takes. */
const FIRE_SHARE = 0.24;
/** So many of the nearest effects are asked for their light. */
const NEAREST = 12;

/** Items from far to near, and the effect that each is of. */
interface Sorted {
    order: ArrayLike<number>;
    length: number;
    sources: ArrayLike<number>;
}

const [ambient, key, color] = [new Color3(), new Color3(), new Color3()];
const [toKey, toward, place] = [new Vector3(), new Vector3(), new Vector3()];
const lamp = { range: 0.5, cone: 0.5, weight: 0.5 };
const fire = { position: place, diffuse: color, range: 0.5, intensity: 0.5 };

/** Gathers the scene's light into a view's uniforms, for lighting.glsl. Colours are in sRGB, as a standard material has them. */
export class Lighting {
    /** How much each lamp matters to this view. */
    private readonly worths = new Float64Array(MAX_LAMPS);

    public constructor(
        private readonly scene: Scene,
        private readonly floats: Float32Array,
        private readonly eye: Vector3,
    ) {}

    public capture(): void {
        const { scene, floats } = this;
        ambient.copyFrom(scene.ambientColor);
        key.set(0, 0, 0);
        toKey.setAll(0);
        lamp.weight = floats[ViewLayout.lamps] = 0;
        const hasEnvironment = this.addEnvironment();
        const isAny = (scene.lightsEnabled && this.addLights(scene.lights)) || hasEnvironment;
        floats[ViewLayout.lamps] = isAny ? floats[ViewLayout.lamps] : -1;
        ambient.toArray(floats, ViewLayout.ambient);
        key.toArray(floats, ViewLayout.keyColor);
        toKey.scaleInPlace(1 / (lamp.weight || 1)).toArray(floats, ViewLayout.keyDirection);
        for (let channel = 0; channel < 3; channel++) {
            const all = floats[ViewLayout.ambient + channel] + floats[ViewLayout.keyColor + channel];
            floats[ViewLayout.shade + channel] = 0.5 + (0.4 * floats[ViewLayout.ambient + channel]) / (all || 1);
        }
    }

    /** Those of the nearest effects in view, which have just been sorted. */
    public addFires(effects: readonly Drawable[], { order, length, sources }: Sorted): void {
        for (let index = Math.max(length - NEAREST, 0); index < length && this.floats[ViewLayout.lamps] >= 0; index++) {
            this.addFiresOf(effects[sources[order[index]]]);
        }
    }

    private addFiresOf(effect: Drawable): void {
        for (let index = 0; index < effect.lit.length; index++) {
            effect.catchUp();
            castLight(effect.lit[index], effect.tint, fire);
            color.scaleInPlace(FIRE_SHARE * fire.intensity);
            lamp.range = fire.range;
            lamp.cone = -2;
            this.addLamp();
        }
    }

    private addEnvironment(): boolean {
        const { environmentTexture: texture, environmentIntensity } = this.scene;
        const sums = texture?.isReady() ? texture.sphericalPolynomial : undefined;
        if (sums) {
            const level = environmentIntensity * texture!.level;
            sums.xx
                .addToRef(sums.yy, place)
                .addInPlace(sums.zz)
                .scaleInPlace(level / 3);
            color.set(Math.max(place.x, 0), Math.max(place.y, 0), Math.max(place.z, 0)).toGammaSpaceToRef(color);
            toward.set(sums.x.y, sums.y.y, sums.z.y).scaleInPlace(level / (place.y || 1));
            const share = Math.min(toward.length(), 0.6);
            color.scaleAndAddToRef(1 - share, ambient);
            color.scaleInPlace(share);
            this.addKey();
        }
        return Boolean(sums);
    }

    /** Returns whether any of them counts. */
    private addLights(lights: readonly Light[]): boolean {
        let isAny = false;
        for (let index = 0; index < lights.length; index++) {
            const light = lights[index];
            if (light.isEnabled() && light.includedOnlyMeshes.length === 0 && !firelights.has(light)) {
                isAny = true;
                this.addLight(light);
            }
        }
        return isAny;
    }

    private addLight(light: Light): void {
        const type = light.getTypeID();
        light.diffuse.scaleToRef(light.intensity, color);
        if (type === HEMISPHERIC) {
            const { groundColor, direction } = light as HemisphericLight;
            groundColor.scaleAndAddToRef(0.4 * light.intensity, ambient);
            color.scaleAndAddToRef(0.5, ambient);
            color.scaleInPlace(0.5);
            toward.copyFrom(direction);
            this.addKey();
        } else if (type === CLUSTER) {
            this.addLights((light as ClusteredLightContainer).lights);
        } else if (type <= SPOT) {
            const shining = light as DirectionalLight & SpotLight;
            const isMoved = shining.computeTransformedInformation();
            toward.copyFrom(
                type === POINT ? Vector3.ZeroReadOnly : isMoved ? shining.transformedDirection : shining.direction,
            );
            if (type === DIRECTIONAL) {
                toward.negateInPlace();
                this.addKey();
                return;
            }
            const isPhysical = light.intensity > BRIGHTEST;
            place.copyFrom(isMoved ? shining.transformedPosition : shining.position);
            color.scaleInPlace(isPhysical ? BRIGHTEST / light.intensity : 1);
            lamp.range = Math.min(light.range, isPhysical ? 3 * Math.sqrt(light.intensity) : 1e6);
            lamp.cone = type === SPOT ? Math.cos(shining.angle / 2) : -2;
            this.addLamp();
        }
    }

    /** `color`, from `toward`. */
    private addKey(): void {
        const weight = color.r + color.g + color.b;
        key.addInPlace(color);
        toward.normalize().scaleAndAddToRef(weight, toKey);
        lamp.weight += weight;
    }

    /** `color`, at `place`, in place of the lamp that matters least. */
    private addLamp(): void {
        const { floats, worths } = this;
        const worth = (color.r + color.g + color.b) / (1 + Vector3.DistanceSquared(place, this.eye) / lamp.range ** 2);
        let slot = floats[ViewLayout.lamps];
        if (slot === MAX_LAMPS) {
            for (let index = (slot = 0); index < MAX_LAMPS; index++) {
                slot = worths[index] < worths[slot] ? index : slot;
            }
        } else {
            worths[slot] = 0;
        }
        if (worth > worths[slot]) {
            const at = (VIEW_TEXELS + slot * LAMP_TEXELS) * 4;
            worths[slot] = worth;
            floats[ViewLayout.lamps] = Math.max(floats[ViewLayout.lamps], slot + 1);
            place.subtractInPlace(this.scene.floatingOriginOffset).toArray(floats, at + LampLayout.position);
            color.toArray(floats, at + LampLayout.color);
            toward.normalize().toArray(floats, at + LampLayout.direction);
            floats[at + LampLayout.range] = lamp.range;
            floats[at + LampLayout.cone] = lamp.cone;
        }
    }
}
