// `usage` beside ccusage, which reads only the tokens: a first run, a second one, and how it grows.
import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { removeTree } from "../../src/platform/files.ts";
import { generateSessions } from "./_sessions.ts";
import type { Bench, Contender } from "./_suite.ts";

const MAX_MIB = 200;

const FILES = {
  "CLAUDE.md": "# Shop\n\n## Testing\n\nRun `npm test` before each commit.\n\n" +
    "## Style\n\nKeep functions short.\n",
  ".claude/skills/release/SKILL.md": "---\nname: release\ndescription: Cut a release.\n---\nTag.\n",
  ".claude/agents/reviewer.md": "---\nname: reviewer\ndescription: Review a diff.\n---\nRead.\n",
  "evals/rule-claude-testing/behaviour.yaml": `component: rule.claude-testing
checks:
  - name: tests-before-commit
    when: { run: git commit }
    preceded_by: { run: npm test }
    since: { edit: "src/**" }
`,
};

export default async function (bench: Bench): Promise<void> {
  let smaller: Contender | undefined;
  for (const megabytes of [40, 400]) {
    const { first, second, ccusage } = await contenders(bench, megabytes);
    await bench.compare({
      work: `\`usage\`, ${megabytes} MB of sessions, first run`,
      stone: first,
      against: [
        { ...ccusage, target: { within: 3 } },
        ...smaller ? [{ ...smaller, target: { within: 10 } }] : [],
      ],
      maxMiB: MAX_MIB,
    });
    await bench.compare({
      work: `\`usage\`, ${megabytes} MB of sessions, second run`,
      stone: second,
      against: [{ ...ccusage, target: { faster: 1 } }],
      maxMiB: MAX_MIB,
    });
    smaller = first;
  }
}

/** Both programs must first give the totals that the sessions were generated with. */
async function contenders(
  bench: Bench,
  megabytes: number,
): Promise<Record<"first" | "second" | "ccusage", Contender>> {
  const repo = bench.repo(FILES);
  const tokens = generateSessions(repo.env.HOME, repo.root, megabytes * 1e6);
  const report = JSON.parse(await bench.prepare(repo, "usage", "--json"));
  assert.deepEqual(report.tokens, tokens);
  assert.ok(
    report.components.some(({ checks }: { checks: { occasions: number }[] }) =>
      checks.some(({ occasions }) => occasions > 0)
    ),
  );

  // Its own binary, without npm's launcher.
  const platform = `${Deno.build.os}-${Deno.build.arch === "x86_64" ? "x64" : "arm64"}`;
  const home = dirname(dirname(await bench.peer("ccusage")));
  const program = join(home, `node_modules/@ccusage/ccusage-${platform}/bin/ccusage`);
  Deno.chmodSync(program, 0o755);
  const argv = [program, "claude", "daily", "--offline", "--json"];
  const { totals } = JSON.parse((await repo.run(argv)).stdout);
  assert.deepEqual({
    input: totals.inputTokens,
    output: totals.outputTokens,
    cache_read: totals.cacheReadTokens,
    cache_write: totals.cacheCreationTokens,
  }, tokens);

  const second = { name: `stone on ${megabytes} MB`, repo, argv: [bench.stone, "usage", "--json"] };
  return {
    first: { ...second, reset: () => removeTree(join(repo.env.HOME, ".cache/stone")) },
    second,
    ccusage: { name: "ccusage", repo, argv },
  };
}
