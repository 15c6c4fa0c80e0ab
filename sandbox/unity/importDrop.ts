import { refuse } from "../../src/unity/fields.js";
import { candidatesOf, importAt, isCache, listEffects, nameOf } from "../../src/unity/folder.js";
import { type FileContent, Project } from "../../src/unity/Project.js";
import { groupedReport } from "../../src/unity/report.js";
import { MAX_UNITY_CHARACTERS } from "../../src/unity/UnityFile.js";
import { MAX_PACKAGE_BYTES, refuseLargePackage, unpack } from "../../src/unity/unpack.js";
import { chooseEffects } from "./chooser.js";
import { viewOf } from "./framing.js";
import { Cancelled, Progress } from "./Progress.js";
import { type Report, showReports } from "./reports.js";

export interface Opened {
    name: string;
    /** The text of an effect file, with its images inside. */
    file: string;
}

const REFERRED = /\.(prefab|mat|shader|shadergraph|png|jpe?g|tga|psd|tiff?|exr|bmp|gif)$/i;
const REFERS = /\.(prefab|unity|mat)$/i;

function withoutCaches(paths: string[]): string[] {
    const roots = new Set(paths.map((path) => /^(.*?)\/Assets\//.exec(path)?.[1]));
    return paths.filter((path) => {
        const folders = path.split("/").slice(0, -1);
        return !folders.some((name, at) => at > 0 && isCache(name, roots.has(folders.slice(0, at).join("/"))));
    });
}

/** What was dropped, of which only what is needed is read. */
class Drop {
    private readonly contents = new Map<string, FileContent>();

    public constructor(
        private readonly blobs: Map<string, Blob>,
        private readonly progress: Progress,
    ) {}

    public async open(): Promise<Project> {
        for (const [path, blob] of [...this.blobs].filter(([each]) => /\.unitypackage$/i.test(each))) {
            await this.unpack(path, blob).catch((error) => {
                throw error instanceof Cancelled ? error : new Error(`${path}: ${error.message}`);
            });
        }
        const loose = withoutCaches([...this.blobs.keys()]);
        const metas = loose.filter((path) => path.endsWith(".meta"));
        await this.read([...metas, ...candidatesOf(loose), ...candidatesOf(loose, true)]);
        const paths = [...new Set([...this.contents.keys(), ...loose])];
        const tooLarge = (): never =>
            refuse(
                `it is larger than the limit of ${MAX_UNITY_CHARACTERS} bytes, or is of a kind that cannot be imported.`,
            );
        return new Project(paths, (path) => this.contents.get(path) ?? tooLarge());
    }

    /** Reads whatever a file refers to, however far. */
    public async readReferences(project: Project, first: string): Promise<void> {
        const found = new Set([first]);
        for (const path of found) {
            await this.read([path]);
            const text = REFERS.test(path) && this.contents.has(path) ? project.text(path) : "";
            for (const [, guid] of text.matchAll(/guid: *["']?(\w+)/g)) {
                const other = project.pathOf(guid) ?? "";
                void (REFERRED.test(other) && found.add(other));
            }
        }
    }

    private async unpack(path: string, blob: Blob): Promise<void> {
        const bytes = blob.size > MAX_PACKAGE_BYTES ? refuseLargePackage() : new Uint8Array(await blob.arrayBuffer());
        const files = await this.progress.follow(`Unpacking ${nameOf(path)}`, unpack(bytes));
        files.forEach((content, key) => this.contents.set(key, content));
    }

    private async read(paths: string[]): Promise<void> {
        for (const [index, path] of paths.entries()) {
            const blob = this.blobs.get(path);
            if (blob && !this.contents.has(path) && blob.size <= MAX_UNITY_CHARACTERS) {
                this.contents.set(path, await blob.arrayBuffer());
                await this.progress.show("Reading files", index / paths.length);
            }
        }
    }
}

async function importChosen(
    blobs: Map<string, Blob>,
    progress: Progress,
): Promise<{ opened: Opened[]; reports: Report[] }> {
    const drop = new Drop(blobs, progress);
    const project = await drop.open();
    const { paths, errors: unread } = await progress.follow("Looking for effects", listEffects(project));
    const errors = [...unread.values()];
    const chosen = paths.length > 1 ? await chooseEffects(paths) : paths;
    const [opened, reports]: [Opened[], Report[]] = [[], []];
    if (chosen.length === 0) {
        throw new Cancelled();
    }
    for (const [index, path] of chosen.entries()) {
        await drop.readReferences(project, path);
        await progress.show(`Importing ${nameOf(path)}`, index / chosen.length);
        try {
            const effect = importAt(project, path);
            opened.push({
                name: effect.name,
                file: JSON.stringify({ ...effect.file, sandbox: { view: viewOf(effect) } }),
            });
            // The last is the one that will be on show.
            reports.unshift({ name: effect.name, notes: groupedReport(effect.report) });
        } catch (error) {
            errors.unshift(error as Error);
        }
    }
    if (opened.length === 0) {
        throw errors[0];
    }
    const notes = errors.map(({ message }) => ({ setting: "Prefab", status: "left out", message, layers: [] }));
    return { opened, reports: notes.length > 0 ? [{ name: "Could not be imported", notes }, ...reports] : reports };
}

export async function importDrop(blobs: Map<string, Blob>): Promise<Opened[]> {
    const progress = new Progress();
    try {
        const { opened, reports } = await importChosen(blobs, progress).finally(() => progress.close());
        showReports(reports);
        return opened;
    } catch (error) {
        if (error instanceof Cancelled) {
            return [];
        }
        throw error;
    }
}
