import type { Look } from "../definition/Look.js";
import { createSprite, spriteLook, type SpriteSettings } from "../looks/sprite.js";
import type { TextureRecipe } from "../textures/recipe.js";
import { type Fields, group, items, number, within } from "./fields.js";
import { decodeImage, isForBrowsers, type Pixels, toDataUrl, toPng } from "./images.js";
import { bake, type Baking, halved } from "./pixels.js";
import type { Project } from "./Project.js";
import { checkedText, parseFields } from "./UnityFile.js";

/** Unity's default Max Size. */
const USUAL_LONGEST = 2048;
const WHITE: Pixels = { width: 1, height: 1, data: Uint8Array.of(255, 255, 255, 255) };

/** An image of the project, and its import settings. */
export interface Image {
    path: string;
    settings: Fields;
    hasAlpha: boolean;
}

/** Only the last is kept: it is usually wanted again at once, and a package's would not all fit. */
const lastDecoded = new WeakMap<Project, { path: string; pixels: Pixels }>();

function pixelsAt(project: Project, path: string): Pixels {
    if (lastDecoded.get(project)?.path !== path) {
        lastDecoded.set(project, { path, pixels: within(path, () => decodeImage(project.bytes(path), path)) });
    }
    return lastDecoded.get(project)!.pixels;
}

export function readImage(project: Project, path: string): Image {
    return project.once(`image ${path}`, () => {
        const meta = within(`${path}.meta`, () => parseFields(checkedText(project.text(`${path}.meta`))));
        const { data } = pixelsAt(project, path);
        let hasAlpha = false;
        for (let at = 3; at < data.length && !hasAlpha; at += 4) {
            hasAlpha = data[at] < 255;
        }
        return { path, settings: group(meta, "TextureImporter"), hasAlpha };
    });
}

let pictureCount = 0;

/** Since Unity 5.5 the inspector's Max Size is that of the default platform. */
function maxSizeOf(settings: Fields): number {
    const usual = items(settings, "platformSettings").find(
        ({ buildTarget }) => buildTarget === "DefaultTexturePlatform",
    );
    return number(usual ?? settings, "maxTextureSize", USUAL_LONGEST);
}

/** An image as a sprite shows it. It needs no scene: a file gets its address, and a definition its pixels. */
export class Picture {
    private readonly url: string;
    private readonly recipe: TextureRecipe;

    private constructor(
        bytes: Uint8Array,
        size: number,
        /** Whether it was made smaller than Unity has it, to fit. */
        public readonly isShrunk: boolean,
    ) {
        this.url = toDataUrl(bytes);
        const channels: TextureRecipe["channels"] = () => {
            const { width, height, data } = decodeImage(bytes, "");
            return [0, 1, 2, 3].map(
                (channel) => (u, v) =>
                    data[(Math.floor((1 - v) * height) * width + Math.floor(u * width)) * 4 + channel] / 255,
            );
        };
        this.recipe = { name: `imported ${pictureCount++}`, size, channels };
    }

    /** With no image it is white, as a material with no texture is. */
    public static Of(project: Project, image: Image | undefined, baking: Baking, mostBytes: number): Picture {
        return project.once(JSON.stringify([image?.path, baking, mostBytes]), () => {
            const source = image ? pixelsAt(project, image.path) : WHITE;
            const longest = Math.max(maxSizeOf(image?.settings ?? {}), 32);
            const baked = bake(source, baking, longest);
            const original = image && baked === source ? project.bytes(image.path) : undefined;
            let [pixels, bytes] = [baked, original && isForBrowsers(original) ? original : toPng(baked)];
            while (bytes.length > mostBytes && pixels.data.length > 4) {
                pixels = halved(pixels);
                bytes = toPng(pixels);
            }
            return new Picture(bytes, Math.max(pixels.width, pixels.height), pixels !== baked);
        });
    }

    public toLook(settings: SpriteSettings): Look {
        const options = { ...settings, texture: { url: this.url } };
        const origin = { ...spriteLook(settings).origin!, options };
        return Object.assign(createSprite({ ...settings, texture: this.recipe }), { origin });
    }
}
