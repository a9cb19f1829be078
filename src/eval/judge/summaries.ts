import { groupBy } from "../../platform/data.ts";
import { type Agreement, agreementOf } from "./agreement.ts";
import type { Label, Rating } from "./store.ts";

export interface JudgeSummary extends Agreement {
  name: string;
  judge: string;
}

export interface RatingSummary extends Pick<Rating, "harness" | "model" | "variant" | "baseline"> {
  component_hash: string | null;
  wins: number;
  losses: number;
  ties: number;
  scenarios_won: number;
  scenarios_lost: number;
  /** Of an exact two-sided sign test over scenarios, whose pairs are not independent. */
  p_value: number;
  preferred: "variant" | "baseline" | "undecided";
}

/** Each judge's agreement. Of several people's labels for one trial, the last counts. */
export function judgeSummaries(labels: readonly Label[]): JudgeSummary[] {
  const distinct = new Map(labels.map((label) => [label.id, label])).values();
  return [...groupBy(distinct, ({ judge }) => judge)].map(([judge, own]) => ({
    name: own[0].name,
    judge,
    ...agreementOf(own),
  }));
}

export function ratingSummaries(ratings: readonly Rating[]): RatingSummary[] {
  const groups = groupBy(
    ratings,
    ({ harness, model, variant, component_hash }) =>
      JSON.stringify([harness, model, variant, component_hash]),
  );
  const count = (own: readonly Rating[], answer: Rating["preferred"]): number =>
    own.filter(({ preferred }) => preferred === answer).length;
  return [...groups.values()].map((own) => {
    const { harness, model, variant, baseline, component_hash = null } = own[0];
    const leads = [...groupBy(own, ({ scenario }) => scenario).values()].map((pairs) =>
      count(pairs, "variant") - count(pairs, "baseline")
    );
    const won = leads.filter((lead) => lead > 0).length;
    const lost = leads.filter((lead) => lead < 0).length;
    const p = signTest(won, lost);
    return {
      harness,
      model,
      variant,
      baseline,
      component_hash,
      wins: count(own, "variant"),
      losses: count(own, "baseline"),
      ties: count(own, "tie"),
      scenarios_won: won,
      scenarios_lost: lost,
      p_value: p,
      preferred: p > 0.05 ? "undecided" : won > lost ? "variant" : "baseline",
    };
  });
}

export function signTest(won: number, lost: number): number {
  const n = won + lost;
  let term = 0.5 ** n;
  let tail = 0;
  for (let k = 0; k <= Math.min(won, lost); k++) {
    tail += term;
    term *= (n - k) / (k + 1);
  }
  return Math.min(1, 2 * tail);
}
