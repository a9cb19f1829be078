import { type Command, command, jsonOption } from "./_command.ts";
import { runAccept } from "./adopt/accept.ts";
import type { AdoptFlags } from "./adopt/flags.ts";
import { runForget } from "./adopt/forget.ts";
import { runAdopt } from "./adopt/run.ts";

export default function (): Command {
  return command(
    "adopt",
    "Track the repo's own rules, skills, agents and hooks, without changing them",
    [
      "stone adopt --dry-run",
      "stone adopt --yes --owner web-team",
      "stone adopt rule.agents-testing",
    ],
  )
    .argument("[id...]", "Adopt only these, and ask nothing")
    .option("-y, --yes", "Adopt everything that is found")
    .option("--owner <name>", "Their owner; by default owners.default")
    .option("--dry-run", "Show what is found, and write nothing")
    .option("--forget", "Stop tracking the named ones, or all with --yes; their text stays")
    .option("--prune", "Stop tracking the ones whose text is gone")
    .option("--accept-checks", "Accept the drafted checks of the named ones, or all with --yes")
    .addOption(jsonOption())
    .action((ids: string[], flags: AdoptFlags) =>
      flags.acceptChecks
        ? runAccept(ids, flags)
        : flags.forget || flags.prune
        ? runForget(ids, flags)
        : runAdopt(ids, flags)
    );
}
