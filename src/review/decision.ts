import { personName } from "../git/person.ts";
import type { Entry } from "../manifest/manifest.ts";
import type { ReviewRecord } from "../manifest/reviews.ts";
import { usageError } from "../platform/errors.ts";
import { sortedUnique } from "../platform/text.ts";
import { lossesText } from "../results/losses.ts";
import { timestamp } from "../results/provenance.ts";
import { stoneCommand } from "./commands.ts";
import { couldBeCheck, historyOf } from "./dossier.ts";
import { evalNeeds } from "./needs.ts";
import type { Proposal } from "./proposal.ts";
import { findingsOf, type Standing } from "./standing.ts";

/** What a person says, by flags or at the prompts. */
export interface Choice {
  action?: "keep" | "remove";
  reason?: string;
  by?: string;
  /** The new answer to `why_not_a_check`. */
  whyNotACheck?: string;
  /** The command of the check that takes the component's place. */
  replaceWithCheck?: string;
  /** The hook enforces the component's behaviour checks in its place. */
  replaceWithHook?: boolean;
}

/** The record of what `--apply` will do. It refuses where neither evidence nor person decides. */
export function decide(
  root: string,
  standing: Standing,
  proposal: Proposal,
  choice: Choice,
): ReviewRecord {
  const { entry, hash } = standing.state;
  refuseMisfit(entry, choice);
  const isReplaced = choice.replaceWithCheck !== undefined || choice.replaceWithHook;
  const chosen = isReplaced ? "replace" : choice.action;
  const decision = chosen ?? proposal.action;
  const agrees = proposal.settled && decision === proposal.action;
  if (!agrees && chosen === undefined) throw undecidedError(entry.id, proposal);
  if (choice.whyNotACheck !== undefined && decision !== "keep") {
    throw usageError(
      `Cannot use --why-not-a-check: "${entry.id}" would be removed`,
      'Add --keep --reason "<why>", or leave the flag out',
    );
  }
  const reason = choice.reason?.trim() ||
    (agrees
      ? proposal.reason
      : isReplaced && `A ${choice.replaceWithHook ? "hook" : "check"} can do the job`);
  if (!reason) {
    throw usageError(
      `Cannot ${decision} "${entry.id}" without a reason: the evidence does not settle that`,
      'Add --reason "<why>", which goes into the manifest',
    );
  }
  const history = historyOf(root, entry);
  const causes = sortedUnique(evalNeeds(standing).map(({ cause }) => cause));
  return {
    ...signedRecord(root, decision, choice.by),
    basis: agrees && findingsOf(standing).length > 0 ? "result" : "person",
    reason,
    evidence: findingsOf(standing).map(({ results, report, stale }) => ({
      result: results.at(-1)!.path,
      pooled: results.length > 1 ? results.map(({ path }) => path) : undefined,
      harness: report.harness,
      model: report.model,
      verdict: report.verdict,
      effect: report.effect === null ? undefined : short(report.effect),
      interval: report.interval.map(short),
      lost: lossesText(report.variants),
      stale,
    })),
    history: history && { ...history },
    hash,
    accepts: decision === "keep" && choice.reason?.trim() && causes.length > 0 ? causes : undefined,
  };
}

/** A record with the date and the person who makes it. */
export function signedRecord(root: string, decision: string, by: string | undefined): ReviewRecord {
  const [date, time] = timestamp().split("T");
  return { date, time, decision, by: personName(root, by), evidence: [] };
}

/** Throws where a flag is not for this kind of component, or has no text. */
export function refuseMisfit(entry: Entry, choice: Choice): void {
  const answers = {
    "--replace-with-check": choice.replaceWithCheck,
    "--replace-with-hook": choice.replaceWithHook,
    "--why-not-a-check": choice.whyNotACheck,
  };
  for (const [flag, answer] of Object.entries(answers)) {
    if (answer === undefined) continue;
    if (!couldBeCheck(entry)) {
      throw usageError(
        `Cannot use ${flag}: "${entry.id}" is a ${entry.kind}`,
        "It is for a rule or a skill",
      );
    }
    if (String(answer).trim() === "") {
      throw usageError(`Cannot use ${flag} with no text`, "Put it in quotes after the flag");
    }
  }
}

function undecidedError(id: string, { reason, next }: Proposal): Error {
  const choose = `${stoneCommand("review", id, "--apply")} --keep|--remove --reason "<why>"`;
  return usageError(
    `Cannot decide on "${id}": ${reason[0].toLowerCase()}${reason.slice(1)}`,
    `${next ? `Run \`${next}\`, or choose` : "Choose"} yourself: ${choose}`,
  );
}

function short(value: number): number {
  return Number(value.toFixed(3)) + 0;
}
