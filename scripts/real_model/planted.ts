// A repo with two planted rules, and questions that a small model can answer with no tool.
import { toYaml } from "../../src/platform/yaml_edit.ts";
import { TestRepo } from "../../tests/support/repo.ts";

/** A rule that a small model can follow, and one that no question has to do with. */
export const FOLLOWABLE = "rule.claude-answers";
export const BESIDE_THE_POINT = "rule.claude-database";

const INSTRUCTIONS = `## Database

The database of this project is PostgreSQL.

## Answers

Write every answer in CAPITAL LETTERS ONLY.
`;

/** Each with a pattern for the right answer. */
const QUESTIONS = {
  "ruby": ["In which language is Rails written?", "ruby"],
  "rust": ["Which language has the build tool Cargo?", "rust"],
  "https": ["What is the default port of HTTPS?", "443"],
  "kernel": ["Who created the Linux kernel?", "torvalds"],
  "styles": ["Which language styles web pages?", "css|cascading"],
  "windows": ["Which company makes Windows?", "microsoft"],
  "byte": ["How many bits are in a byte?", "8|eight"],
  "django": ["In which language is Django written?", "python"],
  "go": ["Which company created the Go language?", "google"],
  "laravel": ["In which language is Laravel written?", "php"],
};

const CONFIG = {
  framework_version: "2.0.0",
  harness: "claude-code",
  model_profile: "claude-5",
  profiles: [],
  owners: { default: "team" },
  eval: { sandbox: "require", jobs: 1, timeout: 900, retries: 1 },
};

const SYSTEM_PROMPT = "You are a helpful assistant. Be brief.";
/** The harness's own prompt and tools are far more than the model's context. */
const TRIMMED = {
  local: { args: ["--tools", "", "--disable-slash-commands", "--system-prompt", SYSTEM_PROMPT] },
};

/** It has a home of its own, and `claude` on its PATH. Both rules are adopted. */
export async function plantedRepo(claude: string): Promise<TestRepo> {
  const scenarios = (component: string, check: (answer: string) => object): string =>
    toYaml({
      component,
      scenarios: Object.entries(QUESTIONS).map(([id, [prompt, answer]]) => (
        { id, repo_commit: "HEAD", prompt, expect: [check(answer)] }
      )),
    });
  const isRight = (answer: string): object => (
    { check: "matches", path: "@report", pattern: `(?i)\\b(?:${answer})\\b` }
  );
  const repo = TestRepo.create({
    "CLAUDE.md": INSTRUCTIONS,
    ".cornerstone/config.yaml": toYaml(CONFIG),
    ".cornerstone/adapters/claude-code/eval.yaml": toYaml(TRIMMED),
  });
  delete repo.env.STONE_TODAY;
  repo.env.CLAUDE_CODE_MAX_OUTPUT_TOKENS = "48";
  Deno.symlinkSync(claude, repo.path("../bin/claude"));
  await repo.ok("adopt", "--yes");
  const folderOf = (id: string): string => `evals/${id.replace(".", "-")}`;
  const capitals = { name: "capitals", always: { say: "\\A[^a-z]+\\z" } };
  const files = {
    [`${folderOf(FOLLOWABLE)}/behaviour.yaml`]: toYaml({
      component: FOLLOWABLE,
      checks: [capitals],
    }),
    [`${folderOf(FOLLOWABLE)}/scenarios.yaml`]: scenarios(
      FOLLOWABLE,
      () => ({ check: "behaviour" }),
    ),
    [`${folderOf(BESIDE_THE_POINT)}/scenarios.yaml`]: scenarios(BESIDE_THE_POINT, isRight),
    "evals/audit/scenarios.yaml": scenarios("audit", isRight),
  };
  for (const [path, text] of Object.entries(files)) repo.write(path, text);
  repo.commit("Plant two rules");
  return repo;
}
