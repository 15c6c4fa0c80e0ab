import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Look, LookKind } from "../definition/Look.js";
import { MaterialFamily } from "./MaterialFamily.js";
import type { ParticleMaterial } from "./ParticleMaterial.js";
import type { ParticleMesh } from "./ParticleMesh.js";

/** A scene's materials: one that the built-in looks share, and one for each look of the game's own while it is in use. */
export class LookMaterials {
    /** The built-in looks' first. */
    public families: MaterialFamily[] = [];
    private readonly byKind = new Map<LookKind | undefined, MaterialFamily>();
    private hasUnused = false;

    public constructor(
        private readonly create: (kinds: LookKind[]) => ParticleMaterial,
        private readonly meshes: () => readonly ParticleMesh[],
    ) {
        this.add(undefined);
    }

    /** `kind` is a game's own, or nothing for the built-in ones. */
    public familyOf(kind: LookKind | undefined): MaterialFamily {
        return this.byKind.get(kind?.ownName === undefined ? undefined : kind)!;
    }

    /** Starts to compile what these looks need, on a mesh. A game's own are kept until `release`. */
    public hold(looks: readonly Look[], mesh: Mesh): void {
        const kinds = looks.map(({ kind }) => kind);
        this.families[0].require(
            kinds.filter(({ ownName }) => ownName === undefined),
            mesh,
        );
        for (const kind of kinds) {
            if (kind.ownName !== undefined) {
                const family = this.byKind.get(kind) ?? this.add(kind);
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
        for (const [kind, family] of this.byKind) {
            if (kind && family.users === 0) {
                this.byKind.delete(kind);
                for (const mesh of this.meshes()) {
                    mesh.forget(family);
                }
                family.dispose();
            }
        }
        this.families = [...this.byKind.values()];
    }

    private add(ownKind: LookKind | undefined): MaterialFamily {
        const family: MaterialFamily = new MaterialFamily(this.create, () =>
            this.meshes().forEach((mesh) => mesh.resetProxies(family)),
        );
        this.families.push(family);
        this.byKind.set(ownKind, family);
        return family;
    }
}
