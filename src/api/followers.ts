/** An effect that is under another, directly or through plain nodes, follows that one's controls and clock. */
import type { Node } from "@babylonjs/core/node.js";
import { hasChildren } from "../babylonInternals.js";
import type { Playback } from "../runtime/Playback.js";
import type { Plan } from "./Recipe.js";

interface Effect extends Node {
    playback: Playback;
    plan: Plan;
}

const NONE: readonly never[] = [];

function isEffect(node: Node): node is Effect {
    return (node as Partial<Effect>).playback !== undefined;
}

export function leaderOf<Leader extends Effect>(node: Leader): Leader | undefined {
    let { parent }: Node = node;
    while (parent && !isEffect(parent)) {
        ({ parent } = parent);
    }
    return (parent as Leader | null) ?? undefined;
}

/** The nearest effects below a node. */
export function followersOf<Follower extends Effect>(node: Node): readonly Follower[] {
    return hasChildren(node)
        ? node.getChildren().flatMap((child) => (isEffect(child) ? (child as Follower) : followersOf<Follower>(child)))
        : NONE;
}

/** Whether it would emit for ever, itself or through its followers. */
export function isEndless(effect: Effect): boolean {
    const { isEndless: isOwn, layers } = effect.plan.settings;
    return isOwn || (layers.length === 0 && followersOf(effect).some(isEndless));
}

/**
 * Whether an effect that is over has to run on for its followers. It does not for one that burns for ever, unless
 * it has no layers, and so is only their group.
 */
export function isWaitedFor(follower: Effect, leader: Effect): boolean {
    const { isRunning, isOn } = follower.playback;
    return (
        isRunning &&
        (!isOn ||
            !isEndless(follower) ||
            follower.plan.settings.stopAfter !== null ||
            leader.plan.settings.layers.length === 0)
    );
}

/** Whether it is paused, or an effect above it is. */
export function isHeld(effect: Effect): boolean {
    const leader = leaderOf(effect);
    return effect.playback.isHeld || (leader !== undefined && isHeld(leader));
}
