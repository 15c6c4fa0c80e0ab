// Draws each prefab by itself, and posts the pictures to the port in its address. It needs no driver, so any browser will do.

const COMBAT = ["Explosion", "Flamethrower", "FireWall", "FireTornado", "Fireball", "Electrified"];

async function drawPrefabs({ scene, frame, play, shot }) {
    const { K } = window;
    const pictures = {};
    frame(1, 0.9);
    K.EnableBloom(scene);
    for (const name of ["Campfire", "Smoke", "Embers", "Electricity", "PanelFire", "Burning", ...COMBAT]) {
        const vfx = K[`Create${name}`](name, { seed: 1 }, scene);
        vfx.scaling.setAll(COMBAT.slice(0, 4).includes(name) ? 0.4 : 1);
        if (name === "Electrified") {
            // Whole, and with arcs wider than the one pixel in which rasterisers' derivatives differ.
            vfx.position.y = 0.9;
            vfx.scaling.setAll(2);
        }
        play(0.5);
        pictures[name] = (await shot()).base64;
        vfx.dispose();
    }
    return pictures;
}

export async function postPrefabs() {
    const faults = [];
    for (const level of ["warn", "error"]) {
        console[level] = (message) => faults.push(String(message));
    }

    const pictures = await window
        .runInScene("webgl2", {}, drawPrefabs)
        .catch((error) => void faults.push(String(error)));
    await fetch(`http://127.0.0.1:${Number(location.search.slice(1))}/`, {
        method: "POST",
        mode: "no-cors",
        body: JSON.stringify({ pictures, faults }),
    });
}
