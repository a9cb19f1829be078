// The structure and the words of Markdown, whatever its wrapping, bullets and marks of emphasis.
import { parseMarkdown } from "../../markdown/document.ts";
import { splitFrontMatter } from "../../markdown/front_matter.ts";
import { phrasing, type Token } from "../../markdown/parser.ts";

const MARKUP = /[*_`\\<[]/;
/** What formatters escape, or stop escaping. Before anything else, a backslash is text. */
const IDLY_ESCAPED = /^[*_#[\]<>|~&+=\\`-]$/;
/** A formatter may wrap between these, where no space was. */
const UNSPACED = / (?<=[\u3000-\u9fff\uff00-\uffef] )(?=[\u3000-\u9fff\uff00-\uffef])/g;
/** White space that is not one plain space already. */
const LOOSE_SPACE = /[\t\n][ \t\n]*| [ \t\n]+/g;

/** The meaning of each body; undefined for one that has no part. */
const bodies = new Map<string, string | undefined>();

/** `codeOf` gives the meaning of the front matter, and of the code in a fence. */
export function markdownMeaning(
  text: string,
  codeOf: (language: string, code: string) => string,
): string {
  const { head, body } = splitFrontMatter(text);
  // Each harness gets the same body, below a front matter of its own.
  const key = `\n${body.replace(/^\n+/, "")}`;
  if (!bodies.has(key)) {
    const parts = bodyMeaning(key, codeOf);
    bodies.set(key, parts.length > 0 ? parts.join("\0") : undefined);
  }
  return [head === undefined ? undefined : codeOf("yaml", head), bodies.get(key)]
    .filter((part) => part !== undefined).join("\0");
}

function bodyMeaning(text: string, codeOf: (language: string, code: string) => string): string[] {
  const { tokens, lineStarts } = parseMarkdown(text);
  const parts: string[] = [];
  const source = ({ map }: Token): string => text.slice(lineStarts[map![0]], lineStarts[map![1]]);
  let inRow = false;
  for (const token of tokens) {
    const { type, tag, content, info } = token;
    if (inRow) inRow = type !== "tr_close";
    else if (type === "tr_open") {
      // The cells are read from the line, since the parser drops those that no column holds.
      const row = source(token).trim().replace(/^[\s>]*\|?|\|$/g, "");
      parts.push(inlineMeaning(row).replace(/ ?\| ?/g, "|"));
      inRow = true;
    } else if (type === "inline") parts.push(inlineMeaning(content));
    else if (type === "fence" || type === "code_block") {
      parts.push(`code ${info.trim()}`, codeOf(/\w*/.exec(info.trim())![0], content));
    } else if (type === "html_block") parts.push(oneLine(content));
    else if (type === "reference_definition") {
      parts.push(oneLine(source(token)).replace(/["']/g, ""));
    } else parts.push(type + tag + (token.attrGet("start") ?? ""));
  }
  return parts;
}

function inlineMeaning(content: string): string {
  if (!MARKUP.test(content)) return oneLine(content);
  const exact: string[] = [];
  let words = "";
  let previous = "";
  for (const token of phrasing(content.replace(/\n[ \t]+/g, "\n"))) {
    if (token.type === "text" || token.type === "html_inline") words += token.content;
    else if (token.type === "hardbreak") words += " ";
    else if (token.type === "text_special") {
      const isIdle = IDLY_ESCAPED.test(token.content) || /\d/.test(previous.slice(-1));
      words += isIdle ? token.content : token.markup;
    } else {
      // Code keeps every space, apart from those that come of wrapping it.
      exact.push(`${token.type} ${token.content} ${token.attrs?.join() ?? ""}`);
      words += "\u0001";
    }
    previous = token.content;
  }
  return [oneLine(words), ...exact].join("\0");
}

function oneLine(text: string): string {
  return text.replace(LOOSE_SPACE, " ").trim().replace(UNSPACED, "");
}
