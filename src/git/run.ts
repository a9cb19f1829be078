import { childEnvironment } from "../platform/environment.ts";
import { StoneError } from "../platform/errors.ts";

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
