// Rewrites of one section, and several models, in one eval. A shell script stands for the harness.
import assert from "node:assert/strict";
import { listFolder } from "../src/platform/files.ts";
import {
  FAKE,
  fakeHarness,
  RULE,
  ruleRepo,
  RUNS,
  scenario,
  scores,
  starts,
  suite,
} from "./support/eval.ts";
import { TestRepo } from "./support/repo.ts";

const ID = "rule.claude-money";
const WORDINGS = "evals/rule-claude-money/wordings";
const OLD = "Amounts of money are kept in a careful way, as the finance team once asked of us all.";
const RULES = `# Shop\n\n## Money\n\n${OLD}\n\n## Dates\n\nUse UTC.\n`;
const scenarios = (count: number) => Array.from({ length: count }, (_, at) => scenario(`S${at}`));

async function shop(count: number, files: Record<string, string> = {}): Promise<TestRepo> {
  const repo = TestRepo.create({ "CLAUDE.md": RULES, ...files });
  await repo.ok("adopt", "--yes");
  repo.write("evals/rule-claude-money/scenarios.yaml", suite(ID, scenarios(count)));
  repo.commit("Adopt");
  fakeHarness(
    repo,
    `cat CLAUDE.md .claude/rules/* 2> /dev/null | tr -d '\\r' | tr -s '\\n' '|' >> "$base/seen.$n"
    grep -qs CENTS CLAUDE.md && touch done; finish 0.1`,
  );
  return repo;
}

/** The different instructions that trials were given. */
function seen(repo: TestRepo): string[] {
  const names = listFolder(repo.base).filter((name) => name.startsWith("seen."));
  return [...new Set(names.map((name) => repo.read(`../${name}`)))].sort();
}

Deno.test("wordings are played in place, kept out of the evidence, and the winner is put to use", async () => {
  using repo = await shop(8, { "CLAUDE.md": RULES.replaceAll("\n", "\r\n") });
  await repo.ok("eval", "wording", ID, "sharp");
  assert.equal(repo.read(`${WORDINGS}/sharp.md`), `## Money\n\n${OLD}\n`);
  repo.write(`${WORDINGS}/sharp.md`, "## Money\n\nUse CENTS.\n");
  repo.write(`${WORDINGS}/vague.MD`, "\ufeff\r\nMind the money.\r\n");

  const run = await repo.stone("eval", ID, ...FAKE, "--wordings", "--jobs", "1", "--json");
  const { reports: [report], runs: [{ result_file }], comparison_files } = JSON.parse(run.stdout);
  assert.deepEqual(seen(repo), [
    "# Shop|## Dates|Use UTC.|",
    `# Shop|## Money|${OLD}|## Dates|Use UTC.|`,
    "# Shop|## Money|Mind the money.|## Dates|Use UTC.|",
    "# Shop|## Money|Use CENTS.|## Dates|Use UTC.|",
  ]);
  assert.deepEqual(scores(report.wordings), {
    with: "0/8",
    sharp: "8/8",
    vague: "0/8",
    without: "0/8",
  });
  assert.deepEqual(
    report.wordings.comparisons.map((one) => `${one.variant} ${one.baseline} ${one.verdict}`),
    [
      "sharp with helps",
      "vague with inconclusive",
      "sharp without helps",
      "vague without inconclusive",
      "sharp vague helps",
    ],
  );
  assert.equal(report.wordings.best, "sharp");
  assert.deepEqual([report.verdict, scores(report)], ["inconclusive", {
    with: "0/8",
    without: "0/8",
  }]);
  assert.doesNotMatch(
    repo.read(result_file) + repo.read(result_file.replace(/md$/, "json")),
    /sharp/,
  );
  assert.match(repo.read(comparison_files[0]), /\| sharp minus current text \| better \| \+100 \|/);

  const saved = await repo.ok("eval", "report", "--save", "--html", "../page.html");
  assert.match(saved.stdout, /The wording sharp beats the current text/);
  assert.deepEqual(listFolder(repo.path("evals/results/comparisons")).length, 1);
  await repo.ok("render");
  assert.doesNotMatch((await repo.ok("list", "--json")).stdout, /helps|stale": "/);

  await repo.ok("eval", "wording", ID, "sharp", "--use");
  assert.equal(repo.read("CLAUDE.md"), RULES.replace(OLD, "Use CENTS.").replaceAll("\n", "\r\n"));
  assert.deepEqual(listFolder(repo.path(WORDINGS)), ["previous.md", "vague.MD"]);
  await repo.ok("render");
  const after = JSON.parse((await repo.ok("eval", ID, ...FAKE, "--json")).stdout).reports[0];
  assert.deepEqual([after.verdict, scores(after.evidence)], ["helps", {
    with: "8/8",
    without: "0/8",
  }]);
  assert.equal(after.wordings, undefined);
  assert.equal(starts(repo).length, 32 + 8, "the baseline is reused, and no wording is played");

  await repo.ok("eval", "wording", ID, "previous", "--use");
  assert.equal(repo.read("CLAUDE.md"), RULES.replaceAll("\n", "\r\n"));
});

Deno.test("a named wording lacks the copies of the old text, and its run can be resumed", async () => {
  using repo = await shop(2, { ".claude/rules/money.md": `## Money\n\n${OLD}\n` });
  repo.write(`${WORDINGS}/longer.md`, `${OLD} Use CENTS.\n`);
  repo.write(`${WORDINGS}/unplayed.md`, "Not this one.\n");
  const flags = [...FAKE, "--variant", "longer", "--jobs", "1"];
  assert.equal((await repo.stone("eval", ID, ...flags, "--budget-trials", "2")).code, 2);
  const resumed = await repo.stone("eval", "--resume", "--budget-trials", "9", "--json");
  const { wordings } = JSON.parse(resumed.stdout).reports[0];
  assert.deepEqual(scores(wordings), { with: "0/2", longer: "2/2", without: "0/2" });
  assert.ok(seen(repo).includes(`# Shop|## Money|${OLD} Use CENTS.|## Dates|Use UTC.|`));
});

Deno.test("a wording that could not take the section's place is refused before any trial", async () => {
  using repo = await shop(2);
  const refusal = async (...args: string[]): Promise<string> => {
    const { code, stderr } = await repo.stone("eval", ...args);
    assert.notEqual(code, 0);
    return stderr;
  };
  assert.match(await refusal(ID, ...FAKE, "--wordings"), /holds no \.md file/);
  assert.match(await refusal("wording", ID, "../up"), /must be up to 40 letters/);
  const faults: [string, string, RegExp][] = [
    ["without", "Text.", /without\.md.*is reserved/s],
    ["empty", " \n", /The wording is empty/],
    ["same", OLD, /the same as the text/],
    ["two", "One.\n\n## Another\n\nTwo.", /would not be one section/],
    ["fence", "```\nOpen.", /would change rule\.claude-dates as well/],
  ];
  for (const [name, text, message] of faults) {
    repo.write(`${WORDINGS}/${name}.md`, text);
    assert.match(await refusal(ID, ...FAKE, "--wordings"), message);
    repo.remove(`${WORDINGS}/${name}.md`);
  }
  repo.write(`${WORDINGS}/mine.md`, "```\nOpen.");
  assert.match(await refusal("wording", ID, "mine"), /is there already/);
  assert.match(await refusal("wording", ID, "mine", "--use"), /close each code fence/);
  assert.match(await refusal(ID, ...FAKE, "--variant", "mien"), /mine/);
  assert.deepEqual([repo.read("CLAUDE.md"), starts(repo)], [RULES, []]);
});

Deno.test("two models are one report, here on wordings of a generated rule", async () => {
  using repo = ruleRepo(scenarios(6));
  await repo.ok("eval", "wording", RULE, "mute");
  repo.edit("evals/rule-marker/wordings/mute.md", (text) => text.replace("MARKER", "sign"));
  fakeHarness(
    repo,
    `case "$*" in *" new "*) touch done;; esac; grep -qs MARKER AGENTS.md && touch done; finish 0.1`,
  );
  const flags = ["--harness", "claude-code", "--model", "old,new", "--wordings", "--json"];
  const run = JSON.parse((await repo.ok("eval", RULE, ...flags)).stdout);
  const [{ models, differences: [gap] }] = run.models;
  assert.deepEqual(models.map((one) => [one.name, one.verdict, scores(one)]), [
    ["new", "inconclusive", { mute: "6/6", with: "6/6", without: "6/6" }],
    ["old", "helps", { mute: "0/6", with: "6/6", without: "0/6" }],
  ]);
  assert.deepEqual([gap.model, gap.pass.difference, gap.effect.difference], ["old", 0, 1]);
  const sentence = /The component does more for old than for new/;
  assert.match(repo.read(run.comparison_files[0]), sentence);
  assert.equal(run.comparison_files.length, 1);
  assert.match((await repo.ok("eval", "report", RUNS)).stdout, sentence);
});
