/**
 * What joins an overlay's code to Babylon's shaders. A mesh and its instances are one draw, so each that has the overlay
 * has a slot, which its vertices find by where it stands. A slot is four vec4: that place and the moment, the colour and
 * the presence, and the two of layOut.ts.
 */
import type { OverlayKind } from "./OverlayKind.js";

export const SLOTS = 16;
export const SLOT_FLOATS = 16;

const VECTORS = (SLOTS * SLOT_FLOATS) / 4;

export const defineOf = ({ name }: OverlayKind): string => `KINDLING_${name.toUpperCase()}`;
export const uniformOf = ({ name }: OverlayKind): string => `kindling${name}Slots`;

const GLSL = {
    uniform: (name: string): string => `uniform highp vec4 ${name}[${VECTORS}];`,
    varying: (name: string): string => `varying vec4 ${name};`,
    int: "int",
    vec3: "vec3",
    toInt: "int",
    toFloat: "float",
    uniforms: "",
    attribute: "",
    mesh: "",
    output: "",
    input: "",
};
const WGSL: typeof GLSL = {
    uniform: (name) => `uniform ${name}: array<vec4f, ${VECTORS}>;`,
    varying: (name) => `varying ${name}: vec4f;`,
    int: "var",
    vec3: "let",
    toInt: "i32",
    toFloat: "f32",
    uniforms: "uniforms.",
    attribute: "vertexInputs.",
    mesh: "mesh.",
    output: "vertexOutputs.",
    input: "fragmentInputs.",
};

const only = (kind: OverlayKind, code: string): string => `#ifdef ${defineOf(kind)}\n${code}\n#endif\n`;
const varyingOf = ({ name }: OverlayKind): string => `vKindling${name}`;

function declarations(kind: OverlayKind, { uniform, varying }: typeof GLSL): string {
    return `${uniform(uniformOf(kind))}\n${varying(varyingOf(kind))}\n`;
}

/** A material may have few varyings to spare, so there is one: the place in the pattern, then the slot's address plus 1 plus the share of the way across. */
export function vertexCode(kind: OverlayKind, isWgsl: boolean): Record<string, string> {
    const language = isWgsl ? WGSL : GLSL;
    const { int, vec3, uniforms, attribute, mesh, output } = language;
    const slots = uniforms + uniformOf(kind);
    const place = output + varyingOf(kind);
    const [home, atRest] = [`home${kind.name}`, `atRest${kind.name}`];
    const across = `clamp(dot(vec4(${atRest}, 1.0), ${slots}[at + 3]), -0.5, 2.5)`;
    return {
        CUSTOM_VERTEX_DEFINITIONS: only(kind, declarations(kind, language)),
        // Without morph targets and bones, so that the pattern sticks to the surface.
        CUSTOM_VERTEX_UPDATE_POSITION: only(
            kind,
            `
#ifdef MORPHTARGETS
${vec3} ${atRest} = ${attribute}position;
#else
${vec3} ${atRest} = positionUpdated;
#endif
#if defined(INSTANCES) && !defined(THIN_INSTANCES)
${vec3} ${home} = ${attribute}world3.xyz;
#else
${vec3} ${home} = ${mesh}world[3].xyz;
#endif
${place} = vec4(0.0, 0.0, 0.0, -1.0);
for (${int} at = 0; at < ${VECTORS}; at += 4) {
if (${slots}[at].w == 0.0) { break; }
if (distance(${slots}[at].xyz, ${home}) <= 1e-4 + 1e-6 * length(${home})) {
${place} = vec4(${atRest} * ${slots}[at + 2].xyz + 9.0 * ${slots}[at + 2].w, ${language.toFloat}(at + 1) + ${across});
break;
}
}`,
        ),
    };
}

/** A PBR material's colour is in linear light, and a Standard one's is not. */
export function fragmentCode(
    kind: OverlayKind,
    isWgsl: boolean,
    functions: string,
    isPbr: boolean,
): Record<string, string> {
    const language = isWgsl ? WGSL : GLSL;
    const { int, uniforms, input, toInt, toFloat } = language;
    const [color, gamma] = isPbr ? ["finalColor", "2.2"] : ["color", "1.0"];
    const [slots, place] = [uniforms + uniformOf(kind), input + varyingOf(kind)];
    const lead = `${slots}[at].w * step(0.0, ${place}.w) - abs(${place}.w) + ${toFloat}(at + 1)`;
    // A mesh may have several overlays, and each brings the functions that they share.
    const own = functions.replaceAll(/\boverlay(?=[A-Z])/g, `overlay${kind.name}`);
    return {
        CUSTOM_FRAGMENT_DEFINITIONS: only(kind, declarations(kind, language) + own),
        CUSTOM_FRAGMENT_BEFORE_FOG: only(
            kind,
            `{
${int} at = clamp(${toInt}(${place}.w) / 4 * 4, 0, ${VECTORS - 4});
${color} = vec4(shade${kind.name}(${color}.rgb, ${gamma}, vec4(${place}.xyz, ${lead}), ${slots}[at + 1]), ${color}.a);
}`,
        ),
    };
}
