import { commaList, Command, command, jsonOption, Option, positiveNumber } from "./_command.ts";
import { runOptions, upTo } from "./eval/_run_options.ts";
import calibrate from "./eval/calibrate.ts";
import mine from "./eval/mine.ts";
import create from "./eval/new.ts";
import rate from "./eval/rate.ts";
import report from "./eval/report.ts";
import type { EvalOptions } from "./eval/run.ts";
import wording from "./eval/wording.ts";

const MOST_TRIALS = 10_000;

export default function (): Command {
  const evaluate = command(
    "eval",
    "Measure a component: run its scenarios with it and without it",
    [
      "stone eval hook.protect-paths --harness scripted",
      "stone eval role.tester --check-only",
      "stone eval role.tester --trials 5 --until-decided --budget 20",
      "stone eval --due --dry-run",
      "stone eval --resume",
    ],
  )
    // Otherwise this command would take a subcommand's flag that has the name of one of its own.
    .enablePositionalOptions()
    .argument("[id...]", "The components, as `stone list` names them")
    .option("--all", "Every component of the repo that has scenarios")
    .addOption(new Option("--due", "Those of them that `stone review` lists").conflicts("all"))
    .option("--scenario <ids>", "Only these scenarios", commaList)
    .option(
      "--variant <names>",
      "Only these variants: with, without, wordings by name, or a guidance eval's",
      commaList,
    )
    .addOption(
      new Option("--wordings", "Also play each rewrite that `stone eval wording` has started")
        .conflicts(["all", "due", "variant"]),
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
    .option("--budget <usd>", "Stop before the whole command costs more", positiveNumber)
    .addOption(
      new Option(
        "--until-decided",
        "Stop after the first round of --trials that settles the verdict",
      ).conflicts("shard"),
    )
    .option("--fresh", "Play the baseline again, even if nothing that it depends on has changed");
  const help = {
    resume: "Go on with the last run that did not finish, or with those that are named",
    shard: "Play one part of the trials, to merge with `stone eval report`",
  };
  for (const option of runOptions(help)) evaluate.addOption(option);
  return evaluate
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
    .addCommand(wording())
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
