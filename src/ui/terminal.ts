const encoder = new TextEncoder();
const closed = new Set<object>();

type Stream = typeof Deno.stdout | typeof Deno.stderr;

/** Writes a line of the result to standard output. */
export function print(line: string = ""): void {
  write(Deno.stdout, `${line}\n`);
}

/** Writes a line of progress, a notice or an error to standard error. */
export function note(line: string = ""): void {
  write(Deno.stderr, `${line}\n`);
}

export function printJson(document: unknown): void {
  print(JSON.stringify(document, null, 2));
}

/** Writes all of `text`. Once the reader has gone, output stops and the command goes on. */
export function write(stream: Stream, text: string): void {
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

/** Styles text when both streams are terminals and `NO_COLOR` is unset. */
export function paint(style: keyof typeof CODES, text: string): string {
  const colour = !Deno.env.get("NO_COLOR") && Deno.env.get("TERM") !== "dumb" &&
    Deno.stdout.isTerminal() && Deno.stderr.isTerminal();
  return colour && text !== "" ? `\x1b[${CODES[style]}m${text}\x1b[0m` : text;
}

/** Lines up rows in columns under a bold header. `right` lists the columns of numbers. */
export function table(
  header: readonly string[],
  rows: readonly (readonly string[])[],
  right: readonly number[] = [],
): string {
  const widths = header.map((title, column) =>
    rows.reduce((width, row) => Math.max(width, visibleLength(row[column] ?? "")), title.length)
  );
  const line = (row: readonly string[]): string =>
    row.map((cell, column) => {
      const gap = " ".repeat(widths[column] - visibleLength(cell));
      return right.includes(column) ? gap + cell : cell + gap;
    }).join("  ").trimEnd();
  return [paint("bold", line(header)), ...rows.map(line)].join("\n");
}

function visibleLength(text: string): number {
  return [...text.replace(/\p{Cc}\[\d+m/gu, "")].length;
}
