/** As Markdown. The first row is the heading. */
export function printTable(title: string, [head, ...rows]: string[][]): void {
    const lines = [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`);
    console.log(`\n### ${title}\n\n${lines.join("\n")}\n`);
}
