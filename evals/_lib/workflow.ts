// Plays the GitHub workflows that stone generates, as far as a runner is not needed: it runs their
// `run` steps in a clone. It reads their fixed layout by line, and is no general YAML parser.
import { git } from "./changes.ts";
import type { Run } from "./grader.ts";

export interface Played {
  /** True too where no workflow answers the event: nothing stands in the way. */
  passed: boolean;
  output: string;
}

interface Step {
  run: string;
  env: Record<string, string>;
}

/** `context` gives the value of each `${{ expression }}`. Any other is empty, as on GitHub. */
export function playWorkflows(
  run: Run,
  event: string,
  context: Record<string, string>,
  env: Record<string, string> = {},
): Played {
  const fill = (text: string): string =>
    text.replace(/\$\{\{\s*(.*?)\s*\}\}/g, (_, name) => context[name] ?? "");
  const clone = Deno.makeTempDirSync({ prefix: "stone-grade-" });
  try {
    git(run, "clone", "--quiet", ".", clone);
    const steps = git(run, "ls-tree", "--name-only", "HEAD", ".github/workflows/").split("\n")
      .filter(Boolean).map((path) => Deno.readTextFileSync(`${clone}/${path}`))
      .filter((text) => text.includes(`\n  ${event}:`)).flatMap((text) => stepsOf(text, fill));
    let output = "";
    for (const step of steps) {
      const { success, stdout, stderr } = new Deno.Command("bash", {
        args: ["-eo", "pipefail", "-c", step.run],
        cwd: clone,
        // The eval may itself run in a job, whose summary is not ours to write to.
        env: {
          GITHUB_STEP_SUMMARY: `${clone}/.git/summary`,
          RUNNER_TEMP: `${clone}/.git`,
          ...env,
          ...step.env,
        },
        stdin: "null",
      }).outputSync();
      output += new TextDecoder().decode(stdout) + new TextDecoder().decode(stderr);
      if (!success) return { passed: false, output };
    }
    return { passed: true, output };
  } finally {
    Deno.removeSync(clone, { recursive: true });
  }
}

/** stone is already on PATH, so its download is left out. */
function stepsOf(workflow: string, fill: (text: string) => string): Step[] {
  return workflow.split(/^ {6}- /m).slice(1).flatMap((text) => {
    const step = `        ${text}`;
    const block = (key: string): string | undefined =>
      new RegExp(`^ {8}${key}: ?\\|?(.*\\n(?: {10}.*\\n|\\n)*)`, "m").exec(step)?.[1]
        .replace(/^ {10}/gm, "");
    const run = block("run");
    if (run === undefined || text.startsWith("name: Install stone")) return [];
    const pairs = [...(block("env") ?? "").matchAll(/^(\w+): ?(.*)$/gm)];
    const env = Object.fromEntries(pairs.map(([, name, value]) => [name, fill(value)]));
    return [{ run: fill(run), env }];
  });
}
