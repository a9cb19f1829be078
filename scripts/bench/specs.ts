// `spec check` beside OpenSpec on the same requirements. stone also replays the deltas and reads
// the plans and personas behind them, of which OpenSpec has none.
import assert from "node:assert/strict";
import { CONFIG } from "../../tests/support/repo.ts";
import { PERSONAS, planText } from "../../tests/support/specs.ts";
import type { Bench } from "./_suite.ts";

const REQUIREMENTS = [1, 2, 3, 4, 5];

function requirement(n: number, scenarioLevel: string): string {
  const scenarios = ["in stock", "sold out"].map((state) =>
    `${scenarioLevel} Scenario: An item that is ${state}\n\n- **WHEN** a shopper adds ${n} of an item that is ${state}\n- **THEN** the cart shows what it holds\n`
  );
  return [`The shop MUST keep rule ${n} for each cart.\n`, ...scenarios].join("\n");
}

export default async function (bench: Bench): Promise<void> {
  const openspec = await bench.peer("openspec");
  for (const count of [50, 500]) {
    const files: Record<string, string> = {
      ".cornerstone/config.yaml": CONFIG,
      "constitution/personas.md": PERSONAS,
    };
    for (let n = 1; n <= count; n++) {
      files[`docs/plans/SHOP-${n}.md`] = planText("clerk");
      files[`docs/plans/SHOP-${n}.spec.md`] = [
        `---\napply_order: ${n}\n---\n`,
        ...REQUIREMENTS.map((r) =>
          `## ADDED part-${n}.R${r}: Rule ${r}\n\n${requirement(r, "###")}`
        ),
      ].join("\n");
      files[`openspec/specs/part-${n}/spec.md`] = [
        `# part-${n}\n\n## Purpose\n\nSays what part ${n} of the shop does for a shopper who fills a cart.\n\n## Requirements\n`,
        ...REQUIREMENTS.map((r) => `### Requirement: Rule ${r}\n\n${requirement(r, "####")}`),
      ].join("\n");
    }
    const repo = bench.repo(files);
    await bench.prepare(repo, "spec", "sync");
    const argv = [openspec, "validate", "--specs", "--no-interactive"];
    assert.equal(JSON.parse(await bench.prepare(repo, "spec", "check", "--json")).specs, count);
    assert.equal(JSON.parse((await repo.run([...argv, "--json"])).stdout).items.length, count);
    await bench.compare({
      work: `\`spec check\`, ${count} specs`,
      stone: { repo, argv: [bench.stone, "spec", "check"] },
      against: [{ name: "OpenSpec `validate --specs`", repo, argv, target: { faster: 3 } }],
    });
  }
}
