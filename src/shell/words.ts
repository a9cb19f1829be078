// What a word of a command expands to, as far as that can be told without running anything.
import type { ParameterExpansionPart, ParsedScript, Word, WordPart } from "unbash";
import { expandBraces, expandGlob, plain, unescaped, wildcard } from "./patterns.ts";
import { type Shell, type Stream, UNKNOWN } from "./shell.ts";

/** Keeps an empty quoted word from vanishing when words are split. */
const QUOTED = "\u0001";
/** A longer value is no path, and `a=$a$a` in a loop would fill the memory. */
const MAX_VALUE = 65_536;

export interface Scope {
  shell: Shell;
  /** The output of a `$(…)`, which the caller has followed. */
  outputOf(script: ParsedScript | undefined): Stream;
}

/** The arguments that a word gives: with braces, variables and globs expanded, and split. */
export function expandWord(word: Word, scope: Scope): string[] {
  if (!word.parts && word.text[0] !== "~") return [word.value];
  return expandBraces(patternOf(word, scope))
    .flatMap((pattern) => pattern.match(/(?:\\.|[^\\\s])+/gs) ?? [])
    .flatMap((field) => expandGlob(field.replaceAll(QUOTED, ""), scope.shell));
}

/** The one text that a word gives in an assignment or a here-string. */
export function expandText(word: Word, scope: Scope): string {
  return textOf(patternOf(word, scope));
}

/** The text of parts that stand in quotes, so that no glob among them is expanded. */
export function expandParts(parts: readonly WordPart[], scope: Scope): string {
  return textOf(parts.map((part) => partPattern(part, scope, true)).join(""));
}

function textOf(pattern: string): string {
  return unescaped(pattern).replaceAll(QUOTED, "");
}

function patternOf(word: Word, scope: Scope): string {
  const pattern = word.parts?.map((part) => partPattern(part, scope, false)).join("") ??
    plain(word.value);
  if (word.text[0] !== "~") return pattern;
  const home = plain(scope.shell.variable("HOME")[0] ?? UNKNOWN);
  return pattern.replace(/^~[^/]*/, (user) => user === "~" ? home : UNKNOWN);
}

function partPattern(part: WordPart, scope: Scope, quoted: boolean): string {
  const values = (list: readonly string[]): string =>
    list.map((value) => quoted ? plain(value) : value.replace(/[\\{},]/g, "\\$&")).join(" ");
  const variable = (list: readonly string[]): string =>
    list.join("").length > MAX_VALUE ? UNKNOWN : values(list);
  switch (part.type) {
    case "Literal":
      return plain(part.value);
    case "SingleQuoted":
    case "AnsiCQuoted":
      return QUOTED + plain(part.value);
    case "DoubleQuoted":
    case "LocaleString":
      return QUOTED + part.parts.map((child) => partPattern(child, scope, true)).join("");
    case "Glob":
      return part.value;
    case "BraceExpansion": {
      const inner = part.parts?.map((child) =>
        child.type === "Literal" ? child.text : partPattern(child, scope, false)
      );
      return inner ? `{${inner.join("")}}` : part.text;
    }
    case "SimpleExpansion":
      return variable(scope.shell.variable(part.text.slice(1)));
    case "ParameterExpansion":
      return variable(parameterValues(part, scope));
    case "CommandExpansion":
      return values([scope.outputOf(part.script)().trimEnd()]);
    default:
      return UNKNOWN;
  }
}

function parameterValues(part: ParameterExpansionPart, scope: Scope): string[] {
  const { parameter, prefix, index, operation } = part;
  if (prefix || (index && !["@", "*"].includes(index.text))) return [UNKNOWN];
  const values = scope.shell.variable(parameter);
  if (!operation) return values;
  if (operation.type === "Default" && !operation.operator.endsWith("+")) {
    const isSet = values.some((value) => value !== "" && value !== UNKNOWN);
    if (isSet || operation.operator.endsWith("?")) return values;
    return [expandText(operation.operand, scope)];
  }
  if (operation.type !== "Remove") return [UNKNOWN];
  const expression = wildcard(patternOf(operation.operand, scope).replaceAll(QUOTED, ""));
  return values.map((value) => trimmed(value, operation.operator, expression));
}

/** `${value#pattern}` and its three kin. */
function trimmed(value: string, operator: string, expression: RegExp): string {
  if (value.includes(UNKNOWN) || value.length > 1024) return UNKNOWN;
  const lengths = [...Array(value.length + 1).keys()];
  for (const length of operator.length === 2 ? lengths.reverse() : lengths) {
    const cut = operator[0] === "#" ? length : value.length - length;
    const start = value.slice(0, cut);
    const end = value.slice(cut);
    if (expression.test(operator[0] === "#" ? start : end)) {
      return operator[0] === "#" ? end : start;
    }
  }
  return value;
}
