import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Particle } from "@babylonjs/core/Particles/particle.js";
import type { ParticleSystem } from "@babylonjs/core/Particles/particleSystem.js";
import { RecordLayout } from "../data/layout.glsl.js";
import { PAGE_STRIDE, type PagePool } from "../data/PagePool.js";
import type { Layer } from "../definition/layer.js";
import type { Moment } from "./BirthSchedule.js";
import { Drift, steeringOf } from "./Drift.js";
import { type Emitter, ORIGIN } from "./Emitter.js";
import { copyParticle } from "./live.js";
import { coastSeconds, fallDistance, quadReach } from "./motion.js";
import { BABYLON_FRAME_SECONDS } from "./takeOver.js";

const drift = new Drift();
const carried = new Vector3();
const gravity = new Vector3();

/** Converts between a layer's records and the particles of the ParticleSystem that moves them. */
export class SystemLink {
    /** What `copyParticles` finds: metres from the node to the farthest quad. */
    public farthest = 0;
    private layer!: Layer;
    /** The records' zero and the node, in the system's space. */
    private readonly base = new Vector3();
    private readonly node = new Vector3();
    private readonly frame = { base: this.base, clock: 0.5 };
    /** From the world's axes to those that the system works in. */
    private readonly toSystem = Matrix.Identity();
    /** What we last gave the system, so that a value set by the game stays until the options or the node change it. */
    private readonly givenGravity = new Vector3();
    private quadReach = 0;

    public constructor(
        private readonly system: ParticleSystem,
        private readonly emitter: Emitter,
        private readonly pool: PagePool,
        /** The time that the system has been stepped to. */
        private readonly stepped: Moment,
    ) {}

    public configure(layer: Layer): void {
        this.layer = layer;
        this.quadReach = quadReach(layer);
        this.findSpace();
    }

    /** A world-space layer is simulated in the world's coordinates, and a local one in its node's. */
    public findSpace(): void {
        const { layer, toSystem, base, node } = this;
        const { pose: p, scale, anchor } = this.emitter;
        if (layer.space === "world") {
            base.set(anchor[0], anchor[1], anchor[2]);
            node.set(p[ORIGIN], p[ORIGIN + 1], p[ORIGIN + 2]);
        } else {
            base.setAll(0);
            node.setAll(0);
            if (layer.inheritRotation) {
                Matrix.FromArrayToRef(
                    [p[0], p[1], p[2], 0, p[3], p[4], p[5], 0, p[6], p[7], p[8], 0, 0, 0, 0, 1],
                    0,
                    toSystem,
                );
            } else {
                Matrix.ScalingToRef(scale, scale, scale, toSystem);
            }
            toSystem.invert();
        }
        Vector3.TransformNormalToRef(gravity.fromArray(layer.gravity).scaleInPlace(scale), toSystem, gravity);
        if (!gravity.equals(this.givenGravity)) {
            this.givenGravity.copyFrom(gravity);
            this.system.gravity.copyFrom(gravity);
        }
    }

    /** Moves the particles by the coming step's wind and turbulence, so that the game's own functions see the result. */
    public carry({ seconds }: { seconds: number }): void {
        const { particles } = this.system;
        const { strength } = this.layer.turbulence;
        drift.steering = steeringOf(this.layer);
        if (strength === 0 && drift.steering.length === 0 && (this.layer.wind === 0 || !this.emitter.air.isWindy)) {
            return;
        }
        drift.time = this.stepped.time - seconds / 2;
        this.emitter.air.sample(drift);
        for (let index = 0; index < particles.length; index++) {
            const { position, cellIndex } = particles[index];
            this.findDrift(cellIndex);
            position.x += carried.x * seconds;
            position.y += carried.y * seconds;
            position.z += carried.z * seconds;
        }
    }

    /** Gives a new particle its birth record, brought forward to the time of the step. */
    public adopt(particle: Particle, at: number): void {
        const { floats } = this.pool;
        const { drag } = this.layer;
        const { position, direction } = particle;
        const age = Math.max(this.stepped.time - this.emitter.epochStart - floats[at + RecordLayout.birthTime], 0);
        const coast = coastSeconds(drag, age);
        // Babylon swaps particles as they die, and copies this number along. Only a sprite sheet would use it.
        particle.cellIndex = at;
        particle.age = age;
        particle.lifeTime = floats[at + RecordLayout.lifetime];
        direction.fromArray(floats, at + RecordLayout.velocity);
        position.fromArray(floats, at + RecordLayout.position).addInPlace(this.base);
        direction.scaleAndAddToRef(coast, position);
        this.system.gravity.scaleAndAddToRef(fallDistance(drag, age), position);
        // Babylon moves a particle before it accelerates it. Half a step of gravity in advance cancels that lag.
        this.system.gravity.scaleAndAddToRef(
            coast + BABYLON_FRAME_SECONDS / 2,
            direction.scaleInPlace(Math.exp(-drag * age)),
        );
    }

    /** Writes each particle over its record, and keeps its page. */
    public copyParticles(): void {
        const { emitter, stepped, frame, node } = this;
        const { floats, expiry } = this.pool;
        const { particles } = this.system;
        let farthest = 0;
        let largest = 1;
        frame.clock = stepped.time - emitter.epochStart;
        drift.time = stepped.time + BABYLON_FRAME_SECONDS / 2;
        drift.steering = steeringOf(this.layer);
        emitter.air.sample(drift);
        for (let index = 0; index < particles.length; index++) {
            const { position, direction, size, scale, cellIndex: at } = particles[index];
            copyParticle(particles[index], frame, floats, at);
            this.findDrift(at);
            carried.addInPlace(direction).toArray(floats, at + RecordLayout.velocity);
            largest = Math.max(largest, size * scale.x, size * scale.y);
            expiry[(at / (PAGE_STRIDE * 4)) | 0] = Infinity;
            const squared = (position.x - node.x) ** 2 + (position.y - node.y) ** 2 + (position.z - node.z) ** 2;
            farthest = squared > farthest ? squared : farthest;
        }
        const scale = this.layer.space === "local" ? emitter.scale : 1;
        this.farthest = Math.sqrt(farthest) * scale + this.quadReach * largest * emitter.scale;
    }

    private findDrift(at: number): void {
        drift.evaluate(this.layer, this.emitter, this.pool.floats, at);
        carried.set(drift.velocity[0], drift.velocity[1], drift.velocity[2]);
        if (this.layer.space === "local") {
            Vector3.TransformNormalToRef(carried, this.toSystem, carried);
        }
    }
}
