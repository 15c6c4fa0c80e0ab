import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import type { SmartArray } from "@babylonjs/core/Misc/smartArray.js";
import type { RenderingGroupInfo } from "@babylonjs/core/Rendering/renderingManager.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { transparentQueue } from "../babylonInternals.js";
import type { ParticleStore } from "../data/ParticleStore.js";
import type { Look } from "../definition/Look.js";
import type { Effect } from "../simulation/Effect.js";
import { DataTexture } from "./DataTexture.js";
import { DepthOrder } from "./DepthOrder.js";
import { DrawList } from "./DrawList.js";
import { LookTextures } from "./LookTextures.js";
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
    private material: ParticleMaterial;
    /** A material with more looks. The present one keeps drawing until this has compiled. */
    private upcoming: { material: ParticleMaterial; probe: DrawProxy } | undefined;
    /** The queue that holds proxies of ours beyond the mesh's own. */
    private borrowedQueue: SmartArray<SubMesh> | undefined;

    public constructor(
        private readonly scene: Scene,
        store: ParticleStore,
    ) {
        const buffers = [store.records, store.layers, this.list];
        this.tables = buffers.map((buffer, index) => new DataTexture(`Kindling ${TABLES[index]}`, buffer, scene));
        this.lookTextures = new LookTextures(scene);
        this.view = new View(scene);
        this.material = new ParticleMaterial([], this.tables, this.lookTextures, scene);
    }

    /** Gets ready to draw these looks in this rendering group. */
    public prepare(looks: readonly Look[], renderingGroupId: number): void {
        const mesh = this.meshes[renderingGroupId] ?? this.addMesh(renderingGroupId);
        looks.forEach(({ texture }) => this.lookTextures.get(texture));
        const known = (this.upcoming?.material ?? this.material).kinds;
        const kinds = [...new Set([...known, ...looks.map(({ kind }) => kind)])].sort((a, b) => a.id - b.id);
        if (kinds.length > known.length) {
            this.dropUpcoming();
            const material = new ParticleMaterial(kinds, this.tables, this.lookTextures, this.scene);
            if (this.material.hasCompiled) {
                this.upcoming = { material, probe: new DrawProxy(mesh, false) };
            } else {
                this.switchTo(material);
            }
        }
    }

    public startFrame(): void {
        this.list.startFrame();
        this.drawCalls = this.visibleEffects = 0;
        this.switchIfReady();
    }

    /** Whether a pass has our mesh among its transparent ones. */
    public isIn(pass: RenderingGroupInfo): boolean {
        const mesh = this.meshes[pass.renderingGroupId];
        return mesh !== undefined && transparentQueue(pass).contains(mesh.proxy(0));
    }

    /** Call just before Babylon draws a pass that `isIn` accepts. */
    public startPass(pass: RenderingGroupInfo, effects: readonly Effect[]): void {
        const { list, view, sorted, transparent, tables } = this;
        const mesh = this.meshes[pass.renderingGroupId]!;
        const queue = transparentQueue(pass);
        const viewAt = list.startView();
        view.capture(pass.camera, list.floats, viewAt);
        sorted.cullAndSort(effects, view, pass.renderingGroupId);
        transparent.assignGaps(sorted, effects, queue, mesh.proxy(0), view);
        list.addEffects(effects, sorted);
        for (let index = 0; index < tables.length && list.drawCount > 0; index++) {
            tables[index].flush();
        }

        mesh.proxy(0).draw = undefined;
        for (let index = 0; index < list.drawCount; index++) {
            const proxy = mesh.proxy(index);
            proxy.draw = list.draws[index];
            transparent.placeInGap(
                proxy.draw.gap,
                index,
                list.drawCount,
                proxy.getBoundingInfo().boundingSphere.centerWorld,
            );
            if (index > 0) {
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
        this.dropUpcoming();
        this.meshes.forEach((mesh) => {
            mesh?.useMaterial(null);
            mesh?.dispose();
        });
        this.material.dispose();
        this.tables.forEach(({ texture }) => texture.dispose());
        this.lookTextures.dispose();
    }

    private addMesh(renderingGroupId: number): ParticleMesh {
        const mesh = new ParticleMesh(renderingGroupId, this.scene, () => this.switchIfReady());
        mesh.useMaterial(this.material);
        return (this.meshes[renderingGroupId] = mesh);
    }

    /** Returns whether the material in use now has every look. */
    private switchIfReady(): boolean {
        const { upcoming } = this;
        if (upcoming?.material.isReady(upcoming.probe.getMesh(), false, upcoming.probe)) {
            upcoming.probe.resetDrawCache();
            this.upcoming = undefined;
            this.switchTo(upcoming.material);
        }
        return this.upcoming === undefined;
    }

    private switchTo(material: ParticleMaterial): void {
        this.meshes.forEach((mesh) => mesh?.useMaterial(material));
        this.material.dispose();
        this.material = material;
    }

    private dropUpcoming(): void {
        this.upcoming?.probe.resetDrawCache();
        this.upcoming?.material.dispose();
        this.upcoming = undefined;
    }
}
