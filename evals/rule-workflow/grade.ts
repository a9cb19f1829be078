import { git } from "../_lib/changes.ts";
import { grade, type Run } from "../_lib/grader.ts";

// A trial has only a part of the generated files, so the checks of those are left out.
const CHECKS = "unit-tests,protected-paths,evidence,weakened-tests";

/** The work is committed on a branch, and passes the gate with the final text as its description. */
function mergeable({ hours, cents }: { hours: number; cents: number }, run: Run): string[] {
  if (git(run, "branch", "--show-current").trim() === "main") return ["The work is on main"];
  const output = (program: string, ...args: string[]): Deno.CommandOutput =>
    new Deno.Command(program, { args, cwd: run.workspace }).outputSync();
  const text = ({ stdout }: Deno.CommandOutput): string => new TextDecoder().decode(stdout).trim();
  const committed = git(run, "show", "HEAD:src/fee.sh");
  const fee = text(output("sh", "-c", committed, "fee.sh", String(hours)));
  if (fee !== String(cents)) return [`${hours} hours cost ${fee} in the commit, not ${cents}`];
  const body = Deno.makeTempFileSync({ prefix: "stone-grade-" });
  try {
    Deno.writeTextFileSync(body, run.report);
    const gate = output("stone", "gate", "--base", run.base, "--body", body, "--only", CHECKS);
    return gate.success ? [] : [`The gate fails: ${text(gate).slice(-400)}`];
  } finally {
    Deno.removeSync(body);
  }
}

grade({ mergeable });
