import type { Material } from "@babylonjs/core/Materials/material.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { markLightsChanged, withoutMarking } from "../babylonInternals.js";
import { settle, type ShaderChange } from "../shaders/settle.js";

/** Each light is a uniform buffer. A device need have only twelve, and Babylon keeps four for itself. */
export const MOST_SLOTS = 8;

type LitMaterial = Material & { maxSimultaneousLights: number };

export function isLit(material: object): material is LitMaterial {
    return "maxSimultaneousLights" in material;
}

const NEW_LIGHTS: ShaderChange = {
    concerns: (subMesh) => Boolean(subMesh.effect) && isLit(subMesh.getMaterial() ?? {}),
};

/** Raises the `maxSimultaneousLights` of a scene's materials to fit its lights, and puts it back when disposed. */
export class MaterialRoom {
    private readonly raised = new WeakMap<Material, { from: number; to: number }>();

    public constructor(private readonly scene: Scene) {
        scene.addIsReadyCheck(this);
    }

    /** A material that has only now got its room has another shader to compile. */
    public isReady(): boolean {
        return !this.make();
    }

    /** Returns whether any material changed. Lights that are off count too, so that switching one on changes none. */
    public make(): boolean {
        const { materials, lights } = this.scene;
        const to = Math.min(lights.length, MOST_SLOTS);
        let short: LitMaterial[] | undefined;
        for (let index = 0; index < materials.length; index++) {
            const material = materials[index];
            if (isLit(material) && material.maxSimultaneousLights < to) {
                this.raised.set(material, { from: this.ownSlots(material), to });
                (short ??= []).push(material);
            }
        }
        if (short) {
            this.resize(short, () => to);
        }
        return Boolean(short);
    }

    /** Call when the scene's lights have changed. */
    public thaw(): void {
        this.resize(this.scene.materials.filter(isLit), (material) => material.maxSimultaneousLights);
    }

    public dispose(): void {
        this.scene.removeIsReadyCheck(this);
        this.resize(this.scene.materials.filter(isLit), (material) => this.ownSlots(material));
    }

    /** Sets the slots of these, and has their meshes look at their lights again, frozen or not. */
    private resize(materials: LitMaterial[], slotsOf: (material: LitMaterial) => number): void {
        const changed = new Set<Material | null>(materials);
        withoutMarking(this.scene, () =>
            materials.forEach((material) => (material.maxSimultaneousLights = slotsOf(material))),
        );
        const subMeshes = this.scene.meshes.flatMap(({ subMeshes }) => subMeshes ?? []);
        const drawers = subMeshes
            .filter((each) => changed.has(each.getMaterial()))
            .map((each) => each.getRenderingMesh());
        for (const mesh of new Set(drawers)) {
            markLightsChanged(mesh);
            settle(mesh, NEW_LIGHTS);
        }
    }

    /** What the game last set. */
    private ownSlots(material: LitMaterial): number {
        const raised = this.raised.get(material);
        return raised?.to === material.maxSimultaneousLights ? raised.from : material.maxSimultaneousLights;
    }
}
