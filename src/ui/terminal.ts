// The one place that prints. Text from a repo, a commit or an agent cannot drive the terminal.
import { displayWidth } from "./display_width.ts";

const encoder = new TextEncoder();
const closed = new Set<object>();

/** `paint` marks a style with this number, which no text from outside can know. */
const STYLE_KEY = Math.floor(Math.random() * 2 ** 52);
const STYLE = new RegExp(`\\x1b\\[${STYLE_KEY}:(\\d+)m`, "g");
/** Control characters but for tabs and line ends, and the marks that reorder a line. */
const CONTROL = new RegExp(
  String.raw`\r(?!\n)|[\0-\x08\v\f\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]`,
  "g",
);
const UNSAFE = new RegExp(`${STYLE.source}|\\x1b\\[[\\d;:?]*[A-Za-z]|${CONTROL.source}`, "g");

type Stream = typeof Deno.stdout | typeof Deno.stderr;

/** Writes a line of the result to standard output. */
export function print(line: string = ""): void {
  write(Deno.stdout, `${line}\n`);
}

/** Writes a line of progress, a notice or an error to standard error. */
export function note(line: string = ""): void {
  write(Deno.stderr, `${line}\n`);
}

/** Prints one JSON document. Control characters are escaped, so that it loses nothing. */
export function printJson(document: unknown): void {
  const escape = (found: string): string =>
    `\\u${found.charCodeAt(0).toString(16).padStart(4, "0")}`;
  print(JSON.stringify(document, null, 2).replace(CONTROL, escape));
}

/** Replaces the last line of standard error, which must be a terminal. No text erases it. */
export function redraw(line: string = ""): void {
  send(Deno.stderr, `\r\x1b[K${forTerminal(line).replace(/[\r\n]/g, " ")}`);
}

/** Writes `text` as `forTerminal` gives it. */
export function write(stream: Stream, text: string): void {
  send(stream, forTerminal(text));
}

/**
 * `text` with the styles that `paint` gave it, and nothing else that a terminal obeys: other escape
 * sequences go, and control characters but for tabs and line ends become spaces.
 */
export function forTerminal(text: string): string {
  return text.replace(UNSAFE, (found, style?: string) => {
    if (style !== undefined) return `\x1b[${style}m`;
    return found.length > 1 ? "" : " ";
  });
}

/** `forTerminal` without any style, for text that is measured or goes into a file. */
export function plainText(text: string): string {
  return forTerminal(text.replace(STYLE, ""));
}

/** Writes all of `text`. Once the reader has gone, output stops and the command goes on. */
function send(stream: Stream, text: string): void {
  let rest = encoder.encode(text);
  while (rest.length > 0 && !closed.has(stream)) {
    try {
      rest = rest.subarray(stream.writeSync(rest));
    } catch (error) {
      if (error instanceof Deno.errors.BrokenPipe) closed.add(stream);
      else if (!(error instanceof Deno.errors.WouldBlock)) throw error;
    }
  }
}

/** True if a person can answer a prompt. */
export function isInteractive(): boolean {
  return Deno.stdin.isTerminal() && Deno.stdout.isTerminal();
}

const CODES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 } as const;

/** Styles text that this file will print, if both streams are terminals and `NO_COLOR` is unset. */
export function paint(style: keyof typeof CODES, text: string): string {
  const colour = !Deno.env.get("NO_COLOR") && Deno.env.get("TERM") !== "dumb" &&
    Deno.stdout.isTerminal() && Deno.stderr.isTerminal();
  const mark = (code: number): string => `\x1b[${STYLE_KEY}:${code}m`;
  return colour && text !== "" ? mark(CODES[style]) + text + mark(0) : text;
}

/** Lines up rows in columns under a bold header. `right` lists the columns of numbers. */
export function table(
  header: readonly string[],
  rows: readonly (readonly string[])[],
  right: readonly number[] = [],
): string {
  const cells = [header, ...rows].map((row) =>
    row.map((cell) => {
      const text = cell.replace(/\r?\n|\t/g, " ");
      return { text, width: displayWidth(plainText(text)) };
    })
  );
  const widths = header.map((_, column) =>
    cells.reduce((widest, row) => Math.max(widest, row[column]?.width ?? 0), 0)
  );
  const [head, ...body] = cells.map((row) =>
    row.map(({ text, width }, column) => {
      const gap = " ".repeat(widths[column] - width);
      return right.includes(column) ? gap + text : text + gap;
    }).join("  ").trimEnd()
  );
  return [paint("bold", head), ...body].join("\n");
}
