import { Constants } from "@babylonjs/core/Engines/constants.js";
import * as Quarks from "babylon.quarks";
import { type Contender, discTexture, FRAME_SECONDS, PEER_LAYERS, type PeerLayer } from "./contender.js";

function parameters(layer: PeerLayer): Quarks.ParticleSystemParameters {
    const [r, g, b] = layer.color;
    if (layer.kind === "flame") {
        const one = new Quarks.ConstantValue(1);
        return {
            duration: 1e6,
            startLife: new Quarks.ConstantValue(1e6),
            startSize: new Quarks.ConstantValue(layer.size[0] * Math.sqrt(layer.aspect)),
            startSpeed: new Quarks.ConstantValue(0),
            startColor: new Quarks.ConstantColor(new Quarks.Vector4(r, g, b, 1)),
            shape: new Quarks.PointEmitter(),
            emissionOverTime: new Quarks.ConstantValue(0),
            emissionBursts: [{ time: 0, count: one, cycle: 1, interval: 1, probability: 1 }],
            renderMode: Quarks.RenderMode.VerticalBillBoard,
        };
    }
    const line = (from: number, to: number): Quarks.PiecewiseBezier =>
        new Quarks.PiecewiseBezier([[new Quarks.Bezier(from, (2 * from + to) / 3, (from + 2 * to) / 3, to), 0]]);
    const color = new Quarks.Vector3(r, g, b);
    const isStretched = layer.kind === "embers";
    return {
        duration: 5,
        startLife: new Quarks.IntervalValue(...layer.lifetime),
        startSpeed: new Quarks.IntervalValue(...layer.speed),
        startSize: new Quarks.ConstantValue(1),
        shape: new Quarks.ConeEmitter({ radius: layer.radius, angle: layer.angle }),
        emissionOverTime: new Quarks.ConstantValue(layer.rate),
        behaviors: [
            new Quarks.SizeOverLife(line(...layer.size)),
            new Quarks.ColorOverLife(
                new Quarks.Gradient(
                    [
                        [color, 0],
                        [color, 1],
                    ],
                    [
                        [0.9, 0],
                        [0, 1],
                    ],
                ),
            ),
            // One cheap behaviour for buoyancy and drag together: it takes the same height off the plume.
            new Quarks.ApplyForce(
                new Quarks.Vector3(0, 1, 0),
                new Quarks.ConstantValue(layer.buoyancy - layer.drag * layer.speed[0] * 0.9),
            ),
        ],
        renderMode: isStretched ? Quarks.RenderMode.StretchedBillBoard : Quarks.RenderMode.BillBoard,
        rendererEmitterSettings: isStretched ? { speedFactor: 1, lengthFactor: 2 } : {},
    };
}

export const quarks: Contender = (scene, places) => {
    const renderer = new Quarks.BatchedRenderer("peer", scene);
    const shared = {
        scene,
        texture: discTexture(scene),
        worldSpace: true,
        transparent: true,
        blendMode: Constants.ALPHA_COMBINE,
    };
    const systems = places.flatMap((place) =>
        PEER_LAYERS.map((layer) => {
            const system = new Quarks.ParticleSystem({ ...shared, ...parameters(layer) });
            system.emitter.parent = renderer;
            system.emitter.position.set(place.x, layer.height, place.z);
            system.emitter.rotation.x = -Math.PI / 2;
            system.emitter.freezeWorldMatrix();
            renderer.addSystem(system);
            return system;
        }),
    );
    scene.onBeforeRenderObservable.add(() => renderer.update(FRAME_SECONDS));
    return () => systems.reduce((sum, system) => sum + system.particleNum, 0);
};
