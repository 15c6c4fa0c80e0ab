/** The pieces that every control is laid out in. */
import { button, h } from "../dom.js";
import type { Field } from "./Field.js";

/** The ids of what is open, which outlast the form being built again. */
const opened = new Set<string>();

export function words(name: string): string {
    const spaced = name.replace(
        /([a-z])([A-Z])/g,
        (_, before: string, after: string) => `${before} ${after.toLowerCase()}`,
    );
    return spaced[0].toUpperCase() + spaced.slice(1);
}

/** Its contents are made when it is first opened. */
export function fold(
    id: string,
    summary: (Node | string)[],
    contents: () => Node[],
    startsOpen = false,
): HTMLDetailsElement {
    const body = h("div", { className: "fold" });
    const details = h("details", { open: opened.has(id) !== startsOpen }, h("summary", {}, ...summary), body);
    const fill = (): void => {
        opened[details.open !== startsOpen ? "add" : "delete"](id);
        if (details.open && !body.hasChildNodes()) {
            body.append(...contents());
        }
    };
    details.dataset.option = id;
    details.ontoggle = fill;
    fill();
    return details;
}

export function resetButton(field: Field): HTMLButtonElement {
    const reset = button("↺", () => field.set(undefined, true), `Reset ${words(field.name)}`);
    const refresh = (): unknown => (reset.className = field.isSet ? "reset" : "reset unset");
    refresh();
    return Object.assign(reset, { refresh });
}

export function row(field: Field, ...controls: (Node | string)[]): HTMLElement {
    const element = h(
        "div",
        { className: "row" },
        h("span", { className: "name" }, words(field.name)),
        h("div", { className: "controls" }, ...controls),
        resetButton(field),
    );
    element.dataset.option = field.id;
    return element;
}

/** Shows which options the file now sets. */
export function refreshResets(root: HTMLElement): void {
    root.querySelectorAll<HTMLButtonElement & { refresh(): void }>(".reset").forEach((reset) => reset.refresh());
}

/** Builds a part of the page again, and keeps the keyboard where it was. */
export function rebuild(root: HTMLElement, contents: () => Node[]): void {
    const focusable = (scope: Element | null): HTMLElement[] => [
        ...(scope?.querySelectorAll<HTMLElement>("button, input, select, summary, [tabindex]") ?? []),
    ];
    const active = document.activeElement as HTMLElement;
    const scope = root.contains(active) ? active.closest<HTMLElement>("[data-option]") : null;
    const [index, { scrollTop }] = [focusable(scope).indexOf(active), root];
    root.replaceChildren(...contents());
    root.scrollTop = scrollTop;
    if (scope) {
        const again = focusable(root.querySelector(`[data-option="${CSS.escape(scope.dataset.option!)}"]`));
        (again[index] ?? again[0])?.focus({ preventScroll: true });
    }
}
