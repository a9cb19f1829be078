// `task index` beside Backlog.md, and how it grows. Every task is live, so each file is read whole.
import { dirname, join } from "node:path";
import type { TestRepo } from "../../tests/support/repo.ts";
import type { Bench, Contender } from "./_suite.ts";

const PROSE = "The list endpoint scans the whole table, and repeats rows while others insert. "
  .repeat(4);
const BACKLOG_CONFIG = `project_name: "Bench"
default_status: "To Do"
statuses: ["To Do", "In Progress", "Done"]
remote_operations: false
check_active_branches: false
task_prefix: "task"
`;

export default async function (bench: Bench): Promise<void> {
  const [small, large] = [1000, 10_000].map((count) => index(bench, count));
  await bench.compare({
    work: "`task index`, 1,000 tasks",
    stone: small,
    against: [{ ...await backlog(bench, 1000), target: { faster: 5 } }],
  });
  await bench.compare({
    work: "`task index`, 10,000 tasks",
    stone: large,
    against: [
      { ...small, name: "stone on 1,000", target: { within: 10 } },
      await backlog(bench, 10_000),
    ],
    runs: 5,
  });
}

function index(bench: Bench, count: number): Omit<Contender, "name"> {
  const repo = bench.repo({ "stele/TASKS.md": "" });
  fill(repo, count, (number) => {
    const padded = String(number).padStart(4, "0");
    return [
      `stele/tasks/${padded}-task.md`,
      `---\nid: T-${padded}\ntitle: Task ${number}\nstatus: todo\nlast_modified_by: bench@none\n` +
      `created_at: 2026-01-01T09:00Z\nupdated_at: 2026-01-${10 + number % 19}T09:00Z\n---\n\n` +
      `## Goal\n\n${PROSE}\n\n## Done when\n\n## State\n\n## Attempts/Pitfalls\n\n## Steps\n`,
    ];
  });
  // Each run has the census to write.
  return {
    repo,
    argv: [bench.stone, "task", "index"],
    reset: () => repo.write("stele/TASKS.md", ""),
  };
}

/** Its own binary, without npm's launcher and with its scan of other branches off. */
async function backlog(bench: Bench, count: number): Promise<Contender> {
  const platform = `${Deno.build.os}-${Deno.build.arch === "x86_64" ? "x64" : "arm64"}`;
  const home = dirname(dirname(await bench.peer("backlog")));
  const argv = [
    join(home, `node_modules/backlog.md-${platform}/backlog`),
    "task",
    "list",
    "--plain",
  ];
  const repo = bench.repo({ "backlog/config.yml": BACKLOG_CONFIG });
  fill(repo, count, (number) => [
    `backlog/tasks/task-${number} - Task-${number}.md`,
    `---\nid: TASK-${number}\ntitle: Task ${number}\nstatus: To Do\nassignee: []\n` +
    `created_date: '2026-01-01 09:00'\nlabels: []\ndependencies: []\n---\n\n## Description\n\n${PROSE}\n`,
  ]);
  const { output } = await repo.run(argv);
  const listed = output.match(/TASK-\d+/g)?.length ?? 0;
  if (listed !== count) {
    throw new Error(
      `Cannot compare: Backlog.md lists ${listed} of ${count}\n${output.slice(0, 500)}`,
    );
  }
  return { name: "Backlog.md `task list`", repo, argv };
}

function fill(repo: TestRepo, count: number, file: (number: number) => [string, string]): void {
  for (let number = 1; number <= count; number++) repo.write(...file(number));
}
