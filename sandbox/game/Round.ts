import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Scene } from "@babylonjs/core/scene.js";
import {
    type CampfireOptions,
    CreateBurning,
    CreateCampfire,
    CreateElectricity,
    CreateEmbers,
    type EmbersOptions,
    Presets,
    type Vfx,
} from "../../index.js";
import { around } from "../camp/props.js";
import { CAMPFIRES, RADIUS, TORCHES, type Village } from "./village.js";

/** What the player does in one step. The same list of these always plays out the same way, which is what a replay is. */
export interface Input {
    seconds: number;
    walk: Vector3;
    /** At a point on the ground, or at the nearest wraith. */
    shoot?: Vector3 | "nearest";
    zap?: boolean;
}

interface Wraith {
    mesh: Mesh;
    /** Seconds until it is gone, once it burns. */
    burnLeft?: number;
}

const WALK_SPEED = 5.5;
const ARROW_SPEED = 17;
const ARROW_SECONDS = 1;
const ZAP_RANGE = 11;
const ZAP_RECHARGE = 3;
const CHEST = new Vector3(0, 1.1, 0);

function apart(a: { position: Vector3 }, b: { position: Vector3 }): number {
    return Math.hypot(a.position.x - b.position.x, a.position.z - b.position.z);
}

function nearest<Item>(items: Item[], distance: (item: Item) => number): Item | undefined {
    return items.toSorted((a, b) => distance(a) - distance(b))[0];
}

/** One game of Night Watch: its rules, and every effect in it. */
export class Round {
    public time = 0;
    public score = 0;
    public readonly warden: Mesh;
    private readonly root: TransformNode;
    private readonly campfires: Vfx<CampfireOptions>[];
    private readonly fires: Vfx<CampfireOptions>[];
    /** Those that are burning or being lit. */
    private readonly lit: Set<Vfx<CampfireOptions>>;
    private readonly sparks: Vfx<EmbersOptions>;
    /** What is on its way out by itself, and must not be left behind when the round ends. */
    private readonly passing = new Set<TransformNode>();
    private wraiths: Wraith[] = [];
    private arrows: { mesh: Mesh; velocity: Vector3; end: number }[] = [];
    private nextWraith = 0;
    private nextZap = 0;
    private seed = 0;

    public constructor(
        private readonly scene: Scene,
        private readonly village: Village,
    ) {
        this.root = new TransformNode("round", scene);
        const fire = (options: CampfireOptions, position: Vector3): Vfx<CampfireOptions> =>
            this.adopt(CreateCampfire("fire", { ...options, seed: this.seed++ }, scene), position);
        this.campfires = CAMPFIRES.map((place) => fire({ light: { range: 8 } }, place));
        this.fires = [
            ...this.campfires,
            ...TORCHES.map((place) => fire({ ...Presets.torch, light: { intensity: 0.8 } }, place)),
        ];
        this.fires.slice(CAMPFIRES.length).forEach((torch) => torch.scaling.setAll(1.4));
        this.lit = new Set(this.fires);
        this.sparks = this.adopt(CreateEmbers("sparks", { ...Presets.sparkBurst, seed: 1, autoPlay: false }, scene));
        this.warden = this.adopt(village.warden());
        fire(Presets.torch, new Vector3(0.5, 1.85, 0.1)).parent = this.warden;
    }

    public get firesLeft(): number {
        return this.campfires.filter((fire) => this.lit.has(fire)).length;
    }

    public get canZap(): boolean {
        return this.time >= this.nextZap;
    }

    public step({ seconds, walk, shoot, zap }: Input): void {
        const { position } = this.warden;
        this.time += seconds;
        position.addInPlace(walk.scale(WALK_SPEED * seconds)).scaleInPlace(Math.min(RADIUS / position.length(), 1));
        if (this.time >= this.nextWraith) {
            this.nextWraith = this.time + 0.5 + 1.6 / (1 + this.time / 40);
            const count = this.time === seconds ? 4 : 1;
            for (let index = 0; index < count; index++) {
                this.wraiths.push({
                    mesh: this.adopt(this.village.wraith(), around(this.seed++ * 2.4, count > 1 ? 10.5 : 20)),
                });
            }
        }
        if (shoot) {
            this.shoot(
                shoot === "nearest"
                    ? (this.closestTo(this.warden)?.mesh.position ?? position.add(Vector3.Forward()))
                    : shoot,
            );
        }
        if (zap && this.canZap) {
            this.zap();
        }
        this.arrows = this.arrows.filter((arrow) => this.fly(arrow, seconds));
        this.wraiths = this.wraiths.filter((wraith) => this.haunt(wraith, seconds));
    }

    public dispose(): void {
        this.root.dispose();
        this.passing.forEach((node) => node.dispose());
    }

    private adopt<Node extends TransformNode>(node: Node, position = Vector3.Zero()): Node {
        node.parent = this.root;
        node.position.copyFrom(position);
        return node;
    }

    private letPass<Node extends TransformNode>(node: Node): Node {
        this.passing.add(node);
        node.onDisposeObservable.add(() => this.passing.delete(node));
        return node;
    }

    private closestTo(from: Mesh, skip: Wraith[] = []): Wraith | undefined {
        const alive = this.wraiths.filter((wraith) => wraith.burnLeft === undefined && !skip.includes(wraith));
        return nearest(alive, ({ mesh }) => apart(mesh, from));
    }

    private shoot(aim: Vector3): void {
        const mesh = this.adopt(this.village.arrow(), this.warden.position.add(CHEST));
        mesh.rotation.y = Math.atan2(aim.x - mesh.position.x, aim.z - mesh.position.z);
        this.letPass(CreateCampfire("trail", { ...Presets.fireArrow, seed: this.seed++ }, this.scene)).parent = mesh;
        const velocity = around(Math.PI / 2 - mesh.rotation.y, ARROW_SPEED);
        this.arrows.push({ mesh, velocity, end: this.time + ARROW_SECONDS });
    }

    private zap(): void {
        const chain: Wraith[] = [];
        for (let from = this.warden; chain.length < 6;) {
            const next = this.closestTo(from, chain);
            if (!next || apart(next.mesh, from) > ZAP_RANGE * (chain.length > 0 ? 1.6 : 1)) {
                break;
            }
            chain.push(next);
            from = next.mesh;
        }
        if (chain.length > 0) {
            this.nextZap = this.time + ZAP_RECHARGE;
            const [source, ...target] = [this.warden, ...chain.map(({ mesh }) => mesh)].map((mesh) =>
                Object.assign(new TransformNode("chest", this.scene), { parent: mesh, position: CHEST.clone() }),
            );
            const options = {
                mode: "strike",
                source,
                target,
                width: 0.09,
                flash: 1.6,
                seed: this.seed++,
                disposeOnFinish: true,
            } as const;
            const bolt = this.letPass(CreateElectricity("lightning", options, this.scene));
            bolt.onHitObservable.add(({ index }) => this.burn(chain[index]));
            bolt.onDisposeObservable.add(() => source.dispose());
        }
    }

    private burn(wraith: Wraith): void {
        if (wraith.burnLeft === undefined) {
            wraith.burnLeft = 1.3;
            this.score++;
            this.letPass(
                CreateBurning(
                    "burning",
                    { mesh: wraith.mesh, seed: this.seed++, disposeOnFinish: true, autoPlay: false },
                    this.scene,
                ),
            ).ignite(0.2);
        }
    }

    /** Returns whether the arrow is still in the air. */
    private fly({ mesh, velocity, end }: Round["arrows"][number], seconds: number): boolean {
        velocity.scaleAndAddToRef(seconds, mesh.position);
        for (const fire of this.fires.filter((each) => !this.lit.has(each) && apart(each, mesh) < 1.3)) {
            this.lit.add(fire);
            fire.ignite(0.7);
        }
        const struck = this.closestTo(mesh);
        const isHit = struck !== undefined && apart(struck.mesh, mesh) < 0.9;
        if (isHit) {
            this.burn(struck);
        }
        if (isHit || this.time >= end) {
            this.letPass(this.sparks.spawn(mesh.position));
            mesh.dispose();
        }
        return !mesh.isDisposed();
    }

    /** Returns whether the wraith is still there. */
    private haunt(wraith: Wraith, seconds: number): boolean {
        const { mesh } = wraith;
        if (wraith.burnLeft !== undefined) {
            wraith.burnLeft -= seconds;
            mesh.rotation.y += 5 * seconds;
            mesh.scaling.setAll(Math.min(Math.max(wraith.burnLeft * 3, 0.05), 1));
            if (wraith.burnLeft <= 0) {
                mesh.dispose();
            }
            return !mesh.isDisposed();
        }
        const goal = nearest(
            this.campfires.filter((fire) => this.lit.has(fire)),
            (fire) => apart(fire, mesh),
        );
        goal?.position
            .subtract(mesh.position)
            .normalize()
            .scaleAndAddToRef((1.1 + this.time / 90) * seconds, mesh.position);
        mesh.position.y = 0.15 + 0.12 * Math.sin(3 * this.time + mesh.position.x);
        for (const fire of this.fires.filter((each) => apart(each, mesh) < 1.4 && this.lit.has(each))) {
            this.lit.delete(fire);
            fire.extinguish(fire === goal ? 1.5 : 0.5);
        }
        return true;
    }
}
