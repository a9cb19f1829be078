// The gate's own checks on a branch of 50 commits, in a repo of 50,000 files and 10,000 commits.
import assert from "node:assert/strict";
import { CONFIG } from "../../tests/support/repo.ts";
import type { Bench } from "./_suite.ts";

const [FILES, COMMITS, BRANCH_COMMITS] = [50_000, 10_000, 50];
const BODY =
  "## Evidence\nRan\n## Decision log\nNone\n## Review findings\nNone\n## Confidence\nHigh\n";

/** Every fifth file is a test. */
function pathOf(index: number): string {
  const folder = `${Math.floor(index / 2500)}/${Math.floor(index / 50) % 50}`;
  return index % 5 === 0 ? `tests/${folder}/${index}.test.js` : `src/${folder}/${index}.js`;
}

/** In the format of `git fast-import`. */
function commit(branch: string, time: number, message: string, files: number[], from = ""): string {
  const data = (text: string): string => `data ${text.length}\n${text}\n`;
  const edits = files.map((index) =>
    `M 644 inline ${pathOf(index)}\n${data(`it("case ${index}", () => {\n  use(${time});\n});\n`)}`
  );
  const author = `committer Test <test@example.invalid> ${1_700_000_000 + time} +0000`;
  return `commit refs/heads/${branch}\n${author}\n${data(message)}${from}${edits.join("")}\n`;
}

export default async function (bench: Bench): Promise<void> {
  const repo = bench.repo({ ".cornerstone/config.yaml": CONFIG });
  await bench.prepare(repo, "render");
  const start = repo.commit("Render");
  const each = FILES / COMMITS;
  const history = Array.from({ length: COMMITS }, (_, n) => {
    const files = Array.from({ length: each }, (_, index) => n * each + index);
    return commit("large", n, `Change ${n}`, files, n === 0 ? `from ${start}\n` : "");
  });
  // The branch starts 200 commits behind its base.
  const branch = Array.from({ length: BRANCH_COMMITS }, (_, n) => {
    const [role, files] = n % 2
      ? ["tester", [n * 900, n * 900 + 5]]
      : ["implementer", [n * 900 + 1, n * 900 + 2]];
    return commit(
      "work",
      COMMITS + n,
      `Work\n\nRole: ${role}`,
      files,
      n === 0 ? "from large~200\n" : "",
    );
  });
  for (const stream of [history, branch]) {
    const { code, output } = await repo.run(["git", "fast-import", "--quiet"], {
      stdin: stream.join(""),
    });
    assert.equal(code, 0, output);
  }
  repo.git("checkout", "-q", "work");
  repo.git("branch", "-M", "large", "main");
  // A file as young as the index is hashed on every status, which a settled checkout is spared.
  await new Promise((resume) => setTimeout(resume, 1500));
  repo.git("update-index", "--really-refresh", "--force-write-index");
  repo.write("../body.md", BODY);

  const args = ["gate", "--body", "../body.md"];
  const { refs: [judged] } = JSON.parse(await bench.prepare(repo, ...args, "--json"));
  assert.equal(judged.commits, BRANCH_COMMITS);
  await bench.compare({
    work: "`gate`, its own checks: 50 commits, in a repo of 50,000 files and 10,000 commits",
    stone: { repo, argv: [bench.stone, ...args] },
    maxSeconds: 1,
    maxMiB: 200,
  });
}
