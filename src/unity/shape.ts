/** Where a system stands, and where its particles are born. */
import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { LayerDefinition } from "../definition/layer.js";
import type { Shape } from "../definition/shape.js";
import { clamp } from "./curves.js";
import { axisOf, scaleAlong } from "./hierarchy.js";
import type { System } from "./System.js";
import { type Fields, group, number, vector } from "./UnityFile.js";

const RADIANS = Math.PI / 180;
/** Our shapes open along +Y, and Unity's along +Z. */
const Y_TO_Z = Quaternion.RotationAxis(Vector3.Right(), Math.PI / 2);

/** Unity's ParticleSystemShapeType, in order. */
const TYPES = [
    "Sphere",
    "Sphere Shell",
    "Hemisphere",
    "Hemisphere Shell",
    "Cone",
    "Box",
    "Mesh",
    "Cone Shell",
    "Cone Volume",
    "Cone Volume Shell",
    "Circle",
    "Circle Edge",
    "Edge",
    "Mesh Renderer",
    "Skinned Mesh Renderer",
    "Box Shell",
    "Box Edge",
    "Donut",
    "Rectangle",
    "Sprite",
    "Sprite Renderer",
];

function euler(rotation: Quaternion): number[] {
    return rotation
        .toEulerAngles()
        .asArray()
        .map((angle) => (Math.abs(angle) < 1e-7 ? 0 : angle));
}

/** A number in old files, and `{ value, mode }` in new ones. */
function measure(system: System, module: Fields, key: string, otherwise: number): number {
    system.leaveOutUnless("Shape", group(module, key), ["mode", `${key} mode`], ["spread", `${key} spread`]);
    return Math.abs(number(group(module, key), "value", number(module, key, otherwise)));
}

function readForm(system: System, module: Fields, scale: number[]): Shape {
    const name = TYPES[number(module, "type", 4)] ?? "An unknown shape";
    const radius = measure(system, module, "radius", 1);
    const thickness = /Shell|Circle Edge/.test(name) ? 0 : clamp(number(module, "radiusThickness", 1), 0, 1);
    const arc = clamp(measure(system, module, "arc", 360) * RADIANS, 0, 2 * Math.PI);
    // Mirrored, so that an arc runs from +X toward Unity's +Y.
    const stretched = { scale: [scale[0], scale[2], arc < 2 * Math.PI ? -scale[1] : scale[1]] };
    if (/^(Sphere|Hemisphere)/.test(name)) {
        if (arc < 2 * Math.PI) {
            system.leaveOut("Shape: Arc", "A sphere is always whole.");
        }
        return { type: name.startsWith("Sphere") ? "sphere" : "hemisphere", radius, thickness, ...stretched };
    }
    if (name.startsWith("Cone")) {
        const angle = clamp(number(module, "angle", 25) * RADIANS, 0, Math.PI / 2);
        const length = name.includes("Volume") ? Math.abs(number(module, "length", 5)) : 0;
        return { type: "cone", radius, thickness, arc, angle, length, ...stretched };
    }
    if (name.startsWith("Circle") || name === "Donut") {
        const tube = name === "Donut" ? Math.abs(number(module, "donutRadius", 0.2)) : 0;
        if (tube > 0) {
            system.approximate("Shape: Donut", "It became a flat ring.");
        }
        return {
            type: "ring",
            radius: radius + tube,
            thickness: tube > 0 ? Math.min((2 * tube) / (radius + tube), 1) : thickness,
            arc,
            ...stretched,
        };
    }
    if (name === "Edge") {
        return { type: "box", size: [2 * radius * Math.abs(scale[0]), 0, 0] };
    }
    if (name.startsWith("Box") || name === "Rectangle") {
        if (name.includes(" ")) {
            system.approximate(`Shape: ${name}`, "Particles are born all through the box.");
        }
        const [x, y, z] = ["boxX", "boxY", "boxZ"].map((key, axis) => Math.abs(number(module, key, 1) * scale[axis]));
        return { type: "box", size: [x, name === "Rectangle" ? 0 : z, y], scale: [1, scale[2] < 0 ? -1 : 1, 1] };
    }
    system.leaveOut(
        `Shape: ${name}`,
        'It is in another file. A small sphere stands in; give the layer { type: "mesh", mesh }.',
    );
    return { type: "sphere", radius: 0.5, ...stretched };
}

export function readShape(
    system: System,
    origin: Vector3,
): Pick<LayerDefinition, "shape" | "position" | "orientation"> {
    const { placement, shapeScale } = system;
    const module = system.module("Shape");
    const offset = Vector3.FromArray(vector(module ?? {}, "m_Position")).multiply(Vector3.FromArray(shapeScale));
    const placed = {
        position: placement.position.subtract(origin).add(offset.applyRotationQuaternion(placement.rotation)).asArray(),
        orientation: euler(placement.rotation),
    };
    if (!module) {
        return { ...placed, shape: { type: "cone", angle: 0, rotation: euler(Y_TO_Z) } };
    }
    const [pitch, yaw, roll] = vector(module, "m_Rotation").map((degrees) => degrees * RADIANS);
    const rotation = Quaternion.RotationYawPitchRoll(yaw, pitch, roll);
    // The transform's scale lies along the system's axes, and the shape may be turned among them.
    const scale = vector(module, "m_Scale", 1).map(
        (size, axis) => size * scaleAlong(axisOf(axis).applyRotationQuaternion(rotation), shapeScale),
    );
    system.leaveOutUnless(
        "Shape",
        module,
        ["sphericalDirectionAmount", "Spherize Direction"],
        ["randomPositionAmount", "Randomize Position"],
        ["alignToDirection", "Align to Direction"],
    );
    if ((group(module, "m_Texture").fileID ?? "0") !== "0") {
        system.leaveOut("Shape: Texture");
    }
    const scatter = clamp(number(module, "randomDirectionAmount", number(module, "randomDirection")), 0, 1);
    // An edge already emits along +Y.
    const turned = TYPES[number(module, "type", 4)] === "Edge" ? rotation : rotation.multiply(Y_TO_Z);
    return { ...placed, shape: { ...readForm(system, module, scale), rotation: euler(turned), scatter } as Shape };
}
