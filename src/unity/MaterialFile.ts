import type { Rgba } from "../curves/gradient.js";
import { type Fields, group, isFields, number, refuse, text, within } from "./fields.js";
import { readColor } from "./gradients.js";
import type { Project } from "./Project.js";
import { type Shader, shaderOf } from "./shaders.js";
import { CLASS, UnityFile } from "./UnityFile.js";

/** Variants of variants. */
const MAX_DEPTH = 16;

/** Each is `{ name: value }`, or in old files `{ first: { name }, second: value }`. */
function byName(list: Fields[string]): Fields {
    const entries = (Array.isArray(list) ? list : [list]).filter(isFields);
    return Object.fromEntries(
        entries.flatMap((each) =>
            each.first ? [[text(group(each, "first"), "name"), each.second]] : Object.entries(each),
        ),
    );
}

/** The properties of a .mat file, with those that it inherits. */
export class MaterialFile {
    public readonly shader: Shader;
    public readonly keywords: string[];
    public readonly textures: Fields;
    private readonly floats: Fields;
    private readonly colors: Fields;

    private constructor(project: Project, path: string, depth: number) {
        const file = new UnityFile(project.text(path));
        const fields = file.read(file.idsOf(CLASS.material)[0] ?? refuse("there is no material in it."));
        const saved =
            isFields(fields.m_SavedProperties) && "m_Colors" in fields.m_SavedProperties
                ? fields.m_SavedProperties
                : refuse("it is cut off.");
        const parentPath = project.pathOf(text(group(fields, "m_Parent"), "guid"));
        const parent = parentPath && depth < MAX_DEPTH ? MaterialFile.At(project, parentPath, depth + 1) : undefined;
        this.shader = parent?.shader ?? shaderOf(project, group(fields, "m_Shader"));
        this.keywords = String(fields.m_ValidKeywords ?? fields.m_ShaderKeywords).split(/[\s,]+/);
        this.textures = { ...parent?.textures, ...byName(saved.m_TexEnvs) };
        this.floats = { ...parent?.floats, ...byName(saved.m_Ints), ...byName(saved.m_Floats) };
        this.colors = { ...parent?.colors, ...byName(saved.m_Colors) };
    }

    public static At(project: Project, path: string, depth = 0): MaterialFile {
        return project.once(`material ${path}`, () => within(path, () => new MaterialFile(project, path, depth)));
    }

    public float(name: string, otherwise = 0): number {
        return number(this.floats, name, otherwise);
    }

    public color(name: string): Rgba | undefined {
        return isFields(this.colors[name]) ? readColor(this.colors[name]) : undefined;
    }

    /** The reference to a property's texture, if it has one. */
    public texture(name: string): Fields | undefined {
        const reference = group(group(this.textures, name), "m_Texture");
        return reference.guid ? reference : undefined;
    }

    /** Those of these properties that its shader has, as far as can be told. */
    public used(names: string[]): string[] {
        return names.filter((name) => this.shader.properties?.includes(name) ?? true);
    }

    public hasKeyword(...names: string[]): boolean {
        return names.some((name) => this.keywords.includes(name));
    }
}
