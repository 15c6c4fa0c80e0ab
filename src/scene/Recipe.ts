import type { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type * as v from "valibot";
import { PAGE_SLOTS } from "../data/layout.glsl.js";
import { peakParticles } from "../definition/layer.js";
import { LIMITS } from "../definition/limits.js";
import type { LookKind } from "../definition/Look.js";
import { validate } from "../definition/validate.js";
import type { EffectSettings } from "../simulation/EffectSettings.js";
import { definition, type ParsedDefinition, resolveDefinition, type VfxDefinition } from "./definition.js";
import { GetVfxSystem } from "./VfxSystem.js";

/** How a factory turns its options into a definition. */
export interface Recipe {
    /** The factory's name, for errors. */
    name: string;
    /** Its output must be valid input too, since `set` merges into it. */
    schema: v.GenericSchema<unknown, unknown>;
    toDefinition(options: never): VfxDefinition;
    /** Whether its particles are a game's own, which no file can hold. */
    isForeign?: boolean;
    /** Called for each effect made from it, copies included. */
    onCreate?(node: Node): void;
}

/** Options that have passed every check, and what they come to. */
export interface Plan {
    options: unknown;
    definition: ParsedDefinition;
    settings: EffectSettings;
    autoPlay: boolean;
    disposeOnFinish: boolean;
    outliveParent: boolean;
    /** The most that its own emission can have alive, counting no layer as less than a page. */
    particles: number;
}

/** `freed` is what the effect that asks has reserved already. */
export function requireRoom(label: string, what: string, particles: number, scene: Scene, freed = 0): void {
    const room = LIMITS.particles - (GetVfxSystem(scene).stage?.particlesInUse ?? 0) + freed;
    if (particles > room) {
        throw new Error(
            `${label}: ${what} would keep ${particles} particles alive, and the scene has room for ` +
                `${Math.max(room, 0)} more; its limit is ${LIMITS.particles}.`,
        );
    }
}

export function requireRoomForEffect(label: string, plan: Plan, scene: Scene): void {
    if ((GetVfxSystem(scene).stage?.effectCount ?? 0) >= LIMITS.effects) {
        throw new Error(
            `${label}: the scene has ${LIMITS.effects} effects, which is its limit; dispose of some first.`,
        );
    }
    requireRoom(label, "the effect", plan.particles, scene);
}

export function requireLanguage(label: string, { source, ownName }: LookKind, scene: Scene): void {
    const [language, backend] = scene.getEngine().isWebGPU
        ? (["wgsl", "WebGPU"] as const)
        : (["glsl", "WebGL2"] as const);
    if (!source[language]) {
        throw new Error(
            `${label}: the look ${JSON.stringify(ownName)} has no ${language}, which ${backend} needs; give DefineLook both languages.`,
        );
    }
}

/** Does everything that can fail, and touches nothing. `freed` is what the plan that this replaces has reserved. */
export function makePlan(label: string, recipe: Recipe, given: unknown, scene: Scene, freed = 0): Plan {
    const options = validate(label, recipe.schema, given);
    const made = recipe.toDefinition(options as never);
    const parsed = made === options ? (made as ParsedDefinition) : validate(label, definition, made);
    const settings = resolveDefinition(parsed);
    let particles = 0;
    settings.layers.forEach((layer, index) => {
        requireLanguage(label, layer.look.kind, scene);
        const { rate, bursts } = layer.emission;
        const what = `${layer.name || `layers[${index}]`}, at a rate of ${rate}${bursts.length > 0 ? " with its bursts" : ""},`;
        requireRoom(label, what, peakParticles(layer), scene, freed - particles);
        particles += Math.max(peakParticles(layer), PAGE_SLOTS);
    });
    const { autoPlay = true, disposeOnFinish = false, outliveParent = false } = parsed;
    return { options, definition: parsed, settings, autoPlay, disposeOnFinish, outliveParent, particles };
}
