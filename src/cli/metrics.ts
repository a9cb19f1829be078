import { commaList, type Command, command, jsonOption, Option } from "./_command.ts";
import { amount, dateValue, filledText, timeValue, wholeAmount } from "./_values.ts";

const record = (): Promise<typeof import("./metrics/record.ts")> => import("./metrics/record.ts");

export default function (): Command {
  const report = reportCommand();
  return command("metrics", "Show the seven metrics of merged work, by profile and mode", [
    "stone metrics",
    "stone metrics --split 2026-11-01 --html metrics.html",
    "stone metrics record gate G1 --minutes 5",
  ])
    .addCommand(report, { isDefault: true })
    .addCommand(recordCommand())
    .addHelpText("after", () => `\n${report.helpInformation().split("\n\nGlobal")[0]}`);
}

function reportCommand(): Command {
  return command("report", "Measure the merged items (the default)", [
    "stone metrics --since 2026-01-01 --profile app-slice",
    "stone metrics --split v2.0.0",
    "stone metrics --csv items.csv",
  ])
    .option("--ref <branch>", "The branch that work is merged into (default: the config's)")
    .option("--since <date>", "Only what was merged on or after this day", dateValue)
    .option("--until <date>", "Only what was merged on or before this day", dateValue)
    .option("--profile <id>", "Only the items of this profile")
    .option("--mode <mode>", "Only the items of this mode")
    .option("--split <date|commit>", "Compare what was merged before it with the rest")
    .option("--every-commit", "Also count commits that have no ticket or pull request")
    .option("--items", "List every item, not only the last ten")
    .option("--csv [file]", "Write one row an item, to the file or to standard output")
    .option("--html <file>", "Write a page with plots")
    .addOption(jsonOption())
    .action(async (flags) => (await import("./metrics/report.ts")).report(flags));
}

function recordCommand(): Command {
  const counted = (name: string, description: string): Command =>
    recording(name, description)
      .option("--count <n>", "How many; 0 says that there were none", wholeAmount, 1)
      .action(async (flags) => (await record()).add(name, flags, { count: flags.count }));
  return command("record", "Record what git cannot know about an item", [
    "stone metrics record item --profile app-slice --driver build=human",
    "stone metrics record gate G2 --minutes 15",
    "stone metrics record loop",
    "stone metrics record cost --from run.jsonl",
    'stone metrics record defect --item SHOP-12 --note "Wrong total for gift cards"',
  ])
    .addCommand(
      recording("item", "Its profile, mode and stage drivers")
        .option("--profile <id>", "Its profile (default: the config's, if it has one)")
        .option("--mode <mode>", "Its mode (default: the profile's)")
        .option("--driver <stage=who>", "A stage that an agent or a human drove", commaList)
        .action(async (flags) => (await record()).item(flags)),
    )
    .addCommand(
      recording("gate", "A gate was passed, or not. G1 starts the lead time")
        .argument("<gate>", "G1 to G5")
        .option("--minutes <n>", "The time that a person spent on it", amount)
        .option("--rejected", "It was not passed")
        .option("--too-large", "At G2: the spec delta was rejected as too large")
        .action(async (gate, flags) => (await record()).gate(gate, flags)),
    )
    .addCommand(
      recording("time", "More time that a person spent at a gate")
        .argument("<minutes>", "How long", amount)
        .option("--gate <gate>", "G1 to G5")
        .action(async (minutes, flags) => (await record()).time(minutes, flags)),
    )
    .addCommand(counted("loop", "One more build and verify loop"))
    .addCommand(counted("defect", "A bug that the item caused, found after its merge"))
    .addCommand(
      recording("cost", "What a run cost")
        .option("--usd <amount>", "In US dollars", amount)
        .option("--tokens <n>", "In tokens", wholeAmount)
        .addOption(
          new Option("--from <file>", "Read both from a harness's JSON output").conflicts([
            "usd",
            "tokens",
          ]),
        )
        .option("--harness <id>", "The harness that wrote it (default: one of the config's)")
        .action(async (flags) => (await record()).cost(flags)),
    )
    .addCommand(
      recording("review", "How many review findings said that code and spec disagree")
        .requiredOption("--spec-findings <n>", "How many, which may be 0", wholeAmount)
        .action(async (flags) =>
          (await record()).add("review", flags, { spec_findings: flags.specFindings })
        ),
    );
}

function recording(name: string, description: string): Command {
  return command(name, description)
    .option("--item <id>", "The ticket or pull request (default: that of this branch)", filledText)
    .option("--at <time>", "When it happened (default: now)", timeValue)
    .option("--note <text>", "A remark to keep with it")
    .addOption(jsonOption());
}
