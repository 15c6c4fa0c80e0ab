import type * as v from "valibot";
import type { Look } from "../definition/Look.js";
import { options, type OptionsInput, type OptionsOutput, validate } from "../definition/validate.js";

/** A function like `smokeLook`. It carries the schemas of its options, so that a prefab can offer them too. */
export interface LookFactory<Entries extends v.ObjectEntries> {
    (options?: OptionsInput<Entries>): Look;
    readonly options: Entries;
}

export function lookFactory<Entries extends v.ObjectEntries>(
    name: string,
    entries: Entries,
    toLook: (options: OptionsOutput<Entries>) => Look,
): LookFactory<Entries> {
    const schema = options(entries);
    return Object.assign((given = {}) => toLook(validate(name, schema, given)), { options: entries });
}
