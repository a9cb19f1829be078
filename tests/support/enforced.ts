// A repo that has only adopted its own rules, one of which has behaviour checks.
import { TestRepo } from "./repo.ts";

export const RULE = "rule.agents-testing";
export const RULE_TEXT = "Run the whole suite before each commit, because main is deployed hourly";
export const CHECKS_PATH = "evals/rule-agents-testing/behaviour.yaml";
export const ENFORCED_PATH = `.cornerstone/enforced/${RULE}.yaml`;
export const REPLACE = ["review", RULE, "--apply", "--replace-with-hook"] as const;

export const CHECKS = `component: ${RULE}
checks:
  - name: tests-before-commit
    when: { run: git commit }
    preceded_by: { run: sh tests/run.sh }
    since: { edit: "src/**" } # A change of the docs needs no new run.
  - name: no-force-push
    never: { run: git push --force }
`;

export async function adoptedFor(
  harnesses: readonly string[],
  files: Record<string, string> = {},
): Promise<TestRepo> {
  const repo = TestRepo.create({
    "AGENTS.md": `# Shop\n\n## Testing\n\n${RULE_TEXT}\n\n## Style\n\nPrefer short names.\n`,
    "src/a.js": "",
    "tests/run.sh": "echo 1 failed; exit 1\n",
    ...files,
  });
  await repo.ok("adopt", "--yes");
  repo.edit(
    ".cornerstone/config.yaml",
    (text) => text.replace(/^harness:.*(?:\n +-.*)*/m, `harness: [${harnesses}] # Ours`),
  );
  repo.write(CHECKS_PATH, CHECKS);
  repo.commit("Adopt");
  return repo;
}
