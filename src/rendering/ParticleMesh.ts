import { VertexBuffer } from "@babylonjs/core/Buffers/buffer.js";
import { BoundingInfo } from "@babylonjs/core/Culling/boundingInfo.js";
import type { Material } from "@babylonjs/core/Materials/material.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { PAGE_SLOTS } from "../data/layout.glsl.js";
import { CORNERS_PER_QUAD } from "./pull.glsl.js";
import type { Draw } from "./DrawList.js";

/** Babylon draws no mesh without positions. Passes with shaders of their own, like shadows, see this triangle of no area. */
const DUMMY_VERTICES = 3;

/** A submesh that stands for one draw in Babylon's transparent sort. */
export class DrawProxy extends SubMesh {
    public draw: Draw | undefined;
    private readonly bounds = new BoundingInfo(Vector3.Zero(), Vector3.Zero());

    public constructor(
        mesh: Mesh,
        private readonly family: { material: Material },
        isInMesh = false,
    ) {
        super(0, 0, DUMMY_VERTICES, 0, 0, mesh, mesh, false, isInMesh);
        this.bounds.isLocked = true;
    }

    public override getMaterial(): Material {
        return this.family.material;
    }

    public override getBoundingInfo(): BoundingInfo {
        return this.bounds;
    }
}

/** Carries one rendering group's effects through Babylon's passes. Its shader finds particles by vertex index. */
export class ParticleMesh extends Mesh {
    /** The mesh's own submesh, which Babylon queues. The renderer queues any other proxies. */
    public readonly own: DrawProxy;
    private readonly pools = new Map<object, { proxies: DrawProxy[]; taken: number; pass: number }>();
    private pass = 0;

    public constructor(
        renderingGroupId: number,
        scene: Scene,
        shared: { material: Material },
        /** Whether every look in use can be drawn. */
        private readonly areLooksReady: () => boolean,
    ) {
        super("Kindling", scene);
        this.setVerticesData(VertexBuffer.PositionKind, new Float32Array(DUMMY_VERTICES * 3));
        this.isUnIndexed = true;
        this.releaseSubMeshes();
        this.own = new DrawProxy(this, shared, true);
        this.pools.set(shared, { proxies: [this.own], taken: 0, pass: 0 });
        this.material = shared.material;
        this.renderingGroupId = renderingGroupId;
        // Effects are culled, masked and fogged one by one.
        this.alwaysSelectAsActiveMesh = true;
        this.layerMask = -1;
        this.applyFog = false;
        this.isPickable = false;
        this.doNotSerialize = true;
        this.freezeWorldMatrix();
        // Keeps it out of the scene's extents, which frame a default camera.
        this.infiniteDistance = true;
    }

    /** Hands out proxies from the start again, for a new pass. */
    public releaseProxies(): void {
        this.pass++;
        this.own.draw = undefined;
    }

    /** A proxy that this pass has not used yet. Each keeps to one family, since it remembers its shader. */
    public takeProxy(family: { material: Material }): DrawProxy {
        let pool = this.pools.get(family);
        if (!pool) {
            pool = { proxies: [], taken: 0, pass: this.pass };
            this.pools.set(family, pool);
        }
        if (pool.pass !== this.pass) {
            pool.pass = this.pass;
            pool.taken = 0;
        }
        return (pool.proxies[pool.taken++] ??= new DrawProxy(this, family));
    }

    public override isReady(completeCheck?: boolean, forceInstanceSupport?: boolean): boolean {
        return (!completeCheck || this.areLooksReady()) && super.isReady(completeCheck, forceInstanceSupport);
    }

    public override render(subMesh: SubMesh, enableAlphaMode: boolean, replacement?: AbstractMesh): Mesh {
        const { draw } = subMesh as DrawProxy;
        // Babylon asks a frozen mesh's material nothing, so a new proxy would never get its shader.
        if (draw && subMesh.getMaterial()!.isReadyForSubMesh(this, subMesh, false)) {
            subMesh.verticesCount = draw.entries * PAGE_SLOTS * CORNERS_PER_QUAD;
            super.render(subMesh, enableAlphaMode, replacement);
            subMesh.verticesCount = DUMMY_VERTICES;
        }
        return this;
    }

    /** Forgets the shaders of a family's proxies, or of all. Babylon would reset only the one that it knows of. */
    public resetProxies(family?: object): void {
        for (const [owner, { proxies }] of this.pools) {
            if (owner === (family ?? owner)) {
                proxies.forEach((proxy) => proxy.resetDrawCache());
            }
        }
    }
}
