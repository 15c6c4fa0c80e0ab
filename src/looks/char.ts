import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import * as v from "valibot";
import { meshesOf, surfaceMesh } from "../options/meshes.js";
import * as is from "../options/values.js";
import { CHAR_BAND, CHAR_RAGGEDNESS, source } from "../overlays/char.glsl.js";
import { takesOverlays } from "../overlays/OverlayPlugin.js";
import { lookFactory } from "./lookFactory.js";
import { overlayLook } from "./overlayLook.js";

const kind = { name: "Char", source, sweeps: true };

const charOptions = {
    /** What is charred. It needs a Standard or a PBR material. */
    mesh: v.optional(surfaceMesh),
    /** Seconds of burning in which the edge crosses the whole mesh. */
    seconds: v.optional(is.seconds),
    /** Of the glowing edge, and of the cracks behind it. */
    color: v.optional(is.color),
};

const DEFAULTS = { seconds: 4, color: [1, 0.36, 0.04] };

/** Little of a mesh lies at either end of the edge's way, so at an even pace nothing would seem to happen there. */
function hurriedAtEnds(progress: number): number {
    return progress + (0.55 * Math.sin(2 * Math.PI * progress)) / (2 * Math.PI) + 0.15 * progress * (1 - progress);
}

function faultOf(mesh: TransformNode | undefined): Error | undefined {
    if (!mesh) {
        return new Error("there is nothing to char; give it a mesh.");
    }
    const materials = meshesOf(mesh)
        .flatMap(({ subMeshes }) => subMeshes ?? [])
        .flatMap((subMesh) => subMesh.getMaterial() ?? []);
    if (materials.length === 0 || materials.some(takesOverlays)) {
        return undefined;
    }
    const found = `${JSON.stringify(mesh.name)} has a ${materials[0].getClassName()}`;
    return new Error(`mesh ${found}; expected a Standard or a PBR material.`);
}

/** Blackens a mesh behind a glowing edge while its layer emits. The layer itself draws nothing. */
export const charLook = lookFactory("charLook", charOptions, DEFAULTS, ({ seconds, ...settings }) =>
    overlayLook({
        ...settings,
        kind,
        momentAt: (burnt) => hurriedAtEnds(Math.min(burnt / seconds, 1)) * (1 + CHAR_RAGGEDNESS + CHAR_BAND),
        fadeSeconds: 1,
        leavesMark: true,
        findFault: () => faultOf(settings.mesh),
    }),
);
