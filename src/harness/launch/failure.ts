import { lastLine } from "../../platform/excerpts.ts";
import type { ProcessResult } from "../../platform/process.ts";
import type { LaunchConfig } from "./config.ts";
import type { OutputReader } from "./output.ts";
import { resetTime } from "./reset_time.ts";

/**
 * Why a trial did not end by itself. `harness` (API error, rate limit, missing key, crash before
 * any work) makes it an error, which no rate counts. The others make it a failure: `budget` is
 * about money, and `limit` about the harness's turns or context.
 */
export const ERROR_KINDS = ["harness", "timeout", "budget", "limit", "crash"] as const;
export type ErrorKind = typeof ERROR_KINDS[number];

const NO_ROOM = "The model needs a larger context, since the first request does not fit";

export interface Failure {
  kind: ErrorKind;
  message: string;
  /** No trial can do better: the key is missing or wrong, or the command is. */
  fatal?: boolean;
  /** A sandbox could not start. */
  sandbox?: boolean;
  /** The vendor takes no more requests: a subscription's limit is reached, or the credit is gone. */
  refusal?: "usage_limit" | "balance";
  /** When that limit lifts, in milliseconds, if the harness says so. */
  resets?: number;
}

export function timeoutFailure(seconds: number): Failure {
  return { kind: "timeout", message: `Timeout after ${seconds} s` };
}

/** Tells a harness that could not work from an agent that worked and did not finish. */
export function failureOf(
  { errors, reset_times }: LaunchConfig,
  reader: OutputReader,
  { code, stdout, stderr, timedOut }: ProcessResult,
  timeoutSeconds: number,
): Failure | undefined {
  const said = reader.text("error");
  const evidence = `${said}\n${stderr.slice(-20_000)}`;
  const rule = errors.find((rule) =>
    (code !== 0 || rule.always) && (!rule.where || reader.fitted.has(rule)) &&
    (!rule.exit || rule.exit.includes(code)) &&
    (!rule.text || new RegExp(rule.text, "i").test(evidence))
  );
  if (code === 0 && !rule) return undefined;
  const { output_tokens = 0, tool_calls = 0 } = reader.usage();
  const worked = output_tokens > 0 || tool_calls > 0;
  const refusal = rule?.is === "usage_limit" || rule?.is === "balance" ? rule.is : undefined;
  // A harness that retries a refused request until the time is up has not worked either.
  if (timedOut && !refusal && (worked || !rule)) return timeoutFailure(timeoutSeconds);
  const ruleLine = rule?.text &&
    stderr.slice(-20_000).split("\n").find((line) => new RegExp(rule.text!, "i").test(line));
  const cause = said || ruleLine || reader.text("report") || lastLine(stderr) || lastLine(stdout);
  const message = `${timedOut ? "Timeout" : `Exit code ${code}`}${cause && `: ${cause}`}`;
  if (!rule) return { kind: "crash", message };
  const advice = rule.advice ? `. ${rule.advice}` : "";
  if (refusal) {
    const resets = resetTime(reset_times, `${reader.text("resets")}\n${evidence}`);
    // Without the exit code, and without the rest of a log line.
    const words = reader.fitted.get(rule) || said ||
      (rule.text && new RegExp(rule.text, "i").exec(evidence)?.[0]) || cause;
    return { kind: "harness", message: words + advice, fatal: true, refusal, resets };
  }
  if (rule.is === "context" && !worked) {
    return { kind: "harness", message: `${NO_ROOM}: ${cause}${advice}`, fatal: true };
  }
  if (rule.is === "budget" || rule.is === "limit" || rule.is === "context") {
    return { kind: rule.is === "budget" ? "budget" : "limit", message: message + advice };
  }
  if (rule.is !== "sandbox") {
    return { kind: "harness", message: message + advice, fatal: rule.is === "fatal" };
  }
  const found = reader.fitted.get(rule) || ruleLine || cause;
  return {
    kind: "harness",
    message: `The harness cannot start its sandbox: ${found}${advice}`,
    fatal: true,
    sandbox: true,
  };
}
