/** Helpers for the camp's faceted look. */
import { VertexBuffer } from "@babylonjs/core/Buffers/buffer.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";

/** The same number from -1 to 1 for the same arguments, so that the camp is the same on every visit. */
export function wobble(...values: number[]): number {
    const mixed = values.reduce((sum, value, index) => sum + Math.round(value * 100) * (1.2989 + 3.7719 * index), 0.5);
    const noise = Math.sin(mixed) * 43758.5453;
    return 2 * (noise - Math.floor(noise)) - 1;
}

/** Moves each vertex, then gives each face one normal and one colour, from its centre and that normal. */
export function facet(
    mesh: Mesh,
    move: (point: Vector3) => Vector3,
    paint: (centre: Vector3, normal: Vector3) => Color3,
): Mesh {
    const points = mesh.getVerticesData(VertexBuffer.PositionKind)!;
    for (let at = 0; at < points.length; at += 3) {
        move(Vector3.FromArray(points, at)).toArray(points, at);
    }
    mesh.setVerticesData(VertexBuffer.PositionKind, points);
    mesh.removeVerticesData(VertexBuffer.UVKind);
    mesh.convertToFlatShadedMesh();

    const corners = mesh.getVerticesData(VertexBuffer.PositionKind)!;
    const normals = mesh.getVerticesData(VertexBuffer.NormalKind)!;
    const colors: number[] = [];
    for (let at = 0; at < corners.length; at += 9) {
        const [a, b, c] = [0, 3, 6].map((offset) => Vector3.FromArray(corners, at + offset));
        const color = paint(
            a
                .add(b)
                .add(c)
                .scale(1 / 3),
            Vector3.FromArray(normals, at),
        );
        const rgba = [...color.asArray(), 1];
        colors.push(...rgba, ...rgba, ...rgba);
    }
    mesh.setVerticesData(VertexBuffer.ColorKind, colors);
    return mesh;
}

/** A `move` that shakes vertices. Those that coincide stay together. */
export function roughen(amount: number, seed: number): (point: Vector3) => Vector3 {
    return (point) => {
        const shake = [1, 2, 3].map((axis) => wobble(point.x, point.y, point.z, seed, axis) * amount);
        return point.add(Vector3.FromArray(shake));
    };
}

/** A `paint` of one colour, a little lighter or darker from face to face. */
export function mottle(hex: string, amount: number): (centre: Vector3) => Color3 {
    return ({ x, y, z }) => Color3.FromHexString(hex).scale(1 + amount * wobble(x, y, z));
}
