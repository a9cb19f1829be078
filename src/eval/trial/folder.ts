import { dirname, join } from "node:path";
import { commitRest, headOf, indexOf } from "../../git/scratch_repo.ts";
import { StoneError } from "../../platform/errors.ts";
import { brief } from "../../platform/excerpts.ts";
import type { ProcessResult } from "../../platform/process.ts";
import { shellCommand } from "../../platform/programs.ts";
import { selfCommand } from "../../platform/self.ts";
import { shellQuote } from "../../platform/text.ts";
import type { Executor, ExecutorOptions } from "../executor.ts";
import { sandboxAdvice } from "../sandbox/advice.ts";
import type { Scenario } from "../scenarios/schema.ts";
import { copyTree } from "../workspace/copy.ts";
import type { Template } from "../workspace/template.ts";
import { trialEnvironment } from "./environment.ts";

const SETUP_SECONDS = 1800;

/** A command starts in the workspace unless `cwd` says otherwise. `env` is added to the trial's. */
export type CommandOptions = Partial<Omit<ExecutorOptions, "trialFolder" | "signal" | "inherited">>;

/** One trial's own folder: its workspace, its temporary folder, and `stone` for its PATH. */
export interface TrialFolder {
  folder: string;
  workspace: string;
  /** The commit at which the agent starts. */
  base: string;
  /** A copy of the index from before the agent started, so that its own index hides nothing. */
  index: string;
  /** True if its programs run in a sandbox. */
  sandboxed: boolean;
  /** Starts a program through the executor. Ctrl-C ends it. */
  run(argv: readonly string[], options?: CommandOptions): Promise<ProcessResult>;
}

/** Fills an empty folder with a copy of the template, and runs the scenario's set-up in it. */
export async function openTrialFolder(
  folder: string,
  template: Template,
  scenario: Scenario,
  executor: Executor,
  signal: AbortSignal,
): Promise<TrialFolder> {
  const places = {
    workspace: join(folder, "repo"),
    temporary: join(folder, "tmp"),
    bin: join(folder, "bin"),
    gitConfig: join(folder, "gitconfig"),
  };
  const { workspace } = places;
  copyTree(template.folder, workspace);
  Deno.mkdirSync(places.temporary);
  Deno.writeTextFileSync(places.gitConfig, "");
  writeLauncher(places.bin);
  const env = trialEnvironment(places, template.workTrees);
  const trial: TrialFolder = {
    folder,
    workspace,
    base: template.head,
    index: join(folder, "git/index"),
    sandboxed: executor.name !== "none",
    run: (argv, options) =>
      executor.run(argv, {
        cwd: workspace,
        ...options,
        inherited: env,
        env: options?.env ?? {},
        trialFolder: folder,
        signal,
      }),
  };
  if (scenario.setup) trial.base = await runSetup(trial, scenario);
  Deno.mkdirSync(dirname(trial.index));
  Deno.copyFileSync(indexOf(workspace), trial.index);
  return trial;
}

/** In each trial, not once: what it installs may hold the workspace's path. Returns the new base. */
async function runSetup(
  { folder, workspace, sandboxed, run }: TrialFolder,
  { id, setup }: Scenario,
): Promise<string> {
  const { code, stdout, stderr, timedOut } = await run(shellCommand(setup!), {
    timeoutSeconds: SETUP_SECONDS,
    privateFolder: folder,
  });
  if (code !== 0) {
    const end = timedOut ? `did not finish in ${SETUP_SECONDS} s` : `exited with ${code}`;
    const said = brief((stderr.trim() || stdout).slice(-400));
    throw new StoneError(
      `Cannot set up the scenario ${id}: its command ${end}${
        sandboxed ? sandboxAdvice(stderr + stdout) : ""
      }${said && `: ${said}`}`,
      { hint: 'Mend "setup" in scenarios.yaml' },
    );
  }
  commitRest(workspace, "Set up\n\nRole: generator");
  return headOf(workspace);
}

/** The installed hooks call `stone`, and must reach this one whatever else is installed. */
function writeLauncher(bin: string): void {
  const argv = selfCommand();
  Deno.mkdirSync(bin);
  const script = `#!/bin/sh\nexec ${argv.map(shellQuote).join(" ")} "$@"\n`;
  Deno.writeTextFileSync(join(bin, "stone"), script, { mode: 0o755 });
  if (Deno.build.os !== "windows") return;
  Deno.writeTextFileSync(join(bin, "stone.cmd"), `@"${argv.join('" "')}" %*\r\n`);
}
