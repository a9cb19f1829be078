// scripts/deno run -A scripts/picture.ts
// Draws the README's picture from the real output of the demo.
import { join } from "node:path";
import { ROOT } from "./build/run.ts";

const SHOWN = ["stone audit --run"];
const [COLUMN, ROW, MARGIN] = [7.3, 17, 16];

const { stdout, success } = await new Deno.Command(join(ROOT, "scripts/stone"), {
  args: ["demo", "--json"],
}).output();
if (!success) throw new Error("Cannot draw the picture: the demo failed");
const { steps }: { steps: { command: string[]; output: string }[] } = JSON.parse(
  new TextDecoder().decode(stdout),
);

/** From the saving to the last decision, wrapped. */
function findings(output: string): string[] {
  const text = output.slice(output.indexOf("Scripted:"), output.indexOf("\n\nWhat this does not"));
  return text.split("\n").flatMap((line) => {
    const indent = /^ */.exec(line)![0];
    return line.trim().match(/\S.{0,95}(?= |$)/g)?.map((part) => indent + part) ?? [""];
  });
}

const lines = steps.map(({ command, output }) => [command.join(" "), output])
  .filter(([command]) => SHOWN.some((start) => command.startsWith(start)))
  .flatMap(([command, output]) => [`$ ${command}`, ...findings(output), ""]).slice(
    0,
    -1,
  );
const escape = (text: string): string =>
  text.replace(/[&<>]/g, (mark) => `&#${mark.charCodeAt(0)};`);
const width = Math.ceil(Math.max(...lines.map((line) => line.length)) * COLUMN + 2 * MARGIN);
const rows = lines.map((line, index) =>
  `<text x="${MARGIN}" y="${MARGIN + (index + 0.8) * ROW}" fill="${
    line.startsWith("$") ? "#79c0ff" : "#e6edf3"
  }">${escape(line).replaceAll(" ", "&#160;")}</text>`
);
Deno.writeTextFileSync(
  join(ROOT, "docs/demo.svg"),
  `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${
    lines.length * ROW + 2 * MARGIN
  }" font-family="Menlo, Consolas, 'DejaVu Sans Mono', monospace" font-size="12">
<rect width="100%" height="100%" rx="8" fill="#0d1117"/>
${rows.join("\n")}
</svg>
`,
);
