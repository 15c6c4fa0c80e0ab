import { GetVfxSystem } from "../../index.js";
import { byId } from "../dom.js";
import type { Preview } from "../preview/Preview.js";

const STATS_MS = 500;

/** The timeline, and the statistics over the view. */
export function addTimeline(preview: Preview): void {
    const { scene } = preview;
    const [slider, play] = [byId<HTMLInputElement>("time"), byId("play")];
    play.onclick = () => preview.setPaused(!preview.isPaused);
    byId("restart").onclick = () => preview.seek(0);
    slider.oninput = () => {
        preview.setPaused(true);
        preview.seek(slider.valueAsNumber);
    };
    const setText = (id: string, text: string): unknown =>
        byId(id).textContent !== text && (byId(id).textContent = text);
    let [statsTime, frames, busy, frameStart] = [0, 0, 0, 0];
    scene.onBeforeAnimationsObservable.add(() => (frameStart = performance.now()));
    scene.onAfterRenderObservable.add(() => {
        const now = performance.now();
        Object.assign(slider, { max: preview.length, valueAsNumber: preview.time, disabled: preview.isDemo });
        setText("play", preview.isPaused ? "Play" : "Pause");
        setText("clock", `${preview.time.toFixed(2)} s`);
        frames++;
        busy += now - frameStart;
        if (now - statsTime > STATS_MS) {
            const { effects, particles, drawCalls } = GetVfxSystem(scene).stats;
            const systems = preview.effects.reduce((sum, vfx) => sum + vfx.particleSystems.length, 0);
            const counts = {
                effect: effects,
                particle: particles,
                draw: drawCalls,
                ...(systems > 0 && { ParticleSystem: systems }),
            };
            const counted = Object.entries(counts).map(
                ([name, count]) => `${count.toLocaleString("en")} ${name}${count === 1 ? "" : "s"}`,
            );
            setText(
                "stats",
                [
                    ...counted,
                    `${(busy / frames).toFixed(1)} ms`,
                    `${Math.round((1000 * frames) / (now - statsTime))} fps`,
                ].join(" · "),
            );
            [statsTime, frames, busy] = [now, 0, 0];
        }
    });
}
