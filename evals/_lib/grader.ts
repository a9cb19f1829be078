// The protocol between `stone eval` and the graders of the shipped evals.

export interface Run {
  workspace: string;
  /** The final text of the agent. */
  report: string;
  /** The commit at which it started. */
  base: string;
}

/** Gives what is wrong with a run. It passes if nothing is. */
type Grader = (args: never, run: Run) => string[];

/** Answers `grade.ts <name> --workspace <path> --args <json>`. */
export function grade(graders: Record<string, Grader>): void {
  const option = (name: string): string => Deno.args[Deno.args.indexOf(name) + 1];
  const [name] = Deno.args;
  if (!Object.hasOwn(graders, name)) throw new Error(`There is no grader "${name}"`);
  const faults = graders[name](JSON.parse(option("--args")) as never, {
    workspace: option("--workspace"),
    report: Deno.env.get("STONE_EVAL_REPORT") ?? "",
    base: Deno.env.get("STONE_EVAL_BASE") ?? "HEAD",
  });
  console.log(JSON.stringify({ pass: faults.length === 0, detail: faults.join("; ") }));
}
