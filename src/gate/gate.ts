// Judges one commit against its base, with the base's rules.
import type { Definition } from "../config/catalogue.ts";
import { checkCode, checkName } from "../core/check_names.ts";
import { CONFIG_PATH } from "../core/layout.ts";
import { formatProblem, problemsOf, StoneError } from "../platform/errors.ts";
import { compareText } from "../platform/text.ts";
import type { Outcome, Subject } from "./check.ts";
import { workTreeState } from "./checkout.ts";
import { BUILT_IN } from "./checks/built_in.ts";
import { allDone, type CommandOptions, runCommands } from "./commands.ts";
import { commitFiles } from "./commit_files.ts";
import { commandOf } from "./execute.ts";
import { recordRun } from "./history.ts";
import type { PullRequest } from "./pull_request.ts";
import { type Candidate, type Range, rangeOf } from "./range.ts";
import type { CheckResult, GateFinding, RefReport } from "./report.ts";
import { loadRules } from "./rules.ts";
import { scratchSpace } from "./scratch.ts";
import { chosenChecks, knownCodes, reasonToSkip, remarks, ruleChanges } from "./selection.ts";
import { readSubject } from "./subject.ts";
import { readWaivers, type Waivers } from "./waivers.ts";

export interface GateOptions extends CommandOptions {
  pullRequest: PullRequest;
  /** The names or ids of the only checks to run. */
  only?: string[];
  /** Told what is under way, each time that changes. */
  progress(running: readonly string[], done: readonly CheckResult[], total: number): void;
}

/** Collects the checks' results as they come in. */
interface ResultCollector {
  notices: string[];
  started(check: Definition): void;
  finished(check: Definition, outcome: Outcome, seconds: number): void;
  results(): Pick<RefReport, "checks" | "findings" | "notices">;
}

/** Undefined for a commit that has nothing to do with stone: neither it nor its base has rules. */
export function judge(
  root: string,
  candidate: Candidate,
  options: GateOptions,
): Promise<RefReport | undefined> {
  return judgeSubject(root, candidate, options, (report) => report);
}

/** The same, but gives what `use` makes of the report while the subject can still be read. */
export async function judgeSubject<T>(
  root: string,
  candidate: Candidate,
  options: GateOptions,
  use: (report: RefReport, subject: Subject) => T,
): Promise<T | undefined> {
  const rules = loadRules(root, candidate);
  if (!rules) return undefined;
  const range = rangeOf(root, candidate, rules.project.config.branches.main);
  if (!range) {
    // Such as a branch that holds a built site.
    const apart = !commitFiles(root, candidate.head).locate(CONFIG_PATH).entry;
    if (apart && candidate.onlyPublished) return undefined;
    throw new StoneError(
      `Cannot judge ${candidate.label}: it has no history in common with ${candidate.base!.name}`,
      { hint: "Name the branch that it starts from with --base <ref>, or STONE_GATE_BASE" },
    );
  }
  const scratch = scratchSpace();
  try {
    const { pullRequest } = options;
    const subject = await readSubject({ root, candidate, rules, pullRequest, scratch }, range);
    const checks = chosenChecks(subject, options.only);
    const collector = resultCollector(subject, checks, options.progress);
    await runChecks(subject, range, checks, collector, options);
    const report: RefReport = {
      ref: candidate.label,
      head: candidate.head,
      base: candidate.base?.name ?? null,
      merge_base: range.mergeBase ?? null,
      commits: subject.commits.length,
      rules_from: rules.from,
      agent: subject.byAgent ?? null,
      ...collector.results(),
    };
    recordRun(root, report);
    return use(report, subject);
  } finally {
    scratch.remove();
  }
}

async function runChecks(
  subject: Subject,
  { mergeBase }: Range,
  checks: readonly Definition[],
  collector: ResultCollector,
  options: GateOptions,
): Promise<void> {
  const due = checks.filter((check) => {
    const skipped = reasonToSkip(subject, check);
    if (skipped) collector.finished(check, { skipped }, 0);
    return !skipped;
  });
  const commands = due.filter((check) => commandOf(subject.rules.project.config, check));
  const outside = async (): Promise<void> => {
    const state = await workTreeState(subject.root, subject.candidate.head);
    if (state === "changed") collector.notices.push("Uncommitted changes are not judged");
    const run = { ...collector, checks: commands, mergeBase, inPlace: state === "same" };
    await runCommands(subject, run, options);
  };
  const builtIn = async (): Promise<void> => {
    for (const check of due.filter((other) => !commands.includes(other))) {
      collector.started(check);
      // Lets the commands start, and a signal arrive, between two checks.
      await new Promise((resume) => setTimeout(resume));
      options.signal.throwIfAborted();
      const start = performance.now();
      collector.finished(
        check,
        await outcomeOf(subject, check),
        (performance.now() - start) / 1000,
      );
    }
  };
  await allDone([outside(), builtIn()]);
}

async function outcomeOf(subject: Subject, { id }: Definition): Promise<Outcome> {
  try {
    return await BUILT_IN[id]?.(subject) ?? { skipped: 'it has no "run"' };
  } catch (error) {
    return { findings: problemsOf(error, "") };
  }
}

function resultCollector(
  subject: Subject,
  checks: readonly Definition[],
  progress: GateOptions["progress"],
): ResultCollector {
  const { candidate, rules } = subject;
  const waivers = readWaivers(subject);
  const notices = [...candidate.notices, ...rules.notices, ...waivers.notices, ...remarks(subject)];
  const done = new Map<Definition, CheckResult>();
  const found = new Map<Definition, GateFinding[]>();
  const running = new Set<string>();
  const codes = knownCodes(rules);
  const labelOf = (id: string): string => checkName(checkCode(id), codes);
  const tell = (): void => progress([...running], [...done.values()], checks.length);
  return {
    notices,
    started({ id }): void {
      running.add(labelOf(id));
      tell();
    },
    finished(check, outcome, seconds): void {
      found.set(check, namedAndWaived(subject, waivers, check, outcome));
      done.set(check, resultOf(check, labelOf(check.id), outcome, found.get(check)!, seconds));
      running.delete(labelOf(check.id));
      tell();
    },
    results: () => ({
      checks: checks.map((check) => done.get(check)!),
      findings: [...ruleChanges(subject), ...checks.flatMap((check) => found.get(check)!)],
      notices,
    }),
  };
}

/** Names each finding's check, and softens those that are waived or set to warn. */
function namedAndWaived(
  subject: Subject,
  waivers: Waivers,
  { id }: Definition,
  outcome: Outcome,
): GateFinding[] {
  const check = checkCode(id);
  const warnOnly = subject.rules.project.config.components[id] === "warn";
  const distinct = new Map(outcome.findings?.map((finding) => [formatProblem(finding), finding]));
  return [...distinct.values()].map((finding): GateFinding => {
    const waiver = finding.level === "error" ? waivers.find(check, finding) : undefined;
    return { ...finding, check, level: waiver || warnOnly ? "warning" : finding.level, waiver };
  }).sort((a, b) => compareText(a.path, b.path) || (a.line ?? 0) - (b.line ?? 0));
}

function resultOf(
  { id, purpose, description }: Definition,
  label: string,
  { skipped, note }: Outcome,
  findings: readonly GateFinding[],
  seconds: number,
): CheckResult {
  let status: CheckResult["status"] = skipped ? "skipped" : "passed";
  if (findings.length > 0) status = findings.some(({ waiver }) => waiver) ? "waived" : "warned";
  if (findings.some(({ level }) => level === "error")) status = "failed";
  return {
    id,
    name: checkCode(id),
    label,
    title: description ?? purpose,
    status,
    seconds: Number(seconds.toFixed(3)),
    note: skipped ?? note,
  };
}
