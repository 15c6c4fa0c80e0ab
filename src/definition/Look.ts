import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";

/** The same code in both shading languages. */
export interface ShaderSource {
    glsl: string;
    wgsl: string;
}

/** A square RGBA texture that code draws. Row 0 is v = 0. */
export interface TextureRecipe {
    name: string;
    size: number;
    draw(): Uint8Array;
}

let kindCount = 0;

/** One way of shading a particle. All the layers that share it draw together, whatever their parameters. */
export class LookKind {
    public readonly id = kindCount++;

    public constructor(
        /** The shader defines `shade<name>`. */
        public readonly name: string,
        public readonly source: ShaderSource,
        /** The `custom1` that leaves the look as its other parameters describe it. */
        public readonly neutralCustom1: readonly number[],
    ) {}
}

/** How a layer is shaded: made by `flameLook`, `smokeLook` or `emberLook`. */
export class Look {
    public constructor(
        public readonly kind: LookKind,
        /** The kind's parameter struct, packed. */
        public readonly parameters: readonly number[],
        public readonly texture?: TextureRecipe | BaseTexture,
    ) {}
}

export function isRecipe(texture: TextureRecipe | BaseTexture): texture is TextureRecipe {
    return "draw" in texture;
}
