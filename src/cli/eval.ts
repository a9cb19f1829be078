import {
  commaList,
  Command,
  command,
  InvalidArgumentError,
  jsonOption,
  Option,
  positiveInteger,
  positiveNumber,
} from "./_command.ts";
import calibrate from "./eval/calibrate.ts";
import mine from "./eval/mine.ts";
import create from "./eval/new.ts";
import rate from "./eval/rate.ts";
import report from "./eval/report.ts";
import type { EvalOptions } from "./eval/run.ts";

const MOST_JOBS = 64;
const MOST_TRIALS = 10_000;

export default function (): Command {
  return command("eval", "Measure a component: run its scenarios with it and without it", [
    "stone eval hook.protect-paths --harness scripted",
    "stone eval role.tester --check-only",
    "stone eval role.tester --trials 5 --until-decided --budget 20",
    "stone eval --due --dry-run",
    "stone eval --resume",
  ])
    // Otherwise this command would take a subcommand's flag that has the name of one of its own.
    .enablePositionalOptions()
    .argument("[id...]", "The components, as `stone list` names them")
    .option("--all", "Every component of the repo that has scenarios")
    .addOption(new Option("--due", "Those of them that `stone review` lists").conflicts("all"))
    .option("--scenario <ids>", "Only these scenarios", commaList)
    .option(
      "--variant <names>",
      "Only these variants: with, without, or a guidance eval's",
      commaList,
    )
    .option(
      "--trials <n>",
      "Trials of each scenario in each variant (default: 1)",
      upTo(MOST_TRIALS),
    )
    .option("--harness <ids>", "The harnesses, or scripted (default: the repo's)", commaList)
    .option(
      "--model <names>",
      "<model> or <harness>:<model> (default: each of the role's)",
      commaList,
    )
    .option("--jobs <n>", "Trials at a time (default: 4)", upTo(MOST_JOBS))
    .option("--timeout <seconds>", "End a trial after this long (default: 1800)", positiveNumber)
    .option("--retries <n>", "New attempts after a harness error (default: 5)", retries)
    .option("--budget <usd>", "Stop before the whole command costs more", positiveNumber)
    .option("--until-decided", "Stop after the first round of --trials that settles the verdict")
    .option("--resume", "Go on with the last run that did not finish, or with those that are named")
    .option("--fresh", "Play the baseline again, even if nothing that it depends on has changed")
    .addOption(
      new Option("--shard <i/n>", "Play one part of the trials, to merge with `stone eval report`")
        .argParser(shard).conflicts("untilDecided"),
    )
    .option("--keep", "Leave each trial's workspace on disk")
    .option("--dry-run", "Show the estimate, and run nothing")
    .option("--yes", "Do not ask before spending")
    .addOption(
      new Option("--check-only", "Validate the scenarios, and run no model").conflicts("resume"),
    )
    .addOption(jsonOption())
    .action(async (ids: string[], options: EvalOptions) => {
      await (await import("./eval/run.ts")).evalCommand(ids, options);
    })
    .addCommand(report())
    .addCommand(create())
    .addCommand(mine())
    .addCommand(rate())
    .addCommand(calibrate())
    .addCommand(clearUp(), { hidden: true });
}

/** What a run's watchdog starts after a kill. */
function clearUp(): Command {
  return new Command("clear-up").argument("<file>").action(async (file: string) => {
    (await import("../eval/watchdog.ts")).clearUp(file);
  });
}

function upTo(most: number): (value: string) => number {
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
