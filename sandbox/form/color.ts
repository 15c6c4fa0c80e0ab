import type { Rgba } from "../../src/curves/gradient.js";
import { validate } from "../../src/options/validate.js";
import { color } from "../../src/options/values.js";
import { h, numberInput, showValue, tidy } from "../dom.js";

export function toRgba(given: unknown): Rgba {
    return validate("colour", color, given);
}

/** The hue of a colour that may pass white. */
export function toHex(rgba: readonly number[]): string {
    const peak = Math.max(rgba[0], rgba[1], rgba[2], 1);
    return `#${rgba
        .slice(0, 3)
        .map((channel) =>
            Math.round((Math.max(channel, 0) / peak) * 255)
                .toString(16)
                .padStart(2, "0"),
        )
        .join("")}`;
}

/** A colour, and how many times brighter than that it is. `show` takes nothing for one that the effect works out. */
export function colorInputs(
    label: string,
    change: (rgba: Rgba) => void,
): { inputs: HTMLElement[]; show(rgba: Rgba | undefined): void } {
    let alpha = 1;
    const report = (): void => {
        showValue(brightness, Math.max(Number(brightness.value || 1), 0));
        picker.className = "";
        brightness.disabled = false;
        const [r, g, b] = toRgba(picker.value).map((channel) => tidy(channel * brightness.valueAsNumber));
        change([r, g, b, alpha]);
    };
    const picker = h("input", { type: "color", ariaLabel: label, oninput: report });
    const brightness = numberInput(`${label} brightness`, undefined, report);
    return {
        inputs: [picker, h("span", { className: "hint" }, "HDR ×"), brightness],
        show(rgba) {
            alpha = rgba?.[3] ?? 1;
            brightness.disabled = !rgba;
            Object.assign(picker, { value: rgba ? toHex(rgba) : "#ffffff", className: rgba ? "" : "auto" });
            showValue(brightness, rgba && Math.max(rgba[0], rgba[1], rgba[2], 1));
        },
    };
}
