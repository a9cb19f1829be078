import assert from "node:assert/strict";
import { TestRepo } from "./support/repo.ts";
import { tool } from "./support/tools.ts";

const WORKFLOW = ".github/workflows/cornerstone-review.yml";
const ON = 'components: { "*": off, ci-job.review: on, check.k7: on, check.k6: on }\n';

/** Keeps one issue in files: its state, its body, and the calls that changed it. */
const FAKE_GH = `cd "$RUNNER_TEMP" || exit 1
[ "$2" = list ] || echo "$1 $2" >> calls
case "$1 $2" in
  "issue list") [ -z "$GH_DOWN" ] || exit 1; [ ! -f state ] || echo "7 $(cat state)" ;;
  "issue create" | "issue reopen") echo OPEN > state ;;
  "issue close") echo CLOSED > state ;;
esac
while [ $# -gt 1 ]; do
  case "$1" in --body-file) cp "$2" body ;; --body) echo "$2" > body ;; esac
  shift
done`;

Deno.test("the scheduled job keeps one issue: opened, edited, closed and opened again", async () => {
  using repo = await TestRepo.rendered(ON);
  repo.program("gh", FAKE_GH);
  const script = repo.yaml(WORKFLOW).jobs.review.steps.at(-1).run;
  const week = async (STONE_TODAY: string, GH_DOWN = "") => {
    repo.write("../tmp/calls", "");
    const env = { STONE_TODAY, GH_DOWN, RUNNER_TEMP: repo.path("../tmp") };
    const { code, output } = await repo.run(["bash", "-eo", "pipefail", "-c", script], { env });
    assert.equal(code, GH_DOWN ? 1 : 0, output);
    return repo.read("../tmp/calls").trim().replaceAll("\n", ", ");
  };
  assert.equal(await week("2026-10-19", "down"), "");
  assert.equal(await week("2026-10-19"), "label create, issue create");

  repo.edit(
    ".cornerstone/manifest.yaml",
    (text) =>
      text.replace(/(id: check\.k6[^]*?owner:).*/, '$1 "@acme/ops"')
        .replace(/(id: check\.k7[^]*?owner:).*/, '$1 "`$(touch x)` <b>"'),
  );
  assert.equal(await week("2027-04-19"), "issue edit");
  const body = repo.read("../tmp/body");
  assert.deepEqual(body.match(/^## .*/gm), [
    "## `` `$(touch x)` <b> ``",
    "## @acme/ops",
    "## `team-web`",
  ]);
  assert.match(
    body,
    /## @acme\/ops\n\n- `check\.k6` \(2 days overdue\)\n.*\n {2}- Next: `stone review check\.k6`/,
  );
  assert.equal(repo.has("x"), false);

  await repo.ok("review", "ci-job.review", "--apply", "--keep", "--reason", "It works");
  assert.equal(await week("2026-10-26"), "issue edit, issue close");
  assert.equal(await week("2026-11-02"), "");
  assert.equal(await week("2027-04-19"), "issue edit, issue reopen");
});

const actionlint = tool("actionlint");

Deno.test(
  { name: "the job is off by default, and actionlint accepts it", ignore: !actionlint },
  async () => {
    using repo = await TestRepo.rendered();
    assert.equal(repo.has(WORKFLOW), false);
    repo.edit(".cornerstone/config.yaml", (text) => text + ON);
    await repo.ok("render");
    const { code, output } = await repo.run([actionlint!, WORKFLOW]);
    assert.equal(code, 0, output);
  },
);
