/** The controls of the whole effect. */
import { checkbox } from "../dom.js";
import { controlFor, controlsFor } from "../form/controls.js";
import { DraftField } from "../form/Field.js";
import { plainRow, section } from "../form/layout.js";
import { COMMON, DEFS, only, partOf } from "../form/schema.js";
import { words } from "../form/wording.js";
import type { Preview } from "../preview/Preview.js";
import { toast } from "../toast.js";
import type { Work } from "../work/Work.js";
import { inForce } from "./inForce.js";
import { isFlat, ownOptions, partName } from "./LayerOptions.js";

/** Leaves a prefab's part out, or brings it back with the settings that it had. */
export function switchPart(work: Work, part: string, isOn: boolean): void {
    const field = new DraftField(work, ["options", part]);
    // On a burning mesh, `flame: false` would take `fire` with it.
    const isOffByDefault = !isOn && part === "flame" && partOf(work.draft.factory, "fire");
    if (isOn && field.value) {
        toast(`${words(part)} comes from a part that is switched off.`);
    } else {
        field.switchForm(String(!isOn), String(isOn), isOffByDefault ? undefined : isOn && {});
    }
}

/** What the effect's layers show of the options that its prefab hands on to them. */
function handedOn({ expansion: { layers } }: Preview): object {
    const own = layers.filter(({ path }) => !path).map(inForce);
    const path = own.map(({ shape }) => shape as { type: string; points: unknown }).find(({ type }) => type === "path");
    return { light: own.findLast(({ light }) => light)?.light, path: path?.points, ground: 0 };
}

/** A prefab's own options, unless they are those of one of its layers, and a tick for each of its parts. */
export function prefabForm(work: Work, preview: Preview): HTMLElement[] {
    const { draft, own } = preview.expansion;
    const options = new DraftField(work, ["options"], () => handedOn(preview));
    const parts = Object.keys(DEFS[draft.factory].properties!).filter((key) => partOf(draft.factory, key));
    const isUsed = (key: string): boolean => !own.idle.some(({ inOptions }) => `${inOptions}` === key);
    const properties = isFlat(preview.expansion) ? {} : only(ownOptions(draft.factory), isUsed);
    const tick = (part: string): HTMLElement => {
        const isOn = own.definition.layers.some(({ name }) => partName(name!) === part);
        const element = plainRow(
            words(part),
            checkbox(words(part), isOn, () => switchPart(work, part, !isOn)),
        );
        element.dataset.option = `options.${part}`;
        return element;
    };
    const rows = (): Node[] => [...controlsFor(options, properties), ...parts.map(tick)];
    return parts.length > 0 ? [section("Prefab", rows)] : [];
}

export function effectForm(work: Work): HTMLElement {
    const state = { position: [0, 0, 0], rotation: [0, 0, 0], scaling: [1, 1, 1] };
    return section("Whole effect", () => [
        ...controlsFor(
            new DraftField(work, ["options"]),
            only(DEFS[work.draft.factory].properties!, (key) => COMMON.includes(key)),
        ),
        ...Object.entries(state).map(([key, usual]) =>
            controlFor(new DraftField(work, ["state", key], () => usual), { $ref: "vector3" }),
        ),
    ]);
}
