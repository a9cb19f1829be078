// Fits lines into a number of bytes by giving up the least important.

export interface Line {
  text: string;
  /** 0 matters most. A line must not outrank the heading that it stands under. */
  rank: number;
}

export interface Fit {
  maxBytes: number;
  /** Lines that outrank this are cut only to the greatest width. */
  core: number;
  /** Lines that outrank this are cut shorter before any of them is dropped. */
  wanted: number;
  /** The last line, where something was left out. */
  notice: string;
}

const WIDTHS = [400, 240, 160, 120];
const encoder = new TextEncoder();
const bytesOf = (text: string): number => encoder.encode(text).length;

/** The lines that fit, in their order. */
export function fitLines(lines: readonly Line[], { maxBytes, core, wanted, notice }: Fit): string {
  const whole = lines.map(({ text }) => text).join("\n");
  if (bytesOf(whole) <= maxBytes) return whole;
  let room = maxBytes - bytesOf(notice);
  const cut = ({ text, rank }: Line, width: number): string =>
    clip(text, rank < core ? WIDTHS[0] : width);
  const cost = (line: Line, width: number): number => bytesOf(cut(line, width)) + 1;
  const width =
    WIDTHS.find((width) =>
      lines.reduce((sum, line) => sum + (line.rank < wanted ? cost(line, width) : 0), 0) <= room
    ) ?? WIDTHS.at(-1)!;
  const kept = new Set<Line>();
  for (const line of lines.toSorted((a, b) => a.rank - b.rank)) {
    room -= cost(line, width);
    if (room < 0) break;
    kept.add(line);
  }
  const shown = lines.filter((line) => kept.has(line)).map((line) => cut(line, width));
  return clip([...shown, notice].join("\n"), maxBytes);
}

/** At most `maxBytes` of UTF-8, cut between characters. */
export function clip(text: string, maxBytes: number): string {
  if (bytesOf(text) <= maxBytes) return text;
  const room = maxBytes - bytesOf("…");
  return room < 0 ? "" : `${text.slice(0, encoder.encodeInto(text, new Uint8Array(room)).read)}…`;
}
