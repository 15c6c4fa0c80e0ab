import { type Path, valueAt, withValue } from "../../src/options/paths.js";
import type { Work } from "../work/Work.js";
import { words } from "./wording.js";

/** One option, as a control sees it. */
export class Field<Value = unknown> {
    public label: string;

    public constructor(
        public readonly name: string,
        /** Unique in the form. */
        public readonly id: string,
        protected readonly read: () => Value | undefined,
        /** `undefined` takes the option out of the file. */
        public readonly set: (value: Value | undefined, rebuilds?: boolean) => void,
        /** What is in force when the file does not say, or nothing if that is not known. */
        public readonly usual: () => unknown = () => undefined,
    ) {
        this.label = words(name);
    }

    public get isSet(): boolean {
        return this.read() !== undefined;
    }

    public get value(): Value {
        return (this.read() ?? this.usual()) as Value;
    }

    /** One option of a group. */
    public child<Child = unknown>(key: string | number, usual?: unknown): Field<Child> {
        return this.piece(key, usual);
    }

    /** One piece of a value that is replaced whole. */
    public piece<Piece = unknown>(key: string | number, usual?: unknown): Field<Piece> {
        return new Field(
            String(key),
            `${this.id}.${key}`,
            () => valueAt(this.value, [key]) as Piece,
            (piece, rebuilds) => this.set(withValue(this.value, [key], piece), rebuilds),
            () => usual,
        );
    }

    /** Changes the value from one form to another, such as from on to off. `fresh` is what that form starts as. */
    public switchForm(_from: string, _to: string, fresh: Value | undefined): void {
        this.set(fresh, true);
    }

    public labelled(label: string): this {
        return Object.assign(this, { label });
    }
}

/** An option in the draft. Each option of its group is set by itself, and each of its forms is remembered. */
export class DraftField<Value = unknown> extends Field<Value> {
    public constructor(
        private readonly work: Work,
        private readonly path: Path,
        usual?: () => unknown,
    ) {
        super(
            String(path.at(-1)),
            path.join("."),
            () => valueAt(work.draft, path) as Value,
            (value, rebuilds) => work.edit(path, value, rebuilds),
            usual,
        );
    }

    public override child<Child = unknown>(key: string | number, usual?: unknown): Field<Child> {
        return new DraftField(this.work, [...this.path, key], () => valueAt(this.usual(), [key]) ?? usual);
    }

    public override switchForm(from: string, to: string, fresh: Value | undefined): void {
        const { work, id } = this;
        const shelved = work.draft.sandbox?.shelved ?? {};
        const { [`${id} ${to}`]: kept, ...others } = shelved;
        const base = withValue(work.draft, ["sandbox", "shelved"], { ...others, [`${id} ${from}`]: this.read() });
        const isOff = fresh === false || fresh === null || to === "false";
        work.edit(this.path, !isOff && `${id} ${to}` in shelved ? kept : fresh, true, base);
    }
}
