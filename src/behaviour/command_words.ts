// Whether a command begins with the words that a check names.
import type { CommandWords } from "./check.ts";

/** The options whose value may stand before a program's subcommand, and is no operand. */
const VALUED: Record<string, string> = {
  git: "-C -c --git-dir --work-tree --namespace",
  npm: "--prefix -w --workspace",
  pnpm: "--filter -F -C --dir",
  yarn: "--cwd",
  bun: "--cwd --filter",
  make: "-C -f --directory --file",
  just: "-f -d --justfile",
  go: "-C",
  cargo: "-C -Z --config --manifest-path",
  uv: "--directory --project --with --python --group --extra --package",
  mvn: "-f -pl -P",
  docker: "-H --context -f --file",
  kubectl: "-n --namespace --context",
  gh: "-R --repo",
};

/** Programs for which `-run` is one flag and not three. */
const LONG_WITH_ONE_DASH = ["go", "find", "java", "mvn", "terraform", "xcodebuild"];

/** Splits a command's words. A flag is spelt one way: `-rf` is `-r` and `-f`. */
export function commandWords([path = "", ...args]: readonly string[]): CommandWords {
  const program = path.replace(/^(?:\.\/)+|\.exe$/g, "");
  const name = nameOf(program);
  const valued = Object.hasOwn(VALUED, name) ? VALUED[name].split(" ") : [];
  const words: CommandWords = { program, operands: [], flags: [] };
  for (let index = 0; index < args.length; index++) {
    const arg = args[index];
    const isEarly = name !== "git" || words.operands.length === 0;
    if (arg === "--" || (name === "cargo" && arg.startsWith("+"))) continue;
    if (!/^-\S/.test(arg)) words.operands.push(arg.replace(/^\.\/(?=[^.])|(?<=[^/])\/$/g, ""));
    else if (isEarly && valued.includes(arg) && index + 1 < args.length) {
      words.flags.push(`${arg}=${args[++index]}`);
    } else if (/^-[a-zA-Z]{2,4}$/.test(arg) && !LONG_WITH_ONE_DASH.includes(name)) {
      words.flags.push(...[...arg.slice(1)].map((letter) => `-${letter}`));
    } else words.flags.push(arg);
  }
  return words;
}

/** True if `ran` begins with the program and operands of `named`, and has its flags anywhere. */
export function beginsWith(ran: CommandWords, named: CommandWords): boolean {
  return (ran.program === named.program || ran.program.endsWith(`/${named.program}`)) &&
    named.operands.every((word, index) => ran.operands[index] === word) &&
    named.flags.every((flag) =>
      ran.flags.some((other) => other === flag || other.startsWith(`${flag}=`))
    );
}

/** A program's name, without its folder. */
export function nameOf(program: string): string {
  return program.slice(program.lastIndexOf("/") + 1);
}
