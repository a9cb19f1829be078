// Whether the words around a path or a command say that it is there.
import type { MarkdownDocument } from "../../markdown/document.ts";
import { blankOut, lineOf } from "../../markdown/spans.ts";

/**
 * - `plain`: the text takes it to exist.
 * - `open`: it may be optional or yet to come, so only its deletion shows that the text is stale.
 * - `example`: it may be invented.
 * - `made`: the sentence is about making things.
 * - `none`: the text says that it is gone, forbidden or elsewhere.
 */
export type Stance = "plain" | "open" | "example" | "made" | "none";

const anyOf = (words: string, unspaced: string): RegExp =>
  new RegExp(`\\b(?:${words.trim().replace(/\s*\n\s*/g, "|")})\\b|${unspaced}`, "i");

const EXAMPLE = anyOf(
  "e\\.?g|examples?|such as|for instance|hypothetical|something like|z\\. ?B|ejemplo|exemplo|exemple",
  "例|比如|예:|예시|[Нн]апример",
);
const ABSENT = anyOf(
  `no longer|formerly|previously|used to (?:be|live)|legacy|deprecated|obsolete|retired|old|former
  removed|deleted?|dropped|gone|renamed|moved|replace[ds]|superseded|migrated|was|were|instead
  historical(?:ly)?|still (?:contains?|has|had)|breaks|broke
  not exist|doesn.t exist|there (?:is|are) no|has no|wrong|incorrect|bad
  (?:that|other|another|separate|sibling|upstream|their|user.s|target) (?:repo|repository|project)`,
  "❌|~~|删除|移除|废弃|不存在|旧|削除|廃止|삭제",
);
/** What is yet to be removed is still there. */
const FORETOLD = /\bwill (?:soon )?be \w+ed\b/gi;
/** A table's row with a date for a cell records how things were on that day. */
const DATED_ROW = /\|\s*\d{4}-\d\d-\d\d\s*\|/;
/** These deny what follows them in their clause. */
const DENIED = /(?:\b(?:no|not|never|don.t|avoid|rather than|without)\b|不要|禁止)[^,;:(—–]*$/i;
const MADE = anyOf(
  "creates?|creating|generates?|generated|scaffold\\w*|artifacts?|git-?ignored|untracked",
  "创建|新建|生成|作成|생성",
);
const OPEN = anyOf(
  `created|add|new|writ(?:e|es|ten)|saved?|saves|outputs?|produces?|emits?|stored?|put|place
  copy|if|optional(?:ly)?|when present|may|might|could|would|will|planned|future|todo
  consider|propos\\w+|suggest\\w*|recommended|default|ignored|local|runtime
  temporary|logs?|caches?|branch(?:es)?|like|named?|naming`,
  "保存|输出|如果|出力|→|->",
);
const STARTS_BLOCK = /^\s*(?:[-*+]\s|\d+[.)]\s|\||#|>|`{3}|~{3}|$)/;
const SENTENCE_END = /(?<!\b(?:e\.g|i\.e|etc|vs|\d))[.!?](?=\s)|。/g;
/** How far a sentence and its lead-in are followed. */
const REACH = { characters: 400, lines: 30 };

export class StanceReader {
  readonly #document: MarkdownDocument;
  /** The text without code, links' targets and paths, whose words would be mistaken for prose. */
  readonly #words: string;
  readonly #headingStarts: number[];
  /** The line of the opening fence, for each line of code. */
  readonly #fenceOf = new Map<number, number>();

  constructor(document: MarkdownDocument) {
    this.#document = document;
    this.#words = blankOut(document.text, document.codeSpans).replace(/\S+/g, (word) => {
      return /\w\/.*[./]\w/.test(word) ? word.replace(/[^.](?!$)|\.(?!$)/g, "_") : word;
    });
    this.#headingStarts = [0, ...document.headings.map(({ start }) => start), Infinity];
    for (const { line, end } of document.codeBlocks) {
      for (let at = line; document.lineStarts[at] < end; at++) this.#fenceOf.set(at + 1, line);
    }
  }

  /** The stance on what is named at `offset`, which is on `line`. */
  at(offset: number, line: number): Stance {
    const fence = this.#fenceOf.get(line);
    const { before, after } = fence ? this.#comments(line) : this.#sentence(offset, line);
    const leadIn = this.#leadIn(fence ?? line);
    const near = `${leadIn}\n${before} ${after}`;
    const heading = this.#document.headings[lineOf(this.#headingStarts, offset) - 2]?.title ?? "";
    if (ABSENT.test(near.replace(FORETOLD, "")) || this.#tellsOfPast(line)) return "none";
    if (DENIED.test(before) || DENIED.test(leadIn.replace(/[:*\s]+$/, ""))) return "none";
    if (EXAMPLE.test(`${heading}\n${leadIn}\n${before}`)) return "example";
    if (MADE.test(near)) return "made";
    return OPEN.test(near) || EXAMPLE.test(after) || ABSENT.test(heading) ? "open" : "plain";
  }

  #line(line: number): string {
    const starts = this.#document.lineStarts;
    return line < 1 || line >= starts.length
      ? ""
      : this.#words.slice(starts[line - 1], starts[line]);
  }

  /** True in a table that has a column for how things were, and in a dated row. */
  #tellsOfPast(line: number): boolean {
    const isRow = (at: number): boolean => /^\s*\|/.test(this.#line(at));
    if (!isRow(line)) return false;
    if (DATED_ROW.test(this.#line(line))) return true;
    let head = line;
    while (head > line - REACH.lines && isRow(head - 1)) head--;
    return ABSENT.test(this.#line(head)) || /\|\W*(?:before|from)\W*\|/i.test(this.#line(head));
  }

  /** A command's own comment, and the one above it. */
  #comments(line: number): { before: string; after: string } {
    const above = /^\s*#(.*)/.exec(this.#line(line - 1))?.[1] ?? "";
    return { before: `${above};${/\s#(.*)/.exec(this.#line(line))?.[1] ?? ""};`, after: "" };
  }

  #sentence(offset: number, line: number): { before: string; after: string } {
    const { lineStarts, text } = this.#document;
    const opens = (at: number): boolean =>
      STARTS_BLOCK.test(text.slice(lineStarts[at - 1], lineStarts[at - 1] + 40).split("\n")[0]);
    const from = Math.max(0, offset - REACH.characters);
    const to = offset + REACH.characters;
    let first = line;
    while (lineStarts[first - 1] > from && !opens(first) && !/^#/.test(this.#line(first - 1))) {
      first--;
    }
    let last = line;
    while (last < lineStarts.length - 1 && lineStarts[last] < to && !opens(last + 1)) last++;
    return {
      before: this.#words.slice(Math.max(from, lineStarts[first - 1]), offset).split(SENTENCE_END)
        .at(-1)!,
      after: this.#words.slice(offset, Math.min(to, lineStarts[last])).split(SENTENCE_END)[0],
    };
  }

  /** The sentence with a colon that introduces a list, a table or a fence. */
  #leadIn(line: number): string {
    const indentOf = (at: number): number => this.#line(at).search(/\S/);
    const isItem = (at: number): boolean => /^\s*(?:[-*+]\s|\d+[.)]\s|\|)/.test(this.#line(at));
    if (!isItem(line) && !this.#fenceOf.has(line + 1)) return "";
    for (let at = line - 1; at > 0 && at >= line - REACH.lines; at--) {
      const indent = indentOf(at);
      if (indent < 0 || indent > indentOf(line)) continue;
      if (isItem(line) && isItem(at) && indent === indentOf(line)) continue;
      const text = this.#line(at).trimEnd().slice(-REACH.characters);
      return /[:：]\**$/.test(text) ? text.split(SENTENCE_END).at(-1)! : "";
    }
    return "";
  }
}
