import { delimiter, join } from "node:path";
import { StoneError } from "../../platform/errors.ts";
import { brief } from "../../platform/excerpts.ts";
import { runProcess } from "../../platform/process.ts";
import { shellCommand } from "../../platform/programs.ts";
import { selfCommand } from "../../platform/self.ts";
import { shellQuote } from "../../platform/text.ts";
import type { Scenario } from "../scenarios/schema.ts";
import type { WorkspaceStart } from "./changes.ts";
import { copyTree } from "./copy.ts";
import { commitRest, hermeticEnvironment, setupGit } from "./git.ts";
import type { Template } from "./template.ts";

const SETUP_SECONDS = 1800;

/** One trial's own folder: its workspace, its temporary folder, and `stone` for its PATH. */
export interface TrialFolder extends WorkspaceStart {
  folder: string;
}

export async function openTrialFolder(
  folder: string,
  template: Template,
  scenario: Scenario,
  signal: AbortSignal,
): Promise<TrialFolder> {
  const [workspace, temporary, bin, index] = ["repo", "tmp", "bin", "index"]
    .map((name) => join(folder, name));
  copyTree(template.folder, workspace);
  Deno.mkdirSync(temporary);
  writeLauncher(bin);
  const { Path, PATH = Path, ...inherited } = hermeticEnvironment();
  const env = {
    ...inherited,
    PATH: [bin, PATH].filter(Boolean).join(delimiter),
    TMPDIR: temporary,
    TMP: temporary,
    TEMP: temporary,
  };
  const trial = { folder, workspace, base: template.head, index, env };
  if (scenario.setup) trial.base = await runSetup(trial, scenario, signal);
  Deno.copyFileSync(join(workspace, ".git/index"), index);
  return trial;
}

/** In each trial, not once: what it installs may hold the workspace's path. Returns the new base. */
async function runSetup(
  { folder, workspace, env }: TrialFolder,
  { id, setup }: Scenario,
  signal: AbortSignal,
): Promise<string> {
  const { code, stdout, stderr, timedOut } = await runProcess(shellCommand(setup!), {
    cwd: workspace,
    env,
    timeoutSeconds: SETUP_SECONDS,
    privateFolder: folder,
    signal,
  });
  if (code !== 0) {
    const end = timedOut ? `did not finish in ${SETUP_SECONDS} s` : `exited with ${code}`;
    const said = brief((stderr.trim() || stdout).slice(-400));
    throw new StoneError(
      `Cannot set up the scenario ${id}: its command ${end}${said && `: ${said}`}`,
      {
        hint: 'Mend "setup" in scenarios.yaml',
      },
    );
  }
  commitRest(workspace, "Set up\n\nRole: generator");
  return setupGit(workspace, "rev-parse", "HEAD");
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
