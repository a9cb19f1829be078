// STONE_TEST_ENTRY=<a release's binary> scripts/deno run -A scripts/pin_release.ts
// Stores a small repo and the command line as that release has them, for tests/releases_test.ts.
import { join } from "node:path";
import {
  BASE,
  fieldsOf,
  flagsByCommand,
  installStandIn,
  PINS,
  STAND_IN,
  storedRepo,
} from "../tests/releases/_pin.ts";
import { scenario, suite } from "../tests/support/eval.ts";
import { TestRepo } from "../tests/support/repo.ts";

const INSTRUCTIONS = `# Stationery shop

Prices are whole cents.

## Marker

Leave the MARKER when you finish.

## Old advice

Mail the release notes to the office.

## Style

Keep  functions short. Clean up with \`rm -rf ./build\`.
`;

const FILES = {
  "AGENTS.md": INSTRUCTIONS,
  ".claude/skills/release/SKILL.md":
    "---\nname: release\ndescription: Cut a release.\n---\nFollow steps.txt.\n",
  ".claude/skills/release/steps.txt": "Tag, then push.\n",
  ".claude/skills/invoice/SKILL.md":
    "---\nname: invoice\ndescription: Write an invoice.\n---\nCount in cents.\n",
  ".claude/settings.json": `${
    JSON.stringify({
      hooks: { Stop: [{ hooks: [{ type: "command", command: "sh src/price.sh 1 1" }] }] },
    })
  }\n`,
  ".cornerstone/components/rule.builds.md":
    "---\npurpose: Keep builds clean.\nwhy_not_a_check: It needs judgment.\n---\n## Builds\n\nRun `make clean all` first.\n",
  "src/price.sh": "echo $(($1 * $2))\n",
  "tests/price_test.sh": 'test "$(sh src/price.sh 3 250)" = 750\n',
};

const OWN_KEYS = `models:
  default: [claude-code:scripted-stand-in, codex:scripted-stand-in]
# Ours.
team_notes: Kept by hand
`;

/** Each group starts from the stored repo, and each call in it gets `--json`. */
const CALLS = [
  [
    "list",
    "list --all",
    "check",
    "check --strict",
    "render --check",
    "render --dry-run",
    "adopt --dry-run",
    "doctor",
    "review",
    "review rule.agents-marker",
    "review rule.nothing",
    "metrics --items",
    "metrics --split 2026-01-01",
    "spec check",
    "spec review",
    "personas",
    "list --nope",
  ],
  ["gate --base main~1"],
  [
    "eval report",
    "eval rule.agents-marker --check-only",
    `eval rule.agents-marker ${STAND_IN.join(" ")} --dry-run`,
    `eval rule.agents-marker ${STAND_IN.join(" ")} --scenario S1 --fresh`,
    "eval new rule.builds",
  ],
  [
    "review rule.agents-marker --apply",
    "review rule.agents-old-advice --restore",
    "review skill.release --restore",
    "review rule.agents-style --apply --remove --reason Obsolete",
    "review rule.builds --apply",
    "adopt --forget skill.invoice",
    "render --discard role.tester",
  ],
  [
    "task list --all",
    "task show 2",
    "task resume",
    "task index --check",
    "task step note Noted",
    "task pitfall Rounding",
    "task promote Cents --why Exact",
    "task step close --outcome Passed --state Finished",
    "task pause 2",
    "task new Third",
    "task start 3",
    "task block 3 --on Review",
    "task close 3",
    "task renumber --dry-run",
    "task init",
  ],
  ["metrics record loop --item SHOP-1", "spec new SHOP-2", "setup --yes --dry-run"],
];

async function useIt(repo: TestRepo): Promise<void> {
  const ok = (line: string): Promise<unknown> => repo.ok(...line.split(" "));
  installStandIn(repo);
  await repo.ok(
    ..."setup --yes --harness claude-code,codex --owner shop-team --stele".split(" "),
    ...["--test-command", "sh tests/price_test.sh"],
  );
  repo.edit(".cornerstone/config.yaml", (text) => text + OWN_KEYS);
  await ok("adopt --yes");
  repo.edit(".claude/agents/tester.md", (text) => `${text}\nCheck totals in whole cents.\n`);
  await ok("render --keep role.tester");
  await ok("review rule.agents-old-advice --apply --remove --reason Obsolete");
  await ok("review skill.release --apply --remove --reason Unused");
  await ok("personas init");
  repo.edit("constitution/personas.md", (text) => text.replace(/TODO\((.*?)\)/g, "$1"));

  const scenarios = ["S1", "S2", "S3", "S4", "S5"].map((id) => scenario(id));
  repo.write("evals/rule-agents-marker/scenarios.yaml", suite("rule.agents-marker", scenarios));
  repo.write("evals/rule-agents-style/scenarios.yaml", suite("rule.agents-style", scenarios));
  await repo.stone("eval", "rule.agents-style", ...STAND_IN, ..."--budget 1 --jobs 1".split(" "));
  await repo.ok("eval", "rule.agents-marker", ...STAND_IN, "--trials", "3");
  await ok("render");

  await ok("task new First --goal Begin --start");
  await ok("task close");
  await ok("task new Second --goal Round --start");
  await ok("task step open Edit --intent Round --files src/price.sh --done-when Passes");
  repo.commit("Set up");

  repo.git("switch", "-q", "-c", "feature/SHOP-1");
  await ok("metrics record item --item SHOP-1 --profile single-ticket --driver build=human");
  await ok("metrics record gate G1 --item SHOP-1 --minutes 5");
  await ok("metrics record loop --item SHOP-1");
  await ok("metrics record cost --item SHOP-1 --usd 1.40 --tokens 52000");
  repo.write("src/tax.sh", "echo 0\n");
  repo.commit("Add tax\n\nTicket: SHOP-1\nRole: implementer");
  repo.git("switch", "-q", "main");
  repo.git("merge", "-q", "--no-ff", "-m", "Merge branch 'feature/SHOP-1'", "feature/SHOP-1");
}

using repo = TestRepo.create(FILES);
const version = (await repo.ok("--version")).stdout.trim();
const store = (name: string, content: unknown): void =>
  Deno.writeTextFileSync(
    join(PINS, version, name),
    typeof content === "string" ? content : `${JSON.stringify(content, null, 2)}\n`,
  );

await useIt(repo);
Deno.mkdirSync(join(PINS, version), { recursive: true });
store("history.txt", (await repo.run(["git", "fast-export", "main"])).stdout);
const ignored = repo.git("ls-files", "--others", "--ignored", "--exclude-standard").split("\n");
store(
  "ignored.json",
  Object.fromEntries(ignored.map((path) => [path, repo.read(path).replaceAll(repo.base, BASE)])),
);
store("flags.json", await flagsByCommand(async (words) => (await repo.ok(...words, "-h")).stdout));

const groups = [];
for (const lines of CALLS) {
  using copy = await storedRepo(version);
  const calls = [];
  for (const line of lines) {
    const { code, stdout } = await copy.stone(...line.split(" "), "--json");
    calls.push({ line, code, fields: fieldsOf(JSON.parse(stdout)) });
  }
  groups.push(calls);
}
store("calls.json", groups);
