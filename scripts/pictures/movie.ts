import sharp from "sharp";
import { MOVIE } from "./shots.js";

/** Cuts the sheet of `MOVIE` into a looping WebP. */
export async function writeMovie(image: Buffer, path: string): Promise<void> {
    const { framesPerSecond, fadeFrames, sheet } = MOVIE;
    const { width, height, columns } = sheet;
    const frames = await Promise.all(
        sheet.frames.map((_, index) =>
            sharp(image)
                .extract({ left: (index % columns) * width, top: Math.floor(index / columns) * height, width, height })
                .removeAlpha()
                .raw()
                .toBuffer(),
        ),
    );
    const tail = frames.splice(-fadeFrames);
    const looped = frames.map((frame, index) => {
        const share = (index + 1) / (fadeFrames + 1);
        return index < fadeFrames
            ? frame.map((value, at) => Math.round(value * share + tail[index][at] * (1 - share)))
            : frame;
    });
    const raw = { width, height: height * looped.length, pageHeight: height, channels: 3 } as const;
    await sharp(Buffer.concat(looped), { raw })
        .webp({ quality: 80, loop: 0, delay: looped.map(() => 1000 / framesPerSecond) })
        .toFile(path);
}
