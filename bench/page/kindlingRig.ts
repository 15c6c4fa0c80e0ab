import type * as Kindling from "../../index.js";
import type { Api, Library } from "./subjects.js";

/** The script build, on the same Babylon as the page's scene. */
export async function loadScriptBuild(): Promise<Api> {
    Object.assign(window, { BABYLON: await import("@babylonjs/core") });
    const script = document.head.appendChild(Object.assign(document.createElement("script"), { src: "kindling.js" }));
    await new Promise((resolve) => script.addEventListener("load", resolve));
    return (window as unknown as { Kindling: Api }).Kindling;
}

/** One-shots are `spawned` from an idle effect and clean up after themselves, or are `pooled` as the peers' are. */
export function kindlingRig(api: Api, shots: "spawned" | "pooled", simulation?: Kindling.Simulation): Library {
    return (scene, subject) => {
        let template: ReturnType<typeof subject.create> | undefined;
        return {
            add(place, color) {
                const isSpawned = subject.layers[0].burst > 0 && shots === "spawned";
                const create = (): NonNullable<typeof template> => subject.create(api, scene, simulation);
                const vfx = isSpawned ? (template ??= create()) : create();
                vfx.position.copyFrom(place);
                if (color) {
                    vfx.tint = color;
                }
                return {
                    moveTo: (to) => vfx.position.copyFrom(to),
                    setIntensity: (level) => (vfx.intensity = level),
                    fire: () => (isSpawned ? vfx.spawn(place) : vfx.restart()),
                };
            },
            countParticles: () => api.GetVfxSystem(scene).stats.particles,
        };
    };
}
