import { byId } from "./dom.js";

let timer: ReturnType<typeof setTimeout> | undefined;

/** An error stays until it is dismissed, or until the next message. */
export function toast(message: unknown): void {
    const element = byId("toast");
    const isError = typeof message !== "string";
    byId("toast-text").textContent = isError ? (message as Error).message : message;
    element.className = isError ? "error" : "";
    element.hidden = false;
    clearTimeout(timer);
    timer = isError ? undefined : setTimeout(() => (element.hidden = true), 4000);
}
