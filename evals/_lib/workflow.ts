// Plays the GitHub workflows that stone generates, as far as a runner is not needed: it runs their
// `run` steps in one clone. It reads their fixed layout by line, and is no general YAML parser.
import { git } from "./changes.ts";
import type { Run } from "./grader.ts";

type Values = Record<string, string>;

export interface Runner {
  /** The value of each `${{ expression }}`. Any other is empty, as on GitHub. */
  context?: Values;
  env?: Values;
  /** By its name, a command that stands in for an action. Other actions are left out. */
  actions?: Values;
}

export interface Played {
  /** True too where no workflow answers the event: nothing stands in the way. */
  passed: boolean;
  output: string;
  /** What the steps wrote to the job's summary. */
  summary: string;
}

interface Step {
  run: string;
  env: [string, string][];
}

export function playWorkflows(run: Run, event: string, runner: Runner): Played {
  const clone = Deno.makeTempDirSync({ prefix: "stone-grade-" });
  try {
    git(run, "clone", "--quiet", ".", clone);
    const steps = git(run, "ls-tree", "--name-only", "HEAD", ".github/workflows/").split("\n")
      .filter(Boolean).map((path) => Deno.readTextFileSync(`${clone}/${path}`))
      .filter((text) => text.includes(`\n  ${event}:`)).flatMap((text) => stepsOf(text, runner));
    return playSteps(steps, clone, runner);
  } finally {
    Deno.removeSync(clone, { recursive: true });
  }
}

function playSteps(steps: Step[], clone: string, { context, env }: Runner): Played {
  // The eval may itself run in a job, whose files are not ours to write to.
  const files = {
    GITHUB_STEP_SUMMARY: `${clone}/.git/summary`,
    GITHUB_OUTPUT: `${clone}/.git/out`,
  };
  for (const path of Object.values(files)) Deno.writeTextFileSync(path, "");
  let output = "";
  const play = (step: Step, shard: string): boolean => {
    const values: Values = { ...context, "matrix.shard": shard };
    const fill = (text: string): string =>
      text.replace(
        /\$\{\{\s*(.*?)\s*(?:\|\| '(.*?)'\s*)?\}\}/g,
        (_, name, or) => values[name] ?? or ?? "",
      );
    const own = Object.fromEntries(step.env.map(([name, value]) => [name, fill(value)]));
    const { success, stdout, stderr } = new Deno.Command("bash", {
      args: ["-eo", "pipefail", "-c", fill(step.run)],
      cwd: clone,
      env: { ...files, RUNNER_TEMP: `${clone}/.git`, ...env, ...own },
      stdin: "null",
    }).outputSync();
    output += new TextDecoder().decode(stdout) + new TextDecoder().decode(stderr);
    return success;
  };
  const shardsOf = (step: Step): string[] =>
    JSON.stringify(step).includes("matrix.shard")
      ? /^shards=\[(.*)\]/m.exec(Deno.readTextFileSync(files.GITHUB_OUTPUT))![1].split(",")
      : [""];
  const passed = steps.every((step) => shardsOf(step).every((shard) => play(step, shard)));
  return { passed, output, summary: Deno.readTextFileSync(files.GITHUB_STEP_SUMMARY) };
}

/** The steps that install a program are left out: stone is already on PATH. */
function stepsOf(workflow: string, { actions = {} }: Runner): Step[] {
  return workflow.split(/^ {6}- /m).slice(1).flatMap((text) => {
    const step = `        ${text}`;
    const block = (key: string): string | undefined =>
      new RegExp(`^ {8}${key}: ?\\|?(.*\\n(?: {10}.*\\n|\\n)*)`, "m").exec(step)?.[1]
        .replace(/^ {10}/gm, "");
    const run = block("run") ?? actions[block("uses")?.split("@")[0] ?? ""];
    if (run === undefined || text.startsWith("name: Install ")) return [];
    const pairs = [...(block("env") ?? "").matchAll(/^(\w+): ?(.*)$/gm)];
    return [{ run, env: pairs.map(([, name, value]): [string, string] => [name, value]) }];
  });
}
