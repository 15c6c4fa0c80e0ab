/** How far a layer's quads can get, and how large they can be, from its options alone. In metres before scaling. */
import { curveCeiling, rangeEnds } from "../curves/curve.js";
import { MOTION_TERMS } from "../motion/terms.js";
import { peakParticles } from "./population.js";
import { geometryOf, isCard, type Layer, longestLifetime, perLayer } from "./layer.js";

/** With fewer particles, a layer has no pages to spare. */
const FEW_PARTICLES = 24;

/** The most that a quad's corner lies from its pivot, along u and v, as shares of its sides. */
function pivotReach({ pivot }: Layer): number[] {
    return pivot.map((at) => Math.max(Math.abs(at), Math.abs(1 - at)));
}

function topSpeed({ speed }: Layer): number {
    return Math.max(...rangeEnds(speed).map(Math.abs));
}

/** How far a quad's corner can be from its particle, leaving its stretch aside. */
export const quadReach = perLayer((layer) => {
    const [u, v] = pivotReach(layer);
    return (
        curveCeiling(layer.size) *
        Math.hypot(u * curveCeiling(layer.aspect), v) *
        (geometryOf(layer).swell?.(layer) ?? 1)
    );
});

/** Seconds' worth of its velocity that a stretched quad reaches beyond its particle. */
export function stretchSeconds(layer: Layer): number {
    return (geometryOf(layer).stretch?.(layer) ?? 0) * pivotReach(layer)[1];
}

/** What a layer's particles are given from outside, in metres a second. */
export interface Speeds {
    node: number;
    wind: number;
}

const STILL: Speeds = { node: 0, wind: 0 };

/** How far from the node its particles can be, and how fast they can go. */
function travelOf(layer: Layer, given: Speeds): { distance: number; speed: number } {
    const { shape, parent } = layer;
    const before = parent ? travelOf(parent.layer, given) : { distance: 0, speed: given.node };
    const line = shape.points.reduce((most, point) => Math.max(most, Math.hypot(...point)), 0);
    const size = shape.radius + shape.length + Math.hypot(...shape.size) / 2;
    // A puff is born twice as wide, and a fifth faster.
    const [wider, faster] = layer.emission.puff > 0 ? [2, 1.2] : [1, 1];
    const born =
        (line + wider * size) * Math.max(...shape.scale.map(Math.abs)) + Math.hypot(...shape.centre) + shape.jitter;
    const speed = faster * topSpeed(layer) + Math.abs(layer.inheritVelocity) * before.speed;
    const most = { seconds: longestLifetime(layer), speed, windSpeed: given.wind };
    const [near, far] = [0, 1].map((stretch) =>
        MOTION_TERMS.reduce((distance, term) => distance + term.reach(layer, { ...most, stretch, distance }), born),
    );
    return { distance: before.distance + Math.hypot(...layer.position) + near, speed: far - near };
}

/** How far from its node any part of the layer can be. */
export function layerReach(layer: Layer, given = STILL): number {
    const { distance, speed } = isCard(layer)
        ? { distance: Math.hypot(...layer.position), speed: 0 }
        : travelOf(layer, given);
    return distance + speed * stretchSeconds(layer) + quadReach(layer);
}

/** A plain ribbon that only gravity bends is as far from straight as a fall takes it. Any other may curl all along. */
function bendOf(layer: Layer): number {
    const { trail, gravity } = layer;
    const seconds = Math.min(trail.seconds, longestLifetime(layer));
    const length = travelOf(layer, STILL).speed * seconds;
    const isPlain = typeof trail.width === "number" && Array.isArray(trail.color) && typeof trail.color[0] === "number";
    const isThrown = MOTION_TERMS.slice(1).every((term) => !term.mover(layer));
    return isPlain && isThrown ? Math.min(Math.hypot(...gravity) * seconds ** 2, length) : length;
}

/** What the renderer goes by, when it chooses how much work a layer is worth at some distance. */
export interface QuadSizes {
    /** What one quad covers, if its look has a shader for close-ups, and otherwise 0. Then the same for all of them. */
    cover: number;
    coverOfAll: number;
    /** The narrower side, if its look has an outline. Otherwise 0. */
    outlined: number;
    /** The longer side over its look's `farPixels`. It is 0 without a far shading, and infinity if that does not suit it. */
    detailed: number;
    /** Infinity where the layer must keep all its pages. */
    area: number;
    /** Of a ribbon, how much there is that bends. */
    bend: number;
}

export const quadSizes = perLayer((layer): QuadSizes => {
    const { look } = layer;
    const aspect = curveCeiling(layer.aspect);
    const geometry = geometryOf(layer);
    const size = curveCeiling(layer.size);
    const length = size + (geometry.stretch?.(layer) ?? 0) * topSpeed(layer);
    // Few are at their largest at once.
    const cover =
        look.kind.isLarge && !geometry.places
            ? size * aspect * length * (isCard(layer) || look.kind.coats ? 1 : 0.35)
            : 0;
    return {
        cover,
        coverOfAll: cover * peakParticles(layer),
        outlined: look.bands > 0 && geometry.takesOutlines ? size * Math.min(aspect, 1) : 0,
        detailed:
            look.needsDetail || geometry.places
                ? Infinity
                : Math.max(length, size * aspect) / (look.kind.farPixels || Infinity),
        area: peakParticles(layer) < FEW_PARTICLES || geometry.places ? Infinity : size * aspect * length,
        bend: geometry.listPage ? bendOf(layer) : 0,
    };
});
