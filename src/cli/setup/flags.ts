import { usageError } from "../../platform/errors.ts";
import { type Answers, CI_CHOICES } from "../../setup/answers.ts";
import { commaList, type Command, jsonOption, Option } from "../_command.ts";

export interface Flags {
  yes?: boolean;
  dryRun?: boolean;
  json?: boolean;
  harness?: string[];
  profile?: string[];
  enable?: string[];
  disable?: string[];
  owner?: string;
  branch?: string;
  installCommand?: string;
  lintCommand?: string;
  typecheckCommand?: string;
  testCommand?: string;
  tryCommands?: boolean;
  source?: string[];
  tests?: string[];
  inlineTests?: string[];
  checks?: string[];
  ci?: Answers["ci"];
  unattributed?: Answers["unattributed"];
  releaseUrl?: string;
  prePush?: boolean;
  trailerHook?: boolean;
  stele?: boolean;
}

export function withFlags(setup: Command): Command {
  return setup
    .option("-y, --yes", "Ask nothing: take the flags, and detect the rest")
    .option("--harness <a,b>", "The harnesses to write files for", commaList)
    .option("--profile <a,b>", "The kinds of work that agents do here", commaList)
    .option("--enable <id,id>", "Components to add to those of the profiles", commaList)
    .option("--disable <id,id>", "Components to leave out", commaList)
    .option("--owner <name>", "Who answers for each component's review")
    .option("--branch <name>", "The default branch")
    .option("--install-command <command>", 'How CI installs dependencies; "" for none')
    .option("--lint-command <command>", 'How the gate lints; "" for none')
    .option("--typecheck-command <command>", 'How the gate checks types; "" for none')
    .option("--test-command <command>", 'How the gate runs the tests; "" for none')
    .option("--try-commands", "Run those commands on the last commit, and leave out one that fails")
    .option("--no-try-commands", "Do not (the default with --yes)")
    .option("--source <a,b>", "The paths of the source", commaList)
    .option("--tests <a,b>", "The paths of the tests", commaList)
    .option("--inline-tests <a,b>", "The Rust source files that hold tests too", commaList)
    .option("--checks <a,b>", "The paths of CI jobs and other checks", commaList)
    .addOption(new Option("--ci <provider>", "Where a CI job runs the gate").choices(CI_CHOICES))
    .option("--release-url <url>", "Where the CI job downloads stone from")
    .addOption(
      new Option("--unattributed <who>", "Who acts where no role is named")
        .choices(["person", "implementer"]),
    )
    .option("--pre-push", "Install the git hook that runs the gate before a push")
    .option("--no-pre-push", "Do not (the default with --yes)")
    .option("--trailer-hook", "Install the git hook that adds a role's trailer to its commits")
    .option("--no-trailer-hook", "Do not")
    .option("--stele", "Keep task state in stele/")
    .option("--no-stele", "Do not (the default)")
    .option("--dry-run", "Show the changes and write nothing")
    .addOption(jsonOption());
}

/** The answers that the flags give, and no others. */
export function answersFrom(flags: Flags): Partial<Answers> {
  for (const name of ["harness", "profile", "owner", "branch"] as const) {
    if (flags[name]?.toString().trim() !== "") continue;
    throw usageError(`Cannot use an empty --${name}`, "Give it a value, or leave it out");
  }
  const { enable = [], disable = [] } = flags;
  const both = enable.find((id) => disable.includes(id));
  if (both) throw usageError(`Cannot both enable and disable "${both}"`, "Name it once");
  const switches = [...enable.map((id) => [id, "on"]), ...disable.map((id) => [id, "off"])];
  const ids = (names?: string[]): string[] | undefined =>
    names && [...new Set(names.map((name) => name.toLowerCase()))];
  const given: Partial<Answers> = {
    harness: ids(flags.harness),
    profiles: ids(flags.profile),
    owner: flags.owner?.trim(),
    branch: flags.branch?.trim(),
    install: flags.installCommand,
    lint: flags.lintCommand,
    typecheck: flags.typecheckCommand,
    test_unit: flags.testCommand,
    source: flags.source,
    tests: flags.tests,
    inline_tests: flags.inlineTests,
    checks: flags.checks,
    ci: flags.ci,
    unattributed: flags.unattributed,
    release_url: flags.releaseUrl?.trim(),
    wait_for_release_url: flags.releaseUrl?.trim() ? false : undefined,
    pre_push: flags.prePush,
    trailer_hook: flags.trailerHook,
    stele: flags.stele,
    components: switches.length > 0 ? Object.fromEntries(switches) : undefined,
  };
  return Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined));
}
