// What is left of one result when it is held against the repo as it is today.
import { cellsFrom } from "./cells.ts";
import type { Measurement } from "./measurement.ts";
import { buildReport } from "./report.ts";
import type { StoredResult } from "./result_reader.ts";
import { isComparison } from "./results.ts";

/** One way in which today differs from what a result measured. */
export interface StaleCause {
  kind:
    | "edited"
    | "model-profile"
    | "harness-version"
    | "scenarios"
    | "set-up"
    | "removal"
    | "unknown";
  /** What was measured. Results are pooled only where it is the same. */
  then: string;
  /** Names today's state, so that a person can accept this change and not the next. */
  now: string;
  /** A clause that says what differs. */
  text: string;
}

/** Today's state of the repo, as far as a result depends on it. */
export interface Present {
  minGain: number;
  /** The hash of the whole eval, and that of each scenario by its id. Undefined if unknown. */
  scenarios: { hash: string; byId(): ReadonlyMap<string, string> } | undefined;
  /** The changes to the text, the model profile, the harness and the way in which trials run. */
  changesSince(result: StoredResult): StaleCause[];
  /** The components that were on while it was measured, and are gone. */
  removedSince(result: StoredResult): string[];
}

/** A result as a part of a pool. */
export interface Member {
  /** With only the trials of scenarios that are unchanged. */
  result: StoredResult;
  changes: StaleCause[];
  removed: string[];
  /** It covered the whole eval, whose scenarios have changed since. */
  outgrown: boolean;
}

/**
 * A result that has no hash of its scenarios is taken at its word. Beside one that has, it
 * `needsIds`: only those of its scenarios count whose ids the eval still has.
 */
export function memberOf(result: StoredResult, present: Present, needsIds: boolean): Member {
  const { scenarios, minGain } = present;
  const { measurement } = result;
  const changes = present.changesSince(result);
  const member = { result, changes, removed: present.removedSince(result), outgrown: false };
  const { scenarios_hash: then } = measurement;
  if (!scenarios || then === scenarios.hash || (!then && !needsIds)) return member;
  const unchanged = { ...result, measurement: onScenarios(measurement, scenarios.byId()) };
  if (!isComparison(unchanged)) {
    const cause = scenariosCause(then ?? result.path, scenarios.hash, "its scenarios have changed");
    return { ...member, changes: [...changes, cause] };
  }
  const outgrown = buildReport(measurement, minGain).missing_scenarios === 0;
  return { ...member, result: unchanged, outgrown };
}

/** What is left of a measurement of another version of the eval, given today's hashes by id. */
function onScenarios(measurement: Measurement, today: ReadonlyMap<string, string>): Measurement {
  const hasHashes = measurement.scenarios_hash !== undefined;
  const isKept = (one: { scenario: string; scenario_hash?: string }): boolean =>
    today.has(one.scenario) && (!hasHashes || one.scenario_hash === today.get(one.scenario));
  const trials = measurement.trials?.filter(isKept);
  const cells = trials ? cellsFrom(trials) : measurement.cells.filter(isKept);
  return { ...measurement, trials, cells, scenario_count: today.size };
}

export function scenariosCause(then: string, now: string, text: string): StaleCause {
  return { kind: "scenarios", then, now: now.slice(0, 12), text };
}
