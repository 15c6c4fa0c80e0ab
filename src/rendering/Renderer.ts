import type { Effect as Shader } from "@babylonjs/core/Materials/effect.js";
import type { Observer } from "@babylonjs/core/Misc/observable.js";
import type { RenderingManager } from "@babylonjs/core/Rendering/renderingManager.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { transparentQueue, unlisted } from "../babylonInternals.js";
import type { ParticleStore } from "../records/ParticleStore.js";
import type { Look } from "../definition/Look.js";
import type { Drawable } from "./Drawable.js";
import { DataTexture } from "./DataTexture.js";
import { CLOSE, type Draw, FAR, MESHES, NOTHING, NOTHING_SOLID, PLAIN } from "./Draw.js";
import { DrawList } from "./DrawList.js";
import { ParticleStates } from "./evaluation/ParticleStates.js";
import { LookMaterials, type Needs, NO_NEEDS } from "./LookMaterials.js";
import { LookTextures } from "./LookTextures.js";
import type { MaterialFamily } from "./MaterialFamily.js";
import { ParticleMaterial } from "./ParticleMaterial.js";
import { type DrawProxy, ParticleMesh } from "./ParticleMesh.js";
import type { Pass } from "./passRules.js";
import { queueProxy, unqueueProxies } from "./queue.js";
import { TABLES } from "./tables.js";
import { Snapshot } from "./Snapshot.js";
import { isHeadless, isWebGL1 } from "./support.js";
import { DrawOrder } from "./order/DrawOrder.js";
import { View } from "./View.js";
import { loadFault } from "../shaders/loaded.js";
import { ShapeIndices } from "./ShapeIndices.js";

/** From this many effects in a view, far ones are shaded more simply, and near ones get no draws of their own. */
export const CROWD = 64;

/** The effects whose particles one of these systems moves. */
function movedBy(systems: NonNullable<Pass["systems"]>, effects: readonly Drawable[]): Drawable[] {
    return systems.length === 0
        ? []
        : effects.filter(({ layers }) => layers.some(({ particleSystem }) => systems.includes(particleSystem!)));
}

/** Draws all of a scene's effects: for each pass it culls, sorts, lists the pages, and uploads what has changed. */
export class Renderer {
    /** Since the frame began, over all its passes. */
    public drawCalls = 0;
    public visibleEffects = 0;
    /** Where this is false, effects run and nothing is drawn. */
    public readonly isSupported: boolean;

    /** One for each rendering group in use, in their order. */
    private meshes: ParticleMesh[] = [];
    private readonly list: DrawList;
    private readonly tables: DataTexture[];
    /** Only where its draws reach a screen. */
    private readonly states: ParticleStates | undefined;
    private readonly lookTextures: LookTextures;
    private readonly shapes: ShapeIndices;
    private readonly view: View;
    private readonly order: DrawOrder;
    private readonly snapshot: Snapshot;
    private readonly materials: LookMaterials;
    /** The present pass's are the first `proxyCount`. */
    private readonly proxies: DrawProxy[] = [];
    private proxyCount = 0;
    private manager: RenderingManager | undefined;
    private readonly onRestored: Observer<unknown>;

    public constructor(
        private readonly scene: Scene,
        private readonly store: ParticleStore,
        report: (error: Error) => void,
    ) {
        this.isSupported = !isWebGL1(scene.getEngine());
        this.shapes = new ShapeIndices(scene.getEngine());
        this.view = new View(scene);
        this.list = new DrawList(this.view);
        this.order = new DrawOrder(this.view);
        const buffers = this.isSupported ? [store.records, store.layers, this.list] : [];
        this.tables = buffers.map((buffer, index) => new DataTexture(`Kindling ${TABLES[index]}`, buffer, scene));
        const isSeen = this.isSupported && !isHeadless(scene.getEngine());
        this.states = isSeen ? new ParticleStates(this.view, this.tables) : undefined;
        this.lookTextures = new LookTextures(scene, () => this.snapshot.reset());
        this.snapshot = new Snapshot(scene, (proxy) =>
            (proxy.getMaterial() as ParticleMaterial).bindingKey(proxy.draw!),
        );
        const inputs = {
            view: this.view,
            tables: this.tables,
            states: this.states,
            lookTextures: this.lookTextures,
            report,
        };
        this.materials = new LookMaterials(
            (abilities, detail) => unlisted(scene, () => new ParticleMaterial(abilities, detail, inputs)),
            () => this.meshes,
        );
        // Babylon restores the buffers of the scene's own meshes only.
        this.onRestored = scene.getEngine().onContextRestoredObservable.add(() => {
            this.shapes.drop();
            for (const mesh of this.meshes.splice(0)) {
                mesh.dispose();
                this.meshOf(mesh.renderingGroupId);
            }
        }) as Observer<unknown>;
    }

    /** Gets ready to draw in this rendering group. */
    public useGroup(renderingGroupId: number): void {
        if (this.isSupported) {
            this.meshOf(renderingGroupId);
        }
    }

    /** Gets ready to draw these looks, until they are released, and to evaluate with these modules. */
    public hold(needs: Needs, renderingGroupId: number): void {
        if (this.isSupported) {
            needs.looks.forEach((look) => this.lookTextures.prepare(look));
            needs.meshLooks.forEach((look) => this.lookTextures.prepare(look));
            this.states?.prepare(needs.extras);
            this.materials.hold(needs, this.meshOf(renderingGroupId));
        }
    }

    /** Has shaders compiled for this level of detail too, from now on. */
    public expect(detail: number): void {
        if (!this.materials.isWanted[detail] && this.meshes.length > 0) {
            this.materials.isWanted[detail] = true;
            this.materials.hold(NO_NEEDS, this.meshes[0]);
        }
    }

    public release(needs: Needs): void {
        if (this.isSupported) {
            this.materials.release(needs);
        }
    }

    /** Whether every look asked for can be drawn, or never will be. */
    public isReady(): boolean {
        this.expect(CLOSE);
        // Not `every` alone, which would keep the later ones from starting to compile.
        const areSettled = this.materials.families.map((family) => family.isSettled()).every(Boolean);
        return this.lookTextures.isReady && (loadFault !== undefined || (areSettled && this.states?.isReady !== false));
    }

    /** Whether any of this cannot be drawn in this frame, and will be soon. */
    public isWaitingFor({ looks, meshLooks, hasRibbons, extras }: Needs): boolean {
        return (
            this.states !== undefined &&
            !loadFault &&
            (this.isWaitingForAny(looks, PLAIN, hasRibbons) ||
                this.isWaitingForAny(meshLooks, MESHES, false) ||
                (!this.states.isReady && !this.states.has(extras)))
        );
    }

    /** Gives back what nothing uses any more. */
    public trim(): void {
        this.materials.dropUnused();
        for (let index = 0; index < this.tables.length; index++) {
            if (this.tables[index].isOversized) {
                this.tables[index].flush();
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
        // Not sooner, or the first fire would wait for a shader that only makes it cheaper.
        if (this.materials.families[PLAIN].material.hasDrawn) {
            this.expect(CLOSE);
        }
        this.shapes.startFrame();
        this.list.startFrame(!this.snapshot.isOn);
        this.states?.startFrame();
        this.drawCalls = this.visibleEffects = 0;
        this.materials.startFrame();
    }

    /** Puts this pass's draws among its transparent meshes. */
    public startPass(pass: Pass, all: readonly Drawable[]): void {
        const { manager, systems } = pass;
        let effects = systems ? movedBy(systems, all) : all;
        const { list, tables, states, snapshot, proxies } = this;
        this.endPass();
        if (states?.canEvaluate === false) {
            return;
        }
        if (states?.isReady === false) {
            effects = this.withoutWaiting(effects);
        }
        if (snapshot.isOn && !snapshot.isReplaying) {
            snapshot.makeRoomFor(effects, list);
        }
        list.startView();
        this.view.capture();
        for (let index = 0; index < this.meshes.length; index++) {
            this.listGroup(this.meshes[index], manager, effects);
        }
        for (let index = 0; index < tables.length && this.proxyCount > 0; index++) {
            tables[index].flush();
        }
        if (states && this.proxyCount > 0) {
            states.reserve(snapshot.isOn ? snapshot.rowsFor(list.stateRows) : list.stateRows);
            states.evaluate(list.runs, list.runCount);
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
            queueProxy(proxies[index], pass);
        }
    }

    /** Leaves Babylon's queues as they were, since a frozen scene uses them again. */
    public endPass(): void {
        for (let index = 0; this.manager && this.proxyCount > 0 && index < this.meshes.length; index++) {
            unqueueProxies(transparentQueue(this.manager.getRenderingGroup(this.meshes[index].renderingGroupId)));
        }
        this.order.systems.release();
        this.manager = undefined;
        this.proxyCount = 0;
    }

    public dispose(): void {
        this.endPass();
        this.snapshot.reset();
        this.onRestored.remove(true);
        this.meshes.forEach((mesh) => mesh.dispose());
        this.materials.families.forEach((family) => family.dispose());
        this.tables.forEach(({ texture }) => texture.dispose());
        this.states?.dispose();
        this.lookTextures.dispose();
        this.shapes.drop();
    }

    private listGroup(mesh: ParticleMesh, manager: RenderingManager, effects: readonly Drawable[]): void {
        const { list, order, materials } = this;
        const { families } = materials;
        const first = list.drawCount;
        const queue = transparentQueue(manager.getRenderingGroup(mesh.renderingGroupId));
        order.arrange(effects, queue, mesh);
        const { effectCount } = order.sorted;
        // A recording cannot follow draws that come and go as effects come near.
        const isFree = !this.snapshot.isOn;
        list.leastDetail = isFree && effectCount >= CROWD && materials.hasFar ? FAR : PLAIN;
        list.closeKinds = isFree && effectCount < CROWD ? materials.closeKinds : 0;
        list.addEffects(effects, order);
        this.visibleEffects += effectCount;
        mesh.releaseProxies();
        for (let index = first; index < list.drawCount; index++) {
            const draw = list.draws[index];
            const { boundingSphere } = this.addProxy(mesh, materials.familyFor(draw), draw).getBoundingInfo();
            order.transparent.placeInGap(order.gapOf(draw.key), index, list.drawCount, boundingSphere.centerWorld);
        }
        if (order.systems.count > 0) {
            order.holdSystems(list.draws.slice(first, list.drawCount), queue, mesh);
        }
        // A driver finishes a shader at its first draw, so a preloaded one draws nothing once. A snapshot keeps a draw
        // ready for what comes into view.
        for (let index = 0; index < families.length && list.drawCount === first; index++) {
            const { hasCompiled, hasDrawn, detail } = families[index].material;
            if (hasCompiled && (!hasDrawn || (index === PLAIN && this.snapshot.isOn))) {
                this.addProxy(mesh, families[index], NOTHING);
                if (detail === MESHES) {
                    this.addProxy(mesh, families[index], NOTHING_SOLID);
                }
            }
        }
    }

    private isWaitingForAny(looks: readonly Look[], detail: number, asRibbons: boolean): boolean {
        for (let index = 0; index < looks.length; index++) {
            const { kind, isReady } = looks[index];
            if (
                !this.materials.familyOf(kind, detail).canDraw(kind, asRibbons) ||
                (!isReady && looks[index].isLoading)
            ) {
                return true;
            }
        }
        return false;
    }

    /** Those whose modules have compiled. */
    private withoutWaiting(effects: readonly Drawable[]): Drawable[] {
        return effects.filter(({ extras }) => this.states!.has(extras));
    }

    private addProxy(mesh: ParticleMesh, family: MaterialFamily, draw: Draw): DrawProxy {
        const proxy = (this.proxies[this.proxyCount++] = mesh.takeProxy(family));
        proxy.draw = draw;
        proxy.capacity = 1;
        return proxy;
    }

    /** The mesh that draws a rendering group's effects. */
    public meshOf(renderingGroupId: number): ParticleMesh {
        let mesh = this.meshes.find((each) => each.renderingGroupId === renderingGroupId);
        if (!mesh) {
            mesh = unlisted(this.scene, () => new ParticleMesh(renderingGroupId, this.scene, this.shapes));
            this.meshes = [...this.meshes, mesh].sort((a, b) => a.renderingGroupId - b.renderingGroupId);
        }
        return mesh;
    }
}
