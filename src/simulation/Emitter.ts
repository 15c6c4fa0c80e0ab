import { EffectLayout, EPOCH_SECONDS } from "../data/layout.glsl.js";
import type { Pin } from "./Pin.js";
import { PinSet } from "./PinSet.js";

/** Where a pose keeps its origin, after three axes of three numbers. */
export const ORIGIN = 9;

/** Frames add up to a moment only within rounding, so what is due this much later counts as due. */
const CLOCK_SLACK = 1e-7;
/** Metres a second. A node that moves faster has jumped, and nothing is born along the way. */
const TELEPORT_SPEED = 500;
/** Metres. Anchors are multiples of this, which a 32-bit float holds exactly for millions of kilometres. */
const ANCHOR_GRID = 256;

/** What a rebase took off the numbers that records store. */
export class Shift {
    public seconds = 0;
    public readonly position = new Float64Array(3);
    public readonly wind = new Float64Array(3);
}

/** What the layers of one effect share: its clock, its place in the world, and the wind that has blown on it. */
export class Emitter {
    public seed = 0;
    public isEmitting = false;
    /** Seconds since the effect's start. */
    public elapsed = 0;
    /** The same with `CLOCK_SLACK`: everything due at or before this has happened. */
    public time = 0;
    /** Records hold times relative to this. */
    public epochStart = 0;
    /** Seconds since the last step of a stepped simulation. */
    public lag = 0;

    public readonly pose = Float64Array.of(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
    /** The length of the longest axis. */
    public scale = 1;
    /** Births between `pathStartTime` and now lie on the line from this pose to the present one. */
    public readonly pathStart = this.pose.slice();
    public pathStartTime = 0;
    /** Whether the pose or the wind has changed lately. If not, births can be foreseen. */
    public isChanging = false;
    /** Records hold positions relative to this. */
    public readonly anchor = new Float64Array(3);

    public readonly pinSet = new PinSet();
    /** Bolts that have reached their targets, and that the game has yet to hear of. */
    public readonly hits: { index: number; pin: Pin }[] = [];

    public readonly wind = new Float64Array(3);
    public readonly windTravel = new Float64Array(3);
    public isWindy = false;

    public setTime(seconds: number): void {
        this.elapsed = seconds;
        this.time = seconds + CLOCK_SLACK;
        this.pathStartTime = this.time;
        this.epochStart = Math.floor(seconds / EPOCH_SECONDS) * EPOCH_SECONDS;
        this.windTravel.fill(0);
        this.lag = 0;
    }

    public hasPose(matrix: ArrayLike<number>): boolean {
        for (let index = 0; index < 12; index++) {
            if (this.pose[index] !== matrix[index + ((index / 3) | 0)]) {
                return false;
            }
        }
        return true;
    }

    public setPose(matrix: ArrayLike<number>): void {
        const { pose } = this;
        let longest = 0;
        for (let index = 0; index < 12; index++) {
            pose[index] = matrix[index + ((index / 3) | 0)];
        }
        for (let axis = 0; axis < ORIGIN; axis += 3) {
            longest = Math.max(longest, pose[axis] ** 2 + pose[axis + 1] ** 2 + pose[axis + 2] ** 2);
        }
        this.scale = Math.sqrt(longest);
        this.isChanging = true;
    }

    public setWind(wind: Float64Array): void {
        this.wind.set(wind);
        this.isWindy = wind[0] !== 0 || wind[1] !== 0 || wind[2] !== 0;
        this.isChanging = true;
    }

    public advance(step: { seconds: number }): void {
        const { seconds } = step;
        this.pathStartTime = this.time;
        this.elapsed += seconds;
        this.time = this.elapsed + CLOCK_SLACK;
        if (this.isWindy) {
            for (let axis = 0; axis < 3; axis++) {
                this.windTravel[axis] += this.wind[axis] * seconds;
            }
        }
        if (this.isChanging && seconds > 0) {
            let squared = 0;
            for (let index = ORIGIN; index < 12; index++) {
                squared += (this.pose[index] - this.pathStart[index]) ** 2;
            }
            if (squared > (TELEPORT_SPEED * seconds) ** 2) {
                this.pathStart.set(this.pose);
            }
        }
    }

    /** Ends the path: the next one starts here. */
    public settle(): void {
        this.pathStart.set(this.pose);
        this.isChanging = false;
    }

    /** Moves the epoch, the anchor and the wind's zero up to the present if any is far off. Returns whether it did. */
    public rebase(shift: Shift): boolean {
        const { pose, anchor, windTravel } = this;
        let isFar = this.elapsed - this.epochStart >= EPOCH_SECONDS;
        if (this.isChanging || this.isWindy) {
            for (let axis = 0; axis < 3; axis++) {
                isFar ||= !(Math.abs(pose[ORIGIN + axis] - anchor[axis]) + Math.abs(windTravel[axis]) <= ANCHOR_GRID);
            }
        }
        if (!isFar) {
            return false;
        }
        shift.seconds = Math.floor((this.elapsed - this.epochStart) / EPOCH_SECONDS) * EPOCH_SECONDS;
        this.epochStart += shift.seconds;
        for (let axis = 0; axis < 3; axis++) {
            const snapped = Math.round(pose[ORIGIN + axis] / ANCHOR_GRID) * ANCHOR_GRID;
            shift.position[axis] = snapped - anchor[axis];
            anchor[axis] = snapped;
            shift.wind[axis] = windTravel[axis];
            windTravel[axis] = 0;
        }
        return true;
    }

    /** Writes the part of the `Effect` struct that changes every frame. */
    public writeClock(floats: Float32Array): void {
        floats[EffectLayout.clock] = this.time - this.epochStart;
        floats[EffectLayout.lag] = this.lag;
        if (this.isWindy) {
            for (let axis = 0; axis < 3; axis++) {
                floats[EffectLayout.windTravel + axis] = this.windTravel[axis];
            }
        }
    }

    /** Writes the rest of it. */
    public writePlace(floats: Float32Array): void {
        const { pose } = this;
        floats[EffectLayout.epoch] = this.epochStart / EPOCH_SECONDS;
        floats[EffectLayout.seed] = this.seed;
        floats[EffectLayout.scale] = this.scale;
        for (let axis = 0; axis < 3; axis++) {
            floats[EffectLayout.windTravel + axis] = this.windTravel[axis];
            floats[EffectLayout.wind + axis] = this.wind[axis];
            floats[EffectLayout.anchor + axis] = this.anchor[axis];
            floats[EffectLayout.origin + axis] = pose[ORIGIN + axis] - this.anchor[axis];
            floats[EffectLayout.axisX + axis] = pose[axis];
            floats[EffectLayout.axisY + axis] = pose[3 + axis];
            floats[EffectLayout.axisZ + axis] = pose[6 + axis];
        }
    }
}
