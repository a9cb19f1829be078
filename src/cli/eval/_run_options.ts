// The flags that every command which plays trials takes: `eval` and `audit --run`.
import type { RunRequest } from "../../eval/run/request.ts";
import { InvalidArgumentError, Option, positiveInteger, positiveNumber } from "../_command.ts";
import { sandboxOption } from "../_sandbox_option.ts";

const MOST_JOBS = 64;

/** They reach the request under the names that commander gives them. */
export interface RunFlags extends Omit<RunRequest, "dry_run"> {
  dryRun?: boolean;
  yes?: boolean;
  json?: boolean;
}

/** `help` has the words of the two that each command describes in its own way. */
export function runOptions(help: Record<"resume" | "shard", string>): Option[] {
  return [
    new Option("--jobs <n>", "Trials at a time (default: 4)").argParser(upTo(MOST_JOBS)),
    new Option("--timeout <seconds>", "End a trial after this long (default: 1800)")
      .argParser(positiveNumber),
    new Option("--retries <n>", "New attempts after a harness error (default: 5)")
      .argParser(retries),
    new Option("--resume", help.resume),
    new Option("--shard <i/n>", help.shard).argParser(shard),
    sandboxOption(),
    new Option("--keep", "Leave each trial's workspace on disk"),
  ];
}

/** Parses a whole number from 1 to `most`. */
export function upTo(most: number): (value: string) => number {
  return (value) => {
    if (positiveInteger(value) <= most) return Number(value);
    throw new InvalidArgumentError(`Expected at most ${most}.`);
  };
}

function retries(value: string): number {
  if (/^\d+$/.test(value)) return Number(value);
  throw new InvalidArgumentError("Expected a whole number of 0 or more.");
}

function shard(value: string): string {
  const [, own, shards] = /^([1-9]\d*)\/([1-9]\d*)$/.exec(value) ?? [];
  if (Number(own) <= Number(shards)) return value;
  throw new InvalidArgumentError("Expected i/n with i from 1 to n, such as 2/4.");
}
