// The paths and commands that a Markdown file names.
import { parseMarkdown } from "../../markdown/document.ts";
import { type Stance, StanceReader } from "./stance.ts";

/**
 * How a path is named. A `link` and a `script` that is run must exist to work. `code` is a path
 * alone in backticks. A `word` of a sentence or of a command may be no path at all.
 */
export type PathForm = "link" | "script" | "code" | "word";

export type Named = { form: PathForm; text: string } | { form: "command"; text: string };

export type Mention = Named & { offset: number; line: number; stance: Stance };

const SHELL = /^(?:|sh|bash|zsh|fish|shell|console|terminal|powershell|pwsh)$/i;
const INTERPRETER = /^(?:(?:ba|z)?sh|source|python3?|node|tsx|ts-node|bun|ruby|php|pwsh)$/;
/** After one of these words, a path may be one that the command makes. */
const WRITES = /^(?:cp|mv|ln|rm|mkdir|touch|tee|rsync|-o|--out\S*|\d?>>?)$/;
/** A longer word is data, such as a picture in base64, and would be slow to match. */
const LONGEST_PATH = 300;
const PATH = /^[\p{L}\d_.@[(+][\p{L}\d_.@/[\]()+-]*$/u;

/** In the order of the text. Front matter, comments and code in other languages name nothing. */
export function mentionsIn(text: string): Mention[] {
  const document = parseMarkdown(text);
  const stances = new StanceReader(document);
  const mentions: Mention[] = [];
  const add = (names: readonly Named[], offset: number, line: number): void => {
    if (names.length === 0) return;
    const stance = stances.at(offset, line);
    for (const named of names) mentions.push({ ...named, offset, line, stance });
  };
  for (const { url, start, line } of document.links) add(linked(url), start, line);
  for (const { content, start, end, line } of document.codeSpans) {
    // Of a link whose text is code, the target counts.
    if (text[start - 1] === "[" && text.startsWith("](", end)) continue;
    const span = content.trim();
    add(/\s/.test(span) ? namedByCommand(span) : pathOf(span, "code"), start, line);
  }
  for (const { info, fenced, content, line } of document.codeBlocks) {
    if (!fenced || !SHELL.test(info.split(/\s/)[0])) continue;
    content.split("\n").forEach((command, index) => {
      add(namedByCommand(command), document.lineStarts[line + index], line + index + 1);
    });
  }
  for (const { start, end, line } of document.prose) {
    let offset = start;
    text.slice(start, end).split("\n").forEach((part, index) => {
      const words = part.split(/[\s*,;"'|]+/).filter(({ length }) => length <= LONGEST_PATH).map((
        word,
      ) => word.replace(/^\(|[).:]+$/g, ""));
      const paths = words.filter((word) => /^[^@[].*\/.*\.\w+$/.test(word) && !word.includes("]("));
      add(paths.flatMap((word) => pathOf(word, "word")), offset, line + index);
      offset += part.length + 1;
    });
  }
  return mentions.sort((a, b) => a.offset - b.offset);
}

/** Each simple command of a shell line, and the paths among its words. */
export function namedByCommand(line: string): Named[] {
  return line.replace(/^\s*[$>] /, "").replace(/(?:^|\s)#.*/, "").split(/&&|\|\||;| \| /)
    .flatMap((command) => {
      const words = command.trim().split(/\s+/).map((word) => word.replace(/["']/g, ""));
      while (/^\w+=|^(?:sudo|time|env)$/.test(words[0] ?? "")) words.shift();
      const writesAt = words.findIndex((word) => WRITES.test(word));
      const read = writesAt < 0 ? words : words.slice(0, writesAt);
      const paths = read.flatMap((word, index) => {
        if (!word.includes("/")) return [];
        const runs = index === 0 || INTERPRETER.test(words[index - 1]) ||
          (index === 2 && words[1] === "run");
        return pathOf(word, runs && /\.\w+$/.test(word) ? "script" : "word");
      });
      return [{ form: "command" as const, text: words.join(" ") }, ...paths];
    });
}

function linked(url: string): Named[] {
  // Some harnesses put a scheme of their own before a path from the repo's root.
  const target = url.replace(/^mdc:/, "").replace(/[#?].*/, "");
  if (target.includes(":")) return [];
  try {
    return pathOf(decodeURI(target), "link");
  } catch {
    return [];
  }
}

/** Drops a line number or a symbol after the path. Of a pattern, its fixed folder is left. */
function pathOf(word: string, form: PathForm): Named[] {
  if (word.length > LONGEST_PATH) return [];
  const text = word.replace(/(?<=\.\w{1,12})[:#].*/, "");
  const folder = /^([^*<{]+\/)[^/]*[*<{]/.exec(text)?.[1];
  if (folder) return PATH.test(folder) ? [{ form: "word", text: folder }] : [];
  const isPath = PATH.test(text) && /[\p{L}\d]/u.test(text) && !text.includes("...") &&
    /\/|.\.[a-z]\w*$/.test(text);
  return isPath ? [{ form, text }] : [];
}
