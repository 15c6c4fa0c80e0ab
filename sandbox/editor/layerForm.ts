/** The controls of one layer. Options that could do nothing in it are left out. */
import { emissionOptions, motionOptions } from "../../src/definition/layer.js";
import { withValue } from "../../src/options/paths.js";
import { h } from "../dom.js";
import { choice, controlFor, CRATE, switched, typedRows } from "../form/controls.js";
import { Field } from "../form/Field.js";
import { section } from "../form/layout.js";
import { customDataRows } from "../form/overLife.js";
import { defaultOf, LAYER } from "../form/schema.js";
import { CUSTOM_DATA } from "../form/wording.js";
import type { ExpandedLayer } from "../preview/Expansion.js";
import type { Work } from "../work/Work.js";
import { channelViews } from "./channels.js";
import { isIdle } from "./inForce.js";
import type { LayerOptions } from "./LayerOptions.js";

const SECTIONS = ["Appearance", "Custom data", "Look", "Emission", "Motion"] as const;
const FIRST = ["size", "color", "glow"];

function sectionOf(key: string, { layer, lookOptions }: LayerOptions): (typeof SECTIONS)[number] {
    if (!layer.path && (key in lookOptions || !(key in LAYER.properties! || key in emissionOptions))) {
        return "Look";
    }
    if (key in emissionOptions || key === "period") {
        return "Emission";
    }
    return key === "customData" ? "Custom data" : key in motionOptions ? "Motion" : "Appearance";
}

/** A layer that has no mesh gets the crate, since it could not be given one before it is of that geometry. */
function geometryRow(work: Work, options: LayerOptions): HTMLElement {
    const { name, id, usual } = options.field("geometry");
    const set = (geometry: string | undefined): void => {
        const needsMesh = geometry === "mesh" && !options.layer.parsed.mesh;
        const base = needsMesh ? withValue(work.draft, [...options.path, "mesh"], CRATE) : work.draft;
        work.edit([...options.path, name], geometry, true, base);
    };
    const read = (): string | undefined => (options.field(name).isSet ? options.field<string>(name).value : undefined);
    return choice(new Field(name, id, read, set, usual), options.properties.geometry.enum as string[]);
}

function parentRows(options: LayerOptions, layers: ExpandedLayer[]): HTMLElement {
    const field = options.field("from").labelled("Born from a layer");
    const { layer: _, ...rest } = options.properties.from.anyOf![0].properties!;
    const names = layers.filter((each) => each !== options.layer).flatMap(({ parsed }) => parsed.name || []);
    const rows = (): HTMLElement[] => [
        // A prefab's `from` is checked whole, and so is written whole.
        choice(field.piece("layer"), names),
        ...Object.entries(rest).map(([key, schema]) => controlFor(field.piece(key, defaultOf(schema)), schema)),
    ];
    const element = switched(field, rows, { layer: names[0] }, null);
    return Object.assign(element, { hidden: names.length === 0 });
}

export function layerForm(work: Work, options: LayerOptions, layers: ExpandedLayer[]): HTMLElement[] {
    const { layer, properties, lookType } = options;
    const meanings = CUSTOM_DATA[lookType];
    const control = (key: string): HTMLElement => {
        const special: Record<string, (() => HTMLElement) | undefined> = {
            customData: () => customDataRows(options.field(key), meanings!),
            geometry: () => geometryRow(work, options),
            from: () => parentRows(options, layers),
        };
        return special[key]?.() ?? controlFor(options.field(key), properties[key]);
    };
    const keys = Object.keys(properties)
        .filter(
            (key) => sectionOf(key, options) === "Look" || !(isIdle(layer, key) || (key === "customData" && !meanings)),
        )
        .sort((a, b) => Number(FIRST.includes(b)) - Number(FIRST.includes(a)));
    const sections = SECTIONS.flatMap((title) => {
        const own = keys.filter((key) => sectionOf(key, options) === title);
        const isPlainLook = title === "Look" && layer.path;
        const rows = (): Node[] =>
            isPlainLook ? typedRows(options.look as Field<{ type?: string } | undefined>, "look") : own.map(control);
        return own.length > 0 || isPlainLook ? [section(title, rows, title === "Look")] : [];
    });
    const textures = section("Texture channels", () => channelViews(layer.resolved.look.textures));
    return [h("h2", {}, layer.name), ...sections, textures];
}
