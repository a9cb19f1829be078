// The pairs of comments or tags with which tools mark the text that they manage.
import type { MarkdownLine } from "./lines.ts";

/** The indexes of a pair's two lines. A marker with no partner is both. */
export interface MarkedLines {
  first: number;
  last: number;
  /** False where the lines are plain tags, such as `<details>`, around the user's own text. */
  managed: boolean;
}

interface Comment {
  index: number;
  /** Its words, without those that say which end it marks. */
  name: string[];
  role: "begin" | "end" | undefined;
  /** Whether it is written as only a marker is: `x:end`, `END x` or `/x`, and not `the back end`. */
  formal: boolean;
}

const COMMENT = /^\s*<!--(.{0,400})-->\s*$/;
const TAG = /^\s*<(\/?)([a-z][\w:.-]*)(?:\s[^<>]*)?(?<!\/)>\s*$/i;
const ROLE_WORD = /^(?:begin|start|end|stop)$/;
const FORMAL = /^\/|\b(?:BEGIN|START|END)\b/;
const JOINED = /^(?:begin|start|end)[-:_]|^\S*[-:_](?:begin|start|end|stop)(?![a-z])/i;
/** How far back a closing comment looks for its partner, in comments. */
const REACH = 200;

/** The markers that stand on lines of their own, outside fences. */
export function markedLines(lines: readonly MarkdownLine[]): MarkedLines[] {
  const candidates = lines.filter(({ text, fenced }) => !fenced && text.includes("<"));
  return [...commentPairs(candidates), ...tagPairs(candidates)];
}

function commentPairs(lines: readonly MarkdownLine[]): MarkedLines[] {
  const pairs: MarkedLines[] = [];
  const single: Comment[] = [];
  for (const { text, number } of lines) {
    const content = COMMENT.exec(text)?.[1];
    if (content === undefined) continue;
    const comment = readComment(content.trim(), number - 1);
    const partner = comment.role === "end" &&
      single.slice(-REACH).findLast((earlier) => closes(comment, earlier));
    if (!partner) single.push(comment);
    else {
      pairs.push({ first: partner.index, last: comment.index, managed: true });
      single.length = single.lastIndexOf(partner);
    }
  }
  const lone = single.filter(({ formal, name }) => formal || name.length === 0);
  return [...pairs, ...lone.map(({ index }) => ({ first: index, last: index, managed: true }))];
}

function readComment(content: string, index: number): Comment {
  const spaced = content.replace(/^tocstop$/, "toc:stop");
  const words = spaced.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
  const formal = FORMAL.test(spaced) || JOINED.test(spaced);
  const word = (formal ? words : [words[0], words.at(-1)]).find((one) => ROLE_WORD.test(one ?? ""));
  const ends = spaced.startsWith("/") || word === "end" || word === "stop";
  return {
    index,
    name: words.filter((one) => one !== word && one !== "of" && one !== "the"),
    role: ends ? "end" : word ? "begin" : undefined,
    formal: formal || (words[0] === "end" && words.length <= 5),
  };
}

function closes(end: Comment, start: Comment): boolean {
  const within = (a: Comment, b: Comment): boolean => a.name.every((word) => b.name.includes(word));
  if (start.role !== "begin") {
    return start.role === undefined && end.formal && end.name.length > 0 && within(end, start);
  }
  return within(end, start) || (within(start, end) && (end.formal || start.name.length > 0));
}

function tagPairs(lines: readonly MarkdownLine[]): MarkedLines[] {
  const pairs: MarkedLines[] = [];
  const open = new Map<string, number[]>();
  for (const { text, number } of lines) {
    const [, closing, name] = TAG.exec(text) ?? [];
    if (name === undefined) continue;
    if (!open.has(name)) open.set(name, []);
    const first = closing ? open.get(name)!.pop() : void open.get(name)!.push(number - 1);
    // Tools name their tags as custom elements. People write <rules> or <good-example>.
    const managed = /[-:]/.test(name) && !/example/i.test(name);
    if (first !== undefined) pairs.push({ first, last: number - 1, managed });
  }
  return pairs;
}
