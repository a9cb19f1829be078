/** A program's arguments, split as getopt does. Names have no dashes. */
export interface Options {
  operands: string[];
  /** How many operands came before `--`; undefined if there was none. */
  beforeDashes?: number;
  has(...names: string[]): boolean;
  /** The value of the last of these options. */
  value(...names: string[]): string | undefined;
  /** The value of each of these options, in order. */
  values(...names: string[]): string[];
}

export interface Syntax {
  /** The options that take a value, separated by spaces. */
  valued?: string;
  /** The letters whose value is optional, and so only ever attached, as in `-i.bak`. */
  attached?: string;
  /** The first operand ends the options, as it does for a program that starts another. */
  ordered?: boolean;
}

/** Splits arguments as GNU programs do: `-ab`, `--name=value` and `--`. No option is refused. */
export function parseOptions(args: readonly string[], syntax: Syntax = {}): Options {
  const valued = syntax.valued?.split(" ") ?? [];
  const found: [name: string, value?: string][] = [];
  let operands: string[] = [];
  let beforeDashes: number | undefined;
  for (let index = 0; index < args.length; index++) {
    const arg = args[index];
    const isOption = arg.startsWith("-") && arg !== "-";
    if (arg === "--" || (!isOption && syntax.ordered)) {
      if (arg === "--") beforeDashes = operands.length;
      operands = operands.concat(args.slice(arg === "--" ? index + 1 : index));
      break;
    }
    if (!isOption) operands.push(arg);
    else if (arg.startsWith("--")) {
      const [, name, value] = /^--([^=]*)(?:=(.*))?$/s.exec(arg)!;
      found.push([name, value ?? (valued.includes(name) ? args[++index] : undefined)]);
    } else {
      for (let at = 1; at < arg.length; at++) {
        const letter = arg[at];
        if (valued.includes(letter)) found.push([letter, arg.slice(at + 1) || args[++index]]);
        else if (syntax.attached?.includes(letter)) found.push([letter, arg.slice(at + 1)]);
        else {
          found.push([letter]);
          continue;
        }
        break;
      }
    }
  }
  return {
    operands,
    beforeDashes,
    has: (...names) => found.some(([name]) => names.includes(name)),
    value: (...names) => found.findLast(([name]) => names.includes(name))?.[1],
    values: (...names) => found.flatMap(([name, value]) => names.includes(name) ? value ?? [] : []),
  };
}
