/**
 * Writes the package's entry types from the JSON Schema. Types inferred from valibot lose their doc comments on the way
 * into a .d.ts, and show as hundreds of characters. These are plain, and give each prefab's own defaults.
 */
import { isPlainObject } from "../../src/options/validate.js";
import { defaultsOf, meaningOf, partOptions, toLiteral, type Values } from "./defaults.js";
import { commentOn } from "./docComments.js";
import type { JsonSchema } from "./JsonSchema.js";

/** The types of the schema's definitions that a program writes differently from a file, or that are declared by hand. */
const NAMES: Record<string, string> = {
    color: "core.ColorValue",
    vector2: "core.Vector2Value",
    share2: "core.Vector2Value",
    vector3: "core.Vector3Value",
    extent3: "core.Vector3Value",
    curve: "core.Curve",
    sizeCurve: "core.Curve",
    gradient: "core.Gradient",
    customData: "core.CustomData",
    plane: "core.PlaneValue",
    points: "core.PathValue",
    place: "core.PinTarget",
    look: "core.AnyLook",
    simulation: "core.Simulation",
    texture: "BaseTexture",
    mesh: "TransformNode",
    node: "Node",
    particleMesh: "AbstractMesh | core.MeshData",
    shape: "Shape",
    shapeOrMeasures: "Shape | (ShapeMeasures & { type?: undefined })",
    light: "boolean | LightOptions",
    vectorCurve: "VectorCurve",
    turnCurve: "core.Curve | TurnCurves",
};

const HEAD = `import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type * as core from "./index.js";
export * from "./index.js";`;

const capitalised = (word: string): string => word[0].toUpperCase() + word.slice(1);

export function makeDeclarations({ $defs: defs = {}, properties: file = {} }: JsonSchema): string {
    const lines = [HEAD];
    /** By their text, so that equal groups of options share a name. */
    const named = new Map<string, string>();

    /** `name` is for a group of options; `defaults` are the group's. */
    function typeOf(schema: JsonSchema, name: string, defaults: Values = {}): string {
        const { $ref, anyOf, items, properties, type } = schema;
        if (anyOf) {
            return anyOf.map((form) => typeOf(form, name, defaults)).join(" | ");
        }
        if (properties?.min) {
            return "core.Ranged<number>";
        }
        if (properties) {
            const body = bodyOf(schema, name, defaults);
            return named.get(body) ?? (named.set(body, name), declare(name, body));
        }
        if (items) {
            return `readonly (${typeOf(items as JsonSchema, name)})[]`;
        }
        const values = "const" in schema ? [schema.const] : schema.enum;
        return $ref
            ? NAMES[$ref.split("/").at(-1)!]
            : (values?.map((value) => JSON.stringify(value)).join(" | ") ?? type!.replace("integer", "number"));
    }

    function bodyOf({ properties = {}, required = [] }: JsonSchema, name: string, defaults: Values = {}): string {
        const members = Object.entries(properties).map(([key, schema]) => {
            const usual = defaults[key] ?? schema.default;
            const literal = partOptions(schema) ? undefined : toLiteral(usual);
            const text = `${meaningOf(schema, literal)}${literal ? ` Default: \`${literal}\`.` : ""}${partOptions(schema) ? " `false` leaves it out." : ""}`;
            const type = typeOf(
                schema,
                `${name.replace(/Options$|Definition$/, "")}${capitalised(key)}Options`,
                isPlainObject(usual) ? usual : {},
            );
            const member = required.includes(key) ? `${key}: ${type}` : `${key}?: ${type} | undefined`;
            return `${text && `    /** ${text.trim()} */\n`}    ${member};\n`;
        });
        return `{\n${members.join("")}}`;
    }

    function declare(name: string, body: string): string {
        lines.push(`export type ${name} = ${body};`);
        return name;
    }

    const group = (name: string, schema: JsonSchema, defaults?: Values): string =>
        declare(name, bodyOf(schema, name, defaults));
    group("LightOptions", defs.light.anyOf![1]);
    group("ShapeMeasures", defs.shapeOrMeasures.anyOf![0]);
    group("VectorCurve", defs.vectorCurve);
    group("TurnCurves", defs.turnCurve.anyOf![0]);
    declare("Shape", defs.shape.anyOf!.map((form) => bodyOf({ ...form, required: ["type"] }, "Shape")).join(" | "));
    typeOf(defs.CreateVfx.properties!.layers.items as JsonSchema, "LayerDefinition");
    group("VfxDefinition", defs.CreateVfx);
    lines.push(
        "/** Creates any effect from an array of layers. */",
        "export declare function CreateVfx(name: string, definition: VfxDefinition, scene?: Scene): core.Vfx<VfxDefinition>;",
    );

    for (const { properties: { type, ...properties } = {} } of defs.look.anyOf!.slice(0, -1)) {
        const look = `${type.enum![0]}Look`;
        const options = group(`${capitalised(look)}Options`, { properties });
        lines.push(
            `/** ${commentOn(look)} */`,
            `export declare const ${look}: ((options?: ${options}) => core.Look) & typeof core.${look};`,
        );
    }
    for (const prefab of (file.factory.enum as string[]).slice(1)) {
        const parts = defaultsOf(prefab, defs[prefab]);
        const defaults = {
            ...parts.get("")?.all,
            ...Object.fromEntries([...parts].map(([key, { all }]) => [key, all])),
        };
        const options = group(`${prefab.replace("Create", "")}Options`, defs[prefab], defaults);
        lines.push(`/** ${commentOn(prefab)} */`, `export declare const ${prefab}: core.Prefab<${options}>;`);
    }
    return `${lines.join("\n")}\n`;
}
