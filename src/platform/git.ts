import { join } from "node:path";
import { StoneError } from "./errors.ts";
import { exists } from "./files.ts";
import { ancestors, realPath } from "./paths.ts";

/** What git exports to its hooks. Left in place, they aim every child's git at the wrong repo. */
const REPO_VARIABLES =
  /^GIT_(?:DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|QUARANTINE_PATH|NAMESPACE|GRAFT_FILE|SHALLOW_FILE|IMPLICIT_WORK_TREE|NO_REPLACE_OBJECTS|REPLACE_REF_BASE|CONFIG_PARAMETERS|INTERNAL_SUPER_PREFIX)$/;

export interface GitOptions {
  /** The whole environment; by default `childEnvironment()`. */
  env?: Record<string, string>;
  /** Text for standard input. Only `gitAsync` takes it. */
  input?: string;
}

export interface GitResult {
  code: number;
  stdout: string;
  stderr: string;
  bytes: Uint8Array;
}

/** This process's environment without the variables that tie git to one repo. */
export function childEnvironment(): Record<string, string> {
  return Object.fromEntries(
    Object.entries(Deno.env.toObject()).filter(([name]) => !REPO_VARIABLES.test(name)),
  );
}

/** The top of the work tree that holds `start`, found without starting git. */
export function findRepoRoot(start: string = Deno.cwd()): string | undefined {
  for (const folder of ancestors(realPath(start))) {
    if (exists(join(folder, ".git"))) return folder;
  }
  return undefined;
}

export function requireRepoRoot(start: string = Deno.cwd()): string {
  const root = findRepoRoot(start);
  if (root !== undefined) return root;
  throw new StoneError(`Cannot find a git repository in "${start}" or above it`, {
    hint: "Run `git init` here, or name a repository with -C <dir>",
  });
}

/** Runs git and returns its output without the last newline. A failure is an error. */
export function git(cwd: string, args: readonly string[], options?: GitOptions): string {
  return outputOf(args, runGit(cwd, args, options));
}

/** Like `git`, but a failure gives undefined. */
export function tryGit(
  cwd: string,
  args: readonly string[],
  options?: GitOptions,
): string | undefined {
  const result = runGit(cwd, args, options);
  return result.code === 0 ? outputOf(args, result) : undefined;
}

export function runGit(cwd: string, args: readonly string[], options: GitOptions = {}): GitResult {
  return resultOf(starting(() => command(cwd, args, options, "null").outputSync()));
}

/** Runs git beside other work, or with input. Pass the result to `outputOf` to insist on success. */
export async function gitAsync(
  cwd: string,
  args: readonly string[],
  options: GitOptions = {},
): Promise<GitResult> {
  const { input } = options;
  const child = starting(() =>
    command(cwd, args, options, input === undefined ? "null" : "piped").spawn()
  );
  const output = child.output();
  if (input !== undefined) {
    // If git stops reading, its exit code says why.
    await new Blob([input]).stream().pipeTo(child.stdin).catch(() => {});
  }
  return resultOf(await output);
}

export function outputOf(args: readonly string[], { code, stdout, stderr }: GitResult): string {
  if (code === 0) return stdout.replace(/\n$/, "");
  throw new StoneError(
    `Cannot run "git ${args.join(" ")}": ${stderr.trim() || `exit code ${code}`}`,
  );
}

/** Splits the output of a command that was given `-z`. */
export function splitNul(output: string): string[] {
  return output.split("\0").filter(Boolean);
}

function command(
  cwd: string,
  args: readonly string[],
  options: GitOptions,
  stdin: "null" | "piped",
): Deno.Command {
  return new Deno.Command("git", {
    args: ["-c", "core.quotePath=false", ...args],
    cwd,
    env: options.env ?? childEnvironment(),
    clearEnv: true,
    stdin,
    stdout: "piped",
    stderr: "piped",
  });
}

function starting<T>(start: () => T): T {
  try {
    return start();
  } catch (cause) {
    if (!(cause instanceof Deno.errors.NotFound)) throw cause;
    throw new StoneError("Cannot start git", { hint: "Install git and put it on PATH", cause });
  }
}

function resultOf({ code, stdout, stderr }: Deno.CommandOutput): GitResult {
  const decoder = new TextDecoder();
  return { code, stdout: decoder.decode(stdout), stderr: decoder.decode(stderr), bytes: stdout };
}
