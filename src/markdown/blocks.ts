// Managed blocks: marked runs of lines that stone owns in a file that is otherwise the user's.
import { groupBy } from "../platform/data.ts";
import { fileError } from "../platform/errors.ts";
import { lineEndOf, toLf, withLineEndsOf } from "../platform/text.ts";
import { type MarkdownLine, markdownLines } from "./lines.ts";

export interface Markers {
  begin: string;
  end: string;
  /** Whether a blank line sets the content off from the markers, as Markdown formatters want. */
  spaced: boolean;
}

export interface Block {
  /** The offsets of the whole block, markers and last line end included. */
  start: number;
  end: number;
  /** What is between the markers, as LF text with one final newline. */
  content: string;
}

/** The markers of the block `name`, in the comment syntax of the file at `path`. */
export function markersFor(path: string, name: string): Markers {
  const spaced = /\.(?:md|mdc|markdown)$/i.test(path);
  const comment = (word: string): string =>
    spaced ? `<!-- stone:${word} ${name} -->` : `# stone:${word} ${name}`;
  return { begin: comment("begin"), end: comment("end"), spaced };
}

/** Finds a block in text with any line ends. Markers that do not pair up are an error. */
export function findBlock(text: string, markers: Markers, label: string): Block | undefined {
  if (!text.includes(markers.begin) && !text.includes(markers.end)) return undefined;
  const { lines, marked } = scan(text);
  const [begins, ends] = [markers.begin, markers.end].map((marker) => marked.get(marker) ?? []);
  const fail = (line: MarkdownLine, message: string, hint: string): never => {
    throw fileError(label, line.number, message, hint);
  };
  const twice = begins[1] ?? ends[1];
  if (twice) {
    fail(twice, `The marker "${twice.text.trim()}" is there twice`, "Delete one of the two blocks");
  }
  const [begin] = begins;
  const [end] = ends;
  if (end && !(begin?.number < end.number)) {
    fail(
      end,
      "A managed block has an end and no start",
      `Put "${markers.begin}" back above its text, or delete this line`,
    );
  }
  if (!begin) return undefined;
  if (!end) {
    fail(
      begin,
      "A managed block has a start and no end",
      `Put "${markers.end}" back below its text, or delete this line`,
    );
  }
  return {
    start: begin.offset,
    end: lines[end.number]?.offset ?? text.length,
    content: blockContent(toLf(text.slice(lines[begin.number].offset, end.offset))),
  };
}

let lastScan:
  | { text: string; lines: MarkdownLine[]; marked: Map<string, MarkdownLine[]> }
  | undefined;

/** The lines, and those that may be markers by their text. One file is asked for many blocks. */
function scan(text: string): NonNullable<typeof lastScan> {
  if (lastScan?.text === text) return lastScan;
  const lines = markdownLines(text, "closed");
  // A marker in a code fence is an example.
  const live = lines.filter(({ fenced }) => !fenced);
  return lastScan = { text, lines, marked: groupBy(live, (line) => line.text.trim()) };
}

/** Text in the form that `Block.content` has. */
export function blockContent(text: string): string {
  return `${text.replace(/^(?:[ \t]*\n)+/, "").trimEnd()}\n`;
}

/** Replaces the block, or adds it at the end after a blank line. */
export function putBlock(text: string, markers: Markers, content: string, label: string): string {
  const gap = markers.spaced ? "\n" : "";
  const whole = withLineEndsOf(
    text,
    `${markers.begin}\n${gap}${blockContent(content)}${gap}${markers.end}\n`,
  );
  const old = findBlock(text, markers, label);
  if (old) return text.slice(0, old.start) + whole + text.slice(old.end);
  return text === "" ? whole : text + lineEndOf(text).repeat(isUnterminated(text) ? 2 : 1) + whole;
}

/** Removes the block and the blank line that `putBlock` put before it. */
export function removeBlock(text: string, markers: Markers, label: string): string {
  const block = findBlock(text, markers, label);
  if (!block) return text;
  const before = text.slice(0, block.start);
  const after = text.slice(block.end);
  const eol = lineEndOf(text);
  if (before === "") return after.startsWith(eol) ? after.slice(eol.length) : after;
  const setOff = before.endsWith(`\n${eol}`) || before.endsWith(eol + eol);
  // Text right below the block still needs that blank line.
  return setOff && !/^[^\r\n]/.test(after) ? before.slice(0, -eol.length) + after : before + after;
}

export function isUnterminated(text: string): boolean {
  return text !== "" && !/[\r\n]/.test(text.at(-1)!);
}
