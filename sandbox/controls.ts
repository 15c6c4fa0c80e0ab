import { Pane } from "tweakpane";
import { GetVfxSystem } from "../index.js";
import type { Hour } from "./camp/Camp.js";
import type { Backend } from "./engine.js";
import { GALLERY } from "./gallery.js";
import type { Sandbox } from "./Sandbox.js";

export function addControls(sandbox: Sandbox, backend: Backend, backends: Partial<Record<string, Backend>>): void {
    const system = GetVfxSystem(sandbox.scene);
    const state = { effect: "Campfire", particleSystem: false, backend, hour: "night" as Hour, bloom: true };
    const pane = new Pane({ title: "Kindling", expanded: innerWidth > 700 });

    const names = Object.fromEntries(Object.keys(GALLERY).map((name) => [name, name]));
    pane.addBinding(state, "effect", { options: names }).on("change", ({ value }) => sandbox.show(GALLERY[value]));
    pane.addBinding(state, "particleSystem", {
        label: "simulation",
        options: { "Aged on the GPU": false, "Babylon ParticleSystem": true },
    }).on("change", ({ value }) => sandbox.useParticleSystem(value));
    // A canvas keeps its first kind of context, so another back end needs a fresh page.
    pane.addBinding(state, "backend", { label: "back end", options: backends }).on("change", ({ value }) => {
        location.search = `backend=${value}`;
    });

    const world = pane.addFolder({ title: "Scene" });
    world
        .addBinding(state, "hour", { options: { Night: "night", Day: "day" } })
        .on("change", ({ value }) => sandbox.camp.setHour(value));
    world.addBinding(state, "bloom").on("change", ({ value }) => sandbox.setBloom(value));
    world.addBinding(system.wind, "x", { label: "wind, m/s", min: -3, max: 3, step: 0.05 });
    world.addBinding(system, "timeScale", { label: "time scale", min: 0, max: 2, step: 0.05 });

    const playback = pane.addFolder({ title: "Playback" });
    for (const action of ["play", "pause", "stop", "restart"] as const) {
        playback.addButton({ title: action }).on("click", () => sandbox.control(action));
    }

    const stats = {
        get particles(): number {
            return system.stats.particles;
        },
        get draws(): number {
            return system.stats.drawCalls;
        },
        get systems(): number {
            return sandbox.shown.effects.flatMap((vfx) => vfx.particleSystems).length;
        },
    };
    const readout = pane.addFolder({ title: "Stats" });
    for (const key of ["particles", "draws", "systems"] as const) {
        readout.addBinding(stats, key, { readonly: true, format: (value) => value.toFixed(0) });
    }
}
