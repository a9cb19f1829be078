// The commands that act on the record as a whole. Their bodies load only when they run.
import { STATUSES } from "../../tasks/task.ts";
import { commaList, type Command, command, jsonOption, Option } from "../_command.ts";
import { readCommand, TASK_HELP } from "./_shared.ts";

export function recordCommands(): Command[] {
  return [
    command("init", "Start keeping task state in this project", [
      "stone task init",
      "stone task init --dry-run",
    ])
      .option("--root <dir>", "The project; by default the repo, or without git the current folder")
      .option(
        "--harness <ids>",
        "Harnesses to point at it, besides those that the repo uses",
        commaList,
      )
      .option("--merge-safe", "Keep TASKS.md out of git and tag new ids (a new record's default)")
      .option("--no-merge-safe", "Commit TASKS.md and keep ids plain, as stele's own script does")
      .option("--dry-run", "Show the changes and write nothing")
      .addOption(jsonOption())
      .action(async (flags) => (await import("./init.ts")).runInit(flags)),

    readCommand("resume", "Print what a new session must know before it edits anything", [
      "stone task resume",
    ]).action(async (flags) => (await import("./resume.ts")).runResume(flags)),

    readCommand("index", "Regenerate TASKS.md, and report each rule that is broken", [
      "stone task index",
      "stone task index --check --root ../api/stele",
    ])
      .option("--check", "Write nothing; exit 1 on an error, or if TASKS.md is out of date")
      .action(async (flags) => (await import("./read.ts")).runIndex(flags)),

    readCommand("list", "List the tasks that are not closed", [
      "stone task list",
      "stone task list --status blocked --json",
    ])
      .option("--all", "Closed tasks too")
      .addOption(new Option("--status <status>", "Only tasks with this status").choices(STATUSES))
      .action(async (flags) => (await import("./read.ts")).runList(flags)),

    readCommand("show", "Print one task", ["stone task show T-0007", "stone task show 7 --json"])
      .argument("[task]", TASK_HELP)
      .action(async (task, flags) => (await import("./read.ts")).runShow(task, flags)),

    command("guide", "Print the stele skill, for an agent that does not have it installed", [
      "stone task guide",
    ]).action(async () => (await import("./guide.ts")).runGuide()),
  ];
}
