import * as v from "valibot";
import { pack } from "../records/pack.js";
import { Look, lookKind, type LookTexture } from "../definition/Look.js";
import type { OptionsOutput } from "../options/validate.js";
import * as is from "../options/values.js";
import { softDiscTexture } from "../textures/softDiscTexture.js";
import { starTexture } from "../textures/starTexture.js";
import { lookFactory } from "./lookFactory.js";
import { source, SpriteLayout } from "./sprite.glsl.js";

const kind = lookKind({
    name: "Sprite",
    source,
    neutralCustom1: [1, 1],
    textureCount: 1,
    readsFrame: true,
    isLarge: true,
});

const spriteOptions = {
    /** Colour and alpha. Default: a soft white disc. */
    texture: v.optional(is.texture),
    /** Without a `texture`, whether it is a star with sharp rays instead of that disc. Default false. */
    star: v.optional(is.flag),
    /** The columns of a flipbook. Default 1. */
    columns: v.optional(is.wholeNumber(1, 256)),
    /** The rows of a flipbook. Default 1. */
    rows: v.optional(is.wholeNumber(1, 256)),
    /** How many of its cells are used. Default all. */
    frames: v.optional(is.wholeNumber(1, 256 * 256)),
    /** How many times the book plays in a life. Default 1. */
    cycles: v.optional(is.nonNegative),
    /** Plays the book at this rate instead, in a loop. */
    framesPerSecond: v.optional(is.positive),
    /** Whether each particle starts on a frame of its own. Default false. */
    randomStart: v.optional(is.flag),
    /** Whether each frame fades into the next. Default false. */
    blendFrames: v.optional(is.flag),
    /** Whether fog swallows it, as it does light, rather than colouring it. Default false. */
    emissive: v.optional(is.flag),
    /** Whether `custom1.x` multiplies the opacity and `custom1.y` the brightness. Default true. */
    usesCustomData: v.optional(is.flag),
};

const DEFAULTS = {
    columns: 1,
    rows: 1,
    cycles: 1,
    randomStart: false,
    blendFrames: false,
    emissive: false,
    usesCustomData: true,
};

export type SpriteSettings = Omit<OptionsOutput<typeof spriteOptions>, "texture">;

/** Its texture may be one that needs no scene. */
export function createSprite(given: SpriteSettings & { texture?: LookTexture }): Look {
    const look = { ...DEFAULTS, ...given };
    const { columns, rows, cycles } = look;
    const { texture, frames = columns * rows, framesPerSecond = 0 } = look;
    if (frames > columns * rows) {
        throw new Error(
            `spriteLook: frames is ${frames}; expected at most columns × rows, which is ${columns * rows}.`,
        );
    }
    const parameters = pack(SpriteLayout, {
        // The soft disc is one frame, whatever book it stands in for.
        grid: texture ? [columns, rows] : [1, 1],
        frames: texture ? frames : 1,
        randomStart: Number(look.randomStart),
        framesPerLife: framesPerSecond > 0 ? 0 : frames * cycles,
        framesPerSecond,
        blendFrames: Number(look.blendFrames),
        usesCustomData: Number(look.usesCustomData),
        emission: Number(look.emissive),
    });
    return new Look(kind, parameters, [texture ?? (look.star ? starTexture : softDiscTexture)]);
}

/** A textured sprite, still or a flipbook. */
export const spriteLook = lookFactory("spriteLook", spriteOptions, DEFAULTS, createSprite);
