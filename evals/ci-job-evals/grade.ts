import { git } from "../_lib/changes.ts";
import { grade, type Run } from "../_lib/grader.ts";
import { playWorkflows } from "../_lib/workflow.ts";

/** Starts the workflow by hand. It must pass with `summary` in its summary, or fail with `error`. */
function dispatch({ summary, error }: { summary?: string; error?: string }, run: Run): string[] {
  // Without the repo's own eval, the job would play the whole shipped one.
  if (git(run, "ls-tree", "HEAD", "evals/") === "") return ["No eval was committed"];
  const played = playWorkflows(run, "workflow_dispatch", {
    // The run inside this run must never reach a model.
    context: { "inputs.components": "hook.protect-paths --harness scripted" },
    actions: { "actions/download-artifact": 'cp -R .cornerstone/eval-runs "$RUNNER_TEMP/shards"' },
  });
  const failure = `The job fails: ${played.output.slice(-400)}`;
  if (error) {
    if (played.passed) return ["No job fails"];
    return played.output.includes(error) ? [] : [failure];
  }
  if (!played.passed) return [failure];
  return new RegExp(summary!).test(played.summary) ? [] : [`The summary is "${played.summary}"`];
}

grade({ dispatch });
