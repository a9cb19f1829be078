// The checks that run a command of the repo's.
import type { Definition } from "../config/catalogue.ts";
import type { Config } from "../config/config.ts";
import { overlooksFiles } from "../git/status.ts";
import { childEnvironment } from "../platform/environment.ts";
import { gateData, type Outcome, type Subject } from "./check.ts";
import { temporaryCheckout } from "./checkout.ts";
import { commandOf, type Execute, executor } from "./execute.ts";
import { installed, mending } from "./replaced_commands.ts";
import type { GateFinding } from "./report.ts";

export interface CommandOptions {
  /** Run `commands.install` first, as in a new clone. */
  install?: boolean;
  /** Use a temporary checkout even where the work tree would do. */
  fresh?: boolean;
  jobs: number;
  timeoutSeconds: number;
  signal: AbortSignal;
}

interface CommandRun {
  checks: readonly Definition[];
  mergeBase: string | undefined;
  /** Whether the work tree holds exactly the commit. */
  inPlace: boolean;
  notices: string[];
  started(check: Definition): void;
  finished(check: Definition, outcome: Outcome, seconds: number): void;
}

/** Set for the commands, to the folder where they run. */
const RUNNING = "STONE_GATE_RUNNING";
/** Test suites tend to share ports and databases, so they take turns. */
const SUITES = ["k3", "k4", "k5", "k11", "k12"].map((name) => `check.${name}`);
/** Mutation tests rewrite the source, so nothing runs beside them. */
const ALONE = "check.k10";

/**
 * Runs the repo's own commands on the judged commit, and reports each result to `run`. Unless the
 * work tree holds exactly that commit, they run in a checkout that is removed afterwards.
 */
export async function runCommands(
  subject: Subject,
  run: CommandRun,
  options: CommandOptions,
): Promise<void> {
  const { root, candidate, scratch } = subject;
  if (run.checks.length === 0) return;
  if (Deno.env.get(RUNNING) === root) {
    const skipped = "this gate was started by one of the repo's commands";
    return run.checks.forEach((check) => run.finished(check, { skipped }, 0));
  }
  const inPlace = run.inPlace && !options.fresh && !await overlooksFiles(root);
  const checkout = inPlace ? undefined : await temporaryCheckout(root, candidate.head, scratch);
  try {
    if (checkout) run.notices.push("The repo's commands ran in a temporary checkout of the commit");
    const cwd = checkout?.folder ?? root;
    const execute = executor(cwd, commandEnvironment(subject, run.mergeBase, cwd), options);
    const commandIn = (config: Config): string | undefined =>
      installCommand(config, run, options, checkout !== undefined);
    const { ran, failure } = await installed(subject, run.notices, execute, commandIn);
    if (!failure) {
      const checked = mending(subject, run.checks, execute, ran);
      return await runAll(subject.rules.project.config, run, options.jobs, checked);
    }
    const finding = { ...failure, message: `Cannot install: ${failure.message}` };
    run.checks.forEach((check, index) =>
      run.finished(check, { findings: [shownOnce(finding, index)] }, 0)
    );
  } finally {
    checkout?.remove();
  }
}

/** Like `Promise.all`, but a failure waits for the rest, so that nothing is cleaned up under them. */
export async function allDone(work: readonly Promise<unknown>[]): Promise<void> {
  for (const result of await Promise.allSettled(work)) {
    if (result.status === "rejected") throw result.reason;
  }
}

async function runAll(
  config: Config,
  { checks, started, finished }: CommandRun,
  jobs: number,
  execute: Execute,
): Promise<void> {
  const sharing = (command: string): Definition[] =>
    checks.filter((check) => commandOf(config, check) === command);
  const runOne = async (command: string): Promise<void> => {
    sharing(command).forEach(started);
    const { failure, seconds } = await execute(command);
    sharing(command).forEach((check, index) =>
      finished(check, { findings: failure && [shownOnce(failure, index)], note: command }, seconds)
    );
  };
  const commands = [...new Set(checks.map((check) => commandOf(config, check)!))];
  const having = (ids: readonly string[]): string[] =>
    commands.filter((command) => sharing(command).some(({ id }) => ids.includes(id)));
  const last = having([ALONE]);
  const suites = having(SUITES).filter((command) => !last.includes(command));
  const rest = commands.filter((command) => !last.includes(command) && !suites.includes(command));
  const lanes = [suites, ...rest.map((command) => [command])];
  const worker = async (): Promise<void> => {
    for (let lane; (lane = lanes.shift());) for (const command of lane) await runOne(command);
  };
  await allDone(Array.from({ length: Math.min(jobs, lanes.length) }, worker));
  for (const command of last) await runOne(command);
}

/** Checks that share a command share its failure, and the first of them shows the output. */
function shownOnce(failure: GateFinding, index: number): GateFinding {
  return index === 0 ? failure : { ...failure, output: undefined };
}

function installCommand(
  config: Config,
  { notices }: CommandRun,
  options: CommandOptions,
  temporary: boolean,
): string | undefined {
  const { install } = config.commands;
  if (!install || options.install) return install;
  if (!temporary) return undefined;
  if (!new RegExp(gateData().installs_outside).test(install)) return install;
  notices.push(
    `\`${install}\` was not run there, since it would change this machine: the commands used ` +
      "what is installed. Pass --with-install to run it",
  );
  return undefined;
}

function commandEnvironment(
  { rules, candidate }: Subject,
  mergeBase: string | undefined,
  folder: string,
): Record<string, string> {
  const { limits } = rules.project.config;
  const inherited = Object.entries(childEnvironment())
    .filter(([name]) => !/^(?:STONE_GATE_|GIT_(?:EXEC_PATH|REFLOG_ACTION)$)/.test(name));
  const added = Object.entries({
    [RUNNING]: folder,
    PWD: folder,
    BASE_REF: mergeBase ?? candidate.head,
    MUTATION_SCORE_MIN: limits.mutation_score_changed_code,
    FUNCTION_LINES_MAX: limits.function_lines,
    CYCLOMATIC_MAX: limits.cyclomatic,
  }).filter(([, value]) => value !== undefined).map(([name, value]) => [name, String(value)]);
  return Object.fromEntries([...inherited, ...added]);
}
