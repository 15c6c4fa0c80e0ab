import { emissionOptions } from "../../src/definition/layer.js";
import type { Path } from "../../src/options/paths.js";
import { DraftField, type Field } from "../form/Field.js";
import { COMMON, defaultOf, DEFS, formsByType, LAYER, only, partOf, type Properties } from "../form/schema.js";
import type { ExpandedLayer, Expansion } from "../preview/Expansion.js";
import type { Preview } from "../preview/Preview.js";
import type { Work } from "../work/Work.js";
import { flatInForce, inForce } from "./inForce.js";

const { emission: EMISSION, look: _look, ...OF_LAYER } = LAYER.properties!;

/** The name of the part that would make a prefab's layer. */
export function partName(name: string): string {
    return name.split(" ")[0];
}

/** A prefab's options that are not those of every effect, and not its parts. */
export function ownOptions(factory: string): Properties {
    return only(DEFS[factory].properties!, (key) => key !== "layers" && !COMMON.includes(key) && !partOf(factory, key));
}

/** Whether any of a prefab's layers takes its options from among the prefab's own. */
export function isFlat(expansion: Expansion): boolean {
    return lastFlatOf(expansion) >= 0;
}

function lastFlatOf({ draft, layers }: Expansion): number {
    return layers.findLastIndex((layer) => !layer.path && !partOf(draft.factory, partName(layer.name)));
}

/** Where one layer's options are in the draft: in a plain layer, in a prefab's part, or among a prefab's own. */
export class LayerOptions {
    /** Those that it offers, laid flat. A plain layer's look is not among them. */
    public readonly properties: Properties;
    public readonly path: Path;
    /** The place in the list of the layer that they describe. A prefab's own describe its last. */
    private readonly index: number;

    public constructor(
        private readonly work: Work,
        private readonly preview: Preview,
        layer: ExpandedLayer,
    ) {
        const { draft, layers } = preview.expansion;
        const part = partOf(draft.factory, partName(layer.name));
        this.path = layer.path ?? (part ? ["options", partName(layer.name)] : ["options"]);
        this.properties = layer.path ? { ...OF_LAYER, ...EMISSION.properties } : (part ?? ownOptions(draft.factory));
        this.index = layer.path || part ? layers.indexOf(layer) : lastFlatOf(preview.expansion);
    }

    public get layer(): ExpandedLayer {
        return this.preview.expansion.layers[this.index];
    }

    public get lookType(): string {
        return inForce(this.layer).look.type;
    }

    public get lookOptions(): Properties {
        return formsByType("look").get(this.lookType)!;
    }

    /** Of a plain layer. */
    public get look(): Field {
        return new DraftField(this.work, [...this.path, "look"]);
    }

    public field<Value = unknown>(key: string): Field<Value> {
        const isPlain = this.layer.path !== undefined;
        const path = [...this.path, ...(isPlain && key in emissionOptions ? ["emission"] : []), key];
        const schema = this.properties[key];
        const isOfLook = !isPlain && key in this.lookOptions;
        const lookDefault = isOfLook ? { [key]: defaultOf(this.lookOptions[key]) } : {};
        // A prefab's plain number, such as a panel's width, is not the layer's curve of that name.
        const isOwn = !isOfLook && schema.type === "number" && !(key in OF_LAYER) && !(key in emissionOptions);
        return new DraftField(this.work, path, () => {
            const { emission, ...layer } = inForce(this.layer);
            const all: Record<string, unknown> = isPlain
                ? { ...layer, ...emission }
                : flatInForce(this.layer, lookDefault);
            return (isOwn ? undefined : all[key]) ?? defaultOf(schema);
        });
    }

    /** One of the look's options. */
    public lookField<Value = unknown>(key: string): Field<Value> {
        return this.layer.path ? this.look.child(key) : this.field(key);
    }
}
