import assert from "node:assert/strict";
import { briefingText } from "../src/tasks/briefing.ts";
import { TestRepo } from "./support/repo.ts";
import { openStep, recordOf, taskFile } from "./support/tasks.ts";

Deno.test("resume points each open step to its row, and writes only the census", async () => {
  const files = ["kept", "edited", "committed", "gone", "loose"];
  using repo = recordOf({}, {
    ...Object.fromEntries(files.map((name) => [`src/${name}.ts`, "old\n"])),
    ".gitignore": "built/\n",
    "stele/PROJECT_CONTEXT.md":
      "## Invariants\n\n- **Checks:** `touch ran`\n\n_Last verified: 7 October 2026_\n",
  });
  const anchor = `- anchor: main@${repo.git("rev-parse", "--short", "HEAD")}\n`;
  const task = (number: number, ...steps: string[]) =>
    repo.write(`stele/tasks/000${number}-t.md`, taskFile(number, "in-progress", steps.join("")));
  task(
    1,
    openStep(1, "src/kept.ts, src/never.ts", anchor),
    openStep(2, "src/edited.ts, src/absent.ts", anchor),
  );
  task(
    2,
    openStep(1, "src/committed.ts, src/gone.ts, lib/", anchor),
    openStep(2, "built/out.js", `${anchor}- done when: $(touch ran)\n`),
  );
  task(3, openStep(1, "x", "- anchor: --output=ran\n- note: could not\n  run the tests\n"));
  repo.write("src/committed.ts", "new\n");
  repo.commit("More");
  await repo.ok("task", "step", "note", "3", "Still here");
  for (
    const path of ["src/edited.ts", "src/loose.ts", "lib/new file.ts", "built/out.js", "stray.txt"]
  ) {
    repo.write(path, "new\n");
  }
  Deno.utimeSync(repo.path("built/out.js"), 0, 0);
  repo.remove("src/gone.ts");
  // No reader of this body could decode it.
  const done = new TextEncoder().encode(taskFile(9, "done", openStep(1, "secret")));
  repo.write("stele/tasks/done/0009-t.md", new Uint8Array([...done, 0xff]));
  const state = () => [
    { ...repo.snapshot(), "stele/TASKS.md": "" },
    Deno.readFileSync(repo.path(".git/index")),
  ];
  const before = state();

  const report = await repo.json("task", "resume", { cwd: "src" });
  assert.deepEqual(state(), before);
  assert.match(repo.read("stele/TASKS.md"), /T-0009/);
  assert.deepEqual(report.problems, []);
  assert.equal(report.context.days_since_verified, 10);
  assert.deepEqual(report.unjournalled, ["src/loose.ts", "stray.txt"]);
  const { active } = report as Parameters<typeof briefingText>[0];
  assert.deepEqual(active.map(({ id, recent }) => [id, recent]), [["T-0003", true], [
    "T-0001",
    false,
  ], ["T-0002", false]]);
  assert.deepEqual(
    active.flatMap(({ steps }) => steps).map((
      { row, evidence },
    ) => [row, ...evidence.map(({ change }) => change)]),
    [
      ["unverified", "unchanged"],
      ["not-started", "unchanged", "unchanged"],
      ["mid-edit", "modified", "unchanged"],
      ["unrecorded", "modified", "deleted", "untracked"],
      ["unknown", "unknown"],
    ],
  );

  const whole = briefingText(report);
  assert.match(
    whole,
    /Ask the user before adopting it[^]*lib\/ \(untracked\)[^]*Unjournalled work: src\/loose/,
  );
  assert.doesNotMatch(whole, /secret|Shortened/);
  active[0].title = active[0].state = "長".repeat(3000);
  for (const limit of [0, 30, 500, 2000]) {
    assert.ok(new TextEncoder().encode(briefingText(report, limit)).length <= limit);
  }
  const short = briefingText(report, 2000);
  assert.equal(short.match(/Open step/g)?.length, 5);
  assert.match(short, /\nShortened: `stone task resume` prints it all.$/);
});

Deno.test("a project in a subfolder of a repo with no commit is judged by its files", async () => {
  using repo = recordOf({});
  repo.git("update-ref", "-d", "HEAD");
  repo.write("app/old.ts", "");
  Deno.utimeSync(repo.path("app/old.ts"), 0, 0);
  repo.write(
    "app/stele/tasks/0001-t.md",
    taskFile(1, "in-progress", openStep(1, "old.ts") + openStep(2, "new.ts")),
  );
  repo.write("app/other.ts", "");
  const { active: [{ steps }], unjournalled } = await repo.json("task", "resume", { cwd: "app" });
  assert.deepEqual(steps.map(({ row }: { row: string }) => row), ["unknown", "not-started"]);
  assert.deepEqual(unjournalled, ["other.ts"]);
});

Deno.test("the uncommitted work of an earlier step is no evidence for the next", async () => {
  using repo = TestRepo.create({ "src/a.ts": "1\n" });
  await repo.ok("task", "init");
  await repo.ok("task", "new", "Two steps", "--start");
  const open = (title: string) =>
    repo.ok("task", "step", "open", "--intent", title, "--done-when", "Done", "--files", "src/");
  const row = async () => (await repo.json("task", "resume")).active[0].steps[0].row;
  await open("First");
  repo.write("src/a.ts", "2\n");
  await repo.ok("task", "step", "close", "--outcome", "Passes", "--state", "Half done");
  await open("Second");
  assert.equal(
    repo.read("stele/tasks/0001-two-steps.md").match(/changed before: src$/gm)?.length,
    1,
  );
  assert.equal(await row(), "unknown");
  repo.write("src/a.ts", "3\n");
  assert.equal(await row(), "unrecorded");
});
