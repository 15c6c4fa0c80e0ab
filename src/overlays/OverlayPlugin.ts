import type { AbstractEngine } from "@babylonjs/core/Engines/abstractEngine.js";
import type { Material } from "@babylonjs/core/Materials/material.js";
import type { MaterialDefines } from "@babylonjs/core/Materials/materialDefines.js";
import { MaterialPluginBase } from "@babylonjs/core/Materials/materialPluginBase.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { addPluginQuietly } from "../babylonInternals.js";
import { settle, type ShaderChange } from "../shaders/settle.js";
import { link } from "../shaders/ShaderSource.js";
import { defineOf, fragmentCode, SLOT_FLOATS, SLOTS, uniformOf, vertexCode } from "./injections.js";
import type { OverlayKind, OverlayState } from "./OverlayKind.js";
import { VaryingRoom } from "./VaryingRoom.js";

export interface Overlaid {
    mesh: AbstractMesh;
    state: OverlayState;
    layout: readonly number[];
}

/** After Babylon's own. */
const PRIORITY = 900;
const slots = new Float32Array(SLOTS * SLOT_FLOATS);

const nameOf = ({ name }: OverlayKind): string => `Kindling${name}`;

function isWgsl(material: Material): boolean {
    return Boolean(material.shaderLanguage);
}

/** Standard and PBR materials, and their subclasses, are the ones with a detail map. */
export function takesOverlays(material: Material): boolean {
    return "detailMap" in material;
}

/** Paints over some of a material's meshes. The others keep the shader that they had. */
export class OverlayPlugin extends MaterialPluginBase implements ShaderChange {
    /** By the mesh that draws them: an instance's source, or a level of detail. */
    private readonly overlaid = new Map<AbstractMesh, Set<Overlaid>>();
    private readonly define: string;
    private readonly uniform: string;
    /** WebGL has more varyings, and there Babylon falls back to a simpler shader. */
    private readonly room: VaryingRoom | undefined;

    private constructor(
        private readonly material: Material,
        private readonly kind: OverlayKind,
        private readonly code: string,
    ) {
        // It is added once it knows its kind. One that sweeps changes the surface, so the rest go over it.
        super(material, nameOf(kind), PRIORITY + Number(!kind.sweeps), undefined, false);
        this.doNotSerialize = this.registerForExtraEvents = true;
        this.define = defineOf(kind);
        this.uniform = uniformOf(kind);
        this.room = isWgsl(material) ? new VaryingRoom(this.define) : undefined;
    }

    /** Babylon cannot take a plugin off a material, so each keeps its one, idle. Nothing, while its code is being downloaded. */
    public static Of(material: Material, kind: OverlayKind): OverlayPlugin | undefined {
        const known = material.pluginManager?.getPlugin<OverlayPlugin>(nameOf(kind));
        if (known) {
            return known;
        }
        const code = link([kind.source], isWgsl(material));
        return code ? addPluginQuietly(material, new OverlayPlugin(material, kind, code)) : undefined;
    }

    /** Returns whether it is new here. */
    public add(drawer: Mesh, overlaid: Overlaid): boolean {
        const all = this.overlaid.get(drawer) ?? new Set();
        if (all.has(overlaid)) {
            return false;
        }
        this.overlaid.set(drawer, all.add(overlaid));
        settle(drawer, this);
        return true;
    }

    public remove(drawer: Mesh, overlaid: Overlaid): void {
        const all = this.overlaid.get(drawer)!;
        if (all.delete(overlaid) && all.size === 0) {
            this.overlaid.delete(drawer);
            settle(drawer, this);
        }
    }

    public override getClassName(): string {
        return this.name;
    }

    public override isCompatible(): boolean {
        return true;
    }

    public override getUniforms(): { externalUniforms: string[] } {
        return { externalUniforms: [this.uniform] };
    }

    public override getCustomCode(stage: string): Record<string, string> {
        const material = this.material;
        return stage === "vertex"
            ? vertexCode(this.kind, isWgsl(material))
            : fragmentCode(this.kind, isWgsl(material), this.code, "brdf" in material);
    }

    /** Sets its define here, since `prepareDefines`, which comes next, is not told the submesh. */
    public override isReadyForSubMesh(
        defines: MaterialDefines,
        _scene: Scene,
        _engine: AbstractEngine,
        subMesh: SubMesh,
    ): boolean {
        const isOverlaid = this.isWanted(subMesh) ?? false;
        if (isOverlaid !== Boolean(defines[this.define])) {
            defines[this.define] = isOverlaid;
            defines.rebuild();
            defines.markAsUnprocessed();
        }
        return true;
    }

    /** The material's own uniforms would be shared by its meshes, and would not be sent once it is frozen. */
    public override hardBindForSubMesh(
        _buffer: unknown,
        scene: Scene,
        _engine: AbstractEngine,
        subMesh: SubMesh,
    ): void {
        if (subMesh.materialDefines?.[this.define] === undefined) {
            return;
        }
        const origin = scene.floatingOriginOffset;
        let at = 0;
        slots.fill(0);
        for (const { mesh, state, layout } of this.overlaid.get(subMesh.getRenderingMesh()) ?? []) {
            if (at < slots.length && state.moment > 0) {
                const { m } = mesh.getWorldMatrix();
                slots[at] = m[12] - origin.x;
                slots[at + 1] = m[13] - origin.y;
                slots[at + 2] = m[14] - origin.z;
                slots[at + 3] = state.moment;
                slots.set(state.color, at + 4);
                slots[at + 7] = state.presence;
                slots.set(layout, at + 8);
                at += SLOT_FLOATS;
            }
        }
        subMesh.effect?.setFloatArray4(this.uniform, slots);
    }

    public concerns(subMesh: SubMesh): boolean {
        return subMesh.getMaterial() === this.material;
    }

    public isIn(subMesh: SubMesh): boolean {
        return Boolean(subMesh.materialDefines?.[this.define]) === this.isWanted(subMesh);
    }

    /** Nothing while that is not known. */
    private isWanted(subMesh: SubMesh): boolean | undefined {
        return this.overlaid.has(subMesh.getRenderingMesh()) && (!this.room || this.room.isIn(subMesh));
    }
}
