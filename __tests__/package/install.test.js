// Installs the package outside the checkout, as a user would, and draws with it.
import { cpSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { execaSync } from "execa";
import { launchBrowser } from "../../scripts/browser/launch.js";
import { openPage } from "../support/browser.js";
import { hoverOverOptions } from "../support/hover.js";
import { Picture } from "../support/picture.js";
import { OWN_TOOLS, startServer } from "../support/server.js";
import { unityFile, unitySystem } from "../support/unity.js";

const MINUTES = 60_000;
// Windows may give the folder a short name, such as RUNNER~1, which Vite would not match with the long one.
const work = mkdtempSync(join(realpathSync.native(tmpdir()), "kindling-"));
const run = (cwd, command, ...args) => execaSync(command, args, { ...OWN_TOOLS, cwd }).stdout;
let browser;

/** Those of the words that some script in a folder has. */
function mentioned(words, folder) {
    const scripts = readdirSync(folder, { recursive: true })
        .filter((name) => name.endsWith(".js"))
        .map((name) => readFileSync(join(folder, name), "utf8"));
    return words.filter((word) => scripts.some((script) => script.includes(word)));
}

function tarball() {
    // The set-up has built it, and other tests are reading that build.
    run(".", "npm", "pack", "--ignore-scripts", "--pack-destination", work);
    const path = join(
        work,
        readdirSync(work).find((name) => name.endsWith(".tgz")),
    );
    expect(run(".", "publint", "--strict", path)).toContain("All good");
    return path;
}

function gitUrl() {
    const repository = join(work, "repository");
    cpSync(".", repository, {
        recursive: true,
        filter: (path) => !["node_modules", ".git", "dist", "out", "site"].includes(basename(path)),
    });
    run(repository, "git", "init");
    run(repository, "git", "add", ".");
    run(repository, "git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-m", "Test");
    return `git+${pathToFileURL(repository)}`;
}

beforeAll(async () => (browser = await launchBrowser()));
afterAll(async () => {
    await browser.close();
    rmSync(work, { recursive: true, maxRetries: 10 });
});

test.each([
    ["a tarball", "8.56", tarball],
    ["a git URL", "9", gitUrl],
])(
    "installed from %s beside Babylon %s, it type-checks, imports in Node and draws the campfire",
    async (_, babylon, source) => {
        const game = join(work, `game-${babylon}`);
        cpSync("__tests__/package/consumer", game, { recursive: true });
        writeFileSync(join(game, "package.json"), JSON.stringify({ private: true, type: "module" }));
        run(game, "npm", "install", "--prefer-offline", `@babylonjs/core@${babylon}`, source());
        run(
            game,
            "tsc",
            "main.ts",
            "types.ts",
            "hover.ts",
            "sameTypes.ts",
            "--noEmit",
            "--strict",
            "--skipLibCheck",
            "--target",
            "es2022",
            "--module",
            "nodenext",
        );
        const hovers = hoverOverOptions(join(game, "hover.ts"));
        expect(hovers.filter(({ name, type, text }) => (!text && name !== "type") || type.length > 100)).toEqual([]);
        expect(Object.fromEntries(hovers.map(({ name, text }) => [name, text]))).toMatchObject({
            rate: "Particles a second, evenly spaced. Default: `3.4`.",
            lifetime: "How long a particle lives, in seconds. Default: `{ min: 1.2, max: 2.8 }`.",
            flowStrength: expect.stringMatching(/in uv.*Default: `0.3`/),
        });
        const imported = run(
            game,
            "node",
            "-e",
            'import("babylon-kindling").then((all) => console.log(typeof all.CreateVfx))',
        );
        expect(imported.trim()).toBe("function");

        writeFileSync(join(game, "Fire.prefab"), unityFile(unitySystem({ TriggerModule: {} })));
        const importFire = () => run(game, "npx", "--no-install", "babylon-kindling", "import", "Fire.prefab");
        expect(importFire()).toContain("Triggers: left out");
        expect(JSON.parse(readFileSync(join(game, "Fire.vfx.json"), "utf8")).options.layers[0].name).toBe("Fire");
        expect(importFire).toThrow("Pass --force to replace it");

        run(game, "vite", "build");
        const marks = [
            "CreateCampfire",
            "preWarmStepOffset",
            "CreateEmbers",
            "shadeElectricity",
            "minMaxState",
            "leavesMark",
        ];
        expect(mentioned(marks, join(game, "node_modules/babylon-kindling/dist"))).toEqual(marks);
        expect(mentioned(marks, join(game, "dist/assets"))).toEqual(["CreateCampfire"]);

        const server = await startServer(game, "vite", "preview");
        try {
            for (const backend of ["webgl2", "webgpu"]) {
                const { page, faults } = await openPage(browser, server.url);
                const picture = new Picture(
                    Buffer.from(await page.evaluate((name) => window.draw(name), backend)).toString("base64"),
                );
                const fetched = await page.evaluate(() =>
                    performance.getEntriesByType("resource").map(({ name }) => name),
                );
                const scripts = fetched
                    .filter((url) => url.endsWith(".js"))
                    .map((url) => join(game, "dist/assets", basename(url)));
                await page.close();
                expect(faults).toEqual([]);
                expect(scripts.some((path) => readFileSync(path, "utf8").includes("fn shadeFlame"))).toBe(
                    backend === "webgpu",
                );
                expect(picture.blob(({ r, g }) => r === 255 && g > 60).count).toBeGreaterThan(600);
                // Beside the flame, where only its glow reaches.
                expect(picture.at(0.45, 0)[0]).toBeGreaterThan(10);
            }
            const { page, faults } = await openPage(browser, server.url);
            await page.route(/flame\.code\.wgsl/, (route) => route.abort());
            await page.evaluate(() => window.draw("webgpu"));
            expect(faults.filter((fault) => fault.includes("shader code could not be downloaded"))).toHaveLength(1);
        } finally {
            await server.stop();
        }
    },
    6 * MINUTES,
);
