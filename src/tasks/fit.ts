// Fits lines into a number of bytes by giving up the least important.

export interface Line {
  text: string;
  /** 0 matters most. A line must not outrank the heading that it stands under. */
  rank: number;
}

/** The lengths that long lines are cut to, tried in turn before a line that matters is dropped. */
const WIDTHS = [400, 240, 160, 100, 60];
const encoder = new TextEncoder();
const bytesOf = (text: string): number => encoder.encode(text).length;

/** The lines in their order. Those of rank `vital` or better are shortened before any is dropped. */
export function fitLines(
  lines: readonly Line[],
  maxBytes: number,
  vital: number,
  notice: string,
): string {
  const whole = lines.map(({ text }) => text).join("\n");
  if (bytesOf(whole) <= maxBytes) return whole;
  let room = maxBytes - bytesOf(notice);
  const cost = ({ text }: Line, width: number): number => bytesOf(clip(text, width)) + 1;
  const width =
    WIDTHS.find((width) =>
      lines.reduce((sum, line) => sum + (line.rank <= vital ? cost(line, width) : 0), 0) <= room
    ) ?? WIDTHS.at(-1)!;
  const kept = new Set<Line>();
  for (const line of lines.toSorted((a, b) => a.rank - b.rank)) {
    room -= cost(line, width);
    if (room < 0) break;
    kept.add(line);
  }
  const shown = lines.filter((line) => kept.has(line)).map(({ text }) => clip(text, width));
  return clip([...shown, notice].join("\n"), maxBytes);
}

/** At most `maxBytes` of UTF-8, cut between characters. */
export function clip(text: string, maxBytes: number): string {
  if (bytesOf(text) <= maxBytes) return text;
  const room = maxBytes - bytesOf("…");
  return room < 0 ? "" : `${text.slice(0, encoder.encodeInto(text, new Uint8Array(room)).read)}…`;
}
