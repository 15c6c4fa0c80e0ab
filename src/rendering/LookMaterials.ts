import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Look, LookKind } from "../definition/Look.js";
import type { Draw } from "./DrawList.js";
import { MaterialFamily } from "./MaterialFamily.js";
import type { ParticleMaterial } from "./ParticleMaterial.js";
import type { ParticleMesh } from "./ParticleMesh.js";

/**
 * A scene's materials. The built-in looks share two: a light one for whole quads, which most particles are, and one
 * that can draw outlines too. Each look of the game's own has one while it is in use.
 */
export class LookMaterials {
    public readonly plain: MaterialFamily;
    public readonly outlined: MaterialFamily;
    /** Those two first. */
    public families: MaterialFamily[];
    private readonly own = new Map<LookKind, MaterialFamily>();
    private hasUnused = false;

    public constructor(
        private readonly create: (kinds: LookKind[], hasOutlines: boolean) => ParticleMaterial,
        private readonly meshes: () => readonly ParticleMesh[],
    ) {
        this.families = [this.plain, this.outlined] = [false, true].map((hasOutlines) =>
            this.createFamily(hasOutlines),
        );
    }

    /** The one that a look needs at the least. */
    public familyOf(kind: LookKind): MaterialFamily {
        return this.own.get(kind) ?? this.plain;
    }

    public familyFor({ ownKind, hasOutlines }: Draw): MaterialFamily {
        return ownKind ? this.familyOf(ownKind) : hasOutlines ? this.outlined : this.plain;
    }

    /** Starts to compile what these looks need, on a mesh. A game's own are kept until `release`. */
    public hold(looks: readonly Look[], mesh: Mesh): void {
        const kinds = looks.map(({ kind }) => kind);
        const shared = kinds.filter(({ ownName }) => ownName === undefined);
        this.plain.require(shared, mesh);
        this.outlined.require(shared, mesh);
        for (const kind of kinds) {
            if (kind.ownName !== undefined) {
                const family = this.own.get(kind) ?? this.addOwn(kind);
                family.require([kind], mesh);
                family.users++;
            }
        }
    }

    public release(looks: readonly Look[]): void {
        for (const { kind } of looks) {
            if (kind.ownName !== undefined && --this.familyOf(kind).users === 0) {
                this.hasUnused = true;
            }
        }
    }

    /** Between frames, so that an effect that takes another's place keeps its shader. */
    public dropUnused(): void {
        if (!this.hasUnused) {
            return;
        }
        this.hasUnused = false;
        for (const [kind, family] of this.own) {
            if (family.users === 0) {
                this.own.delete(kind);
                for (const mesh of this.meshes()) {
                    mesh.forget(family);
                }
                family.dispose();
            }
        }
        this.families = [this.plain, this.outlined, ...this.own.values()];
    }

    private addOwn(kind: LookKind): MaterialFamily {
        const family = this.createFamily(false);
        this.families.push(family);
        this.own.set(kind, family);
        return family;
    }

    private createFamily(hasOutlines: boolean): MaterialFamily {
        const family: MaterialFamily = new MaterialFamily(
            (kinds) => this.create(kinds, hasOutlines),
            () => this.meshes().forEach((mesh) => mesh.resetProxies(family)),
        );
        return family;
    }
}
