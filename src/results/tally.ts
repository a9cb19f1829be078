import { canonicalJson } from "../platform/data.ts";
import { compareText, sortedUnique } from "../platform/text.ts";
import { cellsFrom } from "./cells.ts";
import type { Measurement, MeasurementFacts } from "./measurement.ts";
import { type Provenance, sandboxesOf, type TrialRow } from "./row.ts";
import { addRecord, recordOf, type TrialRecord } from "./trial_record.ts";

interface Group {
  facts: MeasurementFacts;
  records: Map<string, TrialRecord>;
}

/** Rows of different text or different scenarios never go into one result. */
export function measurementKey(facts: Provenance): string {
  const { component, harness, model, scripted, component_hash, scenarios_hash } = facts;
  const wordings = facts.wording_hashes ? [canonicalJson(facts.wording_hashes)] : [];
  return [component, harness, model, scripted, component_hash, scenarios_hash, ...wordings].join(
    "\0",
  );
}

/** Adds rows up as they come. It keeps one short record a trial, never the rows. */
export class Tally {
  readonly #groups = new Map<string, Group>();

  /** False for a trial that is in already. One that counts replaces its earlier harness error. */
  add(row: TrialRow): boolean {
    const { facts, records } = this.#groupOf(row);
    const isNew = addRecord(records, recordOf(row));
    if (isNew) addFacts(facts, row);
    return isNew;
  }

  /** A snapshot, whose order does not depend on the order of the rows. */
  measurements(): Measurement[] {
    return byKey(this.#groups).map(({ facts, records }) => {
      const trials = byKey(records);
      return { ...facts, cells: cellsFrom(trials), trials };
    });
  }

  #groupOf(row: TrialRow): Group {
    const key = measurementKey(row);
    const { component, harness, model, scripted, component_hash, scenarios_hash, beside } = row;
    const identity = { component, harness, model, scripted, component_hash, scenarios_hash };
    const wordings = row.wording_hashes && { wording_hashes: row.wording_hashes };
    const group = this.#groups.get(key) ?? {
      facts: {
        ...identity,
        ...wordings,
        beside,
        uncalibrated: false,
        retries: 0,
        no_contract: true,
      },
      records: new Map(),
    };
    this.#groups.set(key, group);
    return group;
  }
}

function byKey<T>(items: ReadonlyMap<string, T>): T[] {
  return [...items].sort(([a], [b]) => compareText(a, b)).map(([, item]) => item);
}

function addFacts(facts: MeasurementFacts, row: TrialRow): void {
  facts.retries += row.retries ?? 0;
  facts.uncalibrated ||= row.checks.some(({ kind, uncalibrated }) =>
    uncalibrated && kind === "outcome"
  );
  facts.no_contract &&= !row.checks.some(({ kind }) => kind === "contract");
  if (row.sandbox !== facts.sandbox) facts.sandbox = sandboxesOf([facts, row]);
  // One row that does not say what was beside it makes that unknown for all.
  facts.beside = facts.beside && row.beside && sortedUnique([...facts.beside, ...row.beside]);
  if ((row.date ?? "") < (facts.date ?? "")) return;
  const { date, role, harness_version, model_profile_hash, scenario_count } = row;
  Object.assign(facts, { date, role, harness_version, model_profile_hash, scenario_count });
}
