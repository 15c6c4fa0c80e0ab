/** The words that the form uses for options. */

export function words(name: string): string {
    const spaced = name.replace(
        /([a-z])([A-Z])/g,
        (_, before: string, after: string) => `${before} ${after.toLowerCase()}`,
    );
    return spaced[0].toUpperCase() + spaced.slice(1);
}

/** What `custom1.x` and `custom1.y` do in each look. No built-in look reads any other custom data. */
export const CUSTOM_DATA: Record<string, string[] | undefined> = {
    smoke: ["dissolve", "flow"],
    flame: ["distortion", "brightness"],
    fire: ["heat", "brightness"],
    blaze: ["heat", "brightness"],
    ember: ["opacity", "brightness"],
    sprite: ["opacity", "brightness"],
    solid: ["opacity", "brightness"],
    trail: ["tearing", "brightness"],
    ring: ["thickness", "brightness"],
    electricity: ["sway", "brightness"],
    panelFire: ["distortion", "brightness"],
};

/** The call that the library names at the start of an error, which the artist did not make. */
const CALL = /^\w+(\("(?:[^"\\]|\\.)*"\))?: /;

/** The library's error without that call. */
export function causeOf(error: unknown): string {
    return (error as Error).message.replace(CALL, "");
}

/** The same, with the option's path as the form labels it: `smoke.shape.angle` is "Smoke › Shape › Angle". */
export function explain(error: unknown): Error {
    const message = causeOf(error).replace(/^[a-z][\w.[\]]*(?= (is|names) )/, (path) =>
        path
            .replace(/^(layers\[\d+\]|state)\.|emission\./g, "")
            .replace(/\[(\d+)\]/g, (_, index: string) => ` ${Number(index) + 1}`)
            .split(".")
            .map(words)
            .join(" › "),
    );
    return new Error(message[0].toUpperCase() + message.slice(1), { cause: error });
}
