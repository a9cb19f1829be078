import type { Conditions } from "./simulation.ts";

const SIDES = ["with", "without"] as const;

/** The ways to run an eval under which the bounds on wrong verdicts must hold. */
export const WAYS_TO_RUN: Record<string, Omit<Conditions, "worth">[]> = {
  "Once": [{}],
  "Stopping early": [{ stopEarly: true }],
  "Ten runs, pooled": [{ runs: 10 }],
  "Ten runs that stop early": [{ runs: 10, stopEarly: true }],
  "One trial on one side": SIDES.map((single) => ({ single })),
  "The same, ten runs of the other": SIDES.map((single) => ({ single, runs: 10 })),
  "Errors on one side": SIDES.flatMap((side) =>
    (["any", "passes", "failures"] as const).map((hide) => ({
      errors: { side, hide, share: 0.15 },
    }))
  ),
};
