// The checks that run a command of the repo's.
import type { Definition } from "../config/catalogue.ts";
import type { Config } from "../config/config.ts";
import { overlooksFiles } from "../git/status.ts";
import { valueAt } from "../platform/data.ts";
import { childEnvironment } from "../platform/environment.ts";
import { unlessRefused } from "../platform/errors.ts";
import { type ProcessResult, runProcess } from "../platform/process.ts";
import { shellCommand } from "../platform/programs.ts";
import { gateData, type Outcome, type Subject } from "./check.ts";
import { temporaryCheckout } from "./checkout.ts";
import { withHint } from "./command_hints.ts";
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

type Execute = (command: string) => Promise<{ failure?: GateFinding; seconds: number }>;

/** Set for the commands, to the folder where they run. */
const RUNNING = "STONE_GATE_RUNNING";
/** Test suites tend to share ports and databases, so they take turns. */
const SUITES = ["k3", "k4", "k5", "k11", "k12"].map((name) => `check.${name}`);
/** Mutation tests rewrite the source, so nothing runs beside them. */
const ALONE = "check.k10";
const OUTPUT = { bytes: 256 * 1024, lines: 60, lineLength: 500 };

/** The command of a check; undefined for one that is built in. */
export function commandOf(config: Config, { run, needs }: Definition): string | undefined {
  const keys = needs.includes("commands.all_checks") ? ["commands.all_checks", ...needs] : needs;
  return run ?? keys.map((key) => valueAt(config, key) as string | undefined).find(Boolean);
}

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
    const install = installCommand(subject, run, options, checkout !== undefined);
    const failure = install && (await execute(install)).failure;
    if (!failure) {
      const hinted = hinting(subject, run.checks, execute, Boolean(install));
      return await runAll(subject.rules.project.config, run, options.jobs, hinted);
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

function hinting(
  { rules: { project: { config } }, own }: Subject,
  checks: readonly Definition[],
  execute: Execute,
  isInstalled: boolean,
): Execute {
  return async (command) => {
    const { failure, seconds } = await execute(command);
    if (!failure) return { seconds };
    const ownConfig = unlessRefused(() => own().project.config) ?? config;
    const isReplaced = checks.some((check) =>
      commandOf(config, check) === command && commandOf(ownConfig, check) !== command
    );
    const skippedInstall = isInstalled ? undefined : config.commands.install;
    return { failure: withHint(failure, { skippedInstall, isReplaced }), seconds };
  };
}

/** Checks that share a command share its failure, and the first of them shows the output. */
function shownOnce(failure: GateFinding, index: number): GateFinding {
  return index === 0 ? failure : { ...failure, output: undefined };
}

function installCommand(
  { rules }: Subject,
  { notices }: CommandRun,
  options: CommandOptions,
  temporary: boolean,
): string | undefined {
  const { install } = rules.project.config.commands;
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

function executor(cwd: string, env: Record<string, string>, options: CommandOptions): Execute {
  const { timeoutSeconds, signal } = options;
  return async (command) => {
    // One stream keeps errors in their place among the rest of the output.
    const merged = shellCommand(command)[0] === "sh" ? `exec 2>&1; ${command}` : command;
    const limits = { timeoutSeconds, signal, maxOutputBytes: OUTPUT.bytes };
    const result = await runProcess(shellCommand(merged), { cwd, env, ...limits });
    return { failure: failureOf(command, result, timeoutSeconds), seconds: result.seconds };
  };
}

function failureOf(
  command: string,
  result: ProcessResult,
  timeout: number,
): GateFinding | undefined {
  if (result.code === 0 && !result.timedOut) return undefined;
  const lines = (result.stdout + result.stderr).trimEnd().split(/\r?\n/);
  const shown = lines.slice(-OUTPUT.lines).map((line) => line.slice(0, OUTPUT.lineLength));
  if (lines.length > shown.length) shown.unshift("[earlier lines cut]");
  return {
    level: "error",
    path: "",
    message: result.timedOut
      ? `\`${command}\` did not end within ${timeout} s`
      : `\`${command}\` exited with ${result.code}`,
    hint: result.timedOut ? "Pass a longer --timeout" : undefined,
    output: shown.join("\n") || undefined,
  };
}
