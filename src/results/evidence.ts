// From the results of one component on one model to its verdict. Every command goes by this.
import { groupBy } from "../platform/data.ts";
import { plural, sortedUnique } from "../platform/text.ts";
import { pairsOf } from "./comparison.ts";
import { type Measurement, sum } from "./measurement.ts";
import { sizeOf, withoutRepeats } from "./overlap.ts";
import { pool } from "./pool.ts";
import { type Member, memberOf, type Present, scenariosCause, type StaleCause } from "./present.ts";
import { buildReport, type Report } from "./report.ts";
import type { StoredResult } from "./result_reader.ts";
import { isLasting } from "./unsettled.ts";

/** The pooled trials on one text, one set of scenarios and one model, judged by today's settings. */
export interface Evidence {
  /** How it differs from today. Equal for results that are pooled, and empty for today's. */
  conditions: string;
  /** Oldest first. */
  results: StoredResult[];
  measurement: Measurement;
  report: Report;
  /** It covered every scenario that the eval had at the time, with few errors. */
  whole: boolean;
  /** Today's scenarios that it lacks, where those are known. */
  unmeasured: string[];
  changes: StaleCause[];
  /** Why it is not current. */
  stale: string | undefined;
}

/**
 * Pools results of one component on one model, given oldest first. The first of the pools gives
 * the current verdict. The others are of earlier texts or settings, the newest whole one first.
 */
export function evidenceOf(results: readonly StoredResult[], present: Present): Evidence[] {
  const needsIds = results.some(({ measurement }) => measurement.scenarios_hash);
  const members = withoutRepeats(results).map((result) => memberOf(result, present, needsIds));
  const groups = groupBy(members, (member) =>
    // A script does the same each time, so playing it again adds nothing.
    member.result.measurement.scripted ? member.result.path : conditionsOf(member));
  const pools = [...groups.values()].map((own) => {
    const evidence = judgeBesideRemoved(withoutSpoiled(own, present), present);
    const { stale, conditions, whole } = evidence;
    const rank = (stale ? 0 : 4) + (conditions === "" ? 2 : 0) + (whole ? 1 : 0);
    return { evidence, rank, last: members.indexOf(own.at(-1)!) };
  });
  return pools.sort((a, b) => b.rank - a.rank || b.last - a.last).map(({ evidence }) => evidence);
}

function conditionsOf({ changes }: Member): string {
  return changes.map(({ kind, then }) => `${kind} ${then}`).join("\0");
}

/** A run that errors or timeouts spoiled gives way once sound runs have as many trials. */
function withoutSpoiled(members: readonly Member[], { minGain }: Present): readonly Member[] {
  if (members.length === 1) return members;
  const sound = members.filter(({ result }) =>
    buildReport(result.measurement, minGain).comparisons.every(({ unsettled }) =>
      unsettled === null || isLasting(unsettled)
    )
  );
  const enough = sum(sound.map(({ result }) => sizeOf(result)));
  return members.filter((member) =>
    sound.includes(member) || sound.length === 0 || sizeOf(member.result) > enough
  );
}

/**
 * A component can show no gain because another does its job. Once that other is gone, the trials
 * that were played beside it may still show an effect, and never the lack of one.
 */
function judgeBesideRemoved(members: readonly Member[], present: Present): Evidence {
  const all = judge(members, present);
  const before = members.filter(({ removed }) => removed.length > 0);
  const after = members.filter(({ removed }) => removed.length === 0);
  if (before.length === 0) return all;
  if (after.length > 0) {
    const { verdict } = judge(before, present).report;
    const holds = (verdict === "helps" || verdict === "harms") && all.report.verdict !== "no-gain";
    return holds ? all : judge(after, present);
  }
  if (!all.report.comparisons.some(({ verdict }) => verdict === "no-gain")) return all;
  const gone = sortedUnique(before.flatMap(({ removed }) => removed));
  const names = gone.length > 3 ? plural(gone.length, "component") : gone.join(", ");
  const text = `it was measured beside ${names}, which ${gone.length > 1 ? "are" : "is"} gone`;
  const cause: StaleCause = { kind: "removal", then: gone.join(), now: "", text };
  return { ...all, changes: [...all.changes, cause], stale: all.stale ?? text };
}

function judge(members: readonly Member[], { minGain, scenarios }: Present): Evidence {
  const results = members.map(({ result }) => result);
  const measurement = pool(results);
  const report = buildReport(measurement, minGain);
  if (results.some(({ measurement }) => !measurement.trials)) {
    report.notes.push("An older result does not say which of its failures were timeouts.");
  }
  // Keeping a text loses nothing, so a gain that was seen in another set-up still counts.
  const changes = members.at(-1)!.changes
    .filter(({ kind }) => kind !== "set-up" || report.verdict !== "helps");
  const missing = report.missing_scenarios;
  const outgrown = missing > 0 && members.some(({ outgrown }) => outgrown);
  if (outgrown) {
    const text = `${plural(missing, "scenario")} ${missing > 1 ? "were" : "was"} added or edited`;
    changes.push(scenariosCause("", scenarios!.hash, text));
  }
  const gap = report.comparisons.some(({ too_many_errors }) => too_many_errors)
    ? "too many of its trials were harness errors"
    : missing > 0 && !outgrown
    ? "it covers only some scenarios"
    : undefined;
  return {
    conditions: conditionsOf(members[0]),
    results,
    measurement,
    report,
    whole: gap === undefined,
    unmeasured: missing > 0 && scenarios ? unmeasuredIn(measurement, report, scenarios.byId()) : [],
    changes,
    stale: changes.length > 0 ? staleText(changes[0]) : gap,
  };
}

function unmeasuredIn(
  { cells }: Measurement,
  { comparisons: [{ variant, baseline }] }: Report,
  today: ReadonlyMap<string, string>,
): string[] {
  const covered = new Set(pairsOf(cells, variant, baseline).map(([{ scenario }]) => scenario));
  return [...today.keys()].filter((id) => !covered.has(id));
}

function staleText({ kind, text }: StaleCause): string {
  return kind === "set-up" ? text : `${text} since`;
}
