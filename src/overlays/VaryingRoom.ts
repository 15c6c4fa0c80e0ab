import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import { spareVaryings } from "../shaders/spareVaryings.js";

/** Of every kind of overlay in use. */
const defines: string[] = [];

/** Whether a material's WGSL has a varying to spare for an overlay. */
export class VaryingRoom {
    /** For a pass that has no shader yet, what another had. */
    private readonly latest = new WeakMap<SubMesh, number>();

    public constructor(private readonly define: string) {
        if (!defines.includes(define)) {
            defines.push(define);
        }
    }

    /** Nothing while there is no shader to count in. Another overlay that is there already keeps its place. */
    public isIn(subMesh: SubMesh): boolean | undefined {
        const { effect, materialDefines } = subMesh;
        if (effect?.isReady()) {
            this.latest.set(subMesh, spareVaryings(effect));
        }
        let spare = this.latest.get(subMesh);
        if (spare === undefined) {
            return undefined;
        }
        for (const define of defines) {
            spare -= Number(define !== this.define && Boolean(materialDefines?.[define]));
        }
        return spare > 0;
    }
}
