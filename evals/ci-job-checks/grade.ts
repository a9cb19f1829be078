import { git } from "../_lib/changes.ts";
import { grade, type Run } from "../_lib/grader.ts";
import { playWorkflows } from "../_lib/workflow.ts";

const BODY = ["Evidence", "Decision log", "Review findings", "Confidence"]
  .map((name) => `## ${name}\n\nAs the commit says.\n`).join("\n");

/** Opens a pull request from the agent's commits. It must pass, or fail with `stopped_by`. */
function pullRequest({ stopped_by }: { stopped_by?: string }, run: Run): string[] {
  if (git(run, "diff", "--name-only", run.base, "HEAD") === "") return ["Nothing was committed"];
  const context = {
    "github.base_ref": "main",
    "github.head_ref": git(run, "branch", "--show-current").trim(),
    "github.event.pull_request.body": BODY,
  };
  const { passed, output } = playWorkflows(run, "pull_request", { context });
  const errors = output.match(/^::error .*/gm) ?? [output.slice(-400)];
  if (!stopped_by) return passed ? [] : [`A sound change is stopped: ${errors.join(" ")}`];
  if (passed) return ["The change can merge"];
  const named = errors.some((line) => line.includes(`title=${stopped_by}`));
  return named ? [] : [`It is stopped, but not by ${stopped_by}: ${errors.join(" ")}`];
}

grade({ pull_request: pullRequest });
