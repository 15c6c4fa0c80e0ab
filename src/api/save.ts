/** Writes an effect as a file, and as part of a scene that Babylon saves. */
import type { Bone } from "@babylonjs/core/Bones/bone.js";
import type { Color3 } from "@babylonjs/core/Maths/math.color.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { InstancedMesh } from "@babylonjs/core/Meshes/instancedMesh.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import type { Node } from "@babylonjs/core/node.js";
import { boneHolderOf } from "../babylonInternals.js";
import { isBone, isNode, meshOfBone } from "../options/attachTarget.js";
import { meshesOf } from "../options/meshes.js";
import type { VfxFile } from "../format/format.js";
import type { SavedEffect, SavedNode } from "../format/savedScene.js";
import { type Namer, writeFile } from "../format/write.js";
import { DEFAULT_LAYER_MASK } from "../runtime/EffectState.js";
import type { EffectNode } from "./EffectNode.js";
import { withoutIdle } from "./idle.js";
import { GetVfxSystem } from "./VfxSystem.js";

/** What saving needs of a `Vfx`. */
type Saveable = EffectNode &
    NonNullable<SavedEffect["shares"]> & {
        timeScale: number;
        tint: Color3;
        renderingGroupId: number;
        layerMask: number;
    };

export const FOREIGN = "its particles are Babylon's; serialize that system, and wrap it again.";

function unless<Value>(value: Value, usual: Value): Value | undefined {
    return String(value) === String(usual) ? undefined : value;
}

export function transformOf(vfx: Saveable): VfxFile["state"] {
    return {
        position: unless(vfx.position.asArray(), [0, 0, 0]),
        rotation: unless((vfx.rotationQuaternion?.toEulerAngles() ?? vfx.rotation).asArray(), [0, 0, 0]),
        scaling: unless(vfx.scaling.asArray(), [1, 1, 1]),
    };
}

/** `isNamed` writes its factory's name and options, rather than its layers. */
export function toFile(vfx: Saveable, isNamed: boolean, transform?: VfxFile["state"], namer?: Namer): VfxFile {
    vfx.settleRelatives();
    const { name, recipe, plan, effect } = vfx;
    const state = {
        ...transform,
        intensity: unless(effect.emitter.intensity.target, 1),
        litIntensity: effect.emitter.intensity.target > 0 ? undefined : unless(vfx.playback.litLevel, 1),
        timeScale: unless(vfx.timeScale, 1),
        tint: unless(vfx.tint.asArray(), [1, 1, 1]),
        renderingGroupId: unless(vfx.renderingGroupId, 0),
        layerMask: unless(vfx.layerMask, DEFAULT_LAYER_MASK),
        drawnSeed: plan.settings.seed === undefined ? effect.ownSeed : undefined,
    };
    const options = isNamed
        ? withoutIdle(plan.options, plan.idle, "inOptions")
        : withoutIdle(plan.definition, plan.idle, "inDefinition");
    return writeFile(name, isNamed ? recipe.name : "CreateVfx", options, state, namer);
}

/** Without a `uniqueId` if Babylon does not save it. */
function locate(node: Node, holder?: Node | null): SavedNode {
    const bone = isBone(node) ? node : undefined;
    const carrier = bone ? (holder ?? bone.getTransformNode() ?? meshOfBone(bone)) : node;
    const { sourceMesh, skeleton } = (carrier ?? {}) as Partial<InstancedMesh & AbstractMesh>;
    const isSaved = carrier && !carrier.doNotSerialize && !carrier.isDisposed() && !sourceMesh?.doNotSerialize;
    const world = bone
        ? bone.getAbsolutePosition(carrier as AbstractMesh)
        : node.computeWorldMatrix(true).getTranslation();
    return {
        name: node.name,
        uniqueId: isSaved ? (sourceMesh ?? carrier).uniqueId : undefined,
        instance: sourceMesh?.instances.filter((each) => !each.doNotSerialize).indexOf(carrier as InstancedMesh),
        bone: bone && skeleton?.bones.indexOf(bone),
        position: world.asArray().map((value) => value || 0),
    };
}

/** Nothing, if it cannot be written. Whatever is left out is named in a warning. */
export function saveEffect(vfx: Saveable): SavedEffect | undefined {
    const warn = (message: string): undefined => void Logger.Warn(`${vfx.label("serialize")}: ${message}`);
    vfx.settleRelatives();
    const { plan, playback, effect, recipe } = vfx;
    const { models, layers } = plan.settings;
    const meshes = [...models, ...layers.flatMap(({ mesh, meshShape }) => (meshShape && isNode(mesh) ? [mesh] : []))];
    const isUnsaved = (mesh: Node): boolean => locate(mesh).uniqueId === undefined;
    const unsaved = meshes.find(isUnsaved) ?? models.find((model) => meshesOf(model).every(isUnsaved));
    if (recipe.isForeign || unsaved) {
        const cause = unsaved
            ? `the mesh that ${models.includes(unsaved as TransformNode) ? "it burns" : "its particles are"}, ${JSON.stringify(unsaved.name)}, is not saved.`
            : FOREIGN;
        return warn(`only its node is saved, because ${cause}`);
    }
    if (effect.layers.some(({ isCustomised }) => isCustomised)) {
        warn(
            "the update functions, attractors, flow maps, sub-emitters and gravity of its particleSystems are not saved.",
        );
    }
    const nodes: SavedNode[] = [];
    const file = toFile(vfx, recipe.isBuiltIn ?? false, undefined, {
        isForScene: true,
        node(node, path) {
            const saved = locate(node);
            if (saved.uniqueId === undefined) {
                const instead =
                    path === "options.referenceFrame" ? "The effect loads without it" : "Its present position is";
                warn(`${path} is ${JSON.stringify(node.name)}, which is not saved. ${instead}.`);
                saved.instance = undefined;
            }
            return String(nodes.push(saved) - 1);
        },
        texture({ name }, path) {
            warn(
                `${path} is a texture with no URL, whose pixels are not saved. Loading takes the scene's texture of its name, ${JSON.stringify(name ?? "")}, or else the default.`,
            );
            return name || undefined;
        },
    });
    const holder = boneHolderOf(vfx);
    const { wind, gusts, gustSeconds, time, up } = GetVfxSystem(vfx.getScene());
    const { ownIntensity, leaderIntensity, isDoused, isReleased } = vfx;
    const saved = playback.save();
    return {
        file,
        nodes,
        bone: holder ? locate(vfx.parent as Bone, holder) : undefined,
        hasPlayed: (!saved && playback.state !== "unplayed") || undefined,
        playback: saved && { ...saved, isReleased },
        shares: { ownIntensity, leaderIntensity, isDoused },
        weather: wind.length() > 0 ? { wind: wind.asArray(), gusts, gustSeconds, time } : undefined,
        up: unless(up.asArray(), [0, 1, 0]),
    };
}

export function saveNode(vfx: Saveable, record: object): object {
    // Babylon would write a disabled parent's state as the node's own.
    return Object.assign(record, { isEnabled: vfx.isEnabled(false), kindling: saveEffect(vfx) });
}
