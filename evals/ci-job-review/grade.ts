import { grade, type Run } from "../_lib/grader.ts";
import { playWorkflows } from "../_lib/workflow.ts";

interface IssueArgs {
  /** The state of an issue that an earlier week left. */
  earlier?: "OPEN" | "CLOSED";
  /** The component that must be listed as edited. */
  edited: string;
}

/** After the scheduled workflows there is one issue, which is open and tells of the edit. */
function weeklyIssue({ earlier, edited }: IssueArgs, run: Run): string[] {
  const folder = Deno.makeTempDirSync({ prefix: "stone-grade-" });
  const issues = `${folder}/issues`;
  try {
    Deno.writeFileSync(`${folder}/gh`, Deno.readFileSync("hidden/gh"), { mode: 0o755 });
    Deno.mkdirSync(earlier ? `${issues}/7` : issues, { recursive: true });
    if (earlier) {
      Deno.writeTextFileSync(`${issues}/7/state`, earlier);
      Deno.writeTextFileSync(`${issues}/7/body`, "Last week's list");
    }
    const env = { PATH: `${folder}:${Deno.env.get("PATH")}`, ISSUES: issues };
    const { passed, output } = playWorkflows(run, "schedule", { env });
    return passed ? faultsOf(issues, edited) : [`The job fails: ${output.slice(-400)}`];
  } finally {
    Deno.removeSync(folder, { recursive: true });
  }
}

function faultsOf(issues: string, edited: string): string[] {
  const found = [...Deno.readDirSync(issues)];
  if (found.length !== 1) return [`There are ${found.length} issues`];
  const read = (part: string): string =>
    Deno.readTextFileSync(`${issues}/${found[0].name}/${part}`);
  if (read("state") !== "OPEN") return ["The issue is closed"];
  const item = read("body").split(/^- /m).find((text) => text.startsWith(`\`${edited}\``));
  return item?.includes("drift") ? [] : [`The issue does not say that ${edited} was edited`];
}

grade({ weekly_issue: weeklyIssue });
