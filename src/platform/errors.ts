/** One thing that is wrong in a user's file, or one finding of a check. */
export interface Problem {
  level: "error" | "warning";
  /** Relative to the repo root where the file is in one. */
  path: string;
  line?: number;
  /** The rule that fired, such as `owner` or `K18`. */
  check?: string;
  message: string;
  /** The file that `path` lists and the repo lacks. */
  missing?: string;
  /** The next step. */
  hint?: string;
}

/** The causes that code tells apart. A message is for people, and no code reads one. */
export type ErrorCode =
  /** The person pressed Ctrl-C at a prompt. */
  | "cancelled"
  /** Git ran and refused. The error is a `GitError`. */
  | "git-failed"
  /** A program that is needed is not on PATH. */
  | "program-missing"
  /** A scenario's set-up command failed. The error is a `SetupFailed`. */
  | "setup-failed";

export interface StoneErrorOptions extends ErrorOptions {
  code?: ErrorCode;
  hint?: string;
  /** 1 (the default) for invalid input; 2 where someone has to decide, or for wrong usage. */
  exitCode?: 1 | 2;
  problems?: readonly Problem[];
}

/** A failure that the user can fix. Any other exception is a bug in stone. */
export class StoneError extends Error {
  readonly code: ErrorCode | undefined;
  readonly hint: string | undefined;
  readonly exitCode: 1 | 2;
  readonly problems: readonly Problem[];

  constructor(message: string, options: StoneErrorOptions = {}) {
    super(message, options);
    this.code = options.code;
    this.hint = options.hint;
    this.exitCode = options.exitCode ?? 1;
    this.problems = options.problems ?? [];
  }
}

/** The error for a file that has one fault. */
export function fileError(
  path: string,
  line: number | undefined,
  message: string,
  hint?: string,
): StoneError {
  return new StoneError(`Cannot read "${path}"`, {
    problems: [{ level: "error", path, line, message, hint }],
  });
}

/** The error for wrong usage, which exits with 2. */
export function usageError(message: string, hint?: string): StoneError {
  return new StoneError(message, { hint, exitCode: 2 });
}

/** True for a `StoneError` that has one of these causes. */
export function hasCode(error: unknown, ...codes: ErrorCode[]): error is StoneError {
  return error instanceof StoneError && codes.some((code) => code === error.code);
}

/** True for a refusal of the operating system's, such as a missing file or a full disk. */
export function isSystemError(error: unknown): boolean {
  return Object.values(Deno.errors).some((kind) => error instanceof kind) ||
    (error instanceof Error && "code" in error && /^E[A-Z0-9]+$/.test(String(error.code)));
}

/** The result of `work`, or undefined if a fault that the user can fix stops it. */
export function unlessRefused<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof StoneError) return undefined;
    throw error;
  }
}

export function hasErrors(problems: readonly Problem[]): boolean {
  return problems.some((problem) => problem.level === "error");
}

/** Turns a failure to read `path` into findings, for commands that report everything at once. */
export function problemsOf(error: unknown, path: string): Problem[] {
  if (!(error instanceof StoneError)) throw error;
  if (error.problems.length > 0) return [...error.problems];
  return [{ level: "error", path, message: error.message, hint: error.hint }];
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** What the system said, without its error number and the call that failed. */
export function reasonOf(error: unknown): string {
  return messageOf(error).replace(/ \(os error.*$/s, "");
}

/** `path:line: level: check: message`, which editors and CI logs turn into a link. */
export function formatProblem({ path, line, level, check, message }: Problem): string {
  return [line === undefined ? path : `${path}:${line}`, level, check, message]
    .filter(Boolean).join(": ");
}
