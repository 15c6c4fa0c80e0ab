// Writes small Unity files.
import { existsSync, readFileSync } from "node:fs";
import { stringify } from "yaml";

const REAL_FILES = new URL("../../../shared/unity/", import.meta.url);

/** `test`, or one that says that it was skipped where the real files are absent. */
export const testRealFiles = existsSync(REAL_FILES)
    ? test
    : (name, run) => test.skip(`${name} (skipped: ../shared/unity is absent)`, run);

export const realFile = (name) => readFileSync(new URL(`${name}.prefab`, REAL_FILES), "utf8");

export const keys = (...points) => ({
    m_Curve: points.map(([time, value, inSlope = 0, outSlope = 0, more]) => ({
        time,
        value,
        inSlope,
        outSlope,
        ...more,
    })),
    m_PreInfinity: 2,
    m_PostInfinity: 2,
});
export const constant = (scalar) => ({ minMaxState: 0, scalar, minScalar: 77, maxCurve: keys([0, 77]) });
export const between = (minScalar, scalar) => ({ minMaxState: 3, scalar, minScalar });
export const curve = (scalar, maxCurve, minCurve) => ({
    minMaxState: minCurve ? 2 : 1,
    scalar,
    minScalar: 77,
    maxCurve,
    minCurve,
});
export const xyz = (x, y, z, w) => ({ x, y, z, w });

export function gradient(colors, alphas, m_Mode = 0) {
    const slots = Array.from({ length: 8 }, (_, slot) => {
        const [ctime = 0.3, r = 9, g = 9, b = 9] = colors[slot] ?? [];
        const [atime = 0.3, a = 9] = alphas[slot] ?? [];
        return {
            [`key${slot}`]: { r, g, b, a },
            [`ctime${slot}`]: Math.round(ctime * 65535),
            [`atime${slot}`]: Math.round(atime * 65535),
        };
    });
    return Object.assign({ m_Mode, m_NumColorKeys: colors.length, m_NumAlphaKeys: alphas.length }, ...slots);
}

export function unityObject(classId, id, type, fields) {
    const text = stringify({ [type]: fields }, { indentSeq: false }).replaceAll(".inf", "Infinity");
    return `--- !u!${classId} &${id}\n${text}`;
}

/** A game object with a particle system. Its ids pass 2^53, and differ only in their last digits. */
export function unitySystem({ id = 1, name = "Fire", parent, transform, renderer, main, ...system } = {}) {
    const idOf = (owner, part) => `-9007199254740993${String(owner).padStart(4, "0")}${part}`.replace("93", "");
    const ref = (part, owner = id) => ({ fileID: idOf(owner, part) });
    const m_GameObject = ref(0);
    const modules = Object.fromEntries(
        Object.entries(system).map(([key, value]) => [key, key.endsWith("Module") ? { enabled: 1, ...value } : value]),
    );
    return [
        unityObject(1, idOf(id, 0), "GameObject", {
            m_Component: [1, 2, 3].map((part) => ({ component: ref(part) })),
            m_Name: name,
            m_IsActive: 1,
        }),
        unityObject(4, idOf(id, 1), "Transform", {
            m_GameObject,
            m_Father: parent ? ref(1, parent) : { fileID: 0 },
            ...transform,
        }),
        unityObject(198, idOf(id, 2), "ParticleSystem", {
            m_GameObject,
            serializedVersion: 8,
            scalingMode: 1,
            moveWithTransform: 1,
            InitialModule: {
                enabled: 1,
                startLifetime: constant(2),
                startSpeed: constant(0),
                startSize: constant(1),
                ...main,
            },
            EmissionModule: { enabled: 1, rateOverTime: constant(10) },
            ...modules,
        }),
        unityObject(199, idOf(id, 3), "ParticleSystemRenderer", { m_GameObject, m_RenderMode: 0, ...renderer }),
    ].join("");
}

export const unityFile = (...objects) => `%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n${objects.join("")}`;
