import { get, set } from "idb-keyval";
import { button, byId, h } from "./dom.js";
import { Files } from "./editor/Files.js";
import { Handles } from "./editor/Handles.js";
import { Inspector } from "./editor/Inspector.js";
import { addSceneControls } from "./editor/sceneControls.js";
import { addTimeline } from "./editor/timeline.js";
import { toast } from "./toast.js";
import { type Draft, Work } from "./Work.js";
import { startEngine } from "./engine.js";
import { isLink } from "./export/link.js";
import { GALLERY, GROUPS } from "./gallery.js";
import { Preview } from "./preview/Preview.js";

const STORED = "kindling-draft";

const engine = await startEngine(byId<HTMLCanvasElement>("view"));
const preview = new Preview(engine, toast);
const first: Draft = { exhibit: "Campfire", file: GALLERY.Campfire.file! };
const stored = await get<Draft>(STORED).catch(toast);
const work = new Work(
    first,
    (draft) => preview.show(draft),
    toast,
    (file) => preview.upgrade(file),
);
preview.show(first);
if (stored) {
    work.replace(stored);
}
const inspector = new Inspector(work, preview);
const files = new Files(work, inspector);

let saving = Promise.resolve();
let isSaveQueued = false;
function save(): void {
    if (!isSaveQueued) {
        isSaveQueued = true;
        saving = saving.then(() => ((isSaveQueued = false), set(STORED, work.draft))).catch(toast);
    }
}

const entries = Object.entries(GALLERY).map(([name, { file }]) =>
    button(name, () => work.replace({ exhibit: name, file: file ?? work.draft.file })),
);
byId("gallery").append(
    ...Object.entries(GROUPS).flatMap(([title, group]) => [
        h("h2", {}, title),
        h("div", {}, ...entries.filter(({ textContent }) => textContent! in group)),
    ]),
);

function refresh(): void {
    byId<HTMLButtonElement>("undo").disabled = !work.canUndo;
    byId<HTMLButtonElement>("redo").disabled = !work.canRedo;
    byId("name").textContent = preview.isDemo ? work.draft.exhibit! : (work.draft.file.name ?? "effect");
    entries.forEach((entry) => (entry.ariaPressed = String(entry.textContent === work.draft.exhibit)));
}
work.onChangedObservable.add(() => (save(), refresh()));

const attempt = (action: () => unknown) => (): void => void Promise.resolve().then(action).catch(toast);
const picker = byId<HTMLInputElement>("picker");
const ACTIONS: Record<string, () => unknown> = {
    undo: () => work.undo(),
    redo: () => work.redo(),
    open: () => picker.click(),
    save: () => files.save(),
    "copy-code": () => files.copy("code"),
    "copy-snippet": () => files.copy("snippet"),
    "copy-link": () => files.copy("link"),
    "toast-close": () => (byId("toast").hidden = true),
};
Object.entries(ACTIONS).forEach(([id, action]) => (byId(id).onclick = attempt(action)));
picker.onchange = attempt(() => files.open(picker.files![0]).finally(() => (picker.value = "")));
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
    event.preventDefault();
    [...event.dataTransfer!.files].slice(0, 1).forEach((file) => files.open(file).catch(toast));
});
for (const type of ["pointerup", "keyup", "change"]) {
    addEventListener(type, () => work.endGesture());
}
addEventListener("keydown", (event) => {
    const key = event.key?.toLowerCase();
    const action =
        key === "s"
            ? "save"
            : key === "y" || (key === "z" && event.shiftKey)
              ? "redo"
              : key === "z"
                ? "undo"
                : undefined;
    if (action && (event.ctrlKey || event.metaKey) && !(event.target instanceof HTMLTextAreaElement)) {
        event.preventDefault();
        attempt(ACTIONS[action])();
    }
});

const tabs = [...document.querySelectorAll<HTMLElement>("[data-tab]")];
for (const tab of tabs) {
    tab.onclick = () => {
        document.body.dataset.shows = tab.dataset.tab;
        tabs.forEach((each) => (each.ariaPressed = String(each === tab)));
    };
}

/** The link leaves the address once it is read, so that a reload keeps later edits. */
const followLink = attempt(() => {
    const { hash } = location;
    history.replaceState(null, "", location.pathname + location.search);
    return isLink(hash) && files.openLink(hash);
});
addEventListener("hashchange", followLink);
followLink();

preview.stages.camp.camera.attachControl();
new Handles(work, preview);
addTimeline(preview);
await addSceneControls(preview, work, () => saving);
inspector.draw();
refresh();
engine.runRenderLoop(() => preview.scene.render());
