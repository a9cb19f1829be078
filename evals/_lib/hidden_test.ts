import type { Run } from "./grader.ts";
import { runInCopy } from "./sandbox.ts";

const RUNNERS: Record<string, string> = { py: "python3", js: "node", sh: "sh -ex" };

/** Runs a script of the eval folder, which the agent never saw, from the root of its work. */
export function hiddenTest({ test }: { test: string }, { workspace }: Run): string[] {
  const extension = test.split(".").at(-1)!;
  const name = `hidden_test.${extension}`;
  const { passed, tail } = runInCopy(
    workspace,
    `${RUNNERS[extension]} ${name}`,
    (copy) => Deno.copyFileSync(test, `${copy}/${name}`),
  );
  return passed ? [] : [`${test} fails: ${tail}`];
}
