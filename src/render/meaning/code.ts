// The tokens of JavaScript, JSON and their kin, where layout between tokens means nothing.

const TOKEN = new RegExp(
  [
    /\/\/.*|\/\*[^]*?(?:\*\/|$)/,
    /"(?:[^"\\\n]|\\[^])*"?|'(?:[^'\\\n]|\\[^])*'?|`(?:[^`\\]|\\[^])*`?/,
    // A slash where no value has come before it opens a regular expression.
    /\/(?<=(?:[(,=:[!&|?]|\breturn)\s{0,200}\/)(?:[^/\\\n]|\\.)*\/?/,
    /[\p{L}\d_$]+|[=!]==?|=>|&&|\|\||\+\+|--|[^\s;]/u,
  ].map(({ source }) => source).join("|"),
  "gu",
);
const WORD = /^[\p{L}_$][\p{L}\d_$]*$/u;
const ENDS_VALUE = /^[;)\]}"`\p{L}\d_$]/u;
const LEADING_WORD = /^(?:return|throw|await|yield|new|delete|typeof|void)$/;
const TAKES_NO_BREAK = /^(?:return|yield|break|continue)$/;
const CLOSING = /^[)\]}]$/;

/** Strings, patterns and comments are whole tokens, so a space inside one counts. */
export function codeMeaning(code: string): string {
  const tokens = tokensOf(code)
    .filter((token, at, all) => token !== "," || !CLOSING.test(all[at + 1] ?? ""))
    .map((token, at, all) =>
      token[0] === '"' && all[at + 1] === ":" && WORD.test(token.slice(1)) ? token.slice(1) : token
    );
  const idle = idleBrackets(tokens);
  return tokens.filter((_, at) => !idle.has(at)).join("\n");
}

/** A line break or a semicolon is a token only where it cuts a statement short. */
function tokensOf(code: string): string[] {
  const tokens: string[] = [];
  const openedBy: string[] = [];
  let end = 0;
  let closesCondition = false;
  for (const { 0: token, index } of code.matchAll(TOKEN)) {
    const gap = code.slice(end, index);
    const previous = tokens.at(-1) ?? "";
    const isCut = TAKES_NO_BREAK.test(previous)
      ? token === "}" || /[;\n]/.test(gap)
      : closesCondition && gap.includes(";");
    if (isCut) tokens.push(";");
    if (token === "(") openedBy.push(previous);
    closesCondition = token === ")" && /^(?:if|for)$/.test(openedBy.pop() ?? "");
    tokens.push(plainToken(token));
    end = index + token.length;
  }
  return tokens;
}

/** The indexes of the brackets that formatters add and remove. */
function idleBrackets(tokens: readonly string[]): Set<number> {
  const idle = new Set<number>();
  const open: { start: number; isOneStatement: boolean }[] = [];
  let afterCondition = -1;
  tokens.forEach((token, at) => {
    const previous = tokens[at - 1] ?? "";
    const endsStatement = ENDS_VALUE.test(previous) && !LEADING_WORD.test(previous);
    if (open.length > 0 && endsStatement && WORD.test(token)) open.at(-1)!.isOneStatement = false;
    if (/^[([{]$/.test(token)) {
      open.push({ start: at, isOneStatement: at === afterCondition || previous === "else" });
    }
    const pair = CLOSING.test(token) && open.pop();
    if (!pair) return;
    if (/^(?:if|for|while)$/.test(tokens[pair.start - 1])) afterCondition = at + 1;
    const isIdle = token === ")"
      ? isIdlePair(tokens, pair.start, at)
      : token === "}" && pair.isOneStatement && at > pair.start + 1;
    if (isIdle) idle.add(pair.start).add(at);
  });
  return idle;
}

function plainToken(token: string): string {
  if (/^\/[/*]/.test(token)) return token.replace(/\s+/g, " ").trimEnd();
  if (!/^["']/.test(token)) return token;
  const content = token.slice(1, token.endsWith(token[0]) ? -1 : undefined);
  return `"${content.replace(/\\([^])/g, (escape, mark) => `"'`.includes(mark) ? mark : escape)}`;
}

/** Whether two parentheses hold an arrow's one parameter, or all of a value. */
function isIdlePair(tokens: readonly string[], start: number, end: number): boolean {
  const next = tokens[end + 1] ?? "";
  if (next === "=>") return end - start === 2;
  return /^(?:=|=>|return|[(,:?])$/.test(tokens[start - 1] ?? "") &&
    /^(?:$|[,:)\]}\p{L}_$]|\/[/*])/u.test(next);
}
