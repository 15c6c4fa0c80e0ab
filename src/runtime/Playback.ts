import type { EffectState } from "./EffectState.js";
import type { VfxEvent } from "./EffectSettings.js";

/**
 * What the game last asked for. Pausing holds the clock in any of these.
 *
 * - `unplayed`: it has never been started.
 * - `waiting`: it has been played, and its `startDelay`, or its parent's, has yet to pass.
 * - `playing`: it emits, unless it is a one-shot that is over or its intensity is 0.
 * - `stopping`: the same, until the move that the node has just made has left its trail.
 * - `stopped`: what is alive burns out.
 * - `targetLost`: it stopped by itself, and a new target starts it again.
 */
export type PlaybackState = "unplayed" | "waiting" | "playing" | "stopping" | "stopped" | "targetLost";

/** Times are on the effect's own clock, but for `time`, which counts its delay too. */
export interface SavedPlayback {
    time: number;
    isOn: boolean;
    isPaused: boolean;
    litLevel: number;
    playedAt?: number;
    stoppedAt?: number;
    /** What is left of a fade to its intensity. */
    fade?: { from: number; seconds: number };
}

/** The rules of playing, pausing, stopping and fading one effect, and of when it has finished. */
export class Playback {
    public state: PlaybackState = "unplayed";
    public isHeld = false;
    /** Whether there is an end still to announce. */
    public isRunning = false;
    /** Whether that end has come. */
    public hasEnded = false;
    /** What `ignite` returns to: the last intensity above 0 that was set. */
    public litLevel = 1;
    /** After a seek past a stop, the seconds that it has yet to burn out for. */
    public overdue = 0;

    /** Those that playing has passed, and that the game has yet to hear of. */
    public readonly dueEvents: VfxEvent[] = [];
    /** Seconds left of the delay, while it is `waiting`. */
    private wait = 0;
    private nextEvent = 0;
    /** Whether its own clock has been set going, which a stop during the delay leaves undone. */
    private hasStarted = false;
    /** Its own clock at the last `play`, which `stopAfter` counts from, and at the last stop. */
    private playedAt = 0;
    private stoppedAt = 0;

    public constructor(private readonly effect: EffectState) {}

    /** Since it was played from its start. */
    public get time(): number {
        const { settings, emitter } = this.effect;
        if (this.state === "waiting") {
            return settings.startDelay - this.wait;
        }
        return emitter.elapsed + this.overdue + (this.hasStarted ? settings.startDelay : 0);
    }

    /** Whether it has been played and not stopped. */
    public get isOn(): boolean {
        return this.effect.isOn || this.state === "waiting";
    }

    /** Seconds until it stops by itself. */
    public get secondsLeft(): number {
        const { settings, emitter } = this.effect;
        return settings.stopAfter === null || this.state !== "playing"
            ? Infinity
            : this.playedAt + settings.stopAfter - emitter.elapsed;
    }

    public get hasEventsToCome(): boolean {
        return this.nextEvent < this.effect.settings.events.length && this.effect.isOn;
    }

    /** Those of an effect that has been put out pass unheard, and keep it no longer. */
    private get waitsForEvents(): boolean {
        return this.hasEventsToCome && this.effect.emitter.isEmitting;
    }

    /** Returns what that came to. `isEndless` says whether it carries on after a stop, rather than starting again. */
    public play(isEndless = this.effect.settings.isEndless): "restarted" | "switchedOn" | "resumed" {
        const { effect, isHeld: wasHeld, isOn } = this;
        this.isHeld = false;
        if ((!this.hasStarted && !isOn) || (!isEndless && (!this.isRunning || (!isOn && !wasHeld)))) {
            this.seek(0);
            this.isHeld = false;
            return "restarted";
        }
        if (!wasHeld || !this.isRunning) {
            this.playedAt = effect.emitter.elapsed;
        }
        if (isOn || (wasHeld && this.isRunning)) {
            return "resumed";
        }
        this.switchTo("playing");
        this.skipEvents();
        this.isRunning ||= effect.emitter.isEmitting;
        return "switchedOn";
    }

    /** Goes back to before it was played. */
    public unplay(): void {
        this.effect.seek(0);
        this.abandon();
        this.state = "unplayed";
        this.hasEnded = this.hasStarted = false;
        this.dueEvents.length = 0;
    }

    /** Shows nothing until this many seconds have passed, and then starts. */
    public waitFor(seconds: number): void {
        this.unplay();
        this.state = "waiting";
        this.wait = seconds;
        this.isRunning = true;
    }

    /** Takes what is left of the delay out of a step. */
    public countDown(step: { seconds: number }): void {
        const waited = Math.min(this.wait, step.seconds);
        // Steps add up to the delay only within rounding.
        const isOver = step.seconds > 0 && this.wait - waited < 1e-9;
        this.wait -= waited;
        step.seconds -= waited;
        if (isOver) {
            this.start(0);
        }
    }

    /** Call after time has passed. */
    public passEvents(): void {
        const { events } = this.effect.settings;
        while (this.hasEventsToCome && events[this.nextEvent].time <= this.effect.emitter.time) {
            if (this.effect.emitter.isEmitting) {
                this.dueEvents.push({ ...events[this.nextEvent] });
            }
            this.nextEvent++;
        }
    }

    public stop(): void {
        this.switchTo(this.state === "unplayed" ? "unplayed" : "stopped");
        this.isHeld = false;
        this.dueEvents.length = 0;
    }

    /** Stops as its time runs out. Events that are due still fire. */
    public runOut(): void {
        this.switchTo("stopped");
    }

    /** Completes a seek past a stop. Call once the effect knows where it stands. */
    public burnOut(): void {
        const seconds = this.overdue;
        if (seconds > 0) {
            this.overdue = 0;
            this.runOut();
            this.effect.advance({ seconds });
        }
    }

    /** Finishes at once, with nothing alive. */
    public abandon(): void {
        this.effect.abandon();
        this.overdue = 0;
        this.state = this.state === "unplayed" ? "unplayed" : "stopped";
        this.isRunning = this.isHeld = false;
        this.hasEnded = true;
    }

    /** `stopsAt` is on its own clock. */
    public seek(seconds: number, stopsAt = this.effect.settings.stopAfter ?? Infinity): void {
        const { emitter, settings } = this.effect;
        const isHeld = this.isHeld || !this.isOn || (!this.isRunning && emitter.isEmitting);
        const own = seconds - settings.startDelay;
        if (own < 0) {
            this.waitFor(-own);
        } else {
            this.start(Math.min(own, stopsAt));
            this.overdue = Math.max(own - stopsAt, 0);
        }
        this.isHeld = isHeld;
    }

    /** Nothing, if playing it would bring nothing back. */
    public save(): SavedPlayback | undefined {
        const { state, time, isOn, isHeld: isPaused, litLevel, playedAt } = this;
        const { intensity } = this.effect.emitter;
        const isDoused = isOn && !intensity.isLit;
        if (!(this.isRunning || isDoused) || (!this.hasStarted && state !== "waiting")) {
            return undefined;
        }
        const stoppedAt = this.overdue > 0 ? this.effect.emitter.elapsed : isOn ? undefined : this.stoppedAt;
        const fade = intensity.isFading ? { from: intensity.level, seconds: intensity.fadeLeft } : undefined;
        return { time, isOn: isOn && state !== "stopping", isPaused, litLevel, playedAt, stoppedAt, fade };
    }

    /** Carries on from a moment that was saved. */
    public resumeAt({ time, isOn, isPaused, litLevel, playedAt = 0, stoppedAt = Infinity, fade }: SavedPlayback): void {
        const { emitter } = this.effect;
        this.seek(time, stoppedAt);
        Object.assign(this, { isHeld: isPaused, litLevel, playedAt });
        if (fade) {
            this.fade(fade.from, emitter.intensity.target, fade.seconds + this.overdue);
        }
        this.state = !isOn && this.state === "playing" ? "stopping" : this.state;
    }

    public setIntensity(level: number): void {
        this.litLevel = level > 0 ? level : this.litLevel;
        this.fade(0, level, 0);
    }

    public ignite(seconds: number): void {
        const { intensity, isEmitting } = this.effect.emitter;
        const from = isEmitting ? intensity.level : this.isRunning ? intensity.heat : 0;
        // First, so that `play` finds it lit.
        this.effect.setIntensity(this.litLevel);
        if (!isEmitting) {
            this.isHeld = false;
        }
        this.play();
        this.fadeUp(from, seconds);
        this.isRunning ||= this.effect.emitter.isEmitting;
    }

    public fadeUp(from: number, seconds: number): void {
        this.fade(from, this.litLevel, seconds);
    }

    public extinguish(seconds: number): void {
        const { intensity, isEmitting } = this.effect.emitter;
        if (isEmitting && intensity.target > 0) {
            this.effect.puff();
        }
        this.fade(intensity.level, 0, isEmitting ? seconds : 0);
    }

    /** Call after new options, which can give it a target again, or more to emit. */
    public reconsider(): void {
        const { effect } = this;
        if (this.state === "targetLost" && !effect.emitter.attachments.isAnyLost) {
            this.switchTo("playing");
        }
        this.skipEvents();
        this.isRunning ||= (effect.emitter.isEmitting && !effect.isDone) || this.waitsForEvents;
    }

    /** Call after each advance of an effect that is watched. Returns whether it has nothing of its own left to run for. */
    public watch(): boolean {
        const { effect } = this;
        // A one-shot plays on to where its target last was, so that a hit which kills does not break a chain.
        if (effect.followsOthers && effect.isOn && effect.emitter.attachments.isAnyLost && effect.settings.isEndless) {
            this.switchTo("targetLost");
        }
        return this.isRunning && this.state !== "waiting" && !this.waitsForEvents && effect.isDone;
    }

    public finish(): void {
        this.isRunning = false;
        this.hasEnded = true;
    }

    public fade(from: number, to: number, seconds: number): void {
        const { effect } = this;
        const wasEmitting = effect.emitter.isEmitting;
        if (seconds > 0) {
            effect.fadeIntensity(from, to, seconds);
        } else {
            effect.setIntensity(to);
        }
        this.isRunning ||= !wasEmitting && effect.emitter.isEmitting && !effect.isDone;
    }

    private start(seconds: number): void {
        this.state = "playing";
        this.hasStarted = true;
        this.playedAt = this.overdue = 0;
        this.dueEvents.length = 0;
        this.effect.seek(seconds);
        this.isRunning ||= this.effect.emitter.isEmitting;
        this.skipEvents();
    }

    /** Those up to now, unless no time has passed. */
    private skipEvents(): void {
        const { emitter, settings } = this.effect;
        this.nextEvent =
            emitter.elapsed > 0 ? settings.events.findLastIndex(({ time }) => time <= emitter.time) + 1 : 0;
    }

    private switchTo(state: PlaybackState): void {
        this.stoppedAt = this.effect.isOn ? this.effect.emitter.elapsed : this.stoppedAt;
        this.state = state;
        this.effect.switchTo(state === "playing");
    }
}
