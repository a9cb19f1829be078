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
  /** Says what dot and bar are. */
  caption: string;
  rows: readonly Range[];
  /** Writes a value of the axis. */
  format: (value: number) => string;
  /** Dashed lines across all rows. */
  marks?: readonly { value: number; label: string }[];
}

/** One row for each estimate, as a dot on a bar, over a shared axis that includes 0. */
export function rangePlot({ caption, rows, format, marks = [] }: RangePlot): Html {
  const ticks = axisTicks([
    ...rows.flatMap(({ value, range }) => value === null ? [] : [value, ...range ?? []]),
    ...marks.map(({ value }) => value),
  ]);
  const scale = linearScale([ticks[0], ticks.at(-1)!], [6, 94]);
  const x = (value: number): string => `${scale(value)}%`;
  const upright = (value: number, tone: string, dashes: string): Html =>
    html`
      <line class="${tone}" x1="${x(value)}" x2="${x(value)}" y2="100%"
        stroke-dasharray="${dashes}" />
    `;
  const grid = [
    ticks.map((tick) => upright(tick, tick === 0 ? "dim" : "grid", "none")),
    marks.map(({ value }) => upright(value, "dim", "4 3")),
  ];
  const axis = (labels: readonly { value: number; label: string }[]): Html =>
    plotRow(
      "",
      labels.map(({ value, label }) =>
        html`<text class="dim" x="${x(value)}" y="19" text-anchor="middle">${label}</text>`
      ),
      "",
    );
  const drawn = rows.map(({ label, value, range, note, tone = "plain" }) =>
    plotRow(label, [
      grid,
      value !== null && range &&
      html`
        <line class="${tone}" x1="${x(range[0])}" x2="${x(
          range[1],
        )}" y1="50%" y2="50%" stroke-width="3"
          stroke-linecap="round" />
      `,
      value !== null && html`<circle class="${tone}" cx="${x(value)}" cy="50%" r="5.5" />`,
    ], html`<span class="${value === null ? "dim" : tone}">${note}</span>`)
  );
  return plotFigure("ranges", caption, [
    marks.length > 0 && axis(marks),
    drawn,
    axis(ticks.map((value) => ({ value, label: format(value) }))),
  ]);
}

/** One bar for each share from 0 to 1. A share of null, which was not measured, has no bar. */
export function barPlot(
  caption: string,
  bars: readonly { label: string; share: number | null; note: string }[],
): Html {
  const bar = (tone: string, share: number): Html =>
    html`<rect class="${tone}" y="7" height="14" rx="3" width="${(100 * share).toFixed(1)}%" />`;
  const rows = bars.map(({ label, share, note }) =>
    plotRow(label, share !== null && [bar("grid", 1), bar("plain", share)], note)
  );
  return plotFigure("bars", caption, rows);
}

/** The drawing's coordinates are percentages, so that it fits any width with its text unscaled. */
function plotRow(label: string, shapes: Content, note: Content): Html {
  return html`
    <span class="label">${label}</span><svg
      aria-hidden="true">${shapes}</svg><span>${note}</span>
  `;
}

function plotFigure(sort: string, caption: string, rows: Content): Html {
  return html`
    <figure>
      <div class="plot ${sort}">${rows}</div>
      <figcaption>${caption}</figcaption>
    </figure>
  `;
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
