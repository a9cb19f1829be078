import assert from "node:assert/strict";
import * as fc from "fast-check";
import { type PastSession, withoutCopies } from "./copies.ts";
import { type SessionCounts, tally } from "./counts.ts";
import type { Digest } from "./digest.ts";
import { joinSaved } from "./save.ts";
import { readSavedSessions, savedFiles } from "./saved.ts";

/** A session in which each step is one reply that uses the skill. A fork repeats its parent's steps. */
function digest(id: string, steps: readonly number[]): Digest {
  const tokens = { input: 1, output: 1, cache_read: 0, cache_write: 0 };
  return {
    harness: "any",
    id,
    file: id,
    start: steps[0],
    end: steps.at(-1),
    acted: true,
    shows: [],
    skipped: 0,
    offered: {},
    replies: steps.map((at) => ({ id: `reply-${at}`, at, ...tokens })),
    signs: steps.map((at) => ({ type: "skill", name: "a", at, key: `call-${at}` })),
    occasions: [],
    blind: [],
  };
}

function countsOf({ signs }: PastSession): SessionCounts {
  const uses = { "skill.a": { marks: signs.map(({ key }) => key!), last: "" } };
  return { day: "", offered: ["skill.a"], loaded: [], uses, checks: {} };
}

const action = fc.tuple(fc.constantFrom("start", "grow", "fork", "expire"), fc.nat(5));

Deno.test("however sessions grow, fork and expire between saves, each use is saved once", async () => {
  await fc.assert(
    fc.property(fc.array(action, { maxLength: 14 }), (actions) => {
      const stored: { id: string; steps: number[] }[] = [];
      const files = new Map<string, string>();
      const saved = () =>
        readSavedSessions({
          list: () => [...files.keys()].map((path) => path.split("/").at(-1)!),
          read: (path) => files.get(path),
        }, []);
      let made = 0;
      for (const [what, choice] of actions) {
        const index = choice % stored.length;
        const steps = stored[index]?.steps;
        if (what === "start" || !steps) stored.push({ id: `s${made}`, steps: [made++] });
        else if (what === "fork") stored.push({ id: `s${made}`, steps: [...steps, made++] });
        else if (what === "grow") steps.push(made++);
        else stored.splice(index, 1);
        const sessions = withoutCopies(stored.map(({ id, steps }) => digest(id, steps)));
        for (const { path, after } of savedFiles(joinSaved(sessions, saved(), countsOf).unsaved)) {
          files.set(path, after!);
        }
        assert.equal(tally("skill.a", saved()).uses, made);
        assert.deepEqual(joinSaved(sessions, saved(), countsOf).unsaved, []);
      }
    }),
    { seed: 1, numRuns: 300 },
  );
});
