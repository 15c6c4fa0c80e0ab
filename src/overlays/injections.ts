/**
 * What joins an overlay's code to Babylon's shaders. A mesh and its instances are one draw, so each that has the overlay
 * has a slot, which its vertices find by where it stands. A slot is four vec4: that place and the moment, the colour and
 * the presence, and the two of `layOut` in Overlay.ts.
 */
import type { OverlayKind } from "./OverlayKind.js";

export const SLOTS = 16;
export const SLOT_FLOATS = 16;

const VECTORS = (SLOTS * SLOT_FLOATS) / 4;

export const defineOf = ({ name }: OverlayKind): string => `KINDLING_${name.toUpperCase()}`;
export const uniformOf = ({ name }: OverlayKind): string => `kindling${name}Slots`;

const GLSL = {
    uniform: (name: string): string => `uniform vec4 ${name}[${VECTORS}];`,
    varying: (name: string): string => `varying vec4 ${name};`,
    int: "int",
    vec3: "vec3",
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
    uniforms: "uniforms.",
    attribute: "vertexInputs.",
    mesh: "mesh.",
    output: "vertexOutputs.",
    input: "fragmentInputs.",
};

const only = (kind: OverlayKind, code: string): string => `#ifdef ${defineOf(kind)}\n${code}\n#endif\n`;
const varyingsOf = ({ name }: OverlayKind): string[] => [`v${name}Place`, `v${name}Glow`];

export function vertexCode(kind: OverlayKind, isWgsl: boolean): Record<string, string> {
    const { uniform, varying, int, vec3, uniforms, attribute, mesh, output } = isWgsl ? WGSL : GLSL;
    const slots = uniforms + uniformOf(kind);
    const [place, glow] = varyingsOf(kind).map((name) => output + name);
    const home = `home${kind.name}`;
    const lead = `${slots}[at].w - dot(vec4(positionUpdated, 1.0), ${slots}[at + 3])`;
    return {
        CUSTOM_VERTEX_DEFINITIONS: only(kind, [uniform(uniformOf(kind)), ...varyingsOf(kind).map(varying)].join("\n")),
        // Before morph targets and bones, so that the pattern sticks to the surface.
        CUSTOM_VERTEX_UPDATE_POSITION: only(
            kind,
            `
#if defined(INSTANCES) && !defined(THIN_INSTANCES)
${vec3} ${home} = ${attribute}world3.xyz;
#else
${vec3} ${home} = ${mesh}world[3].xyz;
#endif
${place} = vec4(0.0, 0.0, 0.0, -1.0);
${glow} = vec4(0.0);
for (${int} at = 0; at < ${VECTORS}; at += 4) {
if (${slots}[at].w == 0.0) { break; }
if (distance(${slots}[at].xyz, ${home}) <= 1e-4 + 1e-6 * length(${home})) {
${place} = vec4(positionUpdated * ${slots}[at + 2].xyz + 9.0 * ${slots}[at + 2].w, ${lead});
${glow} = ${slots}[at + 1];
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
    const { varying, input } = isWgsl ? WGSL : GLSL;
    const [color, gamma] = isPbr ? ["finalColor", "2.2"] : ["color", "1.0"];
    const shaded = `shade${kind.name}(${color}.rgb, ${gamma}, ${varyingsOf(kind)
        .map((name) => input + name)
        .join()})`;
    // A mesh may have several overlays, and each brings the functions that they share.
    const own = functions.replaceAll(/\boverlay(?=[A-Z])/g, `overlay${kind.name}`);
    return {
        CUSTOM_FRAGMENT_DEFINITIONS: only(kind, [...varyingsOf(kind).map(varying), own].join("\n")),
        CUSTOM_FRAGMENT_BEFORE_FOG: only(kind, `${color} = vec4(${shaded}, ${color}.a);`),
    };
}
