import { VertexBuffer } from "@babylonjs/core/Buffers/buffer.js";
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateSphere } from "@babylonjs/core/Meshes/Builders/sphereBuilder.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { wobble } from "./lowPoly.js";

const RADIUS = 90;

/** Shows a mesh in its vertices' colours, whatever the light and the fog. */
export function makeUnlit(mesh: Mesh): Mesh {
    const material = new StandardMaterial(mesh.name);
    material.disableLighting = true;
    material.emissiveColor = Color3.White();
    material.fogEnabled = false;
    mesh.material = material;
    return mesh;
}

export function skyDome(): Mesh {
    return makeUnlit(CreateSphere("sky", { diameter: 2 * RADIUS, segments: 48, sideOrientation: Mesh.BACKSIDE }));
}

export function paintSky(dome: Mesh, horizon: Color3, zenith: Color3): void {
    const heights = Array.from(dome.getVerticesData(VertexBuffer.PositionKind)!).filter((_, index) => index % 3 === 1);
    const colors = heights.flatMap((y) => [
        ...Color3.Lerp(zenith, horizon, Math.exp((-4.5 * Math.max(y, 0)) / RADIUS)).asArray(),
        1,
    ]);
    dome.setVerticesData(VertexBuffer.ColorKind, colors);
}

export function stars(): Mesh {
    const all = Array.from({ length: 700 }, (_, index) => {
        const star = CreateSphere("star", { diameter: 0.06 + 0.12 * wobble(index, 1) ** 4, segments: 1 });
        const height = 0.09 + 0.9 * wobble(index, 2) ** 2;
        const angle = Math.PI * wobble(index, 3);
        star.position = new Vector3(Math.cos(angle), height, Math.sin(angle)).normalize().scale(RADIUS * 0.9);
        return star;
    });
    const mesh = makeUnlit(Mesh.MergeMeshes(all, true, true)!);
    (mesh.material as StandardMaterial).emissiveColor = new Color3(0.7, 0.78, 0.95);
    return mesh;
}
