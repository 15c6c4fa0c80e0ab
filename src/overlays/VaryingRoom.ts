import type { Effect } from "@babylonjs/core/Materials/effect.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";

/** In WGSL as Babylon finishes it, every varying but the overlays'. */
const OWN_VARYINGS = /@location\(\d+\) +@interpolate\([^)]*\) +(?!vKindling)\w/g;

/** Of every kind of overlay in use. */
const defines: string[] = [];

/** Whether a material's WGSL has a varying to spare for an overlay. On WebGPU, one too many loses the whole frame. */
export class VaryingRoom {
    private readonly byShader = new WeakMap<Effect, number>();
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
            this.latest.set(subMesh, this.byShader.get(effect) ?? this.count(effect));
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

    /** Babylon's fragment shaders all take `front_facing`, which counts as one. */
    private count(effect: Effect): number {
        const used = 1 + (effect.fragmentSourceCode.match(OWN_VARYINGS)?.length ?? 0);
        const spare = effect.getEngine().getCaps().maxVaryingVectors - used;
        this.byShader.set(effect, spare);
        return spare;
    }
}
