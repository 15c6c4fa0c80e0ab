// What would break only on Windows, checked anywhere. eslint.config.js has the rest.
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { execa } from "execa";
import { OWN_TOOLS } from "../support/server.js";

const filesIn = (folder) => readdirSync(folder, { recursive: true }).map((file) => join(folder, file));
const read = (...parts) => readFileSync(join(...parts), "utf8");

test("shader files with CRLF line ends, in a folder with a space in its name, generate the same code", async () => {
    const shaders = filesIn("src").filter((path) => path.endsWith(".glsl"));
    expect(shaders.length).toBeGreaterThan(10);
    const copy = mkdtempSync(join(tmpdir(), "kindling crlf-"));
    try {
        for (const path of shaders) {
            mkdirSync(join(copy, dirname(path)), { recursive: true });
            writeFileSync(join(copy, path), read(path).replace(/\r?\n/g, "\r\n"));
        }
        await execa("tsx", [resolve("scripts/shaders/build.ts")], { ...OWN_TOOLS, cwd: copy });
        expect(shaders.filter((path) => read(copy, `${path}.ts`) !== read(`${path}.ts`))).toEqual([]);
    } finally {
        rmSync(copy, { recursive: true, maxRetries: 10 });
    }
});

test("every file has a name that Windows allows, and no two differ only in case", () => {
    const folders = ["__tests__", "bench", "docs", "effects", "playground", "sandbox", "scripts", "src"];
    const paths = [...readdirSync("."), ...folders.flatMap(filesIn)].map((path) => path.toLowerCase());
    const isRefused = (path) => /[<>:"|?*]|[. ]$|(^|[\\/])(con|prn|aux|nul|com\d|lpt\d)(\.|$)/.test(path);
    expect(paths.filter((path, index) => isRefused(path) || paths.indexOf(path) !== index)).toEqual([]);
});

test("the npm scripts use nothing that cmd.exe lacks", () => {
    const steps = Object.values(JSON.parse(read("package.json")).scripts).flatMap((script) => script.split(" && "));
    const isPortable = (step) => /^(npm|node|tsx|tsc|vite|eslint|prettier)( [\w./:=-]+)*$/.test(step);
    expect(steps.filter((step) => !isPortable(step))).toEqual([]);
});

test("the lock file has the Windows build of each native package", () => {
    const { packages } = JSON.parse(read("package-lock.json"));
    const wanted = Object.values(packages)
        .flatMap(({ optionalDependencies = {} }) => Object.keys(optionalDependencies))
        .filter((name) => name.includes("win32-x64"));
    expect(wanted).toContain("@esbuild/win32-x64");
    expect(wanted.filter((name) => !Object.keys(packages).some((path) => path.endsWith(name)))).toEqual([]);
});
