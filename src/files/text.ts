const WIDTH = 100;

/** JSON for people: what fits on a line stays on one, so that a curve reads as a curve. */
export function toText(value: unknown, indent = "", taken = 0): string {
    if (typeof value !== "object" || value === null) {
        return JSON.stringify(value);
    }
    const inner = `${indent}    `;
    const [open, close] = Array.isArray(value) ? "[]" : "{}";
    const parts = Object.entries(value).map(([key, item]) => {
        const label = Array.isArray(value) ? "" : `${JSON.stringify(key)}: `;
        return label + toText(item, inner, label.length);
    });
    const line = open === "{" && parts.length > 0 ? `{ ${parts.join(", ")} }` : `${open}${parts.join(", ")}${close}`;
    const fits = indent.length + taken + line.length <= WIDTH && !line.includes("\n");
    return fits ? line : `${open}\n${inner}${parts.join(`,\n${inner}`)}\n${indent}${close}`;
}
