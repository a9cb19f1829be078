// `adopt` on one instruction file: ten times the sections may take ten times as long, and no more.
import assert from "node:assert/strict";
import type { Bench, Contender } from "./_suite.ts";

function section(number: number): string {
  return `## Rule ${number}

Before you change part ${number}, read \`src/part-${number}.ts\` and run its tests.

- Keep the functions of part ${number} short, and name each for what it does.

\`\`\`sh
# Only the tests of this part
npm test -- part-${number}
\`\`\`
`;
}

export default async function (bench: Bench): Promise<void> {
  const contender = async (count: number): Promise<Contender> => {
    const sections = Array.from({ length: count }, (_, index) => section(index + 1));
    const repo = bench.repo({ "AGENTS.md": sections.join("\n") });
    const args = ["adopt", "--yes", "--owner", "team-web"];
    await bench.prepare(repo, ...args);
    assert.equal(JSON.parse(await bench.prepare(repo, "list", "--json")).components.length, count);
    const reset = (): unknown => repo.git("clean", "-fdxq");
    return { name: `stone on ${count}`, repo, argv: [bench.stone, ...args], reset };
  };
  const small = await contender(100);
  await bench.compare({ work: "`adopt`, 100 sections", stone: small });
  await bench.compare({
    work: "`adopt`, 1,000 sections",
    stone: await contender(1000),
    against: [{ ...small, target: { within: 10 } }],
  });
}
