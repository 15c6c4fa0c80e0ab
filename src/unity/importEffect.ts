/** One prefab or scene, as one effect. */
import { definition as definitionSchema, resolveDefinition } from "../api/definition.js";
import { faultOf } from "../definition/faults.js";
import type { LayerDefinition } from "../definition/layer.js";
import type { VfxFile } from "../format/format.js";
import { writeFile } from "../format/write.js";
import { LIMITS } from "../options/limits.js";
import { validate } from "../options/validate.js";
import { emitsByItself } from "./emission.js";
import { isFields, number, refuse, within } from "./fields.js";
import { place } from "./hierarchy.js";
import { Layers, namer, type Replacements } from "./Layers.js";
import { findOrigin } from "./origin.js";
import type { Prefab } from "./Prefab.js";
import type { Project } from "./Project.js";
import { isDrawn } from "./renderer.js";
import { sortedReport, type UnityNote } from "./report.js";
import { linksOf } from "./subEmitters.js";
import { System } from "./System.js";

export const LACKS_ITS_SOURCE =
    "this file is a variant, or only refers to other prefabs, and those are not among the files. Import it with its folder, .meta files included, or choose Prefab > Unpack Completely in Unity and save that.";

export interface UnityImport {
    /** For `CreateVfx`. */
    definition: { layers: LayerDefinition[]; seed?: number; autoPlay?: boolean };
    /** The same as an effect file with its images inside, for `ParseVfx` or `JSON.stringify`. */
    file: VfxFile;
    /** What will look different, the most visible first. */
    report: UnityNote[];
}

export interface EffectOptions extends Partial<Replacements> {
    /** Default: that of its root object. */
    name?: string;
    playIfIdle?: boolean;
}

function findSystems(project: Project, prefab: Prefab, report: UnityNote[]): Map<string, System> {
    const { systemIds, missing } = prefab;
    if (systemIds.length > LIMITS.layers) {
        refuse(
            `the file has ${systemIds.length} particle systems, and the limit is ${LIMITS.layers}. In Unity, make a prefab of the effect, and import that.`,
        );
    }
    const unique = namer();
    const systems = new Map<string, System>();
    for (const id of systemIds) {
        const fields = prefab.get(id);
        if (!isFields(fields?.InitialModule)) {
            refuse(`the particle system ${id} is cut off: it has no InitialModule.`);
        }
        const placement = place(prefab, fields);
        const name = unique(placement.name);
        if (!placement.isRemoved) {
            systems.set(
                id,
                within(System.LabelOf(name), () => new System(name, fields, placement, prefab, project, report)),
            );
        }
    }
    if (systems.size === 0) {
        refuse(
            missing.size > 0 || (prefab.hasStubs && project.paths.length === 0)
                ? LACKS_ITS_SOURCE
                : "there is no particle system in this file. Import the prefab that has the Particle System component; a VFX Graph cannot be imported.",
        );
    }
    if (missing.size > 0) {
        const message = `${missing.size} of them are not among the files, so any systems in them are missing. Import the folder that has them, .meta files included. The first has the guid ${[...missing][0]}.`;
        report.push({ layer: null, setting: "Nested prefabs", status: "left out", message });
    }
    return systems;
}

function decideEmission(system: System, isIdleFile: boolean): boolean {
    if (!system.placement.isActive) {
        system.leaveOut("Emission", "Its object is inactive, so it emits nothing. Give the layer a rate to see it.");
    } else if (!emitsByItself(system) && (isDrawn(system) || system.isOn("Trail"))) {
        if (isIdleFile) {
            system.approximate(
                "Emission",
                "It is off, as when a script emits. It plays at its stored rate unless playIfIdle is false.",
            );
            return true;
        }
        system.leaveOut("Emission", "It is off, as in Unity, so it emits only when you call emit.");
    }
    return emitsByItself(system);
}

/** Unity has these for each system, and Kindling for the whole effect. */
function readPlayback(systems: System[]): Pick<UnityImport["definition"], "seed" | "autoPlay"> {
    const shown = systems.filter((system) => isDrawn(system) && emitsByItself(system));
    const seeded = shown.filter(({ seed }) => seed !== undefined);
    const waiting = systems.filter(({ fields }) => number(fields, "playOnAwake", 1) === 0);
    const [isSeeded, waits] = [seeded.length > 0 && seeded.length === shown.length, waiting.length === systems.length];
    for (const system of isSeeded ? [] : seeded) {
        system.approximate(
            "Main: Random Seed",
            "Other systems have none, so each copy differs. Give the effect a seed to fix them all.",
        );
    }
    for (const system of waits ? [] : waiting.filter(isDrawn)) {
        system.approximate("Play On Awake", "It is off, but this system plays with the others.");
    }
    return { ...(isSeeded && { seed: seeded[0].seed }), ...(waits && { autoPlay: false }) };
}

/** Far to near, as Unity sorts renderers that stand in one place. */
function drawOrder({ placement: { renderer = {} } }: System): number {
    return (
        number(renderer, "m_SortingLayer") * 1e12 +
        number(renderer, "m_SortingOrder") * 1e6 -
        number(renderer, "m_SortingFudge")
    );
}

export function importEffect(project: Project, prefab: Prefab, options: EffectOptions): UnityImport {
    const { looks = new Map(), textures = new Map(), meshes = new Map(), playIfIdle = true } = options;
    const report: UnityNote[] = [];
    const byId = findSystems(project, prefab, report);
    const systems = [...byId.values()];
    const builder = new Layers(byId, findOrigin(systems, prefab.isScene, report), { looks, textures, meshes });
    const children = new Set(systems.flatMap((system) => linksOf(system).map(({ id }) => byId.get(id))));
    const roots = systems.filter((system) => !children.has(system));
    const isIdleFile = playIfIdle && !roots.some(emitsByItself);
    roots.forEach((system) => builder.addRoot(system, decideEmission(system, isIdleFile)));
    // Sub-emitters that nothing starts.
    systems.forEach((system) => builder.made.has(system) || builder.addRoot(system, false));

    const layers = systems
        .toSorted((a, b) => drawOrder(a) - drawOrder(b))
        .flatMap((system) => builder.made.get(system)!);
    const names = layers.map(({ name }) => name);
    const unknown = [...looks.keys(), ...textures.keys(), ...meshes.keys()].find((name) => !names.includes(name));
    if (unknown !== undefined) {
        refuse(
            `there is no layer ${JSON.stringify(unknown)}; expected one of ${names.map((name) => JSON.stringify(name)).join(", ")}.`,
        );
    }
    const definition = { ...readPlayback(roots.length > 0 ? roots : systems), layers };
    const parsed = validate("its effect", definitionSchema, definition);
    for (const layer of resolveDefinition("its effect", parsed).layers) {
        const fault = faultOf(layer, false);
        void (fault && refuse(`the layer ${JSON.stringify(layer.name)} ${fault}.`));
    }
    // What the caller gave is written by name, and need not have one.
    const nameOf = ({ name }: { name: string }, path: string): string => name || path;
    const { name = systems[0].placement.rootName } = options;
    const file = writeFile(name, "CreateVfx", parsed, undefined, { node: nameOf, texture: nameOf });
    return { definition, file, report: sortedReport(report) };
}
