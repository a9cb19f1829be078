import { messageOf, StoneError } from "../../platform/errors.ts";

interface Flags {
  /** Each of `imsxa` that is on. */
  on: string;
}

const WORD = "\\p{L}\\p{N}_";
const CONTROLS: Record<string, string> = { a: "\x07", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v" };

/**
 * Compiles a Python regular expression as `re.IGNORECASE | re.MULTILINE` would. The two dialects
 * differ in inline flags, named groups, anchors, Unicode classes and which escapes are allowed.
 */
export function compilePattern(pattern: string): RegExp {
  try {
    return new Translator(pattern).translate();
  } catch (error) {
    const cause = error instanceof RangeError
      ? "it is nested too deeply"
      : messageOf(error).replace(/^.*: /s, "").replace(/^./, (first) => first.toLowerCase());
    throw new StoneError(`The pattern is not valid: ${cause}`);
  }
}

class Translator {
  #rest: string;
  #groups = 0;
  #atomics = 0;
  readonly #names = new Map<string, number>();
  /** JavaScript cannot switch the `i` flag off for a part, so then each letter gets both cases. */
  readonly #foldByHand: boolean;

  constructor(pattern: string) {
    this.#rest = pattern;
    this.#foldByHand = /\(\?[a-z]*-[a-z]*i[a-z]*:/.test(pattern);
  }

  translate(): RegExp {
    const source = this.#sequence({ on: "im" });
    if (this.#rest !== "") throw new Error('a ")" closes no group');
    return new RegExp(source, this.#foldByHand ? "u" : "iu");
  }

  #take(pattern: RegExp): RegExpExecArray | null {
    const match = pattern.exec(this.#rest);
    if (match) this.#rest = this.#rest.slice(match[0].length);
    return match;
  }

  #sequence(flags: Flags): string {
    const parts: string[] = [];
    while (this.#rest !== "" && !this.#rest.startsWith(")")) {
      if (this.#take(/^\(\?#[^)]*\)/)) continue;
      if (flags.on.includes("x") && this.#take(/^(?:\s+|#.*)/)) continue;
      const inline = this.#take(/^\(\?([aimsux]+)\)/);
      const repeat = inline ? null : this.#take(/^([*+?]|\{(?:\d+|\d*,\d*)\})([?+]?)/);
      if (inline) flags.on += inline[1];
      else if (!repeat) parts.push(this.#atom(flags));
      else {
        const atom = parts.pop();
        if (atom === undefined || atom === "|") throw new Error(`"${repeat[1]}" repeats nothing`);
        const repeated = `(?:${atom})${repeat[1].replace("{,", "{0,")}`;
        parts.push(repeat[2] === "+" ? this.#atomic(repeated) : repeated + repeat[2]);
      }
    }
    return parts.join("");
  }

  #atom(flags: Flags): string {
    const has = (flag: string): boolean => flags.on.includes(flag);
    if (this.#take(/^\(/)) return this.#group(flags);
    if (this.#take(/^\[/)) return this.#set(flags);
    if (this.#take(/^\|/)) return "|";
    if (this.#take(/^\./)) return has("s") ? "[^]" : "[^\\n]";
    if (this.#take(/^\^/)) return has("m") ? "(?<![^\\n])" : "^";
    if (this.#take(/^\$/)) return has("m") ? "(?![^\\n])" : "(?=\\n?$)";
    if (this.#take(/^\\A/)) return "^";
    if (this.#take(/^\\[Zz]/)) return "$";
    const word = `[${has("a") ? "\\w" : WORD}]`;
    const edge = `(?<=${word})(?!${word})|(?<!${word})(?=${word})`;
    if (this.#take(/^\\b/)) return `(?:${edge})`;
    if (this.#take(/^\\B/)) return `(?!${edge})`;
    const reference = this.#take(/^\\(?![0-7]{3})([1-9]\d?)/);
    if (reference) return `\\k<g${reference[1]}>`;
    const shorthand = this.#shorthand(flags);
    if (shorthand) return shorthand;
    const letter = this.#letter();
    return this.#range(letter, letter, flags);
  }

  #group(flags: Flags): string {
    const reference = this.#take(/^\?P=(\w+)\)/);
    if (reference) return `\\k<g${this.#names.get(reference[1]) ?? 0}>`;
    const scoped = this.#take(/^\?([aimsux]*)(?:-([imsx]+))?:/);
    const special = scoped ? undefined : this.#take(/^\?(?:<?[=!]|>)/)?.[0];
    const name = scoped || special ? undefined : this.#take(/^\?P?<(\w+)>/)?.[1];
    if (!scoped && !special && !name && this.#rest.startsWith("?")) {
      throw new Error(`the group "(${this.#rest.slice(0, 2)}" is not supported`);
    }
    // Every group is named, so that the groups which stand in for atomic ones shift no number.
    const opening = scoped ? "?:" : special ?? `?<g${++this.#groups}>`;
    if (name) this.#names.set(name, this.#groups);
    const on = [...flags.on + (scoped?.[1] ?? "")].filter((flag) => !scoped?.[2]?.includes(flag));
    const inner = this.#sequence({ on: on.join("") });
    if (!this.#take(/^\)/)) throw new Error('a "(" is not closed');
    return special === "?>" ? this.#atomic(inner) : `(${opening}${inner})`;
  }

  #atomic(source: string): string {
    const name = `a${++this.#atomics}`;
    return `(?:(?=(?<${name}>${source}))\\k<${name}>)`;
  }

  #set(flags: Flags): string {
    const negated = this.#take(/^\^/);
    const members: string[] = [];
    do {
      if (this.#rest === "") throw new Error('a "[" is not closed');
      const shorthand = this.#shorthand(flags);
      const first = shorthand ? "" : this.#letter();
      const last = !shorthand && this.#take(/^-(?=[^\]])/) ? this.#letter() : first;
      members.push(shorthand ?? this.#range(first, last, flags));
    } while (!this.#take(/^\]/));
    const plain = members.filter((member) => !member.startsWith("[^"));
    const joined = plain.map((member) => member.slice(1, -1)).join("");
    if (plain.length === members.length) return `[${negated ? "^" : ""}${joined}]`;
    return `(?:(?${negated ? "!" : "="}${members.join("|")})[^])`;
  }

  #shorthand({ on }: Flags): string | undefined {
    const letter = this.#take(/^\\([dsw])/i)?.[1];
    if (!letter) return undefined;
    const lower = letter.toLowerCase();
    const members = on.includes("a") ? `\\${lower}` : { d: "\\p{Nd}", w: WORD }[lower] ?? "\\s";
    return `[${letter === lower ? "" : "^"}${members}]`;
  }

  #letter(): string {
    const hex = this.#take(/^\\(?:x([\da-fA-F]{2})|u([\da-fA-F]{4})|U([\da-fA-F]{8}))/);
    if (hex) return String.fromCodePoint(parseInt(hex[1] ?? hex[2] ?? hex[3], 16));
    const octal = this.#take(/^\\([0-7]{1,3})/);
    if (octal) return String.fromCodePoint(parseInt(octal[1], 8));
    const match = this.#take(/^(?:\\(.)|[^\\])/su);
    if (!match) throw new Error("it ends with a backslash");
    const [whole, escaped] = match;
    if (escaped === undefined || !/[a-z]/i.test(escaped)) return escaped ?? whole;
    if (escaped === "b") return "\b";
    if (Object.hasOwn(CONTROLS, escaped)) return CONTROLS[escaped];
    throw new Error(`the escape "${whole}" is not known`);
  }

  #range(first: string, last: string, { on }: Flags): string {
    const code = (letter: string): string => `\\u{${letter.codePointAt(0)!.toString(16)}}`;
    const ranges = [[first, last]];
    if (this.#foldByHand && on.includes("i")) {
      ranges.push(...[
        [first.toLowerCase(), last.toLowerCase()],
        [first.toUpperCase(), last.toUpperCase()],
      ].filter(([from, to]) => from <= to));
    }
    return `[${ranges.map(([from, to]) => `${code(from)}-${code(to)}`).join("")}]`;
  }
}
