/** What `clone` and `spawn` make of an effect, its place and its children. */
import type { Bone } from "@babylonjs/core/Bones/bone.js";
import { SerializationHelper } from "@babylonjs/core/Misc/decorators.serialization.js";
import type { Node } from "@babylonjs/core/node.js";
import { boneHolderOf } from "../babylonInternals.js";
import { EffectNode, standAt } from "./EffectNode.js";
import type { Plan } from "./Recipe.js";
import { Relatives } from "./Relatives.js";
import { lackOfRoomForEffects } from "./room.js";

/** What copying needs of a `Vfx`. */
interface Copyable extends EffectNode {
    spawned: Spawned<Copyable> | undefined;
    readonly isPlaying: boolean;
    start(): void;
    copy(name: string, plan: Plan): Copyable;
}

/** What a copy that `spawn` made has besides. */
export interface Spawned<Effect> {
    /** Its template, and that one's: its hits fire on them too. */
    templates: Effect[];
    /** The effects under it that were spawned with it. */
    children: Effect[];
}

function isCopied(node: Node): node is Copyable {
    return node instanceof EffectNode && !node.recipe.isForeign;
}

export function cloneCopy(original: Copyable, name: string, newParent?: Node | null, isAlone?: boolean): Copyable {
    original.settleRelatives();
    const copy = original.copy(name, original.plan);
    const holder = boneHolderOf(original);
    SerializationHelper.Clone(() => copy, original);
    copy.name = copy.id = name;
    if (holder && (newParent ?? original.parent) === original.parent) {
        copy.attachToBone(original.parent as Bone, holder).scalingDeterminant = original.scalingDeterminant;
    } else {
        copy.parent = newParent ?? original.parent;
    }
    copy.setEnabled(original.isEnabled(false));
    copy.relatives = Relatives.Of(original);
    if (copy.plan.autoPlay) {
        copy.start();
    }
    copy.playback.setIntensity(original.effect.emitter.intensity.target);
    for (const child of isAlone ? [] : original.getChildren()) {
        child.clone(`${name}.${child.name}`, copy);
    }
    return copy;
}

function markSpawned(copy: Copyable, template: Copyable): Spawned<Copyable> {
    const earlier = template.spawned?.templates.filter((each) => !each.isDisposed()) ?? [];
    return (copy.spawned = { templates: [template, ...earlier], children: [] });
}

function spawnChildren(from: Node, to: Node, effects: Copyable[]): void {
    for (const child of from.getChildren()) {
        const copy = child.clone(`${to.name}.${child.name}`, to, true);
        if (isCopied(child)) {
            markSpawned(copy as Copyable, child);
            effects.push(copy as Copyable);
            (copy as Copyable).playback.setIntensity(child.playback.litLevel);
            (copy as Copyable).start();
        }
        if (copy) {
            spawnChildren(child, copy, effects);
        }
    }
}

/** The copy stands at the template's own `position`, for the caller to change. */
export function spawnCopy(template: Copyable, plan: Plan): Copyable {
    const below = template.getDescendants();
    const effects = below.filter(isCopied);
    const particles = effects.reduce((sum, each) => sum + each.plan.particles, plan.particles);
    const lack = lackOfRoomForEffects(1 + effects.length, particles, template.getScene());
    const copy = template.copy(template.name, plan);
    const { children } = markSpawned(copy, template);
    copy.isReleased = true;
    if (lack) {
        copy.turnAway("spawn", lack);
        return copy;
    }
    copy.billboardMode = template.billboardMode;
    copy.rotationQuaternion = template.rotationQuaternion?.clone() ?? null;
    if (template.parent) {
        standAt(copy, template.computeWorldMatrix(true));
    } else {
        copy.scaling.copyFrom(template.scaling);
        copy.rotation.copyFrom(template.rotation);
    }
    if (below.length > 0) {
        spawnChildren(template, copy, children);
        copy.relatives = Relatives.Of(template);
    }
    copy.start();
    return copy;
}

/** Whether a finished copy must stay for the effects that were spawned with it. If it was put out, so are they. */
export function waitsForChildren({ spawned, effect }: Copyable): boolean {
    const running = spawned?.children.filter(({ playback }) => playback.isRunning) ?? [];
    running.filter(({ isPlaying }) => isPlaying && !effect.emitter.isEmitting).forEach((child) => child.stop());
    return running.length > 0;
}
