import type { Effect as Shader } from "@babylonjs/core/Materials/effect.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import type { SmartArray } from "@babylonjs/core/Misc/smartArray.js";
import type { RenderingGroupInfo } from "@babylonjs/core/Rendering/renderingManager.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { transparentQueue } from "../babylonInternals.js";
import type { ParticleStore } from "../data/ParticleStore.js";
import type { Look, LookKind } from "../definition/Look.js";
import type { Effect } from "../simulation/Effect.js";
import { DataTexture } from "./DataTexture.js";
import { DepthOrder } from "./DepthOrder.js";
import { DrawList } from "./DrawList.js";
import { LookTextures } from "./LookTextures.js";
import { MaterialFamily } from "./MaterialFamily.js";
import { ParticleMaterial } from "./ParticleMaterial.js";
import { DrawProxy, ParticleMesh } from "./ParticleMesh.js";
import { TABLES } from "./shells.js";
import { TransparentOrder } from "./TransparentOrder.js";
import { View } from "./View.js";

/** Draws all of a scene's effects: for each pass it culls, sorts, lists the pages, and uploads what has changed. */
export class Renderer {
    /** By rendering group. */
    public readonly meshes: (ParticleMesh | undefined)[] = [];
    /** Since the frame began, over all its passes. */
    public drawCalls = 0;
    public visibleEffects = 0;

    private readonly list = new DrawList();
    private readonly tables: DataTexture[];
    private readonly lookTextures: LookTextures;
    private readonly view: View;
    private readonly sorted = new DepthOrder();
    private readonly transparent = new TransparentOrder();
    private readonly shared: MaterialFamily;
    /** For the game's own looks. */
    private readonly families = new Map<LookKind, MaterialFamily>();
    /** The queue that holds proxies of ours beyond the mesh's own. */
    private borrowedQueue: SmartArray<SubMesh> | undefined;

    public constructor(
        private readonly scene: Scene,
        store: ParticleStore,
        private readonly report: (error: Error) => void,
    ) {
        const buffers = [store.records, store.layers, this.list];
        this.tables = buffers.map((buffer, index) => new DataTexture(`Kindling ${TABLES[index]}`, buffer, scene));
        this.lookTextures = new LookTextures(scene);
        this.view = new View(scene);
        this.shared = this.createFamily();
    }

    /** Gets ready to draw these looks in this rendering group. */
    public prepare(looks: readonly Look[], renderingGroupId: number): void {
        const mesh = this.meshFor(renderingGroupId);
        const kinds = looks.map(({ kind }) => kind);
        looks.forEach(({ textures }) => textures.forEach((texture) => this.lookTextures.get(texture)));
        this.shared.require(
            kinds.filter(({ ownName }) => ownName === undefined),
            mesh,
        );
        for (const kind of kinds) {
            if (kind.ownName !== undefined && !this.families.has(kind)) {
                this.families.set(kind, this.createFamily());
                this.families.get(kind)!.require([kind], mesh);
            }
        }
    }

    /** Binds the layer table and a look's textures, for a shader that is not drawn from the list. */
    public bindLook(effect: Shader, samplers: readonly string[], look: Look): void {
        const layers = this.tables[TABLES.indexOf("Layers")];
        layers.flush();
        effect.setTexture("kindlingLayers", layers.texture);
        this.lookTextures.bind(effect, samplers, look);
    }

    public startFrame(): void {
        this.list.startFrame();
        this.drawCalls = this.visibleEffects = 0;
        this.shared.switchIfReady();
        for (let group = 0; group < this.meshes.length; group++) {
            if (this.meshes[group]?.isDisposed()) {
                this.meshFor(group);
            }
        }
    }

    /** Whether a pass has our mesh among its transparent ones. */
    public isIn(pass: RenderingGroupInfo): boolean {
        const mesh = this.meshes[pass.renderingGroupId];
        return mesh !== undefined && transparentQueue(pass).contains(mesh.own);
    }

    /** Call just before Babylon draws a pass that `isIn` accepts. */
    public startPass(pass: RenderingGroupInfo, effects: readonly Effect[]): void {
        const { list, view, sorted, transparent, tables } = this;
        const mesh = this.meshes[pass.renderingGroupId]!;
        const queue = transparentQueue(pass);
        const viewAt = list.startView();
        view.capture(pass.camera, list.floats, viewAt);
        sorted.cullAndSort(effects, view, pass.renderingGroupId);
        transparent.assignGaps(sorted, effects, queue, mesh.own, view);
        list.addEffects(effects, sorted, view);
        for (let index = 0; index < tables.length && list.drawCount > 0; index++) {
            tables[index].flush();
        }

        mesh.releaseProxies();
        for (let index = 0; index < list.drawCount; index++) {
            const draw = list.draws[index];
            const proxy = mesh.takeProxy(draw.ownKind ? this.families.get(draw.ownKind)! : this.shared);
            proxy.draw = draw;
            transparent.placeInGap(draw.gap, index, list.drawCount, proxy.getBoundingInfo().boundingSphere.centerWorld);
            if (proxy !== mesh.own) {
                queue.push(proxy);
                this.borrowedQueue = queue;
            }
        }
        this.drawCalls += list.drawCount;
        this.visibleEffects += sorted.count;
    }

    /** Leaves Babylon's queue as it was, since a frozen scene uses it again. */
    public endPass(): void {
        const queue = this.borrowedQueue;
        if (!queue) {
            return;
        }
        let kept = 0;
        for (let index = 0; index < queue.length; index++) {
            const subMesh = queue.data[index];
            if (!(subMesh instanceof DrawProxy) || subMesh === subMesh.getMesh().subMeshes[0]) {
                queue.data[kept++] = subMesh;
            }
        }
        queue.length = kept;
        this.borrowedQueue = undefined;
    }

    public dispose(): void {
        this.meshes.forEach((mesh) => {
            mesh?.resetProxies();
            mesh?.dispose();
        });
        [this.shared, ...this.families.values()].forEach((family) => family.dispose());
        this.tables.forEach(({ texture }) => texture.dispose());
        this.lookTextures.dispose();
    }

    /** A game that clears a level may dispose every mesh in the scene, so a disposed one is made again. */
    private meshFor(renderingGroupId: number): ParticleMesh {
        const mesh = this.meshes[renderingGroupId];
        if (mesh && !mesh.isDisposed()) {
            return mesh;
        }
        mesh?.resetProxies();
        // Not `every` alone, which would keep the later ones from starting to compile.
        const isReady = (): boolean =>
            [this.shared, ...this.families.values()].map((family) => family.isSettled()).every(Boolean);
        return (this.meshes[renderingGroupId] = new ParticleMesh(renderingGroupId, this.scene, this.shared, isReady));
    }

    private createFamily(): MaterialFamily {
        const family: MaterialFamily = new MaterialFamily(
            (kinds) => new ParticleMaterial(kinds, this.tables, this.lookTextures, this.scene, this.report),
            () => {
                for (const mesh of this.meshes.filter((each) => each !== undefined)) {
                    mesh.resetProxies(family);
                    mesh.material = this.shared.material;
                }
            },
        );
        return family;
    }
}
