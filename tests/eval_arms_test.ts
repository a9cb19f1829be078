// Arms with many components off or reworded, applied to one scenario's files.
import assert from "node:assert/strict";
import { join } from "node:path";
import { loadProject } from "../src/config/project.ts";
import { type Arm, designOf } from "../src/eval/arms.ts";
import { Templates } from "../src/eval/run/templates.ts";
import type { Scenario } from "../src/eval/scenarios/schema.ts";
import { Session } from "../src/eval/session.ts";
import { readText } from "../src/platform/files.ts";
import { seededRandom } from "../src/platform/random.ts";
import { ruleText } from "./support/eval.ts";
import { TestRepo } from "./support/repo.ts";

Deno.test("any arm has exactly the components that it leaves on, in the words that it gives", async () => {
  const numbers = [...Array(24).keys()];
  using repo = await TestRepo.rendered("", {
    "AGENTS.md": numbers.map((n) => `## Part ${n}\n\nMARK${n}.\n`).join("\n"),
    ".claude/skills/wash/SKILL.md": "---\nname: wash\ndescription: Wash it.\n---\nMARKwash.\n",
    ".cornerstone/components/rule.own.md": ruleText("MARKown."),
  });
  await repo.ok("adopt", "--yes");
  const marks = {
    ...Object.fromEntries(numbers.map((n) => [`rule.agents-part-${n}`, `MARK${n}.`])),
    "skill.wash": "MARKwash.",
    "rule.own": "MARKown.",
  };
  const random = seededRandom(11);
  const arms = [...Array(6).keys()].map((index): Arm => {
    const draws = Object.keys(marks).map((id) => ({ id, draw: Math.floor(random() * 3) }));
    const worded = draws.filter(({ draw }) => draw === 1)
      .map(({ id }) => [id, `## New ${id}\n\nNEW${marks[id]}\n`]);
    const off = draws.filter(({ draw }) => draw === 0).map(({ id }) => id);
    return { name: String(index), off, replaced: Object.fromEntries(worded) };
  });
  const project = loadProject(repo.root);
  const recipe = { project, evalFolder: "", design: designOf(arms), harnesses: ["claude-code"] };
  const scenario = { repo_commit: "HEAD", files: {}, role: "none" } as Scenario;

  await Session.run(async (session) => {
    const templates = new Templates(recipe, session);
    for (const arm of arms) {
      const folder = templates.get(scenario, arm).open();
      const text = ["AGENTS.md", ".claude/skills/wash/SKILL.md"]
        .map((path) => readText(join(folder, path))).join("");
      const wanted = Object.entries(marks).filter(([id]) => !arm.off.includes(id))
        .map(([id, mark]) => id in arm.replaced ? `NEW${mark}` : mark);
      assert.deepEqual(text.match(/\w*MARK\w+\./g)!.sort(), wanted.sort(), arm.name);
      assert.equal(
        readText(join(folder, ".claude/agents/tester.md")),
        repo.read(".claude/agents/tester.md"),
      );
      await session.allowInterrupt();
    }
  });
});
