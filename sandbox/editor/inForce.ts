/** The values that a layer runs with, whether the draft, its prefab or a default gives them. */
import { HEAT_DEFAULTS } from "../../src/definition/heat.js";
import { idleOptionsOf } from "../../src/definition/idleOptions.js";
import { emissionOptions, type Layer, lightOf, type ParsedLayer } from "../../src/definition/layer.js";
import { flightOf } from "../../src/motion/collision.js";
import { mergeOptions } from "../../src/options/merge.js";
import { withValue } from "../../src/options/paths.js";
import { type ExpandedLayer, written } from "../preview/Expansion.js";
import type { WrittenLayer } from "../work/Draft.js";

const known = new WeakMap<Layer, WrittenLayer>();

function workOut(layer: Layer): WrittenLayer {
    const { parent: _parent, meshShape: _shape, ...options } = layer;
    const [x = 0, y = 0] = layer.look.kind.neutralCustom1 ?? [];
    const axes = { x: 0, y: 0, z: 0, space: "local" };
    return written({
        ...options,
        emission: { ...layer.emission, from: layer.emission.from && { on: "death", ...layer.emission.from } },
        space: layer.isCarried ? "local" : layer.space,
        tint: layer.tint ?? "#fff",
        velocity: { ...axes, ...layer.velocity },
        force: { ...axes, ...layer.force },
        customData: mergeOptions({ custom1: { x, y } }, layer.customData),
        collision: layer.collision && flightOf(layer),
        light: layer.light && lightOf(layer),
        heat: layer.heat && mergeOptions(HEAT_DEFAULTS, layer.heat === true ? {} : layer.heat),
    });
}

/** As a file would write them. */
export function inForce({ resolved }: ExpandedLayer): WrittenLayer {
    return known.get(resolved) ?? known.set(resolved, workOut(resolved)).get(resolved)!;
}

/** The same laid flat, as a prefab has them. Where it offers a look's option, that hides the layer's of its name. */
export function flatInForce(layer: ExpandedLayer, lookDefaults: object): Record<string, unknown> {
    const { look, emission, sweep, ...options } = inForce(layer);
    return { ...options, ...emission, ...(sweep as object), width: options.size, ...lookDefaults, ...look };
}

/** Whether the option could do nothing in this layer, whatever its value. */
export function isIdle({ parsed }: ExpandedLayer, key: string): boolean {
    const path = key in emissionOptions ? ["emission", key] : [key];
    const other = key === "geometry" ? "fixed" : key === "shape" && parsed.shape?.mesh ? parsed.shape : "other";
    const trial = withValue<ParsedLayer>(parsed, path, other);
    return idleOptionsOf(trial).some((idle) => idle.path.at(-1) === key);
}
