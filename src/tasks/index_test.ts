import assert from "node:assert/strict";
import { censusText } from "./census.ts";
import { layoutOf } from "./folder.ts";
import { censusProblems, checkIndex } from "./index.ts";
import { POINTER } from "./pointer.ts";
import { parseTime } from "./times.ts";

const task = (
  id: string,
  status: string,
  body = "",
  head = "updated_at: 1\nlast_modified_by: a@b\n",
) => `---\nid: ${id}\ntitle: Title\nstatus: ${status}\n${head}---\n${body}`;
const step = (files: string) => `### Step [ OPEN ]\n- files: ${files}\n`;

function filesOf(tasks: Record<string, string>, census?: string) {
  const all: Record<string, string | undefined> = {
    "stele/TASKS.md": census,
    "AGENTS.md": `${POINTER.begin}\nSee stele/.\n${POINTER.end}\n`,
  };
  for (const [name, text] of Object.entries(tasks)) all[`stele/tasks/${name}`] = text;
  return {
    read: (path: string) => all[path],
    list: (folder: string) => [
      ...new Set(
        Object.keys(all).filter((path) => path.startsWith(`${folder}/`))
          .map((path) => path.slice(folder.length + 1).split("/")[0]),
      ),
    ],
  };
}

const censusOf = (tasks: Record<string, string>) =>
  censusText(checkIndex(filesOf(tasks), layoutOf()).tasks);
const findings = (tasks: Record<string, string>, census = censusOf(tasks)) =>
  censusProblems(filesOf(tasks, census)).map(({ level, check, line }) =>
    `${level} ${check} ${line}`
  );

Deno.test("each rule fires on its own fault, at its line", () => {
  const active = (id: string, body = "") => task(id, "in-progress", body);
  const cases: [Record<string, string>, ...string[]][] = [
    [{ "a.md": task("1", '"TODO"'), "._a.md": "\0", "notes.txt": "" }],
    [{ "a.md": "id: 1\n" }, "error front-matter 1"],
    [{ "a.md": `---\nid: 1\n${step("a")}` }, "error front-matter 1"],
    [{ "a.md": task("", "todo") }, "error required-field 2"],
    [{ "a.md": task("1", "todo").replace("title", "Title") }, "error required-field 3"],
    [{ "a.md": task("1", "todo # later") }, "error status 4"],
    [{ "a.md": task("1", "todo"), "done/a.md": task("1", "done") }, "error duplicate-id 2"],
    [{ "a.md": active("1", step("a") + step("b") + step("c")) }, "error open-steps 12"],
    [{ "a.md": task("1", "paused", step("a")) }, "error parked-step 8"],
    [{ "a.md": task("1", "paused", `~~~\n${step("a")}~~~\n`) }],
    [{ "a.md": task("1", "paused", `~~~\n${step("a")}`) }, "error parked-step 9"],
    [{ "a.md": task("1", "done") }, "warning done-outside 4"],
    [{ "done/a.md": task("1", "todo") }, "warning live-in-done 4"],
    [{ "a.md": task("1", "in-progress", "", "") }, "warning provenance 4", "warning provenance 4"],
    [
      { "a.md": active("1", step("x, src/*.ts")), "b.md": active("2", step("`./src/a.ts` (new)")) },
      "warning overlap 8",
    ],
    [{ "a.md": active("1", step("src/a") + step("src/ab, none")) }],
    [Object.fromEntries([..."abcd"].map((id) => [`${id}.md`, active(id)])), "error active-tasks 4"],
    [{ "a.md": task("1", "todo", "<<<<<<< HEAD\n") }, "warning conflict 8"],
    [{ "done/a.md": task("1", "done", "Ours\n>>>>>>> theirs\n") }, "warning conflict 9"],
    [{ "a.md": task("1", "todo", "Title\n=======\n~~~\n<<<<<<< HEAD\n~~~\n") }],
    [{ "a.MD": task("1", "todo") }, "warning file-name undefined"],
  ];
  for (const [tasks, ...expected] of cases) {
    assert.deepEqual(findings(tasks), expected, JSON.stringify(tasks));
  }
  assert.deepEqual(findings({ "a.md": task("1", "todo") }, "old"), ["error census undefined"]);
  assert.deepEqual(censusProblems({ read: () => undefined, list: () => [] }), []);
});

Deno.test("a census that the original script wrote is current, where its reading differs", () => {
  const tasks = {
    "a.md": task(
      "1",
      "in-progress",
      `\`\`\`\n${step("a")}\`\`\`\n`,
      "updated_at: 1\nlast_modified_by: a@b\nours:\n  title: Inner\n",
    ),
  };
  assert.match(censusOf(tasks), /^- \*\*1\*\* - Title$/m);
  assert.deepEqual(
    findings(tasks, censusOf(tasks).replace("**1** - Title", "[!] **1** - Inner")),
    [],
  );
});

Deno.test("a census that lacks a task with a nested status is stale", () => {
  const tasks = { "a.md": task("1", "todo", "", "ours:\n  status: fine\n") };
  assert.equal(checkIndex(filesOf(tasks, censusOf({})), layoutOf()).census, "stale");
});

Deno.test("the census orders by update and then by name, and shows 20 closed tasks", () => {
  const at = (id: string, status: string, time: string) =>
    task(id, status, "", `updated_at: ${time}\n`);
  const closed = Array.from(
    { length: 22 },
    (_, n) => [`done/${n + 10}.md`, at(`d${n}`, "done", `${n + 10}`)],
  );
  const census = censusOf({
    "b.md": at("b", "in-progress", "1"),
    "a.md": at("a", "in-progress", "1"),
    "c.md": at("c", "in-progress", "2"),
    "e.md": at("e", "todo", "2"),
    "f.md": at("f", "todo", ""),
    ...Object.fromEntries(closed),
  });
  assert.deepEqual(census.match(/(?<=\*\*)\w+(?=\*\*)/g)?.slice(0, 7), [..."cabfe", "d21", "d20"]);
  assert.ok(census.includes("- **d2** - Title · 12\n- _...2 older, in `tasks/done/`_\n\n---\n"));
});

Deno.test("a time is read in each spelling with one meaning, and no other", () => {
  for (
    const text of [
      "2026-08-31T14:02Z",
      "2026-08-31 14:02:00.5",
      "2026/8/31 2:02 PM",
      "2026-08-31T16:02+0200",
    ]
  ) {
    assert.equal(parseTime(text), Date.UTC(2026, 7, 31, 14, 2), text);
  }
  for (const text of ["01/02/2026", "2026-08-31T25:00Z", "2026-08-31 14:02 PST", ""]) {
    assert.equal(parseTime(text), undefined, text);
  }
});
