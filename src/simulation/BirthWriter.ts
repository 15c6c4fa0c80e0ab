import { rangeEnds } from "../curves/curve.js";
import { RecordLayout } from "../data/layout.glsl.js";
import { layerAxes } from "../data/packLayer.js";
import type { Layer } from "../definition/layer.js";
import type { Moment } from "./BirthSchedule.js";
import { type Emitter, ORIGIN } from "./Emitter.js";
import { RANDOM_BIRTH } from "./motion.glsl.js";
import type { Pin } from "./Pin.js";
import { hash, TO_UNIT } from "./random.js";
import { sampleShape } from "./shapes.js";

/** A position and then a direction. */
const inShape = new Float64Array(6);
const inNode = new Float64Array(6);
const poseAtBirth = new Float64Array(12);

/** Makes the record of one birth, from its time and its seed alone. */
export class BirthWriter {
    private readonly axes: Float64Array;
    private readonly lifetimes: Float64Array;
    private readonly speeds: Float64Array;
    private readonly pin: Pin | undefined;

    public constructor(
        private readonly layer: Layer,
        private readonly emitter: Emitter,
    ) {
        this.pin = layer.attach ? emitter.pinSet.get(layer.attach) : undefined;
        this.axes = Float64Array.of(...layerAxes(layer), ...layer.position);
        this.lifetimes = Float64Array.from(rangeEnds(layer.lifetime));
        this.speeds = Float64Array.from(rangeEnds(layer.speed));
    }

    public write(birth: Moment, seed: number, floats: Float32Array, at: number): void {
        const { layer, emitter, lifetimes, speeds } = this;
        sampleShape(layer.shape, seed, inShape);
        transform(inShape, this.axes, inNode);
        let placed = inNode;
        if (layer.space === "world") {
            this.findPose(birth);
            transform(inNode, poseAtBirth, inShape);
            placed = inShape;
        }
        const speed = speeds[0] + (speeds[1] - speeds[0]) * hash(seed, RANDOM_BIRTH) * TO_UNIT;
        const sinceNow = birth.time - emitter.time;
        for (let axis = 0; axis < 3; axis++) {
            floats[at + RecordLayout.position + axis] = placed[axis];
            floats[at + RecordLayout.velocity + axis] = placed[3 + axis] * speed;
            floats[at + RecordLayout.windAtBirth + axis] = emitter.windTravel[axis] + emitter.wind[axis] * sinceNow;
        }
        floats[at + RecordLayout.birthTime] = birth.time - emitter.epochStart;
        floats[at + RecordLayout.lifetime] =
            lifetimes[0] + (lifetimes[1] - lifetimes[0]) * hash(seed, RANDOM_BIRTH + 1) * TO_UNIT;
        floats[at + RecordLayout.seed] = seed;
    }

    private findPose(birth: Moment): void {
        const { pose, pathStart, pathStartTime, time, anchor, scale, isChanging } = this.emitter;
        const behind = isChanging && birth.time < time ? Math.min((time - birth.time) / (time - pathStartTime), 1) : 0;
        for (let index = 0; index < 12; index++) {
            poseAtBirth[index] = behind === 0 ? pose[index] : pose[index] + (pathStart[index] - pose[index]) * behind;
        }
        if (!this.layer.inheritRotation) {
            for (let index = 0; index < ORIGIN; index++) {
                poseAtBirth[index] = index % 4 === 0 ? scale : 0;
            }
        }
        if (this.pin) {
            poseAtBirth[ORIGIN] = this.pin.position.x;
            poseAtBirth[ORIGIN + 1] = this.pin.position.y;
            poseAtBirth[ORIGIN + 2] = this.pin.position.z;
        }
        for (let axis = 0; axis < 3; axis++) {
            poseAtBirth[ORIGIN + axis] -= anchor[axis];
        }
    }
}

function transform(from: Float64Array, pose: Float64Array, to: Float64Array): void {
    for (let axis = 0; axis < 3; axis++) {
        const x = pose[axis];
        const y = pose[3 + axis];
        const z = pose[6 + axis];
        to[axis] = from[0] * x + from[1] * y + from[2] * z + pose[ORIGIN + axis];
        to[3 + axis] = from[3] * x + from[4] * y + from[5] * z;
    }
}
