import { PointLight } from "@babylonjs/core/Lights/pointLight.js";
import { Material } from "@babylonjs/core/Materials/material.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Observer } from "@babylonjs/core/Misc/observable.js";
import type { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { reorderLights } from "../babylonInternals.js";
import { isSweep, lightOf } from "../definition/layer.js";
import { findCameraPositions } from "../runtime/cameras.js";
import { GetVfxSystem, type VfxSystem } from "../api/VfxSystem.js";
import type { EffectState } from "../runtime/EffectState.js";
import { castLight } from "../emission/castLight.js";
import type { LayerSimulation } from "../emission/LayerSimulation.js";
import { fitsInCluster, isOtherCluster, LightCluster, takesClusters } from "./LightCluster.js";
import { MaterialRoom, MOST_SLOTS } from "./MaterialRoom.js";
import { VaryingWatch } from "./VaryingWatch.js";
import { hash } from "../records/random.js";
import type { Feature } from "./shared.js";
import { firelights } from "../rendering/Lighting.js";

export const MOST_FIRELIGHTS = 32;
/** Outside a cluster, where each costs every pixel of every mesh. */
const PLAIN_FIRELIGHTS = 3;
/** `MaterialPluginEvent.Created`, which Babylon declares only as a type. */
const MATERIAL_CREATED = 1;
const FADE_SECONDS = 0.3;
/** A fire that has a light keeps it until another is this much nearer, so that two never trade it back and forth. */
const LOYALTY = 0.8;

/** Even a dark light costs the pixels that it reaches in a cluster, so it is moved out of every view. */
function putOut(light: PointLight): void {
    light.intensity = 0;
    light.range = 1e-3;
    light.position.y = -1e7;
}

/** A layer that asks for light. */
class Claim {
    public effect: EffectState | undefined;
    public layer: LayerSimulation | undefined;
    /** Of a candidate, its distance in ranges. Of a light's owner, how far it has faded in. */
    public value = 0.5;

    public take({ effect, layer }: Claim): void {
        this.effect = effect;
        this.layer = layer;
    }
}

function indexOf(claims: readonly Claim[], layer: LayerSimulation | undefined): number {
    for (let index = 0; index < claims.length; index++) {
        if (claims[index].layer === layer) {
            return index;
        }
    }
    return -1;
}

export interface LightPoolOptions {
    count?: number;
    intensity?: number;
    clustered?: boolean;
}

/** A fixed pool of point lights that follows the nearest effects. No light is added or switched off, so nothing recompiles. */
export class LightPool implements Feature<LightPoolOptions> {
    public readonly lights: PointLight[] = [];
    public intensity = 1;
    public focus: Node | null = null;
    private readonly options: LightPoolOptions = {};
    private cluster: LightCluster | undefined;
    /** Once false it stays so, since each change recompiles. */
    private canCluster: boolean;
    private readonly room: MaterialRoom;
    private readonly varyings: VaryingWatch;
    private readonly owners: Claim[] = [];
    /** The nearest, in order. */
    private readonly wanted: Claim[] = [];
    private readonly cameraPositions: Vector3[] = [];
    private readonly system: VfxSystem;
    private readonly observers: Pick<Observer<unknown>, "remove">[];
    /** Changes whenever other lights are enabled. */
    private enabledSum = NaN;
    /** A container adds its materials without making them. */
    private lastMaterial: Material | undefined;
    private frameId = -1;
    private cameraFrameId = -1;
    private time = 0;

    public constructor(private readonly scene: Scene) {
        this.system = GetVfxSystem(scene);
        this.room = new MaterialRoom(scene);
        this.varyings = new VaryingWatch(scene);
        this.canCluster = scene.materials.every(takesClusters) && !scene.lights.some(isOtherCluster);
        this.observers = [
            // The scene's own observable comes later, perhaps after the material has compiled.
            Material.OnEventObservable.add((material) => {
                this.varyings.watch(material);
                if (scene.materials.at(-1) === material && !takesClusters(material)) {
                    this.stopClustering();
                }
            }, MATERIAL_CREATED),
            scene.onBeforeRenderObservable.add(() => this.fitToScene()),
            scene.onBeforeCameraRenderObservable.add(() => (this.cameraFrameId = scene.getFrameId())),
            // A camera's comes once bones are posed, and before a cluster reads its lights. The scene's is too early.
            scene.onBeforeRenderTargetsRenderObservable.add(() => {
                if (scene.frameGraph || this.cameraFrameId === scene.getFrameId()) {
                    this.update();
                }
            }),
        ];
    }

    public configure(changes: LightPoolOptions): void {
        const { lights, scene } = this;
        const options = Object.assign(this.options, changes);
        this.intensity = "intensity" in changes ? (changes.intensity ?? 1) : this.intensity;
        const isClustered = this.canCluster && options.clustered !== false;
        if (isClustered && !this.cluster) {
            this.cluster = LightCluster.Create(scene);
            this.canCluster = this.cluster !== undefined;
        }
        this.cluster?.release();
        if (!isClustered) {
            this.cluster?.dispose();
            this.cluster = undefined;
        }
        const count = options.count ?? (this.cluster ? MOST_FIRELIGHTS : PLAIN_FIRELIGHTS);
        lights.splice(count).forEach((light) => light.dispose());
        while (lights.length < count) {
            const light = new PointLight(`Kindling firelight ${lights.length}`, Vector3.Zero(), scene);
            // Last in line, so that a material with too few slots drops these and never the sun.
            lights.push(Object.assign(light, { renderPriority: -1 - lights.length, doNotSerialize: true }));
            firelights.add(light);
            putOut(light);
        }
        // Or on PBR materials they would fade with the square of the distance, and ignore their range.
        lights.forEach((light) => (light.falloffType = PointLight.FALLOFF_STANDARD));
        this.cluster?.hold(lights);
        this.owners.length = this.wanted.length = Math.min(this.owners.length, count);
        this.enabledSum = NaN;
        this.fitToScene();
        this.room.thaw();
        if (!this.cluster) {
            this.varyings.resetFound();
        }
    }

    public dispose(): void {
        this.observers.forEach((observer) => observer.remove(true));
        this.cluster?.dispose();
        this.lights.forEach((light) => light.dispose());
        this.room.dispose();
        this.varyings.dispose();
    }

    private stopClustering(): void {
        this.canCluster = false;
        if (this.cluster) {
            this.configure({});
        }
    }

    private update(): void {
        const { scene, system, owners, wanted } = this;
        if (this.frameId === scene.getFrameId()) {
            return;
        }
        this.frameId = scene.getFrameId();
        system.manager?.startFrame();
        if (system.manager?.isRepeat) {
            return;
        }
        // The camera may move while the effects' clock stands still, and the clock may be the game's own.
        const seconds = Math.max(system.time - this.time, scene.getEngine().getDeltaTime() / 1000);
        this.time = system.time;
        this.findNearest();
        for (let index = 0; index < owners.length; index++) {
            const owner = owners[index];
            const isWanted = owner.layer !== undefined && indexOf(wanted, owner.layer) >= 0;
            owner.value = Math.min(owner.value + (isWanted ? seconds : -seconds) / FADE_SECONDS, 1);
            if (!isWanted && (owner.value <= 0 || !owner.effect?.isVisible)) {
                owner.effect = owner.layer = undefined;
            }
        }
        for (let index = 0; index < wanted.length; index++) {
            if (wanted[index].layer && indexOf(owners, wanted[index].layer) < 0) {
                this.assign(wanted[index]);
            }
        }
        for (let index = 0; index < owners.length; index++) {
            this.shine(this.lights[index], owners[index]);
        }
        this.cluster?.update();
    }

    private fitToScene(): void {
        const { lights, owners, wanted, scene } = this;
        const hasNewMaterials = scene.materials.at(-1) !== this.lastMaterial;
        this.lastMaterial = scene.materials.at(-1);
        if (hasNewMaterials) {
            scene.materials.forEach((material) => this.varyings.watch(material));
        }
        if (
            this.cluster &&
            (this.varyings.hasFound ||
                !lights.every(fitsInCluster) ||
                scene.lights.some(isOtherCluster) ||
                (hasNewMaterials && !scene.materials.every(takesClusters)))
        ) {
            this.stopClustering();
        }
        this.room.make();
        let free = MOST_SLOTS + (this.cluster ? 1 : lights.length);
        let sum = 0;
        for (let index = 0; index < scene.lights.length; index++) {
            const light = scene.lights[index];
            free -= Number(light.isEnabled());
            sum += light.isEnabled() ? hash(light.uniqueId, 0) : 0;
        }
        if (sum !== this.enabledSum) {
            this.enabledSum = sum;
            reorderLights(scene);
        }
        // A light that materials would drop must not be given to the nearest fire.
        const usable = this.cluster
            ? lights.length
            : (this.options.count ?? Math.min(Math.max(free, 1), lights.length));
        while (owners.length > usable) {
            owners.pop();
            wanted.pop();
            putOut(lights[owners.length]);
        }
        while (owners.length < usable) {
            owners.push(new Claim());
            wanted.push(new Claim());
        }
    }

    private findNearest(): void {
        const { wanted, owners } = this;
        const effects = this.scene.particlesEnabled ? this.system.manager?.effects : undefined;
        const cameraPositions = findCameraPositions(this.scene, this.cameraPositions);
        if (this.focus) {
            cameraPositions[0] = this.focus.getWorldMatrix().getTranslationToRef(focused);
            cameraPositions.length = 1;
        }
        for (let index = 0; index < wanted.length; index++) {
            wanted[index].effect = wanted[index].layer = undefined;
            wanted[index].value = Infinity;
        }
        for (let index = 0; effects && index < effects.length; index++) {
            const effect = effects[index];
            for (let lit = 0; effect.isVisible && lit < effect.lit.length; lit++) {
                const layer = effect.lit[lit];
                const ranges =
                    effect.bounds.distanceToNearest(cameraPositions) /
                    (lightOf(layer.layer).range * effect.emitter.scale);
                let at = wanted.length - 1;
                const isLoyal = ranges * LOYALTY < wanted[at].value && indexOf(owners, layer) >= 0;
                const score = ranges * (isLoyal ? LOYALTY : 1);
                if (score < wanted[at].value && (effect.catchUp(), layer.presence > 0)) {
                    for (; at > 0 && score < wanted[at - 1].value; at--) {
                        wanted[at].take(wanted[at - 1]);
                        wanted[at].value = wanted[at - 1].value;
                    }
                    wanted[at].effect = effect;
                    wanted[at].layer = layer;
                    wanted[at].value = score;
                }
            }
        }
    }

    /** A fire waits for a light to fade out, and fades it in. A flash or a swing cannot wait, and takes one at once. */
    private assign(claim: Claim): void {
        const { owners, wanted } = this;
        const isSudden = !claim.layer!.layer.emission.loop || isSweep(claim.layer!.layer);
        let index = indexOf(owners, undefined);
        if (index < 0 && isSudden) {
            index = owners.findIndex(({ layer }) => indexOf(wanted, layer) < 0);
        }
        if (index >= 0) {
            owners[index].take(claim);
            // What has only just been made comes with its light.
            owners[index].value = isSudden || claim.effect!.emitter.elapsed < FADE_SECONDS ? 1 : 0;
        }
    }

    private shine(light: PointLight, { effect, layer, value }: Claim): void {
        if (!effect || !layer?.layer.light) {
            putOut(light);
            return;
        }
        castLight(layer, effect.tint, light);
        light.specular.copyFrom(light.diffuse);
        light.intensity *= this.intensity * value;
    }
}

const focused = new Vector3();
