// The trials of a variant that did not end by themselves.
import { plural } from "../platform/text.ts";
import { type Cell, countIn, sum } from "./measurement.ts";

/** A count is null where only older tables hold the trials, since those do not give it. */
export interface Losses {
  /** Harness errors, which no rate counts, and those of them in which a sandbox did not start. */
  errors: number;
  sandbox_failures: number | null;
  /** Failures by running out of time, and by running out of budget or turns. */
  timeouts: number | null;
  over_budget: number | null;
}

export function lossesOf(cells: readonly Cell[]): Losses {
  return {
    errors: sum(cells.map(({ errors }) => errors)),
    sandbox_failures: countIn(cells, "sandbox_failures") ?? null,
    timeouts: countIn(cells, "timeouts") ?? null,
    over_budget: countIn(cells, "over_budget") ?? null,
  };
}

export const LOSS_TITLES = ["Timeouts", "Errors"];

/** The table cells under `LOSS_TITLES`, such as `3 (+1 over budget)` and `4 (4 sandbox)`. */
export function lossColumns(losses: Losses): string[] {
  const { timeouts, over_budget, errors, sandbox_failures } = losses;
  return [
    `${timeouts ?? "unknown"}${over_budget ? ` (+${over_budget} over budget)` : ""}`,
    `${errors}${sandbox_failures ? ` (${sandbox_failures} sandbox)` : ""}`,
  ];
}

/** Such as `with: 3 timeouts; without: none`. Undefined if no variant lost a trial. */
export function lossesText(variants: Readonly<Record<string, Losses>>): string | undefined {
  const all = Object.entries(variants).map(([name, losses]) => ({ name, text: lossText(losses) }));
  if (all.every(({ text }) => text === "")) return undefined;
  return all.map(({ name, text }) => `${name}: ${text || "none"}`).join("; ");
}

function lossText({ timeouts, over_budget, errors, sandbox_failures }: Losses): string {
  const counts: [number, string, string?][] = [
    [timeouts ?? 0, "timeout"],
    [over_budget ?? 0, "over budget", "over budget"],
    [errors - (sandbox_failures ?? 0), "error"],
    [sandbox_failures ?? 0, "sandbox failure"],
  ];
  return counts.filter(([count]) => count > 0).map((parts) => plural(...parts)).join(", ");
}
