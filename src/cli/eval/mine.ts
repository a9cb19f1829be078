import { currentProject } from "../../config/project.ts";
import { brief } from "../../platform/excerpts.ts";
import { plural, sortedUnique } from "../../platform/text.ts";
import { note, paint, print, printJson } from "../../ui/terminal.ts";
import {
  type Command,
  command,
  exitWith,
  jsonOption,
  positiveInteger,
  positiveNumber,
} from "../_command.ts";

interface Flags {
  range: string;
  maxCommits: number;
  limit: number;
  test?: string;
  setup?: string;
  timeout?: number;
  dryRun?: boolean;
  json?: boolean;
}

export default function (): Command {
  return command("mine", "Turn commits that changed both code and tests into scenarios", [
    "stone eval mine rule.agents-testing",
    "stone eval mine rule.agents-testing --limit 20 --test 'pytest {files}'",
  ])
    .argument("<id>", "The component whose eval gets them")
    .option("--range <revisions>", "Where to look", "HEAD")
    .option("--max-commits <n>", "How many commits to look at", positiveInteger, 500)
    .option("--limit <n>", "Stop once this many are kept", positiveInteger, 5)
    .option(
      "--test <command>",
      "Runs the tests; {files} is the commit's test files (default: commands.test_unit)",
    )
    .option("--setup <command>", "Prepares each workspace (default: commands.install)")
    .option(
      "--timeout <seconds>",
      "The limit for one run of the tests (default: 300)",
      positiveNumber,
    )
    .option("--dry-run", "Try the commits, and write nothing")
    .addOption(jsonOption())
    .action((id: string, _flags: unknown, self: Command) => run(id, self.optsWithGlobals<Flags>()));
}

async function run(id: string, { timeout = 300, json, ...flags }: Flags): Promise<void> {
  const { mineScenarios } = await import("../../eval/authoring/mine.ts");
  const mined = await mineScenarios(
    currentProject(),
    { ...flags, id, timeoutSeconds: timeout },
    {
      trying: ({ commit, subject }) =>
        note(paint("dim", `trying  ${commit.slice(0, 10)} ${subject}`)),
      suspect(count, { setup, test }): void {
        note(
          `The first ${count} commits that were tried fail their own tests, so the commands may be at fault. ` +
            `See whether \`${
              [setup, test].filter(Boolean).join(" && ")
            }\` passes in a fresh clone. ` +
            "If not, press Ctrl-C, and pass --setup or --test; {files} in --test is the commit's test files.",
        );
      },
      tried({ commit, subject, reason }): void {
        const state = reason ? paint("dim", "dropped") : paint("green", "kept   ");
        note(`${state} ${commit.slice(0, 10)} ${subject}${reason ? `\n        ${reason}` : ""}`);
      },
    },
  );
  const kept = mined.commits.filter(({ scenario }) => scenario).length;
  if (kept === 0) exitWith(1);
  if (json) return printJson({ ...mined, kept, written: kept > 0 && !flags.dryRun });
  if (mined.commits.length === 0) {
    return print(
      "Found no new commit that changed both code and tests. See paths.source and paths.tests in the config.",
    );
  }
  print(
    `stone eval mine: ${plural(kept, "new scenario")} from ${
      plural(mined.commits.length, "commit")
    }${flags.dryRun || kept === 0 ? "; nothing was written" : `, in ${mined.path}`}.`,
  );
  if (kept > 0) {
    print(
      "Each prompt is a commit message. Read them: one must say enough to do the task, and not give away the answer.",
    );
  }
  const telling = mined.commits.filter(({ scenario, agent_files }) =>
    scenario && agent_files.length > 0
  );
  if (telling.length > 0) {
    const files = sortedUnique(telling.flatMap(({ agent_files }) => agent_files));
    print(
      `The commits of these scenarios also changed ${brief(files.join(", "), 200)}: ${
        telling.map(({ scenario }) => scenario).join(", ")
      }. Trials get today's text. Delete a scenario whose answer is written there, or that text will seem to help.`,
    );
  }
}
