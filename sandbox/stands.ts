/** Plain things for effects to stand on and to strike. */
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { RawTexture } from "@babylonjs/core/Materials/Textures/rawTexture.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { CreateCylinder } from "@babylonjs/core/Meshes/Builders/cylinderBuilder.js";
import { CreateSphere } from "@babylonjs/core/Meshes/Builders/sphereBuilder.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Scene } from "@babylonjs/core/scene.js";

/** Meshes of one colour share a material, so that making one again compiles nothing. */
function painted(mesh: Mesh, hex: string, emissiveColor = new Color3(0.5, 0.4, 0.28)): Mesh {
    const colors = { diffuseColor: Color3.FromHexString(hex), emissiveColor, specularColor: Color3.Black() };
    mesh.material = mesh.getScene().getMaterialByName(hex) ?? Object.assign(new StandardMaterial(hex), colors);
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

/** Boards in a frame, in shades of grey. */
function boards(scene: Scene): RawTexture {
    const shades = Array.from({ length: 64 * 64 }, (_, at) => {
        const [x, y] = [at % 64, at >> 6];
        const fromEdge = Math.min(x, y, 63 - x, 63 - y);
        return fromEdge < 7 ? 255 : fromEdge < 8 || y % 12 === 8 ? 100 : 175 + 14 * (Math.floor((y + 4) / 12) % 3);
    });
    return RawTexture.CreateRGBATexture(
        Uint8Array.from(shades.flatMap((grey) => [grey, grey, grey, 255])),
        64,
        64,
        scene,
    );
}

export function crate(): Mesh {
    const mesh = painted(CreateBox("crate", { size: 0.75 }), "#86562e", new Color3(0.22, 0.12, 0.06));
    (mesh.material as StandardMaterial).diffuseTexture ??= boards(mesh.getScene());
    mesh.position.y = 0.375;
    mesh.rotation.y = 0.6;
    return mesh;
}

const STEEL = new Color3(0.34, 0.37, 0.44);

/** Its blade runs from one point to the other. */
export function sword(hilt: number[], tip: number[]): Mesh {
    const along = Vector3.FromArray(tip).subtract(Vector3.FromArray(hilt));
    const length = Math.max(along.length(), 0.01);
    const blade = CreateCylinder("blade", { height: length, diameterBottom: 0.09, diameterTop: 0.02, tessellation: 4 });
    const grip = CreateCylinder("grip", { height: 0.24, diameter: 0.04, tessellation: 6 });
    blade.position.y = length / 2;
    blade.scaling.z = 0.35;
    grip.position.y = -0.12;
    const guard = CreateBox("guard", { width: 0.24, height: 0.035, depth: 0.05 });
    const mesh = painted(Mesh.MergeMeshes([blade, grip, guard])!, "#b8c0d0", STEEL);
    mesh.position.fromArray(hilt);
    mesh.rotationQuaternion = Quaternion.FromUnitVectorsToRef(Vector3.Up(), along.normalize(), new Quaternion());
    return mesh;
}

/** It points along +Z, with its mouth on the origin. */
export function nozzle(): Mesh {
    const shape = { height: 0.6, diameterBottom: 0.07, diameterTop: 0.15, tessellation: 10 };
    const mesh = painted(CreateCylinder("nozzle", shape), "#8890a0", STEEL.scale(0.5));
    mesh.rotation.x = Math.PI / 2;
    mesh.position.z = -0.3;
    return mesh;
}
