import { MEASURES } from "../harness/usage.ts";
import { compareText } from "../platform/text.ts";
import { type Cell, compareNames, type Measurement, variantsOf } from "./measurement.ts";
import { isHarnessError, passes, type Provenance, type TrialRow } from "./row.ts";

interface Group {
  facts: Omit<Measurement, "cells">;
  cells: Map<string, Cell>;
  /** Each trial that was seen: true once it counts, false while it is a harness error. */
  seen: Map<string, boolean>;
}

/** Trials of different text or different scenarios are never pooled. */
export function measurementKey(facts: Provenance): string {
  const { component, harness, model, scripted, component_hash, scenarios_hash } = facts;
  return [component, harness, model, scripted, component_hash, scenarios_hash].join("\0");
}

/** What makes two rows of one measurement the same trial. */
export function trialKey({ run, scenario, variant, trial }: TrialRow): string {
  return [run, scenario, variant, trial].join("\0");
}

/** Adds rows up as they come. It keeps sums and one short key a trial, never the rows. */
export class Tally {
  readonly #groups = new Map<string, Group>();

  /** False for a trial that is in already. One that counts replaces its earlier harness error. */
  add(row: TrialRow): boolean {
    const group = this.#groupOf(row);
    const [key, counts] = [trialKey(row), !isHarnessError(row)];
    const before = group.seen.get(key);
    if (before === true || before === counts) return false;
    group.seen.set(key, counts);
    const cell = cellOf(group, row);
    if (before === false) cell.errors--;
    if (counts) addTrial(cell, row);
    else cell.errors++;
    addFacts(group.facts, row);
    return true;
  }

  /** A snapshot, whose order does not depend on the order of the rows. */
  measurements(): Measurement[] {
    return [...this.#groups].sort(([a], [b]) => compareText(a, b)).map(([, group]) => {
      const cells = structuredClone([...group.cells.values()]);
      const variants = variantsOf(cells);
      cells.sort((a, b) =>
        compareNames(a.scenario, b.scenario) ||
        variants.indexOf(a.variant) - variants.indexOf(b.variant)
      );
      return { ...group.facts, cells };
    });
  }

  #groupOf(row: TrialRow): Group {
    const key = measurementKey(row);
    const { component, harness, model, scripted, component_hash, scenarios_hash } = row;
    const identity = { component, harness, model, scripted, component_hash, scenarios_hash };
    const group = this.#groups.get(key) ??
      {
        facts: { ...identity, uncalibrated: false, retries: 0, no_contract: true },
        cells: new Map(),
        seen: new Map(),
      };
    this.#groups.set(key, group);
    return group;
  }
}

function cellOf({ cells }: Group, { scenario, variant }: TrialRow): Cell {
  const key = `${scenario}\0${variant}`;
  const cell = cells.get(key) ??
    { scenario, variant, trials: 0, errors: 0, outcome: 0, contract: 0, flawless: true, usage: {} };
  cells.set(key, cell);
  return cell;
}

function addTrial(cell: Cell, row: TrialRow): void {
  const [outcome, contract] = [passes(row, "outcome"), passes(row, "contract")];
  cell.trials++;
  cell.outcome += Number(outcome);
  cell.contract += Number(contract);
  cell.flawless &&= outcome && contract;
  for (const measure of MEASURES) {
    const value = row.usage[measure];
    if (value === undefined) continue;
    const sums = cell.usage[measure] ??= { count: 0, total: 0, squares: 0 };
    sums.count++;
    sums.total += value;
    sums.squares += value * value;
  }
}

function addFacts(facts: Group["facts"], row: TrialRow): void {
  facts.retries += row.retries ?? 0;
  facts.uncalibrated ||= row.checks.some(({ kind, uncalibrated }) =>
    uncalibrated && kind === "outcome"
  );
  facts.no_contract &&= !row.checks.some(({ kind }) => kind === "contract");
  if ((row.date ?? "") < (facts.date ?? "")) return;
  const { date, role, harness_version, model_profile_hash, scenario_count } = row;
  Object.assign(facts, { date, role, harness_version, model_profile_hash, scenario_count });
}
