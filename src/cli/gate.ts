import { requireRepoRoot } from "../git/root.ts";
import { usageError } from "../platform/errors.ts";
import {
  commaList,
  type Command,
  command,
  jsonOption,
  Option,
  positiveInteger,
  positiveNumber,
} from "./_command.ts";
import type { GateFlags } from "./gate/flags.ts";

export default function (): Command {
  return command("gate", "Run on your commits what CI will run, with the base branch's rules", [
    "stone gate",
    "stone gate --base origin/dev --body pull-request.md",
    "stone gate --only protected-paths,change-size --json",
    "stone gate --install-hooks",
  ])
    .argument("[remote]", "With --pre-push: the remote's name, as git passes it")
    .argument("[url]", "With --pre-push: the remote's address, as git passes it")
    .addOption(
      new Option("--base <ref>", "Compare with this, not the integration or main branch")
        .env("STONE_GATE_BASE"),
    )
    .option("--branch <name>", "The branch's name, where the head is detached")
    .addOption(
      new Option("--pre-push", "Judge the refs that git lists on standard input")
        .conflicts("branch"),
    )
    .addOption(
      new Option("--body <file>", "The pull request's text; - for standard input")
        .env("STONE_GATE_BODY"),
    )
    .option("--body-cut", "The text is only the start: warn of a missing section")
    .addOption(
      new Option("--labels <a,b>", "The pull request's labels").argParser(commaList)
        .env("STONE_GATE_LABELS"),
    )
    .addOption(
      new Option("--merge-queue", "Judge only the resulting files: the pull requests have passed")
        .conflicts("prePush"),
    )
    .option("--ticket <file>", "The ticket's text")
    .option("--only <checks>", "Run only these checks, such as lint,drift", commaList)
    .option("--with-install", "Run commands.install first, as CI does")
    .option("--fresh", "Run the repo's commands in a temporary checkout, even if all is committed")
    .option("--jobs <n>", "How many commands run at once (default: one a core)", positiveInteger)
    .option("--timeout <seconds>", "The time limit of each command", positiveNumber, 1800)
    .addOption(
      new Option("--format <format>", "How to print the report")
        .choices(["text", "github", "sarif"]).default("text").conflicts("json"),
    )
    .addOption(jsonOption())
    .addOption(
      new Option("--install-hooks", "Have git run the gate before a push, and record roles")
        .conflicts("removeHooks"),
    )
    .option("--remove-hooks", "Take stone out of git's hooks")
    .option("--dry-run", "With one of those two: show the changes and write nothing")
    .addOption(new Option("--prepare-commit-msg <file>").hideHelp())
    .addOption(new Option("--post-commit").hideHelp())
    .action(run);
}

async function run(remote: string | undefined, _url: unknown, flags: GateFlags): Promise<void> {
  if (remote !== undefined && !flags.prePush) {
    throw usageError(`Cannot use the argument "${remote}"`, `Did you mean --base ${remote}?`);
  }
  if (flags.installHooks || flags.removeHooks) {
    return (await import("./gate/hooks.ts")).changeHooks(flags);
  }
  if (flags.dryRun) {
    throw usageError("Cannot use --dry-run alone", "Add --install-hooks or --remove-hooks");
  }
  if (flags.prepareCommitMsg !== undefined || flags.postCommit) {
    const { addRoleNote, addRoleTrailer } = await import("../gate/role_trailer.ts");
    const root = requireRepoRoot();
    const file = flags.prepareCommitMsg;
    return file === undefined ? addRoleNote(root) : addRoleTrailer(root, file);
  }
  await (await import("./gate/run.ts")).runGate(remote, flags);
}
