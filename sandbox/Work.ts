import { Observable } from "@babylonjs/core/Misc/observable.js";
import type { VfxFile } from "../index.js";

export type Path = readonly (string | number)[];

/** What the artist is working on. */
export interface Draft {
    file: VfxFile;
    /** The gallery's exhibit that it began as. */
    exhibit?: string;
}

const MAX_UNDO = 200;

export function valueAt(root: unknown, path: Path): unknown {
    return path.reduce((value, key) => (value as Record<string, unknown> | undefined)?.[key], root);
}

/** A copy with another value at the path, or with none. */
export function withValue<Root>(root: Root, [key, ...rest]: Path, value: unknown): Root {
    if (key === undefined) {
        return value as Root;
    }
    const child = withValue(valueAt(root, [key]), rest, value);
    if (Array.isArray(root)) {
        return (child === undefined ? root.toSpliced(key as number, 1) : root.with(key as number, child)) as Root;
    }
    const { [key]: _, ...others } = (typeof root === "object" ? (root ?? {}) : {}) as Record<string, unknown>;
    return (child === undefined ? others : { ...(typeof root === "object" && root), [key]: child }) as Root;
}

/** The draft and its history. A draft that cannot be shown is never taken. */
export class Work {
    /** With true, more has changed than the control in hand shows. */
    public readonly onChangedObservable = new Observable<boolean>();
    private readonly past: Draft[] = [];
    private readonly future: Draft[] = [];
    /** Edits of one option are one step to undo, until the pointer or the key is let go. */
    private gesture: string | undefined;

    public constructor(
        public draft: Draft,
        /** Throws if the draft is wrong. */
        private readonly show: (draft: Draft) => void,
        private readonly report: (error: unknown) => void,
    ) {}

    public get canUndo(): boolean {
        return this.past.length > 0;
    }

    public get canRedo(): boolean {
        return this.future.length > 0;
    }

    /** Returns whether the draft was taken. */
    public replace(draft: Draft, rebuilds = true, gesture?: string): boolean {
        const before = this.draft;
        if (!this.tryToShow(draft)) {
            return false;
        }
        if (gesture === undefined || gesture !== this.gesture) {
            this.past.push(before);
            this.past.splice(0, this.past.length - MAX_UNDO);
        }
        this.gesture = gesture;
        this.future.length = 0;
        this.onChangedObservable.notifyObservers(rebuilds);
        return true;
    }

    /** `path` starts at the file. */
    public edit(path: Path, value: unknown, rebuilds = false): void {
        const file = withValue(this.draft.file, path, value);
        if (!this.replace({ ...this.draft, file }, rebuilds, rebuilds ? undefined : path.join())) {
            this.onChangedObservable.notifyObservers(true);
        }
    }

    public endGesture(): void {
        this.gesture = undefined;
    }

    public undo(): void {
        this.travel(this.past, this.future);
    }

    public redo(): void {
        this.travel(this.future, this.past);
    }

    private travel(from: Draft[], to: Draft[]): void {
        const before = this.draft;
        if (from.length > 0 && this.tryToShow(from.at(-1)!)) {
            from.pop();
            to.push(before);
            this.endGesture();
            this.onChangedObservable.notifyObservers(true);
        }
    }

    private tryToShow(draft: Draft): boolean {
        try {
            this.show(draft);
        } catch (error) {
            this.report(error);
            return false;
        }
        this.draft = draft;
        return true;
    }
}
