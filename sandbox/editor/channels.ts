import { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import { isRecipe, type LookTexture } from "../../src/definition/Look.js";
import { pixelsOf } from "../../src/textures/recipe.js";
import { h } from "../dom.js";

async function read(texture: LookTexture): Promise<{ pixels: ArrayLike<number>; width: number; height: number }> {
    if (isRecipe(texture)) {
        return { pixels: pixelsOf(texture), width: texture.size, height: texture.size };
    }
    await new Promise<void>((resolve) => BaseTexture.WhenAllReady([texture], resolve));
    return { pixels: (await texture.readPixels()) as Uint8Array, ...texture.getSize() };
}

/** Each channel of each texture, in grey. One that is made from another is a table, not a picture. */
export function channelViews(textures: readonly LookTexture[]): HTMLElement[] {
    const pictures = textures.filter((texture) => !(isRecipe(texture) && texture.madeFrom));
    const views = pictures.map((texture) => {
        const canvases = [..."RGBA"].map((name) => h("canvas", { role: "img", ariaLabel: `Channel ${name}` }));
        void read(texture).then(({ pixels, width, height }) =>
            canvases.forEach((canvas, channel) => {
                const grey = Uint8ClampedArray.from({ length: width * height * 4 }, (_, at) =>
                    at % 4 === 3 ? 255 : pixels[(at & ~3) + channel],
                );
                Object.assign(canvas, { width, height })
                    .getContext("2d")!
                    .putImageData(new ImageData(grey, width), 0, 0);
            }),
        );
        return h(
            "div",
            { className: "channels" },
            ...canvases.map((canvas, channel) => h("figure", {}, canvas, h("figcaption", {}, "RGBA"[channel]))),
        );
    });
    return views.length > 0 ? views : [h("p", { className: "hint" }, "This look has no texture.")];
}
