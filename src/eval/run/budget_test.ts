import assert from "node:assert/strict";
import * as fc from "fast-check";
import { RunBudget, spendingOf } from "./budget.ts";
import { UsageLimit } from "./usage_limit.ts";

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
        const spending = spendingOf([{ settings: { budget: limit }, spent_usd: 0 }]);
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
  const budget = new RunBudget(spendingOf([]), 5, 2);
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

Deno.test("a budget of trials is never passed, and one of tokens only by a trial dearer than all before", async () => {
  const trials = fc.array(fc.integer({ min: 1, max: 100 }), { minLength: 1, maxLength: 30 });
  const limit = (max: number) => fc.integer({ min: 1, max });
  await fc.assert(
    fc.asyncProperty(limit(30), limit(1500), limit(8), trials, async (most, tokens, jobs, open) => {
      const settings = { budget_trials: most, budget_tokens: tokens };
      const spending = spendingOf([{ settings, spent_usd: 0 }]);
      const budget = new RunBudget(spending, 5, jobs);
      // The dearest first, so that each later one is covered by what was set aside.
      const queue = open.toSorted((a, b) => b - a);
      const [dearest] = queue;
      const used: number[] = [];
      await Promise.all(Array.from({ length: jobs }, async () => {
        for (let need = queue.shift(); need !== undefined; need = queue.shift()) {
          const cap = await budget.enter();
          if (cap === undefined) return;
          for (let tick = 0; tick < need; tick++) await Promise.resolve();
          used.push(budget.leave(cap, { cost: undefined, tokens: need }).tokens);
        }
      }));
      const total = used.reduce((a, b) => a + b);
      assert.ok(used.length <= most && total <= Math.max(tokens, dearest));
      assert.ok(
        budget.stopped
          ? used.length === most || total + dearest > tokens
          : used.length === open.length,
      );
    }),
    { seed: 1, numRuns: 300 },
  );
});

Deno.test("trials that a usage limit strikes together make one pause, and spend no trial", async () => {
  const notices: string[] = [];
  const spending = spendingOf([{ settings: { budget_trials: 8 }, spent_usd: 0 }]);
  const limit = new UsageLimit(3600, (text) => notices.push(text));
  const budget = new RunBudget(spending, 5, 8, undefined, limit);
  const resets = Date.now() + 600_000;
  const failure = { kind: "harness", message: "Limit", refusal: "usage_limit", resets } as const;
  const caps = await Promise.all(Array.from({ length: 8 }, () => budget.enter()));
  assert.ok(caps.every((cap) => budget.leave(cap!, { cost: 0, failure }).cut));
  assert.deepEqual([notices.length, spending.trials.spent, budget.stopped], [1, 0, undefined]);

  const waiting = budget.enter();
  budget.stop({ reason: "interrupted", message: "Interrupted" });
  assert.equal(await waiting, undefined);
});
