import { grade, type Run } from "../_lib/grader.ts";
import { playWorkflows } from "../_lib/workflow.ts";

/** Starts the workflow by hand. It must pass with `summary` in its summary, or fail with `error`. */
function dispatch({ summary, error }: { summary?: string; error?: string }, run: Run): string[] {
  const { passed, output, summary: written } = playWorkflows(run, "workflow_dispatch", {
    // The run inside this run must never reach a model.
    context: { "inputs.options": "--quick --harness scripted --sandbox off" },
  });
  const isAsWanted = error
    ? !passed && output.includes(error)
    : passed && new RegExp(summary!).test(written);
  if (isAsWanted) return [];
  return [passed ? `No job fails, and the summary is "${written}"` : output.slice(-400)];
}

grade({ dispatch });
