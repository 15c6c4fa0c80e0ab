import { rangeEnds } from "../curves/curve.js";
import { RecordLayout } from "../data/layout.glsl.js";
import { layerAxes } from "../data/packLayer.js";
import { type Layer, perLayer } from "../definition/layer.js";
import type { ResolvedShape } from "../definition/shape.js";
import type { Moment } from "./BirthSchedule.js";
import { type Emitter, ORIGIN } from "./Emitter.js";
import { MeshSurface } from "./MeshSurface.js";
import type { Pin } from "./Pin.js";
import { RANDOM_BIRTH } from "./random.glsl.js";
import { hash, TO_UNIT } from "./random.js";
import { sampleShape, scatterDirection } from "./shapes.js";

/** A position and then a direction. */
const inShape = new Float64Array(6);
const inNode = new Float64Array(6);
const poseAtBirth = new Float64Array(12);

interface Source {
    shape: ResolvedShape;
    /** The layer's pose in the node's space. */
    pose: Float64Array;
    /** The two ends of the lifetime, and then of the speed. */
    ranges: Float64Array;
}

const sourceOf = perLayer((layer): Source => ({
    shape: layer.shape,
    pose: Float64Array.of(...layerAxes(layer, layer.shape.rotation), ...layer.position),
    ranges: Float64Array.of(...rangeEnds(layer.lifetime), ...rangeEnds(layer.speed)),
}));

/** A puff starts lower than the layer's other births, and rolls outward. */
const puffOf = perLayer((layer): Source => {
    const { shape, pose, ranges } = sourceOf(layer);
    return {
        shape: { ...shape, type: "cone", radius: 2 * shape.radius, angle: 1.2, thickness: 1 },
        pose: pose.map((value, index) => (index < ORIGIN ? value : 0.4 * value)),
        ranges: ranges.map((value, index) => (index < 2 ? 0.6 * value : 1.2 * value)),
    };
});

/** Makes the record of one birth, from its time and its seed alone. */
export class BirthWriter {
    private source: Source;
    private readonly pin: Pin | undefined;
    private readonly surface: MeshSurface | undefined;

    public constructor(
        private readonly layer: Layer,
        private readonly emitter: Emitter,
    ) {
        this.pin = layer.attach ? emitter.pinSet.get(layer.attach) : undefined;
        this.surface = layer.shape.mesh && MeshSurface.Of(layer.shape.mesh);
        this.source = sourceOf(layer);
    }

    public setPuffing(isPuffing: boolean): void {
        this.source = (isPuffing ? puffOf : sourceOf)(this.layer);
    }

    public write(birth: Moment, seed: number, floats: Float32Array, at: number): void {
        const { layer, emitter, surface } = this;
        const { shape, pose, ranges } = this.source;
        if (surface) {
            surface.sample(seed, inShape);
        } else {
            sampleShape(shape, seed, inShape);
        }
        if (shape.scatter > 0) {
            scatterDirection(shape, seed, inShape);
        }
        transform(inShape, pose, inNode);
        let placed = inNode;
        let inherited = 0;
        if (layer.space === "world") {
            this.findPose(birth);
            transform(inNode, poseAtBirth, inShape);
            placed = inShape;
            inherited = layer.inheritVelocity;
        }
        let speed = ranges[2] + (ranges[3] - ranges[2]) * hash(seed, RANDOM_BIRTH) * TO_UNIT;
        speed *= surface ? emitter.scale : 1;
        emitter.air.sample(birth);
        for (let axis = 0; axis < 3; axis++) {
            floats[at + RecordLayout.position + axis] = placed[axis];
            floats[at + RecordLayout.velocity + axis] = placed[3 + axis] * speed + emitter.velocity[axis] * inherited;
            floats[at + RecordLayout.windAtBirth + axis] = emitter.air.travel[axis];
        }
        floats[at + RecordLayout.birthTime] = birth.time - emitter.epochStart;
        floats[at + RecordLayout.lifetime] =
            ranges[0] + (ranges[1] - ranges[0]) * hash(seed, RANDOM_BIRTH + 1) * TO_UNIT;
        floats[at + RecordLayout.seed] = seed;
    }

    private findPose(birth: Moment): void {
        const { pin, surface } = this;
        const { pose, pathStart, pathStartTime, time, anchor, scale, isChanging, pinSet } = this.emitter;
        const behind = isChanging && birth.time < time ? Math.min((time - birth.time) / (time - pathStartTime), 1) : 0;
        for (let index = 0; index < 12; index++) {
            poseAtBirth[index] = behind === 0 ? pose[index] : pose[index] + (pathStart[index] - pose[index]) * behind;
        }
        // A point on a mesh has been turned and scaled by the mesh already.
        if (surface || !this.layer.inheritRotation) {
            for (let index = 0; index < ORIGIN; index++) {
                poseAtBirth[index] = index % 4 !== 0 ? 0 : surface ? 1 : scale;
            }
        }
        // An effect that stands on its only pin has that pin's path.
        if (pin && !(pinSet.isCentred && pinSet.pins.length === 1)) {
            poseAtBirth[ORIGIN] = pin.position.x;
            poseAtBirth[ORIGIN + 1] = pin.position.y;
            poseAtBirth[ORIGIN + 2] = pin.position.z;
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
