import { Presets } from "../index.js";
import { FORMAT, VERSION } from "../src/format/version.js";
import { DEMOS } from "./demos.js";
import type { Exhibit } from "./Exhibit.js";
import { nozzle, post } from "./stands.js";
import { flight, spray, swing } from "./moves.js";
import type { Draft } from "./work/Draft.js";

const BLUE = "#4f8cff";

type Entry = Omit<Exhibit, "file"> & { of: [factory: string, options?: object, height?: number] };

function exhibits(entries: Record<string, Entry>, shared: Partial<Exhibit> = {}): Record<string, Exhibit> {
    return Object.fromEntries(
        Object.entries(entries).map(
            ([
                name,
                {
                    of: [factory, options = {}, height],
                    ...rest
                },
            ]) => {
                const state = height ? { position: [0, height, 0] } : {};
                return [
                    name,
                    {
                        ...shared,
                        ...rest,
                        file: { format: FORMAT, version: VERSION, name, factory, options: { ...options }, state },
                    },
                ];
            },
        ),
    );
}

function blade(preset: object, light: number): Entry {
    const ends = { source: { offset: [0, 0.35, 0] }, tip: { offset: [0, 1.35, 0] } };
    return { of: ["CreateTrail", { ...preset, ...ends }, 0.9], light, view: [1.42, 3.8, 1.3], move: swing };
}

export const GROUPS = {
    Prefabs: exhibits({
        Campfire: { of: ["CreateCampfire"], light: 1 },
        Smoke: { of: ["CreateSmoke"], light: 0.15 },
        Embers: { of: ["CreateEmbers"], light: 0.3, view: [1.36, 3.4, 1] },
        "Burning mesh": {
            of: ["CreateBurning", { mesh: { node: "crate" } }],
            light: 1,
            view: [1.4, 4.4, 1.3],
            isInTheOpen: true,
        },
        "Panel fire": { of: ["CreatePanelFire"], light: 1, view: [1.4, 2.8, 0.7] },
        "Electric arc": {
            of: ["CreateElectricity", { source: [-1.6, 1.1, 0], target: [1.6, 1.5, 0] }],
            view: [1.4, 5, 1.2],
            light: 0.6,
            lightColor: BLUE,
        },
        "Chain lightning": {
            of: [
                "CreateElectricity",
                {
                    mode: "strike",
                    source: [-2.2, 0.7, 0],
                    target: [
                        [-0.8, 1.9, 0],
                        [0.6, 0.7, 0],
                        [2.1, 1.7, 0],
                    ],
                },
            ],
            light: 0.3,
            lightColor: BLUE,
            view: [1.4, 5.2, 1.2],
        },
    }),
    Combat: exhibits(
        {
            Explosion: { of: ["CreateExplosion"], light: 0.5, view: [1.38, 7.5, 1.5] },
            Flamethrower: {
                of: ["CreateFlamethrower", {}, 1.1],
                light: 1,
                view: [1.4, 6.5, 1.3],
                move: spray,
                held: nozzle,
            },
            Fireball: { of: ["CreateFireball", {}, 1.1], light: 0.6, move: flight },
            "Fire wall": { of: ["CreateFireWall"], light: 1.2, view: [1.38, 5.8, 1.1] },
            "Fire tornado": { of: ["CreateFireTornado"], light: 1.3, view: [1.42, 7, 2.1] },
            Charring: {
                of: ["CreateBurning", { mesh: { node: "crate" }, char: { seconds: 5 } }],
                light: 1,
                view: [1.3, 3.4, 0.9],
            },
            Electrified: {
                of: ["CreateElectrified", { mesh: { node: "crate" } }],
                light: 0.4,
                lightColor: BLUE,
                view: [1.3, 2.6, 0.5],
            },
            Slash: blade(Presets.slashTrail, 0.1),
            "Fire blade": blade(Presets.fireTrail, 0.6),
            "Lightning blade": { ...blade(Presets.lightningTrail, 0.4), lightColor: BLUE },
        },
        { isInTheOpen: true },
    ),
    Presets: exhibits({
        Torch: {
            of: ["CreateCampfire", Presets.torch, 0.9],
            light: 0.5,
            view: [1.45, 2, 1.25],
            prop: () => post(0.95, 0.04, "#6a4a30"),
        },
        Candle: {
            of: ["CreateCampfire", Presets.candle, 0.503],
            light: 0.15,
            view: [1.45, 0.3, 0.52],
            prop: () => post(0.5, 0.013, "#fff0d0"),
        },
        Bonfire: { of: ["CreateCampfire", Presets.bonfire], light: 1.5, view: [1.45, 10, 2.9] },
        "Spirit fire": {
            of: ["CreateCampfire", Presets.spiritFire],
            light: 0.9,
            lightColor: BLUE,
            view: [1.4, 3.4, 0.95],
        },
        "Fire arrow": { of: ["CreateCampfire", Presets.fireArrow, 1.1], light: 0.5, move: flight },
        "Chimney smoke": {
            of: ["CreateSmoke", Presets.chimneySmoke, 0.9],
            light: 0,
            view: [1.5, 6.5, 2.4],
            prop: () => post(0.9, 0.2, "#8a4a38"),
        },
        Steam: {
            of: ["CreateSmoke", Presets.steam, 0.5],
            light: 0.1,
            view: [1.45, 3.4, 1.25],
            prop: () => post(0.5, 0.05, "#707880"),
        },
        "Spark burst": { of: ["CreateEmbers", Presets.sparkBurst, 0.6], light: 0.2, view: [1.4, 3.6, 1] },
        "Tesla arc": {
            of: ["CreateElectricity", { ...Presets.teslaArc, source: [-1, 1.1, 0], target: [1, 1.4, 0] }],
            light: 0.6,
            lightColor: "#a060ff",
            view: [1.4, 3.2, 1.1],
        },
        "Lightning strike": {
            of: ["CreateElectricity", Presets.lightningStrike],
            light: 0.4,
            lightColor: BLUE,
            view: [1.7, 19, 7],
            isInTheOpen: true,
        },
    }),
    "With code": DEMOS,
};

export const GALLERY: Record<string, Exhibit> = Object.assign({}, ...Object.values(GROUPS));

/** The exhibit that a draft began as. A demonstration's draft has no layers, which tells it from work that names one. */
export function exhibitOf({ sandbox, options }: Draft): Exhibit | undefined {
    const name = sandbox?.exhibit ?? "";
    const exhibit = Object.hasOwn(GALLERY, name) ? GALLERY[name] : undefined;
    return exhibit?.demo && (options.layers as unknown[] | undefined)?.length !== 0 ? undefined : exhibit;
}
