// Tells the tests in a Rust source file from its code. Comments and layout belong to neither.

/** Each item is its tokens, joined by spaces. */
export interface InlineParts {
  /** The items that are compiled only for tests. */
  tests: string[];
  /** All the rest, as one item; none if nothing is left. */
  code: string[];
}

const TOKEN =
  /\/\/.*|\/\*|[bc]?r(#*)"[^]*?"\1|[bc]?"(?:[^"\\]|\\[^])*"|b?'(?:[^'\\]|\\.[^']*)'|[\p{L}\p{N}_]+|\S/gu;
/** `#[test]`, `#[tokio::test(…)]`, `#[cfg(test)]` or `#[cfg(all(test, …))]`. */
const FOR_TESTS =
  /^# \[ (?:(?:\w+ : : )*test [\](]|cfg \( (?:test \)|all \( (?:[^()]* , )?test [,)]))/;
const DEPTH: Record<string, number> = { "(": 1, "[": 1, "{": 1, ")": -1, "]": -1, "}": -1 };
/** The keywords of items in whose head a comma ends nothing. */
const ITEM = /^(?:fn|impl|struct|enum|trait|type|const|static|let|use|mod)$/;

export function inlineParts(text: string): InlineParts {
  const tokens = tokensOf(text);
  const tests: string[] = [];
  const code: string[] = [];
  for (let start = 0, end; start < tokens.length; start = end) {
    let isTest = false;
    end = start;
    while (tokens[end] === "#" && tokens[end + 1] === "[") {
      const next = afterGroup(tokens, end + 1);
      isTest ||= FOR_TESTS.test(tokens.slice(end, next).join(" "));
      end = next;
    }
    end = isTest ? afterItem(tokens, end) : Math.max(end, start + 1);
    (isTest ? tests : code).push(tokens.slice(start, end).join(" "));
  }
  return { tests, code: code.length > 0 ? [code.join(" ")] : [] };
}

function tokensOf(text: string): string[] {
  const tokens: string[] = [];
  const pattern = new RegExp(TOKEN);
  for (let match; (match = pattern.exec(text));) {
    if (match[0] === "/*") pattern.lastIndex = afterComment(text, pattern.lastIndex);
    else if (!match[0].startsWith("//")) tokens.push(match[0]);
  }
  return tokens;
}

/** Block comments nest. */
function afterComment(text: string, from: number): number {
  const marks = /\/\*|\*\//g;
  marks.lastIndex = from;
  for (let depth = 1, mark; (mark = marks.exec(text));) {
    depth += mark[0] === "/*" ? 1 : -1;
    if (depth === 0) return marks.lastIndex;
  }
  return text.length;
}

function depthOf(token: string): number {
  return Object.hasOwn(DEPTH, token) ? DEPTH[token] : 0;
}

function afterGroup(tokens: readonly string[], open: number): number {
  let index = open;
  for (let depth = 0; index < tokens.length;) {
    depth += depthOf(tokens[index++]);
    if (depth === 0) break;
  }
  return index;
}

/** An item ends with its block or semicolon, and a field with its comma. */
function afterItem(tokens: readonly string[], start: number): number {
  let isField = true;
  let index = start;
  while (index < tokens.length && depthOf(tokens[index]) >= 0) {
    const token = tokens[index];
    isField &&= !ITEM.test(token);
    index = afterGroup(tokens, index);
    if (token === "{") return /^[;,]$/.test(tokens[index] ?? "") ? index + 1 : index;
    if (token === ";" || (token === "," && isField)) break;
  }
  return index;
}
