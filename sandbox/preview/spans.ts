/** When an effect's layers are at work. */
import { isCard, isSweep, type Layer, longestLifetime } from "../../src/definition/layer.js";
import type { EffectSettings } from "../../src/runtime/EffectSettings.js";

/** What the timeline shows of an effect that never ends, and the most that it shows of any. */
const [LOOP_SECONDS, MOST_SECONDS] = [6, 120];

/** In seconds after the effect's start. A layer that loops has no end. */
export interface Span {
    start: number;
    /** Of its births, and of its last particle. */
    lastBirth: number;
    end: number;
}

/** Whether it is at work all through its `duration`, and not only in bursts. */
export function isSteady(layer: Layer): boolean {
    const { rate, rateOverDistance } = layer.emission;
    return isCard(layer) || isSweep(layer) || rate > 0 || rateOverDistance > 0;
}

export function spanOf(layer: Layer): Span {
    const { delay, duration, loop, bursts, from } = layer.emission;
    const life = isCard(layer) ? 0 : longestLifetime(layer);
    if (layer.parent) {
        const { start, lastBirth, end } = spanOf(layer.parent.layer);
        const share = from!.on === "birth" ? 0 : (from!.until ?? 1);
        const last = Number.isFinite(end) ? lastBirth + share * (end - lastBirth) : end;
        return { start, lastBirth: last, end: last + life };
    }
    const births = Math.max(isSteady(layer) ? duration : 0, ...bursts.map(({ time = 0 }) => time));
    const lastBirth = loop ? Infinity : delay + births;
    return { start: delay, lastBirth, end: lastBirth + life };
}

/** Whether any of it would be over for good, so that the sandbox plays it again. */
export function playsOnce({ layers, stopAfter }: EffectSettings): boolean {
    return stopAfter !== null || layers.some(({ emission, parent }) => !emission.loop && !parent);
}

export function lengthOf({ layers, events, startDelay, stopAfter, lifetime }: EffectSettings): number {
    const ends = layers.map((layer) => {
        const { start, end } = spanOf(layer);
        const round = layer.emission.bursts.length > 0 ? layer.emission.duration : 1;
        const { factory, options } = layer.look.origin ?? {};
        const charring = factory === "charLook" ? ((options as { seconds?: number }).seconds ?? 0) : 0;
        const looping =
            stopAfter === null ? Math.max(LOOP_SECONDS, start + round + charring) : stopAfter + lifetime + 0.4;
        return Number.isFinite(end) ? end + 0.4 : looping;
    });
    const last = Math.max(layers.length > 0 ? 0.9 : LOOP_SECONDS, ...ends, ...events.map(({ time }) => time + 0.4));
    return Math.min(startDelay + last, MOST_SECONDS);
}
