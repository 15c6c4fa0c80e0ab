import { promisify, stripVTControlCharacters } from "node:util";
import { execa } from "execa";
import treeKill from "tree-kill";

/** Has execa find this checkout's tools, such as Vite, from any folder. */
export const OWN_TOOLS = { preferLocal: true, localDir: process.cwd() };

/**
 * Runs a command that ends in Vite, on a free port of this machine, and waits for its address. Await `stop()`: Windows
 * cannot remove a folder that a process is still in.
 */
export function startServer(cwd, command, ...args) {
    const options = { ...OWN_TOOLS, cwd, env: { BROWSER: "none" }, all: true, reject: false };
    const child = execa(command, [...args, "--host", "127.0.0.1", "--port", "0"], options);
    const stop = async () => {
        await promisify(treeKill)(child.pid);
        await child;
    };
    let output = "";
    return new Promise((resolve, reject) => {
        child.then(({ message = output }) => reject(new Error(`The server ended:\n${message}`)));
        child.all.on("data", (data) => {
            output += data;
            const [url] = /http:\/\/127\.0\.0\.1:\d+\//.exec(stripVTControlCharacters(output)) ?? [];
            if (url) {
                resolve({ url, stop });
            }
        });
    });
}
