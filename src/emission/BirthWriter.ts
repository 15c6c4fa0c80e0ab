import { rangeEnds } from "../curves/curve.js";
import { RecordLayout } from "../records/layout.glsl.js";
import { layerAxes } from "../definition/packLayer.js";
import { type Layer, perLayer } from "../definition/layer.js";
import { readsOrigin, writeBirthFrame } from "./birthFrame.js";
import type { Birth, Moment } from "./BirthSchedule.js";
import type { Emitter } from "./Emitter.js";
import { axesToMatrix, poseOnPath, turnBy, unturn } from "./pose.js";
import { ANCHOR, ORIGIN, VELOCITY } from "../records/effectRow.js";
import { ModelSurface } from "./ModelSurface.js";
import type { Attachment } from "./Attachment.js";
import { RANDOM_BIRTH } from "../records/random.glsl.js";
import { hash, TO_UNIT } from "../records/random.js";
import { scatterDirection, ShapeSampler } from "./shapes.js";
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { readVector, writeVector } from "../records/vectors.js";

/** A position and then a direction. */
const inShape = new Float64Array(6);
/** The node's pose at a birth, and the layer's within that. */
const poseAtBirth = new Float64Array(12);
const placing = new Float64Array(12);
/** The share of the last step that has passed since a birth. */
const step = { behind: 0.5 };
const air = new Float64Array(6);
const offset = new Float64Array(3);
const point = new Vector3();
const toNode = Matrix.Identity();
const UNSCALED = { scale: 1 };
const moment: Moment = { time: 0.5 };

interface Source {
    sampler: ShapeSampler;
    /** The layer's pose in the node's space. */
    pose: Float64Array;
    /** The two ends of the lifetime, and then of the speed. */
    ranges: Float64Array;
}

/** Of the shape, in the node's space. */
function centreOf(layer: Layer): number[] {
    const axes = layerAxes(layer);
    const [x, y, z] = layer.shape.centre;
    return layer.position.map((metres, at) => metres + x * axes[at] + y * axes[3 + at] + z * axes[6 + at]);
}

const sourceOf = perLayer((layer): Source => ({
    sampler: new ShapeSampler(layer.shape),
    pose: Float64Array.of(...layerAxes(layer, layer.shape.rotation), ...centreOf(layer)),
    ranges: Float64Array.of(...rangeEnds(layer.lifetime), ...rangeEnds(layer.speed)),
}));

/** A puff starts lower than the layer's other births, and rolls outward. */
const puffOf = perLayer((layer): Source => {
    const { shape } = layer;
    const { pose, ranges } = sourceOf(layer);
    return {
        sampler: new ShapeSampler({
            ...shape,
            type: shape.type === "path" ? "path" : "cone",
            radius: 2 * shape.radius,
            angle: 1.2,
            thickness: 1,
        }),
        pose: pose.map((value, index) => (index < ORIGIN ? value : 0.4 * value)),
        ranges: ranges.map((value, index) => (index < 2 ? 0.6 * value : 1.2 * value)),
    };
});

/** Makes the record of one birth, from its time and its seed alone. */
export class BirthWriter {
    private source: Source;
    private readonly attachment: Attachment | undefined;
    private readonly surface: ModelSurface | undefined;
    /** That of the last birth. */
    private parent: Birth["parent"];

    public constructor(
        private readonly layer: Layer,
        private readonly emitter: Emitter,
    ) {
        this.attachment = layer.attach ? emitter.attachments.get(layer.attach) : undefined;
        this.surface = layer.shape.mesh && new ModelSurface(layer.shape.mesh);
        this.source = sourceOf(layer);
    }

    public setPuffing(isPuffing: boolean): void {
        this.source = (isPuffing ? puffOf : sourceOf)(this.layer);
    }

    /** `isInRun` says that the last birth of any writer was this one's, and that nothing has changed since. */
    public write(birth: Birth, seed: number, isInRun: boolean, floats: Float32Array, at: number): void {
        const { layer, emitter, surface } = this;
        const { sampler, ranges } = this.source;
        this.parent = birth.parent;
        // What is carried has come along since its birth.
        const place = layer.isCarried ? emitter : birth;
        if (surface) {
            surface.sample(seed, birth.lot, this.attachment!, this.stepAt(place), inShape);
        } else {
            sampler.sample(birth, seed, inShape);
        }
        if (sampler.shape.scatter > 0) {
            scatterDirection(sampler.shape, seed, inShape);
        }
        if (!isInRun || emitter.isChanging) {
            this.findPlacing(place);
        }
        if (!isInRun || emitter.wind.isWindy) {
            emitter.wind.sample(birth, air);
        }
        const inherited = layer.space === "world" ? layer.inheritVelocity : 0;
        let speed = ranges[2] + (ranges[3] - ranges[2]) * hash(seed, RANDOM_BIRTH) * TO_UNIT;
        speed *= surface ? emitter.scale : 1;
        for (let axis = 0; axis < 3; axis++) {
            const x = placing[axis];
            const y = placing[3 + axis];
            const z = placing[6 + axis];
            const heading = inShape[3] * x + inShape[4] * y + inShape[5] * z;
            floats[at + RecordLayout.position + axis] =
                inShape[0] * x + inShape[1] * y + inShape[2] * z + placing[ORIGIN + axis];
            floats[at + RecordLayout.velocity + axis] =
                heading * speed + (birth.parent ? birth.parent[3 + axis] : emitter.row[VELOCITY + axis]) * inherited;
            floats[at + RecordLayout.windAtBirth + axis] = air[axis];
        }
        floats[at + RecordLayout.birthTime] = birth.time - emitter.epochStart;
        floats[at + RecordLayout.lifetime] =
            ranges[0] + (ranges[1] - ranges[0]) * hash(seed, RANDOM_BIRTH + 1) * TO_UNIT;
        floats[at + RecordLayout.seed] = seed;
    }

    public writeFrame(birth: Moment, floats: Float32Array, at: number): void {
        poseOnPath(this.emitter.row, this.stepAt(birth), poseAtBirth);
        const isOwn = readsOrigin(this.layer);
        this.findOrigin(isOwn ? this.attachment : undefined, isOwn ? this.parent : undefined);
        writeBirthFrame(poseAtBirth, floats, at);
    }

    /** Metres that the layer's own place has moved in the last step. */
    public measurePath(): number {
        moment.time = this.emitter.pathStartTime;
        this.findWorldPlacing(moment);
        const x = placing[ORIGIN];
        const y = placing[ORIGIN + 1];
        const z = placing[ORIGIN + 2];
        this.findWorldPlacing(this.emitter);
        return Math.sqrt((placing[ORIGIN] - x) ** 2 + (placing[ORIGIN + 1] - y) ** 2 + (placing[ORIGIN + 2] - z) ** 2);
    }

    private stepAt(birth: Moment): typeof step {
        return this.emitter.stepAt(birth, step);
    }

    /** From the shape's space to the one that records are in. */
    private findPlacing(birth: Moment): void {
        if (this.layer.space === "world") {
            this.findWorldPlacing(birth);
        } else {
            placing.set(this.source.pose);
            if (this.parent) {
                this.startFromParent(birth, this.parent);
            }
        }
    }

    /** In the node's space. */
    private startFromParent(birth: Moment, parent: Float64Array): void {
        this.findPose(birth, undefined);
        for (let axis = 0; axis < 3; axis++) {
            offset[axis] = parent[axis] - this.emitter.row[ANCHOR + axis] - poseAtBirth[ORIGIN + axis];
        }
        Vector3.TransformNormalToRef(readVector(point, offset), axesToMatrix(poseAtBirth, toNode).invert(), point);
        placing[ORIGIN] += point.x;
        placing[ORIGIN + 1] += point.y;
        placing[ORIGIN + 2] += point.z;
    }

    private findWorldPlacing(birth: Moment): void {
        this.findPose(birth, this.parent);
        turnBy(poseAtBirth, this.source.pose, placing);
        for (let index = ORIGIN; index < 12; index++) {
            placing[index] += poseAtBirth[index];
        }
    }

    private findPose(birth: Moment, parent: Birth["parent"]): void {
        const { attachment, surface } = this;
        const { row } = this.emitter;
        poseOnPath(row, this.stepAt(birth), poseAtBirth);
        // A point on a mesh has been turned and scaled by the mesh already.
        if (surface || !this.layer.inheritRotation) {
            unturn(poseAtBirth, surface ? UNSCALED : this.emitter);
        }
        this.findOrigin(attachment, parent);
    }

    /** Puts the pose's origin on an attachment or a parent particle, if there is one, and measures it from the anchor. */
    private findOrigin(attachment: Attachment | undefined, parent: Birth["parent"]): void {
        const { row } = this.emitter;
        if (attachment) {
            writeVector(attachment.positionAt(step), poseAtBirth, ORIGIN);
        }
        for (let axis = 0; axis < 3; axis++) {
            poseAtBirth[ORIGIN + axis] = (parent ? parent[axis] : poseAtBirth[ORIGIN + axis]) - row[ANCHOR + axis];
        }
    }
}
