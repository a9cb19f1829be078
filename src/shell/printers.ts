// Programs whose output can be told, for when it names the files that another program changes.
import { basename, dirname, resolve } from "node:path";
import { isFolder } from "../platform/files.ts";
import { parseOptions } from "./options.ts";
import { folderNames } from "./patterns.ts";
import { type Call, joined, type Program, type Shell, type Stream, UNKNOWN } from "./shell.ts";

export const PRINTERS: Record<string, Program> = {
  echo: ({ args }) => () => `${args.filter((arg) => !/^-[neE]+$/.test(arg)).join(" ")}\n`,
  printf: ({ args: [format = "", ...values] }) => () => printed(format, values),
  pwd: ({ shell: { cwd } }) => () => `${cwd}\n`,
  dirname: ofPath(dirname),
  basename: ofPath(basename),
  realpath: ({ args, shell }) => {
    const path = shell.path(args.at(-1) ?? UNKNOWN);
    return () => path.includes(UNKNOWN) ? UNKNOWN : `${resolve(path)}\n`;
  },
  cat({ args, input, shell }): Stream {
    const files = parseOptions(args).operands.map((word) =>
      word === "-" ? input : shell.read(word)
    );
    return files.length === 0 ? input : joined(files);
  },
  ls({ args, shell: current }): Stream {
    const options = parseOptions(args);
    const shell = current.fork();
    const listed = (word: string): string[] =>
      isFolder(shell.path(word)) && !options.has("d")
        ? folderNames(shell.path(word), shell)
        : [word];
    return () => lines((options.operands.length > 0 ? options.operands : ["."]).flatMap(listed));
  },
  sort({ args, input, shell }): Stream | undefined {
    const options = parseOptions(args, { valued: "o output k t T S" });
    shell.change(options.value("o", "output") ?? "");
    return options.operands.length === 0 ? input : undefined;
  },
  grep: search,
  rg: search,
};

/** What a program prints for these items, one on each line. */
export function lines(items: readonly string[]): string {
  return items.map((item) => `${item}\n`).join("");
}

/** Some file at or below each path. */
export function filesAmong(words: readonly string[], shell: Shell): Stream {
  const { cwd } = shell;
  return () => {
    const here = shell.fork(cwd);
    const named = (word: string): string =>
      isFolder(here.path(word)) ? `${word.replace(/\/$/, "")}/${UNKNOWN}` : word;
    return lines((words.length > 0 ? words : ["."]).map(named));
  };
}

/** For a search that prints only file names, the files that it may name; otherwise undefined. */
export function search({ args, shell }: Pick<Call, "args" | "shell">): Stream | undefined {
  const options = parseOptions(args, { valued: "e regexp f m g glob t type include exclude" });
  if (!options.has("l", "files-with-matches", "files")) return undefined;
  const skipped = options.has("e", "regexp", "f", "files") ? 0 : 1;
  return filesAmong(options.operands.slice(skipped), shell);
}

function ofPath(part: (path: string, suffix?: string) => string): Program {
  return ({ args: [path = UNKNOWN, suffix] }) => () =>
    path.includes(UNKNOWN) ? UNKNOWN : `${part(path, suffix)}\n`;
}

/** The format is used again while values are left. */
function printed(format: string, values: readonly string[]): string {
  let text = "";
  let next = 0;
  let before = -1;
  while (next > before && (next < values.length || before === -1)) {
    before = next;
    text += format.replace(/\\[n0]|%%|%[-\d.]*[a-z]/g, (token) => {
      if (token[0] === "\\") return "\n";
      return token === "%%" ? "%" : values[next++] ?? "";
    });
  }
  return text;
}
