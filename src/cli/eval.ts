import {
  commaList,
  type Command,
  command,
  jsonOption,
  positiveInteger,
  positiveNumber,
} from "./_command.ts";
import type { EvalOptions } from "./eval/run.ts";

export default function (): Command {
  return command("eval", "Measure a component: run its scenarios with it and without it", [
    "stone eval hook.protect-paths --harness scripted",
    "stone eval role.tester --trials 3",
    "stone eval role.tester --check-only",
  ])
    .argument("[id...]", "The components, as `stone list` names them")
    .option("--all", "Every component of the repo that has an eval")
    .option("--scenario <ids>", "Only these scenarios", commaList)
    .option(
      "--variant <names>",
      "Only these variants: with, without, or a guidance eval's",
      commaList,
    )
    .option("--trials <n>", "Trials of each scenario in each variant (default: 1)", positiveInteger)
    .option("--harness <ids>", "The harnesses, or scripted (default: the repo's)", commaList)
    .option("--model <names>", "<model> or <harness>:<model> (default: the role's)", commaList)
    .option("--timeout <seconds>", "End a trial after this long (default: 1800)", positiveNumber)
    .option("--keep", "Leave each trial's workspace on disk")
    .option("--check-only", "Validate the scenarios, and run no model")
    .addOption(jsonOption())
    .action(async (ids: string[], options: EvalOptions) => {
      await (await import("./eval/run.ts")).evalCommand(ids, options);
    });
}
