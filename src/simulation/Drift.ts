import { RecordLayout } from "../data/layout.glsl.js";
import type { Layer } from "../definition/layer.js";
import type { Emitter } from "./Emitter.js";
import * as motion from "./motion.glsl.js";
import { hash, TO_UNIT } from "./random.js";

const RATES = Float64Array.of(motion.TURBULENCE_RATE_X, motion.TURBULENCE_RATE_Y, motion.TURBULENCE_RATE_Z);
const sines = new Float64Array(3);
const cosines = new Float64Array(3);

/** `drift` of motion.glsl, for particles that Babylon moves: it has no wind, and no turbulence that a seed repeats. */
export class Drift {
    /** The input: the effect time to evaluate at. */
    public time = 0.5;
    /** The output, in metres a second along the world's axes. */
    public readonly velocity = new Float64Array(3);

    public evaluate(layer: Layer, emitter: Emitter, floats: Float32Array, at: number): void {
        const { strength, frequency, scatter } = layer.turbulence;
        const birthTime = floats[at + RecordLayout.birthTime] + emitter.epochStart;
        const age = Math.max(this.time - birthTime, 0);
        const seed = floats[at + RecordLayout.seed] | 0;
        for (let axis = 0; axis < 3 && strength > 0; axis++) {
            const counter = motion.RANDOM_TURBULENCE + axis;
            const phase = (hash(emitter.seed, counter) + hash(seed, counter) * scatter) * TO_UNIT;
            const angle = 2 * Math.PI * (frequency * (age * RATES[axis] + birthTime * RATES[(axis + 2) % 3]) + phase);
            sines[axis] = Math.sin(angle);
            cosines[axis] = Math.cos(angle);
        }
        const amplitude = strength * emitter.scale;
        const span = age + motion.DRIFT_LAG_SECONDS;
        for (let axis = 0; axis < 3; axis++) {
            const next = (axis + 1) % 3;
            const blown = emitter.windTravel[axis] + emitter.wind[axis] * (this.time - emitter.time);
            const offset =
                layer.wind * (blown - floats[at + RecordLayout.windAtBirth + axis]) +
                amplitude * (sines[axis] + 0.8 * sines[next] * cosines[next]);
            const swing = RATES[axis] * cosines[axis] + 0.8 * RATES[next] * (2 * cosines[next] ** 2 - 1);
            const change = layer.wind * emitter.wind[axis] + amplitude * 2 * Math.PI * frequency * swing;
            this.velocity[axis] = (change * age + (offset * motion.DRIFT_LAG_SECONDS) / span) / span;
        }
    }
}
