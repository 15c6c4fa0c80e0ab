import { spawn } from "node:child_process";
import { stripVTControlCharacters } from "node:util";

/** Runs a command that ends in Vite, on a free port of this machine, and waits for its address. */
export function startServer(cwd, command, ...args) {
    const options = { cwd, detached: true, env: { ...process.env, BROWSER: "none" } };
    const child = spawn(command, [...args, "--host", "127.0.0.1", "--port", "0"], options);
    let output = "";
    return new Promise((resolve, reject) => {
        child.on("exit", () => reject(new Error(`The server ended:\n${output}`)));
        child.stderr.on("data", (data) => (output += data));
        child.stdout.on("data", (data) => {
            output += stripVTControlCharacters(String(data));
            const [url] = /http:\/\/127\.0\.0\.1:\d+\//.exec(output) ?? [];
            if (url) {
                resolve({ url, stop: () => process.kill(-child.pid) });
            }
        });
    });
}
