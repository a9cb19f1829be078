import assert from "node:assert/strict";
import * as fc from "fast-check";
import { RunBudget } from "./budget.ts";

const cents = (max: number): fc.Arbitrary<number> =>
  fc.integer({ min: 1, max }).map((n) => n / 100);

Deno.test("attempts that keep to their cap never pass the budget, and the run always ends", async () => {
  const costs = fc.array(cents(300), { minLength: 1, maxLength: 30 });
  await fc.assert(
    fc.asyncProperty(
      cents(2000),
      fc.integer({ min: 1, max: 8 }),
      costs,
      async (limit, jobs, open) => {
        const spending = { limit, spent: 0 };
        const budget = new RunBudget(spending, 2, jobs);
        const queue = [...open];
        let paid = 0;
        const work = async (): Promise<void> => {
          for (let need = queue.pop(); need !== undefined; need = queue.pop()) {
            const cap = await budget.enter();
            if (cap === undefined) return;
            for (let tick = 0; tick < need * 10; tick++) await Promise.resolve();
            const cost = Math.min(need, cap);
            paid += cost;
            const failure = need > cap ? { kind: "budget", message: "" } as const : undefined;
            if (budget.leave(cap, { cost, failure }).cut) queue.push(need);
          }
        };
        await Promise.all(Array.from({ length: jobs }, work));
        assert.ok(paid <= limit + 1e-9);
        // It stops only once what is left would not pay for the costliest trial.
        assert.ok(budget.stopped ? limit - paid < 2 : queue.length === 0);
      },
    ),
    { seed: 1, numRuns: 300 },
  );
});

Deno.test("quick errors do not stop a run while a slow attempt may still work", async () => {
  const budget = new RunBudget({ limit: Infinity, spent: 0 }, 5, 2);
  const slow = (await budget.enter())!;
  for (let errors = 0; errors < 6; errors++) {
    budget.leave((await budget.enter())!, {
      cost: 0,
      failure: { kind: "harness", message: "429" },
    });
  }
  const next = budget.enter();
  budget.leave(slow, { cost: 1 });
  assert.deepEqual([await next, budget.stopped], [5, undefined]);
});
