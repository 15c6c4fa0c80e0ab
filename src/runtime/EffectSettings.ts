import { peakParticles } from "../definition/population.js";
import { geometryOf, isCard, isSweep, type Layer } from "../definition/layer.js";
import type { Needs } from "../rendering/LookMaterials.js";
import type { PinTarget } from "../options/attachTarget.js";
import type { Reach } from "./Bounds.js";
import { DrivenLook, type Simulation } from "../emission/LayerSimulation.js";
import { layerReach, quadReach } from "../definition/reach.js";
import type { AttachSettings } from "../emission/Attachments.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Node } from "@babylonjs/core/node.js";
import { MOTION_TERMS } from "../motion/terms.js";
import type { AnyModule } from "../records/LayerModule.js";

export interface VfxEvent {
    name: string;
    time: number;
}

/** An effect with every default filled in, and what follows from that. Its copies share it, and so start quickly. */
export interface EffectSettings extends AttachSettings, Reach, Needs {
    layers: Layer[];
    /** The meshes and models that it burns or paints. */
    models: readonly TransformNode[];
    /** Whether it has meshes that hide what is behind them. */
    hasSolids: boolean;
    /** Whether a layer has its nearest particles on top. */
    isSorted: boolean;
    /** Without one, each effect has its own. */
    seed: number | undefined;
    simulation: Simulation;
    referenceFrame: Node | null;
    startDelay: number;
    stopAfter: number | null;
    /** In order of time. */
    events: readonly VfxEvent[];
    /** Whether emission would go on for ever if nothing stopped it. */
    isEndless: boolean;
    /** Whether any layer plays once, and so could be over before it can be drawn. */
    hasOneShot: boolean;
    /** Whether its layers must hear of every change, even when they have foreseen nothing. */
    heedsChanges: boolean;
    /** The most that its layers' births keep alive at full strength, and how many cards it has besides. */
    peakBirths: number;
    cards: number;
    /** The largest of its layers'. */
    quadReach: number;
}

function attachTargetsOf(layer: Layer): PinTarget[] {
    const { look, attach, sweep } = layer;
    const ends = look instanceof DrivenLook ? look.attachTargets : isSweep(layer) ? [sweep.source, sweep.tip] : [];
    return [...ends, attach].filter((target) => target !== null);
}

function modulesOf(layer: Layer): AnyModule[] {
    return [geometryOf(layer), ...MOTION_TERMS.filter((term) => term.isOnDemand && term.mover(layer))];
}

function isEndless(layer: Layer): boolean {
    const { loop, rateOverDistance } = layer.emission;
    return layer.parent
        ? isEndless(layer.parent.layer)
        : loop && (layer.look instanceof DrivenLook || rateOverDistance > 0 || peakParticles(layer) > 0);
}

export function settingsOf(
    layers: Layer[],
    common: Pick<EffectSettings, "seed" | "simulation" | "referenceFrame" | "startDelay" | "stopAfter" | "events">,
): EffectSettings {
    const moving = layers.filter((layer) => !isCard(layer));
    const most = (measure: (layer: Layer) => number): number => Math.max(0, ...moving.map(measure));
    const byLayer = layers.filter(({ parent }) => !parent).map(attachTargetsOf);
    const attachTargets = [...new Set(byLayer.flat())];
    const surfaces = [...new Set(layers.flatMap(({ shape }) => shape.mesh ?? []))];
    const painted = layers.flatMap(({ look }) => (look instanceof DrivenLook && look.painted) || []);
    const hasTrail = layers.some(({ emission }) => emission.rateOverDistance > 0);
    const reaches = new Map(layers.map((layer) => [layer, layerReach(layer)]));
    return {
        layers,
        looks: layers.flatMap(({ look, meshShape }) => (meshShape ? [] : [look])),
        meshLooks: layers.flatMap(({ look, meshShape }) => (meshShape ? [look] : [])),
        hasRibbons: layers.some((layer) => geometryOf(layer).listPage),
        hasSolids: layers.some(({ meshShape, blend }) => meshShape && blend !== "additive"),
        isSorted: layers.some(({ onTop }) => onTop === "nearest"),
        extras: [...new Set(layers.flatMap(modulesOf))].filter(({ isOnDemand }) => isOnDemand),
        ...common,
        isEndless: layers.some(isEndless),
        hasOneShot: !layers.every(isEndless),
        heedsChanges: common.simulation.isStepped || attachTargets.length > 0 || hasTrail,
        peakBirths: moving.reduce((sum, layer) => sum + peakParticles(layer), 0),
        cards: layers.length - moving.length,
        attachTargets,
        surfaces,
        models: [...new Set([...surfaces, ...painted])],
        isCentred: byLayer.every((targets) => targets.length > 0),
        reach: Math.max(0, ...reaches.values()),
        quadReach: Math.max(0, ...layers.map(quadReach)),
        windSeconds: most((layer) => layerReach(layer, { node: 0, wind: 1 }) - reaches.get(layer)!),
        inheritSeconds: most((layer) => layerReach(layer, { node: 1, wind: 0 }) - reaches.get(layer)!),
        lifetime: Math.max(
            1,
            most(({ memory }) => memory),
        ),
    };
}
