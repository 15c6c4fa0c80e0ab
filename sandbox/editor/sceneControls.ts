import { WebGPUEngine } from "@babylonjs/core/Engines/webgpuEngine.js";
import { EnableBloom, EnableDepthFade, GetVfxSystem } from "../../index.js";
import { button, byId, h, select, within } from "../dom.js";
import { controlFor } from "../form/controls.js";
import { Field } from "../form/Field.js";
import { rebuild, words } from "../form/layout.js";
import type { JsonSchema } from "../form/schema.js";
import { addFireMaterial, addInk } from "../preview/extras.js";
import type { Preview } from "../preview/Preview.js";
import { type StageName, STAGES } from "../preview/Stages.js";
import type { Work } from "../Work.js";

const STORED = "kindling-scene";
const MAX_COPIES = 2000;
const DEFAULTS = {
    stage: "Night camp" as StageName,
    wind: 0.3,
    windAngle: 0,
    gusts: 0.3,
    bloom: true,
    bloomWeight: 0.7,
    bloomKernel: 160,
    depthFade: false,
    fireMaterial: false,
    inkOutline: false,
};

const upTo = (maximum: number, minimum = 0): JsonSchema => ({ type: "number", minimum, maximum });
const SCHEMAS: Record<keyof typeof DEFAULTS, JsonSchema> = {
    stage: { enum: [...STAGES] },
    wind: { ...upTo(5), description: "Metres a second" },
    windAngle: upTo(6.28),
    gusts: upTo(1),
    bloom: { type: "boolean" },
    bloomWeight: upTo(2),
    bloomKernel: { type: "integer", minimum: 1, maximum: 1024 },
    depthFade: { type: "boolean", description: "Softens particles where they meet meshes" },
    fireMaterial: { type: "boolean", description: "Babylon's FireMaterial, for comparison" },
    inkOutline: { type: "boolean", description: "WebGL2 only" },
};

/** What is around the effect. These settings are kept between visits, but are no part of the effect. */
export async function addSceneControls(preview: Preview, work: Work, saved: () => Promise<void>): Promise<void> {
    const { scene } = preview;
    const { isWebGPU } = scene.getEngine();
    const system = GetVfxSystem(scene);
    const settings: typeof DEFAULTS = { ...DEFAULTS, ...JSON.parse(localStorage.getItem(STORED) ?? "{}") };
    const extras = new Map<string, { dispose(): void }>();
    const toggle = (name: string, isOn: boolean, add: () => { dispose(): void }): void => {
        if (isOn && !extras.has(name)) {
            extras.set(name, add());
        } else if (!isOn) {
            extras.get(name)?.dispose();
            extras.delete(name);
        }
    };
    let stage: StageName | undefined;
    const apply = (): void => {
        if (stage !== settings.stage) {
            // The lake is best seen from low down, with its reflection.
            if (settings.stage === "Lake") {
                preview.stages.camp.lookAt([1.42, 5.6, 0.6]);
            }
            preview.stages.show((stage = settings.stage));
        }
        system.wind.set(settings.wind * Math.cos(settings.windAngle), 0, settings.wind * Math.sin(settings.windAngle));
        system.gusts = within(settings.gusts, 0, 1);
        toggle("bloom", settings.bloom, () => EnableBloom(scene));
        if (settings.bloom) {
            EnableBloom(scene, {
                weight: Math.max(settings.bloomWeight, 0),
                kernel: within(settings.bloomKernel, 1, 1024),
            }).dispose();
        }
        toggle("depthFade", settings.depthFade, () => EnableDepthFade(scene));
        toggle("fireMaterial", settings.fireMaterial, () => addFireMaterial(scene));
        toggle("inkOutline", settings.inkOutline && !isWebGPU, () => addInk(scene));
    };

    const live = <Value>(name: string, usual: Value, read: () => Value, write: (value: Value) => void): Field =>
        new Field(
            name,
            `scene.${name}`,
            () => (read() === usual ? undefined : read()),
            (value, rebuilds) => (write(value ?? usual), rebuilds && draw()),
            usual,
        ) as Field;
    const setting = (key: keyof typeof DEFAULTS): HTMLElement => {
        const write = (value: unknown): void => {
            localStorage.setItem(STORED, JSON.stringify(Object.assign(settings, { [key]: value })));
            apply();
        };
        const control = controlFor(
            live<unknown>(key, DEFAULTS[key], () => settings[key], write),
            SCHEMAS[key],
        );
        return Object.assign(control, { inert: key === "inkOutline" && isWebGPU });
    };
    const backends = ["WebGL2", ...((await WebGPUEngine.IsSupportedAsync) ? ["WebGPU"] : [])];
    // A canvas keeps its first kind of context, so another back end needs a fresh page.
    const backend = select("Back end", backends, isWebGPU ? "WebGPU" : "WebGL2", (name) =>
        saved().then(() => (location.search = `backend=${name.toLowerCase()}`)),
    );
    const copiesText = h("output", {}, "1");
    const copies = h("input", { type: "range", ariaLabel: "Copies", min: "0", max: "100", value: "0" });
    copies.oninput = () =>
        preview.setCopies(Number((copiesText.value = String(Math.round(MAX_COPIES ** (copies.valueAsNumber / 100))))));
    const plain = (name: string, ...controls: Node[]): HTMLElement =>
        h(
            "div",
            { className: "row" },
            h("span", { className: "name" }, name),
            h("div", { className: "controls" }, ...controls),
        );

    const draw = (): void =>
        rebuild(byId("scene"), () => [
            h("h2", {}, "Stage"),
            ...(["stage", "wind", "windAngle", "gusts"] as const).map(setting),
            h("h2", {}, "Play"),
            controlFor(
                live(
                    "intensity",
                    1,
                    () => preview.intensity,
                    (value) => preview.setIntensity(within(value, 0, 10)),
                ),
                upTo(2),
            ),
            controlFor(
                live(
                    "timeScale",
                    1,
                    () => system.timeScale,
                    (value) => (system.timeScale = Math.max(value, 0)),
                ),
                upTo(2),
            ),
            controlFor(
                live(
                    "flyInCircles",
                    false,
                    () => preview.isMoving,
                    (value) => ((preview.isMoving = value), preview.show(work.draft)),
                ),
                { type: "boolean" },
            ),
            plain(
                "Fire",
                ...(["ignite", "extinguish"] as const).map((action) =>
                    button(words(action), () => preview.effects.forEach((vfx) => vfx[action]())),
                ),
            ),
            plain("Copies", copies, copiesText),
            h("h2", {}, "Rendering"),
            plain("Back end", backend),
            controlFor(Field.At(work, ["options", "simulation"], undefined), { $ref: "simulation" }),
            ...(["bloom", "bloomWeight", "bloomKernel", "depthFade", "fireMaterial", "inkOutline"] as const).map(
                setting,
            ),
        ]);
    work.onChangedObservable.add((rebuilds) => rebuilds && draw());
    apply();
    draw();
}
