import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const COMMANDS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "chrome.exe"];
const INSTALLED = [
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
];

/** The browser that `CHROME_PATH` names, or one on the PATH, in its usual place, or installed by Playwright. */
function findBrowser(): string | undefined {
    const { CHROME_PATH, PATH = "" } = process.env;
    if (CHROME_PATH) {
        if (!existsSync(CHROME_PATH)) {
            throw new Error(`CHROME_PATH is ${CHROME_PATH}, and there is no such file.`);
        }
        return CHROME_PATH;
    }
    const onPath = PATH.split(delimiter).flatMap((folder) => COMMANDS.map((command) => join(folder, command)));
    return [...onPath, ...INSTALLED, chromium.executablePath()].find((path) => existsSync(path));
}

/** The same, after installing Debian's or else Playwright's if there is none. */
export function ensureBrowser(): string {
    const canUseApt = existsSync("/etc/debian_version") && process.getuid?.() === 0;
    const installers = [
        ...(canUseApt ? ["apt-get update -qq && apt-get install -y -qq --no-install-recommends chromium"] : []),
        "npx playwright-core install chromium",
    ];
    for (const command of installers) {
        if (!findBrowser()) {
            spawnSync(command, {
                shell: true,
                stdio: "inherit",
                env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" },
            });
        }
    }
    const path = findBrowser();
    if (!path) {
        throw new Error("No browser could be installed. Install Chrome or Chromium, or set CHROME_PATH to one.");
    }
    return path;
}
