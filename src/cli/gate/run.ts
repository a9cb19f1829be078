import { CONFIG_PATH } from "../../core/layout.ts";
import { type GateOptions, judge } from "../../gate/gate.ts";
import type { PullRequest } from "../../gate/pull_request.ts";
import { parsePushedRefs, planPush, type Push } from "../../gate/push.ts";
import { checkedOut, refuseShallow } from "../../gate/range.ts";
import { type GateReport, gateReport, type RefReport } from "../../gate/report.ts";
import { authorCanWaive } from "../../gate/waivers.ts";
import { commitOf } from "../../git/refs.ts";
import { requireRepoRoot } from "../../git/root.ts";
import { StoneError, usageError } from "../../platform/errors.ts";
import { inputText } from "../../platform/input.ts";
import { untilInterrupted } from "../../platform/interrupt.ts";
import { print, printJson } from "../../ui/terminal.ts";
import { exitWith } from "../_command.ts";
import type { GateFlags } from "./flags.ts";
import { printForGithub } from "./github.ts";
import { liveProgress } from "./progress.ts";
import { sarifOf } from "./sarif.ts";
import { reportText } from "./text.ts";

/**
 * Judges what is checked out, or with --pre-push what is pushed to `remote`. An error exits with 1.
 */
export async function runGate(remote: string | undefined, flags: GateFlags): Promise<void> {
  const root = requireRepoRoot();
  const { candidates, notices } = await whatToJudge(root, remote, flags);
  const pullRequest = await pullRequestOf(flags);
  const reports: RefReport[] = [];
  const progress = liveProgress();
  await untilInterrupted(async (signal) => {
    const options: GateOptions = {
      pullRequest,
      only: flags.only,
      install: flags.withInstall,
      fresh: flags.fresh,
      jobs: flags.jobs ?? Math.max(2, navigator.hardwareConcurrency),
      timeoutSeconds: flags.timeout,
      signal,
      progress: progress.show,
    };
    for (const candidate of candidates) {
      const report = await judge(root, candidate, options).finally(progress.clear);
      if (report) reports.push(report);
      else if (flags.prePush) notices.push(`${candidate.label} has no config: nothing to judge`);
      else {
        throw new StoneError(`Cannot find "${CONFIG_PATH}" in the commit or in its base`, {
          hint:
            "The gate judges commits. Run `stone setup` and commit, or commit the config you have",
        });
      }
    }
  });
  const report = gateReport(reports, notices);
  if (!report.ok) exitWith(1);
  if (flags.prePush && !flags.body && report.findings.some(authorCanWaive)) {
    report.notices.push(
      "To push with a waiver, put the pull request's text in a file: STONE_GATE_BODY=<file> git push",
    );
  }
  await noteG1(root, reports, flags);
  printReport(report, flags);
}

/** A ready ticket starts the lead time of the work that is checked out. */
async function noteG1(
  root: string,
  reports: readonly RefReport[],
  { ticket }: GateFlags,
): Promise<void> {
  const ready = reports.filter(({ checks }) =>
    checks.some(({ id, status }) => id === "check.k21" && status === "passed")
  );
  if (!ready.some(({ head }) => head === commitOf(root, "HEAD"))) return;
  (await import("../../metrics/ticket_ready.ts")).noteTicketReady(root, ticket);
}

function printReport(report: GateReport, { json, format }: GateFlags): void {
  if (json) printJson(report);
  else if (format === "sarif") printJson(sarifOf(report));
  else if (format === "github") printForGithub(report);
  else print(reportText(report));
}

async function whatToJudge(
  root: string,
  remote: string | undefined,
  flags: GateFlags,
): Promise<Push> {
  // First, since a shallow clone often lacks the base too, and its own fix is the one that helps.
  refuseShallow(root);
  if (!flags.prePush) {
    const candidate = { ...checkedOut(root, flags.base, flags.branch), queued: flags.mergeQueue };
    return { candidates: [candidate], notices: [] };
  }
  if (Deno.stdin.isTerminal() || flags.body === "-") {
    throw usageError(
      "Cannot use --pre-push here: it needs git's list of refs on standard input",
      "Run `stone gate`, or `stone gate --install-hooks` to have git call it",
    );
  }
  return planPush(root, parsePushedRefs(await inputText("-")), remote, flags.base);
}

async function pullRequestOf({ body, bodyCut, labels, ticket }: GateFlags): Promise<PullRequest> {
  return {
    body: body ? await inputText(body) : undefined,
    cut: bodyCut,
    labels,
    ticket: ticket ? { path: ticket, text: await inputText(ticket) } : undefined,
  };
}
