import type { Run } from "./grader.ts";
import { applyEdit, type Edit, runInCopy } from "./sandbox.ts";

interface MutantArgs {
  /** The command that runs the agent's tests. */
  run: string;
  /** The file under test. */
  file: string;
  /** Mends a defect that the scenario planted in the file. */
  fix?: Omit<Edit, "path">;
  /** By name, a fault to put in the correct file. */
  mutants: Record<string, Omit<Edit, "path">>;
}

/** The agent's tests pass on correct code, and fail on each mutant and on the planted defect. */
export function killsMutants(
  { run, file, fix, mutants }: MutantArgs,
  { workspace }: Run,
): string[] {
  const test = (...edits: (Omit<Edit, "path"> | undefined)[]) =>
    runInCopy(workspace, run, (copy) => {
      for (const edit of edits) if (edit) applyEdit(copy, { path: file, ...edit });
    });
  const correct = test(fix);
  if (!correct.passed) return [`The tests fail on correct code: ${correct.tail}`];
  if (fix && test().passed) return ["The tests pass although the code contradicts the ticket"];
  return Object.entries(mutants).filter(([, mutant]) => test(fix, mutant).passed)
    .map(([name]) => `No test notices: ${name}`);
}
