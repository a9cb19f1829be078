// Programs that name the files which they change.
import { basename, resolve } from "node:path";
import { diffPaths, patchChanges } from "./patch.ts";
import { type Options, parseOptions, type Syntax } from "./options.ts";
import { type Call, type Program, type Shell, type Stream, UNKNOWN } from "./shell.ts";

const COPY_SYNTAX = { valued: "t target-directory S suffix" };

const sed = inPlace(
  { valued: "e expression f file l line-length", attached: "iI" },
  ["i", "I", "in-place"],
  ["e", "expression", "f", "file"],
);
const perl = inPlace({ valued: "e E I r", attached: "iMmFx", ordered: true }, ["i"], ["e", "E"]);

export const FILE_PROGRAMS: Record<string, Program> = {
  rm: remove,
  unlink: remove,
  shred: writesOperands("n iterations s size"),
  touch: writesOperands("d date r reference t"),
  truncate: writesOperands("s size r reference"),
  sponge: writesOperands(),
  ed: writesOperands("p prompt"),
  ex: writesOperands("c S"),
  tee,
  sed,
  gsed: sed,
  perl,
  ruby: perl,
  awk,
  gawk: awk,
  chmod,
  patch,
  tar,
  cp: ({ args, shell }) => copy(parseOptions(args, COPY_SYNTAX), shell),
  mv: ({ args, shell }) => move(parseOptions(args, COPY_SYNTAX), shell),
  ln({ args, shell }): void {
    const options = parseOptions(args, COPY_SYNTAX);
    if (options.operands.length === 1) options.operands.push(".");
    for (const [, link] of destinations(options, shell)) shell.change(link, { entry: true });
  },
  install({ args, shell }): void {
    const options = parseOptions(args, { valued: `${COPY_SYNTAX.valued} m mode o owner g group` });
    if (!options.has("d", "directory")) copy(options, shell);
  },
  rsync({ args, shell }): void {
    const options = parseOptions(args, { valued: "e rsh f filter exclude include exclude-from" });
    const target = options.operands.pop();
    if (!target || options.has("n", "dry-run") || /^[^/]+:/.test(target)) return;
    // A source with a final slash gives its contents, as `source/.` does to cp.
    const sources = options.operands.map((source) => source.replace(/\/$/, "/."));
    copy(parseOptions(["--", ...sources, target]), shell);
  },
  dd({ args, shell }): void {
    for (const arg of args) if (arg.startsWith("of=")) shell.change(arg.slice(3));
  },
  // Git does not track a folder, so making one is no change. It decides where a copy lands.
  mkdir({ args, shell }): void {
    for (const word of args) shell.world.folders.add(resolve(shell.path(word)));
  },
  curl: writesOption("o output", "H d X u A e F T w x b m"),
  wget: writesOption("O output-document", "o a P"),
  unzip({ args, shell }): void {
    const folder = parseOptions(args, { valued: "d" }).value("d");
    if (folder) shell.change(`${folder}/${UNKNOWN}`);
  },
  apply_patch({ args, input, shell }): void {
    for (const { path, entry } of patchChanges(args[0] ?? input(), ".")) {
      shell.change(path, { entry });
    }
  },
};

/** The sources go, and their files arrive at the destination. */
export function move(options: Options, shell: Shell): void {
  for (const [source, target] of destinations(options, shell)) {
    shell.change(source, { entry: true, removed: true, deep: true });
    shell.change(target, { entry: true, filledFrom: shell.path(source) });
  }
}

function copy(options: Options, shell: Shell): void {
  for (const [source, target] of destinations(options, shell)) {
    shell.change(target, { filledFrom: shell.path(source) });
  }
}

function destinations(options: Options, shell: Shell): [source: string, target: string][] {
  const named = options.value("t", "target-directory");
  const sources = named === undefined ? options.operands.slice(0, -1) : options.operands;
  const target = named ?? options.operands.at(-1) ?? "";
  const path = shell.path(target);
  const isInto = named !== undefined || sources.length > 1 ||
    (target.endsWith("/") && !shell.isFolder(shell.path(sources[0] ?? ""))) ||
    (!options.has("T", "no-target-directory") &&
      (shell.isFolder(path) || shell.world.folders.has(resolve(path))));
  return sources.map((source) => [source, isInto ? `${target}/${basename(source)}` : target]);
}

function remove({ args, shell }: Call): void {
  for (const word of parseOptions(args).operands) {
    shell.change(word, { entry: true, removed: true, deep: true });
  }
}

function writesOperands(valued?: string): Program {
  return ({ args, shell }) => {
    for (const word of parseOptions(args, { valued }).operands) shell.change(word);
  };
}

function writesOption(names: string, otherValued: string): Program {
  return ({ args, shell }) => {
    const file = parseOptions(args, { valued: `${names} ${otherValued}` }).value(
      ...names.split(" "),
    );
    if (file && file !== "-") shell.change(file);
  };
}

function tee({ args, input, shell }: Call): Stream {
  for (const word of parseOptions(args).operands) {
    shell.change(word);
    shell.world.files.set(resolve(shell.path(word)), input);
  }
  return input;
}

/** An editor whose first operand is its script, unless an option gives one. */
function inPlace(syntax: Syntax, switches: string[], scriptOptions: string[]): Program {
  return ({ args, shell }) => {
    // BSD's sed takes the backup suffix as a word of its own.
    const isSuffix = (arg: string, index: number): boolean =>
      args[index - 1] === "-i" && /^(?:\.\w+)?$/.test(arg);
    const options = parseOptions(args.filter((arg, index) => !isSuffix(arg, index)), syntax);
    if (!options.has(...switches)) return;
    for (const word of options.operands.slice(options.has(...scriptOptions) ? 0 : 1)) {
      shell.change(word);
    }
  };
}

function awk({ args, shell }: Call): void {
  const options = parseOptions(args, { valued: "i include f file v assign F e source" });
  if (options.value("i", "include") !== "inplace") return;
  const files = options.operands.slice(options.has("f", "file", "e", "source") ? 0 : 1);
  for (const word of files.filter((file) => !/^\w+=/.test(file))) shell.change(word);
}

function chmod({ args, shell }: Call): void {
  // A mode such as `-x` looks like an option.
  const [, ...files] = args.filter((arg) => !/^-(?:[Rcfv]+$|-)/.test(arg));
  const deep = args.some((arg) => /^-\w*R|^--recursive$/.test(arg));
  for (const word of files) shell.change(word, { deep });
}

function patch({ args, input, shell }: Call): void {
  const options = parseOptions(args, { valued: "p strip i input d directory o output r F" });
  if (options.has("dry-run", "C", "check")) return;
  const inner = shell.fork(options.value("d", "directory"));
  const named = options.value("o", "output") ?? options.operands[0];
  if (named !== undefined) return named === "-" ? undefined : inner.change(named);
  const file = options.value("i", "input");
  const strip = options.value("p", "strip");
  const diff = (file === undefined ? input : inner.read(file))();
  for (const path of diffPaths(diff, strip === undefined ? undefined : Number(strip))) {
    inner.change(path);
  }
}

function tar({ args: [first = "", ...rest], shell }: Call): void {
  const args = [first.startsWith("-") ? first : `-${first}`, ...rest];
  const options = parseOptions(args, { valued: "f file C directory" });
  const file = options.value("f", "file");
  const folder = options.value("C", "directory");
  if (options.has("c", "create") && file && file !== "-") shell.change(file);
  if (options.has("x", "extract") && !options.has("O", "to-stdout")) {
    shell.change(`${folder ?? "."}/${UNKNOWN}`);
  }
}
