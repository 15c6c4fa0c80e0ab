/** The things that stand around the fire. */
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateCylinder } from "@babylonjs/core/Meshes/Builders/cylinderBuilder.js";
import { CreateGround } from "@babylonjs/core/Meshes/Builders/groundBuilder.js";
import { CreateIcoSphere } from "@babylonjs/core/Meshes/Builders/icoSphereBuilder.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { facet, mottle, roughen, wobble } from "./lowPoly.js";

export function around(angle: number, radius: number, y = 0): Vector3 {
    return new Vector3(Math.cos(angle) * radius, y, Math.sin(angle) * radius);
}

export function times<Item>(count: number, make: (index: number) => Item): Item[] {
    return Array.from({ length: count }, (_, index) => make(index));
}

function groundHeight({ x, z }: Vector3): number {
    const beyond = Math.max(Math.hypot(x, z) - 4, 0);
    return Math.min(beyond * 0.06, 0.7) * (Math.sin(x * 0.35 + 1) * Math.cos(z * 0.3) + 0.4);
}

export function ground(): Mesh {
    const [dirt, grass] = ["#b98a58", "#6c9444"].map((hex) => Color3.FromHexString(hex));
    return facet(
        CreateGround("ground", { width: 2, height: 2, subdivisions: 64 }),
        (point) => {
            // Small faces near the fire, and large ones far off.
            const spread = 7 + 36 * point.lengthSquared();
            const moved = roughen(0.009, 1)(point).scale(spread);
            return moved.set(moved.x, groundHeight(moved) + moved.y * 0.13 - 0.01, moved.z);
        },
        ({ x, z }) => {
            const radius = Math.hypot(x, z) * (1 + 0.12 * Math.sin(Math.atan2(z, x) * 3 + 1));
            const color = Color3.Lerp(dirt, grass, Math.min(Math.max((radius - 1.5) / 0.8, 0), 1));
            return color.scale(1 + 0.04 * wobble(x, z));
        },
    );
}

function stone(position: Vector3, size: number, seed: number): Mesh {
    const ball = CreateIcoSphere("stone", { radius: 1, subdivisions: 2 });
    const mesh = facet(ball, roughen(0.13, seed), mottle(wobble(seed, 5) > 0 ? "#a59c96" : "#8e8788", 0.07));
    mesh.scaling.set(1.1 + 0.2 * wobble(seed, 1), 0.72 + 0.12 * wobble(seed, 2), 0.9).scaleInPlace(size);
    mesh.rotation.y = Math.PI / 2 - Math.atan2(position.z, position.x) + 0.4 * wobble(seed, 3);
    mesh.position.copyFrom(position).y += size * 0.3 + groundHeight(position);
    return mesh;
}

export function hearth(): Mesh[] {
    const bed = CreateCylinder("ash", { height: 0.02, diameter: 1.3, tessellation: 12 });
    const ring = times(12, (i) =>
        stone(around(((i + 0.15 * wobble(i)) * Math.PI) / 6, 0.66), 0.15 + 0.025 * wobble(i, 7), i),
    );
    return [facet(bed, (point) => point, mottle("#3a2820", 0.1)), ...ring];
}

export function stones(): Mesh[] {
    const pebbles = times(26, (i) =>
        stone(around(i * 2.4, 1.9 + 0.9 * wobble(i, 8)), 0.04 + 0.02 * wobble(i, 9), 20 + i),
    );
    const boulders = [stone(new Vector3(2.7, 0, 2.3), 0.62, 50), stone(new Vector3(3.35, 0, 1.6), 0.34, 51)];
    return [...pebbles, ...boulders];
}

/** `charred` is how much of it, from the `to` end, has burnt black. */
function log(from: Vector3, to: Vector3, radius: number, charred: number): Mesh {
    const height = Vector3.Distance(from, to);
    const shape = { height, diameterBottom: 2 * radius, diameterTop: 1.7 * radius, tessellation: 7, subdivisions: 5 };
    const mesh = facet(CreateCylinder("log", shape), roughen(radius * 0.09, from.x), (centre, normal) => {
        const burnt = Math.min(Math.max((centre.y / height - 0.55 + charred) * 3, 0), 1);
        const wood = mottle(Math.abs(normal.y) > 0.8 ? "#d1a068" : "#865634", 0.12)(centre);
        return Color3.Lerp(wood, Color3.FromHexString("#24130f"), burnt);
    });
    mesh.position = Vector3.Center(from, to);
    mesh.rotationQuaternion = Quaternion.FromUnitVectorsToRef(
        Vector3.Up(),
        to.subtract(from).normalize(),
        new Quaternion(),
    );
    return mesh;
}

export function firewood(): Mesh[] {
    return times(9, (i) => {
        const angle = (i * Math.PI) / 4.5 + 0.2 + 0.12 * wobble(i, 11);
        return log(around(angle, 0.6, 0.02), around(angle + 0.62, 0.38, 0.245 + 0.035 * wobble(i, 12)), 0.055, 0.5);
    });
}

export function coals(): Mesh[] {
    return times(30, (i) => {
        const coal = facet(CreateIcoSphere("coal", { radius: 1, subdivisions: 1 }), roughen(0.25, i), (centre) =>
            Color3.Lerp(
                new Color3(0.25, 0.03, 0.01),
                new Color3(1, 0.42, 0.06),
                Math.max(0.75 - i / 40 + 0.4 * wobble(centre.x, centre.y), 0),
            ),
        );
        coal.scaling.setAll(0.045 + 0.015 * wobble(i, 13));
        coal.position = around(i * 2.4, 0.075 * Math.sqrt(i), 0.015);
        return coal;
    });
}

export function seats(): Mesh[] {
    return [
        log(new Vector3(-2.35, 0.16, -0.2), new Vector3(-1.55, 0.16, 1.45), 0.19, 0),
        log(new Vector3(1.95, 0.07, 0.15), new Vector3(1.45, 0.07, 0.7), 0.08, 0),
        log(new Vector3(2.08, 0.07, 0.27), new Vector3(1.56, 0.07, 0.84), 0.08, 0),
        log(new Vector3(2.04, 0.2, 0.17), new Vector3(1.5, 0.2, 0.78), 0.075, 0),
    ];
}

export function grass(): Mesh[] {
    return times(170, (tuft) => {
        const root = around(tuft * 2.4 + wobble(tuft, 14), 1.75 + 4.5 * (tuft / 170) ** 1.3 + 0.3 * wobble(tuft, 15));
        return times(4, (index) => {
            const height = 0.17 + 0.08 * wobble(tuft, index);
            const shape = { height, diameterBottom: 0.04, diameterTop: 0, tessellation: 3, cap: 0 };
            const blade = facet(CreateCylinder("grass", shape), roughen(0, 0), mottle("#6f9c48", 0.1));
            blade.position = root.add(around(index * 1.7 + tuft, 0.045, height * 0.42 + groundHeight(root)));
            blade.rotation.set(0.4 * Math.sin(index * 1.7 + tuft), 0, -0.4 * Math.cos(index * 1.7 + tuft));
            return blade;
        });
    }).flat();
}

export function pine(root: Vector3, tree: number): Mesh[] {
    const height = 4.2 + 1.3 * wobble(tree, 17);
    const tiers = times(4, (tier) => {
        const shape = {
            height: height * 0.38,
            diameterBottom: height * (0.5 - 0.095 * tier),
            diameterTop: 0,
            tessellation: 7,
        };
        const cone = facet(CreateCylinder("pine", shape), roughen(0.07, tree + tier), mottle("#2f5c45", 0.08));
        cone.position = root.add(new Vector3(0, height * (0.33 + 0.17 * tier), 0));
        cone.rotation.y = tree + tier;
        return cone;
    });
    return [log(root, root.add(new Vector3(0, height * 0.25, 0)), 0.15, 0), ...tiers];
}

export function pines(): Mesh[] {
    return times(110, (tree) => {
        const root = around(tree * 2.39996, 9.5 + 24 * (tree / 110) + 1.2 * wobble(tree, 16));
        // A lane stays clear for the camera to back into.
        if (root.z < 0 && Math.abs(root.x) < 6) {
            return [];
        }
        root.y = groundHeight(root) - 0.1;
        return pine(root, tree);
    }).flat();
}
