import "@babylonjs/core/Culling/ray.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { PreloadVfxAsync } from "../../index.js";
import { startEngine } from "../engine.js";
import { Game } from "./Game.js";
import type { Input } from "./Round.js";

const element = <Type extends HTMLElement>(id: string): Type => document.getElementById(id) as Type;
const canvas = document.querySelector("canvas")!;
const menu = document.querySelector("dialog")!;
const [calm, wind] = ["calm", "wind"].map(element<HTMLInputElement>);

const engine = await startEngine(canvas);
const game = new Game(engine);
await PreloadVfxAsync(game.scene);

const WALKS: Record<string, number[]> = {
    KeyW: [0, 1],
    KeyS: [0, -1],
    KeyA: [-1, 0],
    KeyD: [1, 0],
    ArrowUp: [0, 1],
    ArrowDown: [0, -1],
    ArrowLeft: [-1, 0],
    ArrowRight: [1, 0],
};
const KEYS: Record<string, string> = { KeyF: "shoot", Space: "zap", KeyQ: "slow", KeyP: "pause" };
const held = new Set<string>();
let orders: Pick<Input, "shoot" | "zap"> = {};

const ACTIONS: Record<string, () => void> = {
    shoot: () => (orders.shoot = "nearest"),
    zap: () => (orders.zap = true),
    slow: () => (element("slow").ariaPressed = String((game.isSlow = !game.isSlow))),
    pause: () => menu.showModal(),
    resume: () => (game.round.firesLeft > 0 || game.restart(), menu.close()),
    replay: () => (game.replay(), menu.close()),
    restart: () => (game.restart(), menu.close()),
};
for (const [id, action] of Object.entries(ACTIONS)) {
    element(id).onclick = action;
}
menu.onclose = () => canvas.focus();
addEventListener("keydown", (event) => {
    held.add(event.code);
    if (
        !menu.open &&
        !event.repeat &&
        event.code in KEYS &&
        !(event.code === "Space" && event.target instanceof HTMLButtonElement)
    ) {
        ACTIONS[KEYS[event.code]]();
    }
});
addEventListener("keyup", ({ code }) => held.delete(code));
addEventListener("blur", () => held.clear());
canvas.onpointerdown = ({ offsetX, offsetY }) => {
    const { origin, direction } = game.scene.createPickingRay(offsetX, offsetY, null, null);
    orders.shoot = origin.add(direction.scale((origin.y - 1) / Math.max(-direction.y, 0.05)));
};
calm.checked = game.effects.reducedFlashing;
calm.onchange = () => (game.effects.reducedFlashing = calm.checked);

function showStatus(): void {
    const { round, isReplaying } = game;
    const texts = {
        fires: `${round.firesLeft} of 5`,
        score: String(round.score),
        status: isReplaying ? "Replay" : round.firesLeft === 0 ? "The last fire is out" : menu.open ? "Paused" : "",
    };
    for (const [id, text] of Object.entries(texts).filter(([id, text]) => element(id).textContent !== text)) {
        element(id).textContent = text;
    }
    element("zap").ariaDisabled = String(!round.canZap);
}

menu.showModal();
engine.runRenderLoop(() => {
    game.effects.wind.set(wind.valueAsNumber, 0, wind.valueAsNumber / 3);
    if (!menu.open) {
        const walk = [...held]
            .map((code) => WALKS[code] ?? [0, 0])
            .reduce((sum, [x, z]) => sum.addInPlaceFromFloats(x, 0, z), new Vector3());
        game.advance(engine.getDeltaTime() / 1000, { walk: walk.normalize(), ...orders });
        orders = {};
        if (game.round.firesLeft === 0 && !game.isReplaying) {
            menu.showModal();
        }
    }
    showStatus();
    game.scene.render();
});
