// A repo whose sections have a known worth, and an agent that treats them so. No model is involved.
import { toYaml } from "../../src/platform/yaml_edit.ts";
import { fakeHarness, suite } from "./eval.ts";
import { CONFIG, TestRepo } from "./repo.ts";

export const POOL = "evals/audit/scenarios.yaml";

/** Each section's title, its text, and the word that an agent which follows it echoes. */
const SECTIONS = [
  ["Lint", "Run the linter before you finish. OBEY-LINT", "lint"],
  ["Tests", "Run the tests before you finish.", "tests"],
  ["Changelog", "Add a line to the changelog for each change.", "changelog"],
  ["Format", "Run the formatter on what you wrote. OBEY-FORMAT", "format"],
  ["Style", "Our style is whatever the formatter gives, so use it. OBEY-FORMAT", "format"],
  ["Secrets", "Never print or commit a secret or a password."],
];

/** The command of an agent that obeys Lint and the two twins, tests anyway, and ignores Changelog. */
export function plantedCommand(instructions: string): string {
  return [
    "echo tests",
    instructions.includes("OBEY-LINT") && "echo lint",
    instructions.includes("OBEY-FORMAT") && "echo format",
    "touch done",
  ].filter(Boolean).join(" && ");
}

export function probe(id: string, more: object = {}): object {
  const expect = [{ check: "file_exists", path: "done" }];
  return { id, files: { "src/a.txt": "a\n" }, prompt: `Task ${id}`, expect, ...more };
}

/** The adopted and committed repo, with a check for each section and a pool of so many scenarios. */
export async function plantedRepo(scenarios: number, config = ""): Promise<TestRepo> {
  const repo = TestRepo.create({
    ".cornerstone/config.yaml": `${CONFIG}components: {"*": off}\neval: {retry_seconds: 0${
      config && `, ${config}`
    }}\n`,
    "CLAUDE.md": SECTIONS.map(([title, text]) => `## ${title}\n\n${text}\n`).join("\n"),
    [POOL]: suite("audit", Array.from({ length: scenarios }, (_, index) => probe(`s${index}`))),
  });
  await repo.ok("adopt", "--yes");
  for (const [title, , word] of SECTIONS.filter((section) => section[2])) {
    const name = `claude-${title.toLowerCase()}`;
    const checks = [{ name: `runs-${word}`, always: { run: `echo ${word}` } }];
    repo.write(`evals/rule-${name}/behaviour.yaml`, toYaml({ component: `rule.${name}`, checks }));
  }
  repo.commit("Plant");
  return repo;
}

/** Makes the stand-in of `fakeHarness` that agent, at `usd` a trial. It runs `first` beforehand. */
export function plantedHarness(repo: TestRepo, usd = 0.01, first = ""): void {
  fakeHarness(
    repo,
    `${first}
did="echo tests"
grep -qs OBEY-LINT CLAUDE.md && did="$did && echo lint"
grep -qs OBEY-FORMAT CLAUDE.md && did="$did && echo format"
touch done
echo '{"type":"system","subtype":"init"}'
echo '{"type":"assistant","message":{"id":"m","content":[{"type":"tool_use","id":"t","name":"Bash","input":{"command":"'"$did"'"}}]}}'
echo '{"type":"user","message":{"content":[{"type":"tool_result","tool_use_id":"t","content":"ok"}]}}'
finish ${usd}`,
  );
}

/** `<decision> <cause>` of each component, by the last word of its id. */
export function decisions({ components }): Record<string, string> {
  return Object.fromEntries(
    components.map(({ id, decision, cause }) => [id.split("-").at(-1), `${decision} ${cause}`]),
  );
}
