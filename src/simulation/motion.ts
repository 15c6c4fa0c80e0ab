/** The terms of motion.glsl that the CPU needs too: for bounds, and to carry a ParticleSystem's particles. */
import { curveCeiling, rangeEnds } from "../curves/curve.js";
import { isCard, longestLifetime, perLayer } from "../definition/layer.js";

/** Seconds' worth of its starting velocity that a particle has travelled at an age. */
export function coastSeconds(drag: number, age: number): number {
    return drag > 0 ? -Math.expm1(-drag * age) / drag : age;
}

/** How far a gravity of 1 has moved a particle at an age. */
export function fallDistance(drag: number, age: number): number {
    return drag * age > 1e-6 ? (age - coastSeconds(drag, age)) / drag : (age * age) / 2;
}

/** How far a quad's corner can be from its particle, in metres before scaling. */
export const quadReach = perLayer((layer) => {
    const size = curveCeiling(layer.size);
    const [u, v] = layer.pivot.map((at) => Math.max(Math.abs(at), Math.abs(1 - at)));
    // A leaning card's top moves by less than its height.
    const lean = isCard(layer) && layer.wind !== 0 ? 2 : 1;
    return size * Math.hypot(u * layer.aspect, v * lean);
});

/** How far from a still node, with no wind, any part of the layer can be. In metres before scaling. */
export const layerReach = perLayer((layer) => {
    const placed = Math.hypot(...layer.position) + quadReach(layer);
    if (isCard(layer)) {
        return placed;
    }
    const { drag, shape, turbulence } = layer;
    // A stretched quad reaches as far as the particle would go in that much more time.
    const age = longestLifetime(layer);
    const stretch = layer.geometry === "stretched" ? layer.stretch : 0;
    const speed = Math.max(...rangeEnds(layer.speed).map(Math.abs));
    const thrown = speed * (coastSeconds(drag, age) + stretch);
    const fallen = Math.hypot(...layer.gravity) * fallDistance(drag, age + stretch);
    const wandered = turbulence.strength * 1.4 * Math.sqrt(3);
    const [velocity, force] = [layer.velocity, layer.force].map(({ x = 0, y = 0, z = 0 }) =>
        Math.hypot(...[x, y, z].map(curveCeiling)),
    );
    const steered = velocity * (age + stretch) + force * fallDistance(0, age + stretch);
    const born = (shape.radius + shape.length + Math.hypot(...shape.size) / 2) * Math.max(...shape.scale.map(Math.abs));
    // A puff is born wider and faster.
    return placed + (born + thrown) * (layer.emission.puff > 0 ? 1.3 : 1) + fallen + wandered + steered;
});
