// The git commands that change files by name, and those that commit.
import type { FileListing } from "../git/files.ts";
import { hasBranch } from "../git/refs.ts";
import { findRepoRoot } from "../git/root.ts";
import { exists, isFolder } from "../platform/files.ts";
import { diffPaths } from "./patch.ts";
import { move } from "./file_programs.ts";
import { parseOptions } from "./options.ts";
import { filesAmong, search } from "./printers.ts";
import { type Call, type Program, type Shell, type Stream, UNKNOWN } from "./shell.ts";

type Listing = Omit<FileListing, "pathspecs">;

const TRACKED: Listing = { which: "tracked" };

const COMMANDS: Record<string, Program> = {
  checkout,
  restore({ args, shell }): void {
    const options = parseOptions(args, { valued: "s source" });
    const source = options.value("s", "source");
    // Unstaging changes no file.
    if (options.has("S", "staged") && !options.has("W", "worktree") && !source) return;
    changeMatches(options.operands, differingFrom(source), shell);
  },
  reset({ args, shell }): void {
    if (args.includes("--hard")) changeMatches([":/"], differingFrom("HEAD"), shell);
  },
  rm({ args, shell }): void {
    const options = parseOptions(args);
    if (!options.has("n", "dry-run")) changeMatches(options.operands, TRACKED, shell);
  },
  mv({ args, shell }): void {
    const options = parseOptions(args);
    if (!options.has("n", "dry-run")) move(options, shell);
  },
  clean({ args, shell }): void {
    const options = parseOptions(args, { valued: "e exclude" });
    if (options.has("n", "dry-run", "X")) return;
    if (options.operands.some((word) => word.includes(UNKNOWN))) return;
    shell.change(".", { listedBy: { which: "untracked", pathspecs: options.operands } });
  },
  apply,
  am: apply,
  config({ args, shell }): void {
    const options = parseOptions(args);
    const index = options.operands.findIndex((word) => word.toLowerCase() === "core.hookspath");
    const sets = index < options.operands.length - 1 || options.has("unset", "unset-all") ||
      options.operands[0] === "unset";
    if (index !== -1 && sets) shell.change(`${topOf(shell)}/.git/config`);
  },
  commit: commits((args) => !args.includes("--dry-run")),
  revert: commits((args) => !parseOptions(args).has("n", "no-commit", "abort", "quit")),
  merge: commits((args) => args.includes("--no-ff") || args.includes("--continue")),
  diff: writesOutput,
  log: writesOutput,
  show: writesOutput,
  grep({ args, shell }): Stream | undefined {
    if (!parseOptions(args).has("l", "files-with-matches", "name-only")) return undefined;
    return search({ args: ["-l", ...args], shell });
  },
  "ls-files": ({ args, shell }) => filesAmong(parseOptions(args).operands, shell),
  "rev-parse": ({ args, shell }) =>
    args.includes("--show-toplevel") ? () => `${topOf(shell)}\n` : undefined,
};

/** Follows a git command. Returns what it would print, where that names files. */
export function git(call: Call): Stream | void {
  const shell = call.shell.fork();
  const args = [...call.args];
  while (args[0]?.startsWith("-")) {
    const option = args.shift()!;
    if (option === "-C") shell.enter(args.shift() ?? ".");
    else if (["-c", "--git-dir", "--work-tree", "--namespace"].includes(option)) args.shift();
  }
  const name = args.shift() ?? "";
  if (Object.hasOwn(COMMANDS, name)) return COMMANDS[name]({ ...call, args, shell });
}

/** With no path it switches branch, which changes nothing that a commit does not hold. */
function checkout({ args, shell }: Call): void {
  const options = parseOptions(args, { valued: "b B orphan" });
  if (options.has("b", "B", "orphan", "detach")) return;
  const [first = "", ...rest] = options.operands;
  // A lone word is a branch where one has that name, and a folder is the likelier to share it.
  const path = shell.path(first);
  const isPath = isPathspec(first) ||
    (exists(path) && (rest.length > 0 || !isFolder(path) || !isBranch(first, shell)));
  const revisions = options.beforeDashes ?? (isPath ? 0 : 1);
  const source = revisions > 0 ? first : undefined;
  changeMatches(options.operands.slice(revisions), differingFrom(source), shell);
}

function apply({ args, input, shell }: Call): void {
  const options = parseOptions(args, { valued: "p C directory exclude include whitespace" });
  if (options.has("check", "stat", "numstat", "summary") && !options.has("apply")) return;
  const files = options.operands.map((word) => word === "-" ? input : shell.read(word));
  const strip = options.value("p");
  for (const diff of (files.length > 0 ? files : [input]).map((file) => file())) {
    // The paths of git's own diffs start at the top, wherever the command runs.
    const start = /^diff --git /m.test(diff) ? topOf(shell) : ".";
    for (const path of diffPaths(diff, strip === undefined ? undefined : Number(strip))) {
      shell.change(`${start}/${options.value("directory") ?? "."}/${path}`);
    }
  }
}

/** A file is judged as it is named. For a folder or a pattern, git says which files change. */
function changeMatches(pathspecs: readonly string[], listing: Listing, shell: Shell): void {
  for (const word of pathspecs) {
    const isMany = !word.includes(UNKNOWN) && (isPathspec(word) || isFolder(shell.path(word)));
    if (!isMany) shell.change(word, { entry: true });
    else {
      if (!word.startsWith(":")) shell.change(word, { vague: true });
      shell.change(".", { listedBy: { ...listing, pathspecs: [word] } });
    }
  }
}

/** A revision that is not known, or that git would take for an option, may differ in any file. */
function differingFrom(revision: string | undefined): Listing {
  const isUsable = revision === undefined || /^[^-\0][^\0]*$/.test(revision);
  return isUsable ? { which: "differing", revision } : TRACKED;
}

function commits(does: (args: string[]) => boolean): Program {
  return ({ args, shell }) => {
    if (does(args) && !shell.cwd.includes(UNKNOWN)) shell.world.effects.commits.push(shell.cwd);
  };
}

function writesOutput({ args, shell }: Call): void {
  shell.change(parseOptions(args, { valued: "output" }).value("output") ?? "");
}

function isPathspec(word: string): boolean {
  return /^:|[*?[]/.test(word);
}

function isBranch(name: string, shell: Shell): boolean {
  const top = topOf(shell);
  return top !== UNKNOWN && hasBranch(top, name);
}

/** The top of the repo that the shell is in, or `UNKNOWN`. */
export function topOf({ cwd }: Shell): string {
  return (cwd.includes(UNKNOWN) ? undefined : findRepoRoot(cwd)) ?? UNKNOWN;
}
