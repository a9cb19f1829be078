import { usageError } from "../platform/errors.ts";
import { type Command, command, jsonOption, Option } from "./_command.ts";

export interface ReviewFlags {
  apply?: boolean;
  keep?: boolean;
  remove?: boolean;
  restore?: boolean;
  reason?: string;
  by?: string;
  owner?: string;
  newModel?: string;
  markdown?: boolean;
  json?: boolean;
}

const NEED_AN_ID = ["apply", "keep", "remove", "restore"] as const;

export default function (): Command {
  return command("review", "Show what is due for review, and keep or remove a component", [
    "stone review",
    "stone review hook.protect-paths --apply",
    'stone review rule.scope --apply --remove --reason "The linter covers it"',
    "stone review rule.scope --restore",
  ])
    .argument("[id]", "The component to review")
    .option("--owner <name>", "List only what this owner has to review")
    .addOption(
      new Option("--markdown", "List what is due by owner, for an issue").conflicts("json"),
    )
    .option("--new-model <name>", "Record that a vendor released <model> or <harness>:<model>")
    .option("--apply", "Keep or remove the component, and record why")
    .addOption(new Option("--keep", "Choose to keep it").conflicts("remove"))
    .option("--remove", "Choose to remove it")
    .option("--reason <text>", "Why, where the evidence does not settle your choice")
    .option("--by <name>", "Who decides (default: git's user.name)")
    .addOption(new Option("--restore", "Undo its removal").conflicts(["keep", "remove"]))
    .addOption(jsonOption())
    .action(async (id: string | undefined, flags: ReviewFlags) => {
      if (id !== undefined) return (await import("./review/component.ts")).review(id, flags);
      const flag = NEED_AN_ID.find((name) => flags[name]);
      if (flag) {
        throw usageError(`Cannot use --${flag} without a component`, "Name one: stone review <id>");
      }
      return (await import("./review/due.ts")).listDue(flags);
    });
}
