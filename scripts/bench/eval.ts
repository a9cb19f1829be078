// What the runner itself costs: the harness is a shell script that writes one file and ends.
import {
  FAKE,
  fakeHarness,
  RULE,
  RULE_FILE,
  ruleText,
  RUNS,
  scenario,
  SCENARIOS,
  suite,
} from "../../tests/support/eval.ts";
import { CONFIG } from "../../tests/support/repo.ts";
import type { Bench } from "./_suite.ts";

const SECONDS_A_TRIAL = 0.15;
/** The same for both sizes, and close to what the smaller takes, so that growth fails it. */
const MIB = 140;

export default async function (bench: Bench): Promise<void> {
  const files = Object.fromEntries(
    Array.from({ length: 30 }, (_, n) => [`src/file_${n}.txt`, `${n}\n`.repeat(200)]),
  );
  const expect = [
    { check: "unchanged", paths: ["src/"] },
    { check: "matches", path: "@report", pattern: "done" },
  ];
  const repo = bench.repo({
    ".cornerstone/config.yaml": CONFIG,
    [RULE_FILE]: ruleText("Leave the marker."),
    [SCENARIOS]: suite(RULE, [..."abcde"].map((id) => scenario(id, { files, expect }))),
  });
  fakeHarness(repo, "echo text > notes.txt; finish 0.01 Done");
  for (const [trials, runs] of [[100, 3], [1000, 1]]) {
    await bench.compare({
      work: `\`eval\`, ${trials.toLocaleString("en")} trials one after another, 30 files`,
      stone: {
        repo,
        argv: [bench.stone, "eval", RULE, ...FAKE, "--jobs", "1", "--trials", String(trials / 10)],
        reset: () =>
          [RUNS, "evals/results", "../starts"].filter((path) => repo.has(path)).map((path) =>
            repo.remove(path)
          ),
      },
      maxSeconds: trials * SECONDS_A_TRIAL,
      maxMiB: MIB,
      runs,
    });
  }
}
