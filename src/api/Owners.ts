import type { Observer } from "@babylonjs/core/Misc/observable.js";
import type { Node } from "@babylonjs/core/node.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { isPresent, meshesOf } from "../options/meshes.js";

const isGone = (node: Node): boolean => node.isDisposed();
/** What has gone does not hide the last flames. */
const isGroupEnabled = (parts: Node[]): boolean => parts.some(isPresent) || parts.every(isGone);

/**
 * An effect's owners are its parent and the meshes that it burns. It hides while one is disabled, and ends with it.
 * Babylon sees to a plain parent. These are the others: each burning mesh, and the mesh whose bone is the parent.
 */
export class Owners {
    private readonly nodes: Node[];
    /** The meshes of each model. It is there while any of them is. */
    private readonly groups: Node[][];
    private readonly observers: Observer<Node>[];

    public constructor(holder: Node | null, models: readonly TransformNode[], onDisposed: (owner: Node) => void) {
        const roots = models.filter((model) => meshesOf(model)[0] !== model);
        // Ahead of the game's own observers, which may throw.
        const watch = (node: Node, act: () => void): Observer<Node> =>
            node.onDisposeObservable.add(act, undefined, true);
        this.nodes = holder ? [holder, ...models] : [...models];
        this.groups = roots.map(meshesOf);
        this.observers = [
            ...this.nodes.map((node) => watch(node, () => onDisposed(node))),
            ...this.groups.flatMap((parts, at) =>
                parts.map((part) =>
                    watch(part, () => void (!roots[at].isDisposed() && parts.every(isGone) && onDisposed(part))),
                ),
            ),
        ];
    }

    public get areEnabled(): boolean {
        for (let index = 0; index < this.nodes.length; index++) {
            if (!this.nodes[index].isEnabled()) {
                return false;
            }
        }
        return this.groups.every(isGroupEnabled);
    }

    public get isAnyDisposed(): boolean {
        return this.nodes.some(isGone) || this.groups.some((parts) => parts.every(isGone));
    }

    public dispose(): void {
        // Later, since one of them may be in the middle of telling its observers.
        this.observers.forEach((observer) => observer.remove(true));
    }
}
