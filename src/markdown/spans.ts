/** A run of a text, from the offset `start` up to `end`. */
export interface Span {
  start: number;
  end: number;
  /** The line on which it starts, from 1. */
  line: number;
}

/** The offset of each line, then the length of the text. */
export function lineStarts(text: string): number[] {
  const starts = [0];
  if (text.includes("\r")) {
    for (const end of text.matchAll(/\r\n?|\n/g)) starts.push(end.index + end[0].length);
  } else {
    for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) starts.push(at + 1);
  }
  if (starts.at(-1) !== text.length) starts.push(text.length);
  return starts;
}

/** The line, from 1, that holds an offset. `starts` is what `lineStarts` gives. */
export function lineOf(starts: readonly number[], offset: number): number {
  let low = 0;
  let high = starts.length - 1;
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (starts[middle] <= offset) low = middle;
    else high = middle;
  }
  return low + 1;
}

/** The runs of a text that none of `spans` covers. */
export function gapsBetween(spans: readonly Span[], starts: readonly number[]): Span[] {
  const gaps: Span[] = [];
  const length = starts.at(-1)!;
  let from = 0;
  const sorted = spans.toSorted((a, b) => a.start - b.start);
  for (const { start, end } of [...sorted, { start: length, end: length }]) {
    if (start > from) gaps.push({ start: from, end: start, line: lineOf(starts, from) });
    from = Math.max(from, end);
  }
  return gaps;
}

/** The text with spaces in place of the spans, so that every offset and line stays as it is. */
export function blankOut(text: string, spans: readonly Span[]): string {
  let result = "";
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    const from = Math.max(start, result.length);
    result += text.slice(result.length, from) + text.slice(from, end).replace(/[^\r\n]/g, " ");
  }
  return result + text.slice(result.length);
}
