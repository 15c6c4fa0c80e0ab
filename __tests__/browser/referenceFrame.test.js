// An effect in a reference frame, or under another up, looks as it does in the world to a camera that is moved alike.
import { onBothBackends } from "../support/browser.js";
import { expectNear } from "../support/picture.js";

/** A picture for each way of placing the same fire, arc and burning box. */
async function drawPlaced({ scene, camera, system, frame, play, shot }, { ways, simulation }) {
    const pictures = [];
    frame(2, 1.5);
    scene.clearColor.set(0.2, 0.3, 0.5, 1);
    const firelight = K.EnableFirelight(scene, { count: 1 });
    for (const way of ways) {
        const ship = new B.TransformNode("ship", scene);
        const isShip = way === "ship" || way === "planet";
        const turn = { world: [0, 0, 0], ship: [0, 0, 0], planet: [0.7, 2, -1.9], up: [Math.PI / 2, 0, 0] }[way];
        ship.rotation.fromArray(turn);
        ship.position.set(isShip ? 300 : 0, way === "planet" ? -700 : 0, 0);
        camera.parent = ship;
        const toWorld = (x, y, z) => B.Vector3.TransformNormal(new B.Vector3(x, y, z), ship.computeWorldMatrix(true));
        system.up = way === "up" ? [0, 0, 2] : [0, 1, 0];
        system.wind = toWorld(0.8, 0, 0);
        const common = { seed: 3, referenceFrame: isShip ? ship : null, simulation: K[simulation] ?? null };
        const [box, tip] = [B.CreateBox("box", { size: 0.4 }, scene), new B.TransformNode("tip", scene)];
        box.position.set(1.2, 0.2, 0);
        tip.position.set(-1.5, 2, 0);
        box.parent = tip.parent = ship;
        box.isVisible = false;
        const fire = K.CreateCampfire("fire", common, scene);
        const arc = K.CreateElectricity(
            "arc",
            { ...common, source: { offset: [-1, 0.5, 0] }, target: tip, light: false },
            scene,
        );
        const burning = K.CreateBurning(
            "burning",
            { ...common, mesh: box, flame: { light: false }, heart: { light: false } },
            scene,
        );
        [fire, arc, burning].forEach((vfx) => (vfx.parent = isShip ? ship : null));
        const hits = [];
        arc.onHitObservable.add(({ position }) => hits.push(B.Vector3.Distance(position, tip.getAbsolutePosition())));
        for (let step = 0; step < 90; step++) {
            ship.position.x += way === "ship" ? 20 / 60 : 0;
            play(1 / 60);
        }
        camera.getViewMatrix(true);
        const picture = await shot();
        const light = B.Vector3.TransformCoordinates(
            firelight.lights[0].position,
            ship.getWorldMatrix().clone().invert(),
        );
        pictures.push({ picture, light: light.asArray(), hits });
        camera.parent = null;
        [fire, arc, burning, ship].forEach((node) => node.dispose());
    }
    return pictures;
}

onBothBackends((inScene) => {
    test.each([null, "ParticleSystemSimulation"])(
        "on a ship, on a planet and with Z up (simulation: %s)",
        async (simulation) => {
            const [world, ...others] = await inScene(drawPlaced, {
                ways: ["world", "ship", "planet", "up"],
                simulation,
            });
            expect(world.picture.pixels.filter(({ r }) => r > 200).length).toBeGreaterThan(400);
            expectNear(
                others.map(({ picture }) => picture.countDiffering(world.picture, 24)),
                [0, 0, 0],
                12,
            );
            others.forEach(({ light, hits }) => expectNear([...light, ...hits], [...world.light, 0], 1e-3));
        },
    );

    test("a frame's scale and mirroring change nothing, and a particle keeps its place in a frame that turns", async () => {
        const picture = await inScene(async ({ scene, dot, play, shot }) => {
            const referenceFrame = new B.TransformNode("ship", scene);
            referenceFrame.scaling.set(0.01, 0.01, -0.01);
            dot({ gravity: [0, 1, 0] }, { referenceFrame }).position.x = 0.25;
            play(1);
            referenceFrame.rotation.z = Math.PI / 2;
            play(1e-6, 1e6);
            return shot();
        });
        expectNear([picture.blob().x, picture.blob().y, picture.blob().count], [-0.5, 0.25, 64], 0.01);
    });

    test("it is culled where its frame has taken it, and stays there when that is disposed", async () => {
        const [away, back] = await inScene(async ({ scene, system, dot, play, shot }) => {
            const referenceFrame = new B.TransformNode("ship", scene);
            const vfx = dot({ gravity: [0, 1, 0] }, { referenceFrame, outliveParent: true });
            vfx.parent = referenceFrame;
            play(1);
            referenceFrame.position.x = 1000;
            await shot();
            const { visibleEffects } = system.stats;
            referenceFrame.position.x = -0.5;
            await shot();
            referenceFrame.dispose();
            return [visibleEffects, await shot()];
        });
        expectNear([away, back.blob().x, back.blob().y], [0, -0.5, 0.5], 0.01);
    });

    test("a new up, or a new frame from set, applies to what is playing", async () => {
        const pictures = await inScene(async ({ scene, system, dot, play, shot }) => {
            const vfx = dot({ gravity: [0, 1, 0] });
            play(1);
            system.up.set(1, 0, 0);
            const sideways = await shot();
            const referenceFrame = new B.TransformNode("frame", scene);
            referenceFrame.rotation.z = Math.PI;
            vfx.set({ referenceFrame });
            const down = await shot();
            system.up = [0, -1, 0];
            vfx.set({ referenceFrame: null });
            return [sideways, down, await shot()];
        });
        expectNear(
            pictures.flatMap((each) => [each.blob().x, each.blob().y]),
            [0.5, 0, 0, -0.5, 0, -0.5],
            0.01,
        );
    });
});
