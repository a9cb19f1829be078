// scripts/deno task bench [topic...] [--runs N]
// Compiles stone, runs scripts/bench/<topic>.ts and prints a Markdown table. A miss exits 1.
import { cpus } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { listFolder, removeTree } from "../src/platform/files.ts";
import { TestRepo } from "../tests/support/repo.ts";
import { measure } from "./bench/_measure.ts";
import type { Bench, Topic } from "./bench/_suite.ts";
import { markdownTable, type Row, rowOf, rowsOf } from "./bench/_table.ts";
import { chooseRoute, compileEmpty, compileStone } from "./build/binary.ts";
import { ROOT } from "./build/run.ts";
import { install } from "./tools.ts";

const NO_TELEMETRY = {
  DO_NOT_TRACK: "1",
  OPENSPEC_TELEMETRY: "0",
  NO_UPDATE_NOTIFIER: "1",
  CI: "true",
};

const { values, positionals } = parseArgs({
  args: Deno.args,
  options: { runs: { type: "string" } },
  allowPositionals: true,
});
const known = listFolder(join(ROOT, "scripts/bench")).filter((name) => /^[a-z].*\.ts$/.test(name))
  .map((name) => name.replace(/\.ts$/, ""));
const unknown = positionals.find((name) => !known.includes(name));
if (unknown) {
  console.error(`Cannot find the topic "${unknown}": choose from ${known.join(", ")}`);
  Deno.exit(2);
}

const folder = Deno.makeTempDirSync({ prefix: "stone-bench-" });
const [stone, empty] = [join(folder, "stone"), join(folder, "empty")];
const repos: TestRepo[] = [];
const rows: Row[] = [];
addEventListener("unload", () => [folder, ...repos.map(({ base }) => base)].forEach(removeTree));

const bench: Bench = {
  stone,
  repo(files) {
    const repo = TestRepo.create(files);
    repos.push(repo);
    repo.remove("../bin/stone");
    Deno.symlinkSync(stone, repo.path("../bin/stone"));
    Object.assign(repo.env, NO_TELEMETRY);
    return repo;
  },
  async prepare(repo, ...args) {
    const { code, stdout, output } = await repo.run([stone, ...args]);
    if (code === 0) return stdout;
    throw new Error(`Cannot prepare with "stone ${args.join(" ")}":\n${output}`);
  },
  empty: (target) => ({ name: "an empty program", repo: bench.repo(), argv: [empty], target }),
  peer: install,
  record: (finding) => void rows.push(rowOf(finding)),
  async compare(comparison) {
    console.error(`Measuring: ${comparison.work}`);
    const contenders = [{ ...comparison.stone, name: "stone" }, ...comparison.against ?? []];
    const runs = Number(values.runs) || comparison.runs;
    rows.push(...rowsOf(comparison, await measure(contenders, await install("time"), runs)));
  },
};

const route = await chooseRoute();
await compileStone(stone, route);
await compileEmpty(empty, route);
for (const name of positionals.length > 0 ? positionals : known) {
  const topic: Topic = (await import(`./bench/${name}.ts`)).default;
  await topic(bench);
}

console.log(`Median wall time and peak memory. Compiled by the ${route} route, and run on`);
console.log(`${Deno.build.target} with ${cpus().length} cores (${cpus()[0].model}).\n`);
console.log(markdownTable(rows));
Deno.exit(rows.some(({ missed }) => missed) ? 1 : 0);
