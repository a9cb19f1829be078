/** One thing that is wrong in a user's file, or one finding of a check. */
export interface Problem {
  level: "error" | "warning";
  /** Relative to the repo root where the file is in one. */
  path: string;
  line?: number;
  /** The rule that fired, such as `owner` or `K18`. */
  check?: string;
  message: string;
  /** The next step. */
  hint?: string;
}

export interface StoneErrorOptions extends ErrorOptions {
  hint?: string;
  /** 1 (the default) for invalid input; 2 where someone has to decide, or for wrong usage. */
  exitCode?: 1 | 2;
  problems?: readonly Problem[];
}

/** A failure that the user can fix. Any other exception is a bug in stone. */
export class StoneError extends Error {
  readonly hint: string | undefined;
  readonly exitCode: 1 | 2;
  readonly problems: readonly Problem[];

  constructor(message: string, options: StoneErrorOptions = {}) {
    super(message, options);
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

export function usageError(message: string, hint?: string): StoneError {
  return new StoneError(message, { hint, exitCode: 2 });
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
