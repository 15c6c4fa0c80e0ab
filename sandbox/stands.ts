/** Plain things for effects to stand on and to strike. */
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { CreateCylinder } from "@babylonjs/core/Meshes/Builders/cylinderBuilder.js";
import { CreateSphere } from "@babylonjs/core/Meshes/Builders/sphereBuilder.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";

function painted(mesh: Mesh, hex: string): Mesh {
    const material = new StandardMaterial(mesh.name);
    material.diffuseColor = Color3.FromHexString(hex);
    material.emissiveColor = new Color3(0.5, 0.4, 0.28);
    material.specularColor = Color3.Black();
    mesh.material = material;
    mesh.onDisposeObservable.add(() => material.dispose());
    return mesh;
}

export function post(height: number, radius: number, hex: string): Mesh {
    const mesh = painted(CreateCylinder("post", { height, diameter: 2 * radius, tessellation: 12 }), hex);
    mesh.position.y = height / 2;
    return mesh;
}

export function ball(position: Vector3): Mesh {
    const mesh = painted(CreateSphere("ball", { diameter: 0.14, segments: 12 }), "#a8b0c0");
    mesh.position = position;
    return mesh;
}

export function crate(): Mesh {
    const mesh = painted(CreateBox("crate", { size: 0.75 }), "#4a2c18");
    (mesh.material as StandardMaterial).emissiveColor.set(0.16, 0.07, 0.03);
    mesh.position.y = 0.42;
    mesh.rotation.y = 0.6;
    return mesh;
}
