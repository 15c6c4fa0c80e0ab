import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";

test("each folder of src imports only from those that docs/architecture.md lists above it", () => {
    const table = readFileSync("docs/architecture.md", "utf8").match(/^\| src\/[^|]*/gm);
    const order = table.flatMap((cell) => cell.match(/(?<=src\/)\w+/g));
    const folderOf = (path) => relative("src", dirname(path)).split(sep)[0];
    const files = readdirSync("src", { recursive: true }).map((file) => join("src", file));
    const links = files
        .filter((file) => /(?<!\.glsl|\.wgsl)\.(ts|glsl)$/.test(file) && folderOf(file) !== "")
        .flatMap((file) =>
            [...readFileSync(file, "utf8").matchAll(/(?:from |import\(|#include )"(\.\.[^"]*)"/g)].map(([, path]) => ({
                file,
                from: folderOf(join(dirname(file), path)),
            })),
        );
    expect(links.length).toBeGreaterThan(200);
    expect(links.filter(({ file, from }) => order.indexOf(from) > order.indexOf(folderOf(file)))).toEqual([]);
});

test("no TypeScript file imports itself by way of others, types included", () => {
    const importsOf = (file) =>
        [...readFileSync(file, "utf8").matchAll(/from "(\.[^"]*)(?<!\.glsl|\.wgsl)\.js"/g)].map(([, path]) =>
            join(dirname(file), `${path}.ts`),
        );
    const done = new Set();
    const circles = [];
    const visit = (file, way) => {
        if (way.includes(file)) {
            circles.push([...way.slice(way.indexOf(file)), file].join(" > "));
        } else if (!done.has(file)) {
            importsOf(file).forEach((next) => visit(next, [...way, file]));
            done.add(file);
        }
    };
    ["index.ts", "unity.ts", "cli.ts"].forEach((entry) => visit(entry, []));
    expect(done.size).toBeGreaterThan(200);
    expect(circles).toEqual([]);
});
