import assert from "node:assert/strict";
import { join } from "node:path";
import * as fc from "fast-check";
import { canonicalJson } from "../src/platform/data.ts";
import { encodeText } from "../src/platform/encoding.ts";
import { type Problem, StoneError } from "../src/platform/errors.ts";
import { readRows } from "../src/results/read.ts";
import { buildReport } from "../src/results/report.ts";
import { resultText, writeResult } from "../src/results/result_file.ts";
import { parseResult } from "../src/results/result_reader.ts";
import { readResults } from "../src/results/results.ts";
import { noSharedData, SHARED_DATA, TestRepo } from "./support/repo.ts";
import { jsonLines, measure, repeated, row, rowsOf } from "./support/trials.ts";

const DATE = "2026-10-17T09:30:05";
const EXAMPLE = { with: [3, 2, 3, 1, 3], without: [1, 2, 2, 0, 3] };
const parse = (text: string) => parseResult({ path: "r.md", component: "c", model: "m", text });

Deno.test("a result file keeps the older format and reads back", () => {
  using repo = TestRepo.create({}, { git: false });
  const facts = { date: DATE, model: "org/m:1", harness_version: "2.1.0", component_hash: "abc" };
  const measurement = measure(rowsOf(EXAMPLE, 3, { ...facts, scenarios_hash: "def" }));
  const path = writeResult(repo.root, ".cornerstone/eval-runs/a", measurement, 0.1);
  assert.equal(path, "evals/results/20261017-093005-rule.sample-org-m-1.md");
  const lines = repo.read(path).split("\n");
  for (
    const line of [
      "# Eval results: rule.sample",
      "Harness: `sample`.",
      "Model: `org/m:1`. Date: 2026-10-17.",
      "| Scenario | Variant | Trials | pass^k | Outcome | Contract | Cost | Turns | Tool calls | Tool bytes | Tokens in | Cache read | Tokens out | Seconds | Errors |",
      "| S2 | with | 3 | 0 | 0.67 | 1.00 | 0.1000 | — | — | — | — | — | 100 | 2.0 | 0 |",
      "| with | 15 | 0.1000 | 0.0000 | — | — | 0.80 |",
      "Outcome pass rate, with minus without: +0.27.",
      "Cost, with minus without: +0.0000 USD. The difference is within 2 standard errors (SE 0.0000).",
      "Verdict, with minus without: **inconclusive**, +27 points (95% interval -23 to +66, paired SE 12.5, 5 scenarios).",
    ]
  ) assert.ok(lines.includes(line), line);
  const [stored] = readResults(repo.root);
  assert.equal(canonicalJson(stored.measurement), canonicalJson(measurement));
  assert.equal(stored.folder, ".cornerstone/eval-runs/a");

  assert.equal(writeResult(repo.root, ".cornerstone/eval-runs/a", measurement, 0.1), path);
  const other = measure(rowsOf({ with: [3, 3, 3], without: [0, 0, 0] }, 3, facts));
  assert.notEqual(writeResult(repo.root, ".cornerstone/eval-runs/b", other, 0.1), path);
  assert.equal(readResults(repo.root).length, 2);
});

Deno.test("a scripted result stays in its run's folder", () => {
  using repo = TestRepo.create({}, { git: false });
  const scripted = measure(rowsOf(EXAMPLE, 3, { harness: "scripted", scripted: true, date: DATE }));
  const path = writeResult(repo.root, ".cornerstone/eval-runs/a", scripted, 0.1);
  assert.deepEqual(Object.keys(repo.snapshot()).sort(), [path.replace(/md$/, "json"), path]);
  assert.equal(readResults(repo.root)[0].measurement.scripted, true);
});

Deno.test("a result's data is read however it was saved, and is left out if it is damaged", () => {
  using repo = TestRepo.create({}, { git: false });
  const lost = [
    row({ trial: 4, error: "Timeout", error_kind: "timeout" }),
    row({ trial: 5, error: "No sandbox", error_kind: "harness", sandbox_failure: true }),
  ];
  const measurement = { ...measure([...rowsOf(EXAMPLE, 3), ...lost]), date: DATE };
  const table = writeResult(repo.root, "a", measurement, 0.1);
  assert.match(repo.read(table), /\| with \| 1 \| 1 \(1 sandbox\) \|\n\| without \| 0 \| 0 \|/);
  const path = table.replace(/md$/, "json");
  const json = repo.read(path);
  const read = (content: string | undefined) => {
    if (content === undefined) repo.remove(path);
    else repo.write(path, content);
    const warnings: Problem[] = [];
    const [stored] = readResults(repo.root, warnings);
    return stored ? canonicalJson(stored.measurement) : warnings[0].message;
  };
  const formatted = JSON.stringify({ ...JSON.parse(json), note: "Ours" }, null, "\t");
  assert.equal(read(`\ufeff${formatted.replaceAll("\n", "\r\n")}`), canonicalJson(measurement));
  assert.match(read(json.replace('"version": 1', '"version": 2')), /later release/);
  assert.match(read(json.replace('"trial":1', '"trial":-1')), /trial" must be at least 1/);
  assert.doesNotMatch(read(json.slice(0, 500)), /cells/);
  assert.match(read(undefined), /its data .* is missing/);
});

Deno.test({ name: "both older layouts give verdicts", ignore: noSharedData }, () => {
  const warnings: Problem[] = [];
  const found = readResults(join(SHARED_DATA, "cornerstone"), warnings)
    .map(({ measurement }) => buildReport(measurement, 0.1));
  assert.deepEqual(warnings, []);
  assert.deepEqual(
    found.map(({ date, harness, verdict, comparisons }) => [
      date,
      harness,
      verdict,
      comparisons.map(({ variant, effect }) => `${variant} ${effect!.toFixed(2)}`).join(", "),
    ]),
    [
      ["2026-10-18", "unknown", "inconclusive", "with 0.00"],
      ["2026-10-23", "unknown", "inconclusive", "current 0.42, short 0.42, always 0.25"],
      ["2026-11-09", "opencode", "inconclusive", "with 0.50"],
    ],
  );
  assert.equal(found[0].comparisons[0].too_easy, true);
  assert.equal(found[0].comparisons[0].cost_usd?.difference, -0.0825);
});

Deno.test("any counts and names survive a result file", async () => {
  const name = fc.string({ unit: fc.constantFrom(..."a1|\\*_`<&é"), minLength: 1, maxLength: 6 });
  const size = fc.constantFrom(1, 3, 7, 150);
  await fc.assert(
    fc.property(name, size, fc.nat(150), fc.nat(3), (scenario, trials, passes, errors) => {
      const failed = { error: "x", error_kind: "harness" } as const;
      const measurement = measure([
        ...rowsOf({ with: [passes], without: [0] }, trials),
        ...repeated(0, errors).map((_, n) => row({ ...failed, trial: 200 + n })),
      ].map((one) => ({ ...one, scenario })));
      const counts = ({ cells }: typeof measurement) =>
        cells.map(({ scenario, variant, trials, errors, outcome, contract, flawless }) => (
          { scenario, variant, trials, errors, outcome, contract, flawless }
        ));
      const text = resultText({ ...measurement, date: DATE }, 0.1);
      assert.deepEqual(counts(parse(text).measurement), counts(measurement));
    }),
    { seed: 2, numRuns: 40 },
  );
});

Deno.test("a damaged result file is read or refused, and never gives a broken figure", async () => {
  const text = resultText({ ...measure(rowsOf(EXAMPLE, 3)), date: DATE }, 0.1);
  const piece = fc.constantFrom("", "|", "\n", "-1", "9e99", "999", "—", "\\", "NaN");
  await fc.assert(
    fc.property(fc.nat(1100), fc.nat(8), piece, (at, drop, insert) => {
      try {
        const { measurement } = parse(text.slice(0, at) + insert + text.slice(at + drop));
        assert.ok(buildReport(measurement, 0.1).interval.every((end) => Math.abs(end) <= 1));
      } catch (error) {
        assert.ok(error instanceof StoneError && error.problems[0].line! > 0, String(error));
      }
    }),
    { seed: 3, numRuns: 150 },
  );
});

Deno.test("rows are read however the file was saved, and a torn one is skipped", () => {
  using repo = TestRepo.create({}, { git: false });
  const rows = rowsOf({ with: repeated(2, 100) }, 3, { model: "é😀" });
  const text = jsonLines(rows);
  const read = (content: string | Uint8Array, warnings: Problem[] = []) => {
    repo.write("runs.jsonl", content);
    return JSON.parse(
      JSON.stringify([...readRows(repo.path("runs.jsonl"), (p) => warnings.push(p))]),
    );
  };
  const crlf = text.replaceAll("\n", "\r\n");
  for (
    const saved of [
      text.trimEnd(),
      `\ufeff${crlf}`,
      encodeText(crlf, { charset: "utf-16le", bom: true }),
    ]
  ) {
    assert.deepEqual(read(saved), rows);
  }
  const warnings: Problem[] = [];
  assert.equal(read(crlf.slice(0, -20), warnings).length, 299);
  assert.deepEqual(warnings.map(({ line }) => line), [300]);
  for (
    const bad of ["# Eval results", "[1]", '{"scenario": "a"}', JSON.stringify(row({ trial: 0 }))]
  ) {
    assert.throws(
      () => read(`${text}${bad}\n`),
      (error: StoneError) => error.problems[0].line === 301,
    );
  }
});

Deno.test("rows of the Python Cornerstone get a component and a kind of error", () => {
  using repo = TestRepo.create({}, { git: false });
  const path = "20261018-085807-role-tester/runs.jsonl";
  const errors = [
    "",
    "timeout after 1800 s",
    "exit 1",
    "API Error: request timed out",
    "max budget",
  ];
  const usage = { cost_usd: null, seconds: 1 };
  repo.write(
    path,
    jsonLines(
      errors.map((error) => ({ scenario: 1, variant: "with", trial: 1, checks: [], usage, error })),
    ),
  );
  const rows = [...readRows(repo.path(path))];
  assert.deepEqual(
    rows.map(({ error_kind }) => error_kind),
    [undefined, "timeout", "harness", "harness", "budget"],
  );
  assert.deepEqual([rows[0].component, rows[0].scenario, rows[0].usage], ["role.tester", "1", {
    seconds: 1,
  }]);
  assert.equal(new Set(rows.map(({ run }) => run)).size, 5);
});

Deno.test("a row with any value in any field is read or refused", async () => {
  using repo = TestRepo.create({}, { git: false });
  await fc.assert(
    fc.property(
      fc.constantFrom(...Object.keys(row())),
      fc.jsonValue({ maxDepth: 2 }),
      (key, value) => {
        repo.write("runs.jsonl", jsonLines([{ ...row(), [key]: value }]));
        try {
          buildReport(measure([...readRows(repo.path("runs.jsonl"))]), 0.1);
        } catch (error) {
          assert.ok(error instanceof StoneError, String(error));
        }
      },
    ),
    { seed: 4, numRuns: 150 },
  );
});
