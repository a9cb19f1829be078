// Self-contained pages. Whatever goes into an `html` template stays text, unless it is `Html` itself.

/** Markup that is safe to write as it is. Only `html` makes it. */
class Html {
  constructor(readonly markup: string) {}
}

export type { Html };
export type Content = Html | string | number | false | null | undefined | readonly Content[];

/** Meanings that have a colour, as a class of any element. A page must say them in words too. */
export type Tone = "good" | "bad" | "warn" | "plain";

/** Fills a template. `false`, `null` and `undefined` give nothing. Put attribute values in quotes. */
export function html(parts: TemplateStringsArray, ...values: Content[]): Html {
  return new Html(parts.reduce((all, part, index) => all + markupOf(values[index - 1]) + part));
}

/** A table that scrolls sideways on a narrow screen. `right` lists the columns of numbers. */
export function htmlTable(
  header: readonly Content[],
  rows: readonly (readonly Content[])[],
  right: readonly number[] = [],
): Html {
  const align = (column: number): Content =>
    right.includes(column) && html`
      class="number"
    `;
  const head = header.map((title, column) =>
    html`
      <th scope="col" ${align(column)}>${title}</th>
    `
  );
  const body = rows.map((row) =>
    html`<tr>${row.map((cell, column) => html`<td${align(column)}>${cell}</td>`)}</tr>`
  );
  return html`
    <div class="scroll">
      <table>
        <thead>
          <tr>${head}</tr>
        </thead>
        <tbody>${body}</tbody>
      </table>
    </div>
  `;
}

/** A whole document, which runs no script and loads nothing. `style` is the program's own CSS. */
export function htmlPage(title: string, body: Content, style: string = ""): string {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${markupOf(title)}</title>
<style>${STYLE}${style}</style>
</head>
<body><main>${markupOf(body)}</main></body>
</html>
`;
}

function markupOf(content: Content): string {
  if (content instanceof Html) return content.markup;
  if (Array.isArray(content)) return content.map(markupOf).join("");
  if (content === false || content === null || content === undefined) return "";
  return String(content).replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`)
    .replace(/[^\P{Cc}\n\r\t]/gu, "\ufffd");
}

const STYLE = `
:root { color-scheme: light dark; --page: #fff; --ink: #1c2128; --dim: #59636e; --line: #d5dae0;
  --panel: #f5f7f9; --good: #17753a; --bad: #c0262d; --warn: #8a5a00; --plain: #0a5fc2; }
@media (prefers-color-scheme: dark) {
  :root { --page: #11151a; --ink: #e4e9ef; --dim: #9aa5b1; --line: #363e48; --panel: #1a2028;
    --good: #56c878; --bad: #ff8582; --warn: #e0b04a; --plain: #72b4ff; }
}
* { box-sizing: border-box; }
body { margin: 0; background: var(--page); color: var(--ink); font: 15px/1.5 system-ui, sans-serif; }
main { max-width: 72rem; margin: 0 auto; padding: 1.5rem 1.25rem 4rem; overflow-wrap: break-word; }
h1 { font-size: 1.6rem; margin: 0 0 .5rem; }
h2 { font-size: 1.25rem; margin: 2.5rem 0 .5rem; padding-top: 1rem; border-top: 1px solid var(--line); }
h3 { font-size: 1rem; margin: 1.75rem 0 .5rem; }
a { color: var(--plain); }
pre, code { font: 12.5px/1.45 ui-monospace, monospace; }
pre { margin: .25rem 0; padding: .6rem; background: var(--panel); border-radius: 4px;
  white-space: pre-wrap; overflow-wrap: anywhere; }
summary { cursor: pointer; }
figure { margin: 1rem 0; }
.scroll { overflow-x: auto; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: .35rem .75rem; border-bottom: 1px solid var(--line); text-align: left; }
th, figcaption { color: var(--dim); font-size: .85rem; }
.number { text-align: right; white-space: nowrap; }
.dim { color: var(--dim); }
.good { color: var(--good); } .bad { color: var(--bad); }
.warn { color: var(--warn); } .plain { color: var(--plain); }
svg { display: block; width: 100%; min-width: 40rem; max-width: 60rem; font-size: 13px; }
svg text { fill: currentColor; }
svg line { stroke: currentColor; }
svg circle, .plot rect { fill: currentColor; }
.plot { display: grid; column-gap: .75rem; align-items: center; font-size: .9rem; }
.plot svg { min-width: 0; height: 28px; overflow: visible; }
.plot .label { overflow-wrap: anywhere; }
.bars { grid-template-columns: auto minmax(0, 1fr) auto; }
.ranges { grid-template-columns: fit-content(30%) minmax(0, 1fr) fit-content(25%); }
.ranges .label { text-align: right; }
@media (max-width: 46rem) {
  .ranges { grid-template-columns: minmax(0, 1fr); }
  .ranges .label { text-align: left; }
  th, td { padding: .35rem .4rem; }
}
svg .grid { color: var(--line); }
`;
