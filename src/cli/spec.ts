import { commaList, type Command, command, jsonOption, Option } from "./_command.ts";
import { filledText } from "./_values.ts";

const changes = (): Promise<typeof import("./spec/change.ts")> => import("./spec/change.ts");

export default function (): Command {
  return command("spec", "Check plans and spec deltas, and apply a delta to the specs", [
    "stone spec new SHOP-12 --add cart",
    "stone spec check",
    "stone spec apply SHOP-12",
  ])
    .addCommand(
      command("check", "Check the personas, plans, deltas and specs", [
        "stone spec check",
        "stone spec check SHOP-12",
      ])
        .argument("[plan...]", "Only these plans, as at G2: whatever would stop them is an error")
        .addOption(jsonOption())
        .action(async (plans, flags) => (await import("./spec/check.ts")).check(plans, flags)),
    )
    .addCommand(
      writing("new", "Start a plan, and a delta if you name a change", [
        'stone spec new SHOP-12 --title "Save for later" --personas shopper --add cart',
        "stone spec new SHOP-13 --modify cart.R1 --remove cart.R3",
      ])
        .argument("<plan>", "Its id, which is usually the ticket's")
        .option("--title <text>", "The title of the plan")
        .option("--personas <ids>", "The personas that it serves", commaList)
        .option("--add <capabilities>", "Add a requirement to each", commaList)
        .option("--modify <ids>", "Copy these requirements into the delta, to edit", commaList)
        .option("--remove <ids>", "Remove these requirements", commaList)
        .action(async (plan, flags) => (await changes()).create(plan, flags)),
    )
    .addCommand(
      writing("apply", "Apply a plan's delta to the specs", ["stone spec apply SHOP-12"])
        .argument("<plan>", "Its id or its path")
        .action(async (plan, flags) => (await changes()).apply(plan, flags)),
    )
    .addCommand(
      writing("pin", "Record that a delta is written against the present requirements", [
        "stone spec pin SHOP-13",
      ])
        .argument("<plan>", "Its id or its path")
        .action(async (plan, flags) => (await changes()).pin(plan, flags)),
    )
    .addCommand(
      writing("sync", "Renumber the applied deltas and rewrite the specs, as after a merge", [
        "stone spec sync",
      ]).action(async (flags) => (await changes()).sync(flags)),
    )
    .addCommand(
      command("review", "Measure whether deltas are worth their cost, and keep or stop them", [
        "stone spec review",
        "stone spec review --keep",
        'stone spec review --stop --reason "No one reads them"',
      ])
        .addOption(
          new Option("--keep", "Keep deltas, and review again in 6 months").conflicts("stop"),
        )
        .option("--stop", "Stop deltas. The specs stay as documentation")
        .option("--reason <text>", "Why, where the measures do not settle it", filledText)
        .option("--by <name>", "Who decides (default: git's user.name)")
        .addOption(jsonOption())
        .action(async (flags) => (await import("./spec/review.ts")).review(flags)),
    );
}

function writing(name: string, description: string, examples: readonly string[]): Command {
  return command(name, description, examples)
    .option("--dry-run", "Show what would change, and write nothing")
    .addOption(jsonOption());
}
