/** The benchmark as a page: each contender gets a frame of its own. */
import type { Backend } from "../../sandbox/engine.js";
import type { Arena } from "./Arena.js";
import { compare, COLUMNS, type Opened, toCells } from "./compare.js";
import { WORKLOADS } from "./workloads.js";

const form = document.querySelector("form")!;
const [work, backend] = form.querySelectorAll("select");
const [button, status] = [form.querySelector("button")!, form.querySelector("output")!];
work.append(...Object.entries(WORKLOADS).map(([key, { title }]) => new Option(title, key)));

async function open(): Promise<Opened> {
    const frame = document.body.appendChild(Object.assign(document.createElement("iframe"), { src: "arena.html" }));
    await new Promise((resolve) => frame.addEventListener("load", resolve));
    const { arena } = frame.contentWindow as unknown as { arena: Arena };
    return { call: async (method, ...args) => Reflect.apply(arena[method], arena, args) };
}

form.addEventListener("submit", async (event) => {
    event.preventDefault();
    button.disabled = true;
    status.value = "Measuring, for a minute or two…";
    const caption = `${work.selectedOptions[0].text}, ${backend.selectedOptions[0].text}`;
    try {
        const results = await compare(
            { work: work.value, backend: backend.value as Backend, seed: Date.now() % 1000 },
            open,
        );
        const table = document.createElement("table");
        table.createCaption().textContent = caption;
        for (const cells of [COLUMNS, ...results.map(toCells)]) {
            const row = table.insertRow();
            cells.forEach((cell) => (row.insertCell().textContent = cell));
        }
        form.after(table);
        status.value = results.flatMap(({ fault }) => fault ?? []).join(" ");
    } catch (error) {
        status.value = String(error);
    } finally {
        document.querySelectorAll("iframe").forEach((frame) => frame.remove());
        button.disabled = false;
    }
});
