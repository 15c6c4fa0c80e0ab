import type { Effect as Shader } from "@babylonjs/core/Materials/effect.js";
import type { Observer } from "@babylonjs/core/Misc/observable.js";
import type { RenderingManager } from "@babylonjs/core/Rendering/renderingManager.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { transparentQueue, unlisted } from "../babylonInternals.js";
import type { ParticleStore } from "../data/ParticleStore.js";
import type { Look, LookKind } from "../definition/Look.js";
import type { Effect } from "../simulation/Effect.js";
import { DataTexture } from "./DataTexture.js";
import { DepthOrder } from "./DepthOrder.js";
import { type Draw, DrawList, NOTHING } from "./DrawList.js";
import { LookTextures } from "./LookTextures.js";
import { MaterialFamily } from "./MaterialFamily.js";
import { ParticleMaterial } from "./ParticleMaterial.js";
import { type DrawProxy, ParticleMesh } from "./ParticleMesh.js";
import { queueProxy, unqueueProxies } from "./queue.js";
import { TABLES } from "./shells.js";
import { Snapshot } from "./Snapshot.js";
import { TransparentOrder } from "./TransparentOrder.js";
import { View } from "./View.js";

/** Draws all of a scene's effects: for each pass it culls, sorts, lists the pages, and uploads what has changed. */
export class Renderer {
    /** Since the frame began, over all its passes. */
    public drawCalls = 0;
    public visibleEffects = 0;

    /** One for each rendering group in use, in their order. */
    private meshes: ParticleMesh[] = [];
    private readonly list = new DrawList();
    private readonly tables: DataTexture[];
    private readonly lookTextures: LookTextures;
    private readonly view: View;
    private readonly sorted = new DepthOrder();
    private readonly transparent = new TransparentOrder();
    private readonly snapshot: Snapshot;
    /** The built-in looks' first, and then one for each look of the game's own. */
    private readonly families: MaterialFamily[] = [];
    private readonly familyOf = new Map<LookKind | undefined, MaterialFamily>();
    /** The present pass's are the first `proxyCount`. */
    private readonly proxies: DrawProxy[] = [];
    private proxyCount = 0;
    private manager: RenderingManager | undefined;
    private readonly onRestored: Observer<unknown>;

    public constructor(
        private readonly scene: Scene,
        private readonly store: ParticleStore,
        private readonly report: (error: Error) => void,
    ) {
        const buffers = [store.records, store.layers, this.list];
        this.tables = buffers.map((buffer, index) => new DataTexture(`Kindling ${TABLES[index]}`, buffer, scene));
        this.lookTextures = new LookTextures(scene, () => this.snapshot.reset());
        this.view = new View(scene);
        this.snapshot = new Snapshot(scene, (proxy) =>
            (proxy.getMaterial() as ParticleMaterial).bindingKey(proxy.draw!),
        );
        this.addFamily(undefined);
        // Babylon restores the buffers of the scene's own meshes only.
        this.onRestored = scene.getEngine().onContextRestoredObservable.add(() => {
            for (const mesh of this.meshes.splice(0)) {
                mesh.dispose();
                this.meshFor(mesh.renderingGroupId);
            }
        }) as Observer<unknown>;
    }

    /** Gets ready to draw these looks in this rendering group. */
    public prepare(looks: readonly Look[], renderingGroupId: number): void {
        const mesh = this.meshFor(renderingGroupId);
        const kinds = looks.map(({ kind }) => kind);
        looks.forEach((look) => this.lookTextures.prepare(look));
        this.families[0].require(
            kinds.filter(({ ownName }) => ownName === undefined),
            mesh,
        );
        for (const kind of kinds) {
            if (kind.ownName !== undefined && !this.familyOf.has(kind)) {
                this.addFamily(kind).require([kind], mesh);
            }
        }
    }

    /** Whether every look asked for can be drawn, or never will be. */
    public isReady(): boolean {
        // Not `every` alone, which would keep the later ones from starting to compile.
        return this.families.map((family) => family.isSettled()).every(Boolean) && this.lookTextures.isReady;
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
        this.families[0].switchIfReady();
    }

    /** Puts this pass's draws among its transparent meshes. */
    public startPass(manager: RenderingManager, effects: readonly Effect[]): void {
        const { list, tables, snapshot, proxies } = this;
        this.endPass();
        list.usesOutlines = !snapshot.isOn;
        if (snapshot.isOn && !snapshot.isReplaying) {
            snapshot.makeRoomFor(effects);
        }
        const viewAt = list.startView();
        this.view.capture(this.scene.activeCamera, list.floats, viewAt);
        for (let index = 0; index < this.meshes.length; index++) {
            this.listGroup(this.meshes[index], manager, effects);
        }
        for (let index = 0; index < tables.length && this.proxyCount > 0; index++) {
            tables[index].flush();
        }
        this.drawCalls += list.drawCount;
        if (snapshot.isReplaying) {
            snapshot.replay(proxies.slice(0, this.proxyCount));
            return;
        }
        if (snapshot.isOn) {
            snapshot.record(proxies.slice(0, this.proxyCount), this.store.records.usedCount);
        }
        this.manager = manager;
        for (let index = 0; index < this.proxyCount; index++) {
            queueProxy(proxies[index], manager);
        }
    }

    /** Leaves Babylon's queues as they were, since a frozen scene uses them again. */
    public endPass(): void {
        for (let index = 0; this.manager && this.proxyCount > 0 && index < this.meshes.length; index++) {
            unqueueProxies(this.manager.getRenderingGroup(this.meshes[index].renderingGroupId));
        }
        this.manager = undefined;
        this.proxyCount = 0;
    }

    public dispose(): void {
        this.endPass();
        this.snapshot.reset();
        this.onRestored.remove(true);
        this.meshes.forEach((mesh) => mesh.dispose());
        this.families.forEach((family) => family.dispose());
        this.tables.forEach(({ texture }) => texture.dispose());
        this.lookTextures.dispose();
    }

    private listGroup(mesh: ParticleMesh, manager: RenderingManager, effects: readonly Effect[]): void {
        const { list, view, sorted, transparent, families } = this;
        const first = list.drawCount;
        sorted.cullAndSort(effects, view, mesh.renderingGroupId);
        transparent.assignGaps(
            sorted,
            effects,
            transparentQueue(manager.getRenderingGroup(mesh.renderingGroupId)),
            mesh,
            view,
        );
        list.addEffects(effects, sorted, view);
        this.visibleEffects += sorted.count;
        mesh.releaseProxies();
        for (let index = first; index < list.drawCount; index++) {
            const draw = list.draws[index];
            const { centerWorld } = this.addProxy(mesh, this.familyOf.get(draw.ownKind)!, draw).getBoundingInfo()
                .boundingSphere;
            transparent.placeInGap(draw.gap, index, list.drawCount, centerWorld);
        }
        // A driver finishes a shader at its first draw, so a preloaded one draws nothing once. A snapshot keeps a draw
        // ready for what comes into view.
        for (let index = 0; index < families.length && list.drawCount === first; index++) {
            const { hasCompiled, hasDrawn } = families[index].material;
            if (hasCompiled && (!hasDrawn || (index === 0 && this.snapshot.isOn))) {
                this.addProxy(mesh, families[index], NOTHING);
            }
        }
    }

    private addProxy(mesh: ParticleMesh, family: MaterialFamily, draw: Draw): DrawProxy {
        const proxy = (this.proxies[this.proxyCount++] = mesh.takeProxy(family));
        proxy.draw = draw;
        proxy.capacity = 1;
        return proxy;
    }

    private meshFor(renderingGroupId: number): ParticleMesh {
        let mesh = this.meshes.find((each) => each.renderingGroupId === renderingGroupId);
        if (!mesh) {
            mesh = unlisted(this.scene, () => new ParticleMesh(renderingGroupId, this.scene));
            this.meshes = [...this.meshes, mesh].sort((a, b) => a.renderingGroupId - b.renderingGroupId);
        }
        return mesh;
    }

    private addFamily(ownKind: LookKind | undefined): MaterialFamily {
        const { scene, tables, lookTextures, report } = this;
        const family: MaterialFamily = new MaterialFamily(
            (kinds) => unlisted(scene, () => new ParticleMaterial(kinds, tables, lookTextures, scene, report)),
            () => this.meshes.forEach((mesh) => mesh.resetProxies(family)),
        );
        this.families.push(family);
        this.familyOf.set(ownKind, family);
        return family;
    }
}
