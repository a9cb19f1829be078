// Loading the shell parser costs more than all the rest of a hook's call. Most commands are plain:
// literal words and redirections, joined by `|`, `&&`, `||` or `;`. This reads those alone, into
// the same tree, and a test holds it to what the real parser makes of them.
import type { ParsedScript, SyntaxNode } from "unbash";

export interface Parser {
  parse(code: string): ParsedScript;
  forEachChild(node: SyntaxNode, visit: (child: SyntaxNode) => void): void;
}

/** The code needs the real parser. */
export class NotPlain extends Error {}

const WORD = /(?:[\w@%+=:,./-]|'[^']*'|"[^"$`\\]*")+/.source;
const TOKEN = new RegExp(
  `[ \\t]*(?:(&&|\\|\\||[|;\\n]|$)|(\\d)?(<<|>>|>&|[<>])[ \\t]*(${WORD})|(${WORD}))`,
  "y",
);
const NOT_A_NAME =
  /=|^(?:if|then|elif|else|fi|for|while|until|do|done|case|esac|in|select|function|time|coproc|export|declare|local|readonly|typeset|alias)$/;
const MAX_LENGTH = 65_536;

/** The fields of the real nodes that are followed. */
type Node = { type: string } & Record<string, unknown>;

interface Stage {
  words: Node[];
  redirects: Node[];
  /** The operator that ends it. */
  end: string;
}

export const PLAIN_PARSER: Parser = {
  parse: (code) => ({ type: "Script", commands: statements(stages(code)) }) as never,
  forEachChild(node, visit): void {
    if (node.type === "Script") node.commands.forEach(visit);
  },
};

function stages(code: string): Stage[] {
  if (code.length > MAX_LENGTH) throw new NotPlain();
  const all: Stage[] = [];
  let stage: Stage = { words: [], redirects: [], end: "" };
  let waiting: { delimiter: Node; body: Node }[] = [];
  for (let at = 0;;) {
    TOKEN.lastIndex = at;
    const [token, end, digit, operator, target, word] = TOKEN.exec(code) ?? [];
    if (token === undefined) throw new NotPlain();
    at += token.length;
    if (word !== undefined) {
      const isName = stage.words.length === 0;
      if ((isName && NOT_A_NAME.test(word)) || /[<>]/.test(code[at] ?? "")) throw new NotPlain();
      stage.words.push(wordNode(word));
    } else if (end === undefined) {
      if (/[<>]/.test(code[at] ?? "") || (operator === ">&" && !/^\d$/.test(target))) {
        throw new NotPlain();
      }
      const delimiter = wordNode(target);
      const body = { type: "HereDocBody" };
      const descriptor = digit && { type: "FileDescriptor", value: Number(digit) };
      if (operator === "<<") waiting.push({ delimiter, body });
      stage.redirects.push(
        operator === "<<"
          ? { type: "HereDoc", operator, body }
          : { type: "Redirect", operator, descriptor, target: delimiter },
      );
    } else {
      if (stage.words.length > 0) all.push({ ...stage, end });
      else if (stage.redirects.length > 0 || end.trim() || /[|&]/.test(all.at(-1)?.end ?? "")) {
        throw new NotPlain();
      }
      stage = { words: [], redirects: [], end: "" };
      if (end.trim()) continue;
      for (const { delimiter, body } of waiting) at = readHereDoc(code, at, delimiter, body);
      waiting = [];
      if (at >= code.length) return all;
    }
  }
}

/** Fills in the body, and returns where the code goes on. */
function readHereDoc(code: string, start: number, delimiter: Node, body: Node): number {
  const closing = `\n${delimiter.value}\n`;
  const end = `${code}\n`.indexOf(closing, start - 1);
  const text = code.slice(start, end + 1);
  const expands = delimiter.text === delimiter.value && /[$`\\]/.test(text);
  if (end === -1 || expands || /^-|\n/.test(String(delimiter.text))) throw new NotPlain();
  body.text = text;
  return end + closing.length;
}

function statements(all: readonly Stage[]): Node[] {
  const result: Node[] = [];
  let pipeline: Node[] = [];
  let chain: Node[] = [];
  let operators: string[] = [];
  for (const { words: [name, ...args], redirects, end } of all) {
    pipeline.push({ type: "Command", name, prefix: [], args, redirects });
    if (end === "|") continue;
    chain.push({ type: "Pipeline", commands: pipeline });
    pipeline = [];
    if (end === "&&" || end === "||") operators.push(end);
    else {
      result.push({ type: "Statement", command: { type: "AndOr", commands: chain, operators } });
      chain = [];
      operators = [];
    }
  }
  if (pipeline.length + chain.length > 0) throw new NotPlain();
  return result;
}

function wordNode(text: string): Node {
  return { type: "Word", text, value: text.replace(/'([^']*)'|"([^"]*)"/g, "$1$2") };
}
