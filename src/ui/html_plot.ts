// Plots as inline SVG, for the pages of html.ts.
import { type Content, type Html, html, type Tone } from "./html.ts";

export interface Range {
  label: string;
  /** The dot. Null where nothing was measured, which is never drawn as 0. */
  value: number | null;
  /** The bar through it. */
  range?: readonly [low: number, high: number] | null;
  /** Written at the right end of the row. */
  note: string;
  tone?: Tone;
}

export interface RangePlot {
  /** Says what dot and bar are. It is also the plot's name for a screen reader. */
  caption: string;
  rows: readonly Range[];
  /** Writes a value of the axis. */
  format: (value: number) => string;
  /** Dashed lines across all rows. */
  marks?: readonly { value: number; label: string }[];
}

const WIDTH = 960;
const LEFT = 300;
const RIGHT = 730;
const TOP = 22;
const ROW = 30;
const LABEL_LENGTH = 40;

/** One row for each estimate, as a dot on a bar, over a shared axis that includes 0. */
export function rangePlot({ caption, rows, format, marks = [] }: RangePlot): Html {
  const ticks = axisTicks([
    ...rows.flatMap(({ value, range }) => value === null ? [] : [value, ...range ?? []]),
    ...marks.map(({ value }) => value),
  ]);
  const x = linearScale([ticks[0], ticks.at(-1)!], [LEFT, RIGHT]);
  const bottom = TOP + rows.length * ROW;
  const upright = (value: number, dashes: string): Html =>
    html`
      <line x1="${x(value)}" x2="${x(value)}" y1="${TOP - 4}" y2="${bottom}"
        stroke-dasharray="${dashes}" />
    `;
  const centred = (value: number, y: number, text: string): Html =>
    html`<text class="dim" x="${x(value)}" y="${y}" text-anchor="middle">${text}</text>`;
  return svgFigure(caption, WIDTH, bottom + 24, [
    ticks.map((tick) => [
      html`<g class="${tick === 0 ? "dim" : "grid"}">${upright(tick, "none")}</g>`,
      centred(tick, bottom + 17, format(tick)),
    ]),
    marks.map(({ value, label }) => [
      html`<g class="dim">${upright(value, "4 3")}</g>`,
      centred(value, 12, label),
    ]),
    rows.map((row, index) => rangeRow(row, TOP + (index + 0.5) * ROW, x)),
  ]);
}

/** A captioned drawing. Its lines, circles and text take the colour of their class. */
export function svgFigure(caption: string, width: number, height: number, shapes: Content): Html {
  const drawing =
    html`<svg viewBox="0 0 ${width} ${height}" role="img" aria-label="${caption}">${shapes}</svg>`;
  return html`
    <figure>
      <div class="scroll">${drawing}</div>
      <figcaption>${caption}</figcaption>
    </figure>
  `;
}

/** Round values, about five steps apart in all, that span 0 and every one of `values`. */
export function axisTicks(values: readonly number[]): number[] {
  const finite = values.filter(Number.isFinite);
  const low = finite.reduce((a, b) => Math.min(a, b), 0);
  const high = finite.reduce((a, b) => Math.max(a, b), 0);
  if (high - low < 1e-9) return [0, 1];
  const power = 10 ** Math.floor(Math.log10((high - low) / 6));
  const step = power * [1, 2, 5, 10, 20].find((size) => power * size * 6 >= high - low)!;
  const first = Math.floor(low / step + 1e-9);
  const last = Math.ceil(high / step - 1e-9);
  return Array.from(
    { length: last - first + 1 },
    (_, index) => Number(((first + index) * step).toPrecision(12)),
  );
}

/** Maps values to coordinates. */
export function linearScale(
  [low, high]: readonly [number, number],
  [start, end]: readonly [number, number],
): (value: number) => number {
  return (value) => Number((start + (end - start) * (value - low) / (high - low || 1)).toFixed(1));
}

function rangeRow(
  { label, value, range, note, tone = "plain" }: Range,
  y: number,
  x: (value: number) => number,
): Html {
  const letters = [...label];
  const short = letters.length > LABEL_LENGTH
    ? letters.toSpliced(LABEL_LENGTH / 2, letters.length - LABEL_LENGTH + 1, "…").join("")
    : label;
  const shapes = [
    html`<title>${label}: ${note}</title>`,
    html`<text x="${LEFT - 16}" y="${y + 4}" text-anchor="end">${short}</text>`,
    value !== null && range &&
    html`
      <line class="${tone}" x1="${x(range[0])}" x2="${x(range[1])}" y1="${y}" y2="${y}"
        stroke-width="3" stroke-linecap="round" />
    `,
    value !== null && html`
      <circle class="${tone}" cx="${x(value)}" cy="${y}" r="5.5" />
    `,
    html`<text class="${value === null ? "dim" : tone}" x="${RIGHT + 20}" y="${
      y + 4
    }">${note}</text>`,
  ];
  return html`<g>${shapes}</g>`;
}
