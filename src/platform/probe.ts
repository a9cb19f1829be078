/**
 * The system's answer to a question about a path, or undefined if it fails. Deno reports an absent
 * file by throwing, and the error's stack trace would cost several times as much as the call.
 */
export function probe<T>(ask: (path: string) => T, path: string): T | undefined {
  const limit = Error.stackTraceLimit;
  Error.stackTraceLimit = 0;
  try {
    return ask(path);
  } catch {
    return undefined;
  } finally {
    Error.stackTraceLimit = limit;
  }
}
