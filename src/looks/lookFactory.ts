import type * as v from "valibot";
import type { Look } from "../definition/Look.js";
import { options, type OptionsInput, type OptionsOutput, validate } from "../definition/validate.js";

/** A function like `smokeLook`. It carries the schemas of its options, so that a prefab can offer them too. */
export interface LookFactory<Entries extends v.ObjectEntries> {
    (options?: OptionsInput<Entries>): Look;
    readonly options: Entries;
    /** Those of its defaults that depend on no other option. */
    readonly defaults: object;
}

export function lookFactory<Entries extends v.ObjectEntries>(
    name: string,
    entries: Entries,
    defaults: object,
    toLook: (options: OptionsOutput<Entries>) => Look,
): LookFactory<Entries> {
    const schema = options(entries);
    const create = (given = {}): Look => {
        const parsed = validate(name, schema, given);
        return Object.assign(toLook(parsed), { origin: { factory: name, options: parsed } });
    };
    return Object.assign(create, { options: entries, defaults });
}
