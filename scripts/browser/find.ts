import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { execaCommandSync } from "execa";
import { chromium } from "playwright-core";

const COMMANDS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "chrome.exe"];
const MAC_CHROME = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";
/** The tests stop their servers with the `ps` of procps, which a slim image lacks too. */
const DEBIAN_PACKAGES = "chromium procps";

/** Where Windows may have a program: for one user or for all, on any drive. */
function onWindows(program: string): string[] {
    return ["LOCALAPPDATA", "PROGRAMFILES", "PROGRAMFILES(X86)"]
        .flatMap((name) => process.env[name] ?? [])
        .map((folder) => join(folder, program));
}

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
    return [
        ...onPath,
        MAC_CHROME,
        ...onWindows("Google/Chrome/Application/chrome.exe"),
        chromium.executablePath(),
        ...onWindows("Microsoft/Edge/Application/msedge.exe"),
    ].find((path) => existsSync(path));
}

/** The same, after installing Debian's or else Playwright's if there is none. */
export function ensureBrowser(): string {
    const canUseApt = existsSync("/etc/debian_version") && process.getuid?.() === 0;
    const installers = [
        ...(canUseApt
            ? ["apt-get update -qq", `apt-get install -y -qq --no-install-recommends ${DEBIAN_PACKAGES}`]
            : []),
        "playwright-core install chromium",
    ];
    for (const command of installers) {
        if (!findBrowser()) {
            execaCommandSync(command, {
                preferLocal: true,
                reject: false,
                stdio: "inherit",
                env: { DEBIAN_FRONTEND: "noninteractive" },
            });
        }
    }
    const path = findBrowser();
    if (!path) {
        throw new Error("No browser could be installed. Install Chrome or Chromium, or set CHROME_PATH to one.");
    }
    return path;
}
