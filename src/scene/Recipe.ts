import type { Scene } from "@babylonjs/core/scene.js";
import type * as v from "valibot";
import { peakParticles } from "../definition/layer.js";
import { LIMITS } from "../definition/limits.js";
import type { LookKind } from "../definition/Look.js";
import { validate } from "../definition/validate.js";
import type { EffectSettings } from "../simulation/Effect.js";
import { definition, resolveDefinition, type VfxDefinition } from "./definition.js";

/** How a factory turns its options into a definition. */
export interface Recipe {
    /** The factory's name, for errors. */
    name: string;
    /** Its output must be valid input too, since `set` merges into it. */
    schema: v.GenericSchema<unknown, unknown>;
    toDefinition(options: never): VfxDefinition;
}

/** Options that have passed every check, and what they come to. */
export interface Plan {
    options: unknown;
    settings: EffectSettings;
    autoPlay: boolean;
    disposeOnFinish: boolean;
    /** The most that its own emission can have alive. */
    particles: number;
}

export function refuseAboveLimit(label: string, what: string, particles: number, inUse: number): void {
    if (particles + inUse > LIMITS.particles) {
        throw new Error(
            `${label}: ${what} would keep ${particles} particles alive, and the scene has room for ` +
                `${Math.max(LIMITS.particles - inUse, 0)} more; its limit is ${LIMITS.particles}.`,
        );
    }
}

function requireLanguage(label: string, { source, ownName }: LookKind, scene: Scene): void {
    const [language, backend] = scene.getEngine().isWebGPU
        ? (["wgsl", "WebGPU"] as const)
        : (["glsl", "WebGL2"] as const);
    if (!source[language]) {
        throw new Error(
            `${label}: the look ${JSON.stringify(ownName)} has no ${language}, which ${backend} needs; give DefineLook both languages.`,
        );
    }
}

/** Does everything that can fail, and touches nothing. `inUse` is what the scene's other effects have reserved. */
export function makePlan(
    label: string,
    recipe: Recipe,
    given: unknown,
    ownSeed: number,
    inUse: number,
    scene: Scene,
): Plan {
    const options = validate(label, recipe.schema, given);
    const parsed = validate(label, definition, recipe.toDefinition(options as never));
    const settings = resolveDefinition(parsed, ownSeed);
    let particles = 0;
    settings.layers.forEach((layer, index) => {
        requireLanguage(label, layer.look.kind, scene);
        const { rate, bursts } = layer.emission;
        const what = `${layer.name || `layers[${index}]`}, at a rate of ${rate}${bursts.length > 0 ? " with its bursts" : ""},`;
        refuseAboveLimit(label, what, peakParticles(layer), inUse + particles);
        particles += peakParticles(layer);
    });
    const { autoPlay = true, disposeOnFinish = false } = parsed;
    return { options, settings, autoPlay, disposeOnFinish, particles };
}
