// The sentences of a rule that hold without a condition, with their code set apart.
import { parseMarkdown } from "../../markdown/document.ts";
import type { Token } from "../../markdown/parser.ts";

export interface Statement {
  /** In lower case, with no emphasis or label. Each piece of code is `§` and its index in `code`. */
  words: string;
  /** The sentence before it in the paragraph, in the same form. */
  before: string;
  /** The code of the whole paragraph. */
  code: string[];
  /** The paragraph as it is written. */
  source: string;
}

/** In a heading or a lead-in, these narrow all that follows to some cases, or make it an example. */
const NARROWS =
  /\b(?:if|when|whenever|unless|during|while|only|for (?!agents|ai\b|all\b)|examples?|releas\w+|optional|bad|wrong|anti-?patterns?|mode)\b/i;
/** After a sentence, these take some of it back. */
const EXCEPTS =
  /\b(?:unless|except\w*|only|without (?:\w+ )?(?:asking|permission|approval)|otherwise|but|however)\b/;
const SENTENCE_END = /[.!;](?:\s+|$)|\s+(?:—|–|--?)\s+|—/;
const LABEL =
  /^(?:\[[ x]\] )?(?:(?:important|critical|warning|note|required|mandatory|rule|quality|remember|tests?|testing|lint(?:ing)?|format(?:ting)?|package manager)\s*:\s*)*/;
const MAX_PARAGRAPH = 2000;
const MAX_BLOCK_LINES = 4;

/** The statements of a Markdown text. A short code block counts as part of the sentence before it. */
export function statementsOf(text: string): Statement[] {
  const { tokens } = parseMarkdown(text);
  const headings: string[] = [];
  /** The last paragraph at each depth of a list, where it leads in to what follows. */
  const leadIns: string[] = [];
  return tokens.flatMap(({ type, content, level }, index) => {
    const opener = tokens[index - 1];
    if (type !== "inline" || content.length > MAX_PARAGRAPH) return [];
    if (opener.type === "heading_open") {
      headings.length = Number(opener.tag[1]);
      headings.push(content);
      leadIns.length = 0;
      return headings.some((line) => NARROWS.test(line)) ? [] : headingStatements(tokens, index);
    }
    if (opener.type !== "paragraph_open") return [];
    leadIns.length = level;
    const isNarrowed = [...headings, ...leadIns].some((line) => NARROWS.test(line ?? ""));
    leadIns.push(level > 1 || /:\W*$/.test(content) ? content : "");
    const next = tokens[index + 2];
    const block = next?.type === "fence" && /:\W*$/.test(content) ? codeSpansOf(next.content) : "";
    return isNarrowed ? [] : sentencesOf(content + block);
  });
}

/** A heading leads in to the code block that follows it, at once or after one plain paragraph. */
function headingStatements(tokens: readonly Token[], index: number): Statement[] {
  const [first, between, , afterIt] = tokens.slice(index + 2, index + 6);
  const isPlain = first?.type === "paragraph_open" &&
    !/`|^\W*(?:if|when|for)\b|\b(?:only|optional)/i.test(between.content);
  const block = isPlain ? afterIt : first;
  if (block?.type !== "fence") return [];
  const title = tokens[index].content.replace(/\((?:required|mandatory)\)|:\s*$/i, "").trim();
  return sentencesOf(`${title}:${codeSpansOf(block.content)}`);
}

/** A block of plain commands as a list in prose; nothing if a comment in it may set a condition. */
function codeSpansOf(block: string): string {
  const lines = block.split("\n").map((line) => line.replace(/(?:^|\s)#.*/, "").trim()).filter(
    Boolean,
  );
  const hasChoice = /#.*\b(?:if|or|when|optional\w*|only|for)\b/i.test(block);
  return hasChoice || lines.length > MAX_BLOCK_LINES
    ? ""
    : ` ${lines.map((line) => `\`${line}\``).join(", ")}`;
}

function sentencesOf(source: string): Statement[] {
  const code: string[] = [];
  const sentences = source.replace(/\s+/g, " ")
    .replace(/`([^`]+)`/g, (_, piece) => `§${code.push(piece.trim()) - 1}`)
    .replace(/\[([^[\]]*)\]\([^()]*\)/g, "$1").replaceAll("’", "'")
    .replace(/[*_]|\p{Extended_Pictographic}|\ufe0f/gu, "").toLowerCase()
    .split(SENTENCE_END).map((sentence) => sentence.trim().replace(LABEL, ""));
  return sentences.flatMap((words, index) => {
    const before = sentences[index - 1] ?? "";
    const isNarrowed = EXCEPTS.test(sentences[index + 1] ?? "") ||
      sentences.slice(0, index).some((earlier) =>
        /^(?:if|when|for|during|while|in|on)\b/.test(earlier)
      );
    return isNarrowed ? [] : [{ words, before, code, source }];
  });
}
