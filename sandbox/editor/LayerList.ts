import { button, h, select } from "../dom.js";
import { words } from "../form/layout.js";
import { COMMON } from "../form/schema.js";
import type { Preview } from "../preview/Preview.js";
import type { Work } from "../Work.js";

const rising = { emission: { rate: 12 }, lifetime: 2, shape: { type: "cone", radius: 0.2 }, speed: 1 };
const fading = {
    alphaKeys: [
        [0, 0],
        [0.15, 1],
        [1, 0],
    ],
};
/** What a new layer of each look starts as. */
const STARTERS: Record<string, object> = {
    sprite: { ...rising, size: 0.3, color: fading },
    smoke: {
        ...rising,
        size: [
            [0, 0.3],
            [1, 1],
        ],
        color: fading,
        rotation: { min: 0, max: 6.28 },
        customData: {
            custom1: {
                x: [
                    [0, 0.3],
                    [1, -0.8],
                ],
            },
        },
    },
    ember: { ...rising, size: 0.04, color: "#ff9a24", glow: 12, geometry: "stretched" },
    flame: { period: 7, geometry: "upright", size: 1.5, aspect: 0.72, pivot: [0.5, 0.04], glow: 6 },
    panelFire: { period: 5, geometry: "fixed", size: 1.5, aspect: 0.67, pivot: [0.5, 0], glow: 5 },
    electricity: { period: 1, size: 0.036, color: "#3f7dff", glow: 24 },
};

/** The effect's layers, to choose, hide, remove and add to. */
export class LayerList {
    public constructor(
        private readonly work: Work,
        private readonly preview: Preview,
        private readonly choose: (name: string) => void,
        private readonly redraw: () => void,
    ) {}

    public draw(chosen: string | undefined): HTMLElement {
        const { preview } = this;
        const rows = preview.layers.map(({ name, look }, index) => {
            const toggle = (text: string, label: string, isOn: boolean, act: () => void): HTMLElement =>
                Object.assign(
                    button(text, () => (act(), this.redraw()), `${label} ${name}`),
                    { ariaPressed: String(isOn) },
                );
            const title = toggle(name, "Edit", name === chosen, () => this.choose(name));
            title.append(h("span", { className: "hint" }, words(look.type)));
            const element = h(
                "li",
                {},
                title,
                toggle("Hide", "Hide", preview.hidden.has(name), () => preview.toggleHidden(name)),
                toggle("Solo", "Show only", preview.solo === name, () => preview.toggleSolo(name)),
                button("✕", () => this.setLayers(preview.layers.toSpliced(index, 1)), `Remove ${name}`),
            );
            element.dataset.option = `layer ${name}`;
            return element;
        });
        const adder = select("Add a layer", ["Add a layer…", ...Object.keys(STARTERS)], "Add a layer…", (type) => {
            let name = type;
            for (let copy = 2; preview.layers.some((layer) => layer.name === name); copy++) {
                name = `${type} ${copy}`;
            }
            this.choose(name);
            this.setLayers([...preview.layers, { name, look: { type }, ...STARTERS[type] }]);
        });
        const section = h("section", { className: "layers" }, h("h2", {}, "Layers"), h("ul", {}, ...rows), adder);
        section.dataset.option = "layers";
        return section;
    }

    /** A prefab's list of layers is its own, so changing the list turns it into plain layers. */
    private setLayers(layers: object[]): void {
        const { file } = this.work.draft;
        const common = Object.entries(file.options).filter(
            ([key]) => COMMON.includes(key) && (key !== "glow" || file.factory === "CreateVfx"),
        );
        this.work.edit([], { ...file, factory: "CreateVfx", options: { ...Object.fromEntries(common), layers } }, true);
    }
}
