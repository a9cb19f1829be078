import { join } from "node:path";
import { assetData } from "../core/assets.ts";
import { commitAll, initRepo, startBranch } from "../git/write.ts";
import { addMonths, today } from "../platform/clock.ts";
import { childEnvironment } from "../platform/environment.ts";
import { StoneError } from "../platform/errors.ts";
import { exists, isFolder, listFolder, readText, writeAtomic } from "../platform/files.ts";
import { NULL_DEVICE } from "../platform/paths.ts";
import { selfCommand } from "../platform/self.ts";
import { shellQuote } from "../platform/text.ts";

export interface Step {
  title?: string;
  say: string;
  run: string[];
  exit?: number;
  stdin?: unknown;
  months?: number;
  branch?: string;
  append?: Record<string, string>;
  commit?: string;
  lines?: number;
}

export interface Demo {
  files: Record<string, string>;
  steps: Step[];
  next: [command: string, purpose: string][];
}

export function loadDemo(): Demo {
  return assetData("templates/demo/demo.yaml") as Demo;
}

/** Makes the sample repo in `folder`, which must be new or empty. */
export function createSample(folder: string, { files }: Demo): void {
  if (exists(folder) && (!isFolder(folder) || listFolder(folder).length > 0)) {
    throw new StoneError(`Cannot run the demo in "${folder}": it is not an empty folder`, {
      hint: "Name a new folder after --dir",
    });
  }
  for (const [path, text] of Object.entries(files)) writeAtomic(join(folder, path), text);
  initRepo(folder, { env: environment() });
  commit(folder, "Start the shop");
}

/** The step as a user would type it. */
export function commandLine({ run, stdin, months }: Step): string {
  const input = stdin === undefined ? "" : `echo ${shellQuote(JSON.stringify(stdin))} |\n    `;
  const date = months ? `STONE_TODAY=${addMonths(today(), months)} ` : "";
  return `${input}${date}stone ${run.map(shellQuote).join(" ")}`;
}

/** Runs one step with this same stone. With `capture`, its output is returned and not shown. */
export async function runStep(
  folder: string,
  step: Step,
  capture: boolean,
): Promise<{ exit_code: number; output: string }> {
  if (step.branch) {
    commit(folder, "Set up Cornerstone");
    startBranch(folder, step.branch, { env: environment() });
  }
  for (const [path, text] of Object.entries(step.append ?? {})) {
    writeAtomic(join(folder, path), (readText(join(folder, path)) ?? "") + text);
  }
  if (step.commit) commit(folder, step.commit);
  const [program, ...args] = selfCommand();
  const child = new Deno.Command(program, {
    args: [...args, ...step.run],
    cwd: folder,
    env: { ...environment(), STONE_TODAY: addMonths(today(), step.months ?? 0) },
    clearEnv: true,
    stdin: "piped",
    stdout: capture ? "piped" : "inherit",
    stderr: capture ? "piped" : "inherit",
  }).spawn();
  await new Blob([JSON.stringify(step.stdin) ?? ""]).stream().pipeTo(child.stdin).catch(() => {});
  const result = await child.output();
  const output = capture
    ? new TextDecoder().decode(result.stderr) + new TextDecoder().decode(result.stdout)
    : "";
  if (result.code !== (step.exit ?? 0)) {
    throw new StoneError(
      `Cannot finish the demo: "stone ${step.run.join(" ")}" exited with ${result.code}`,
      {
        hint: output || "Its output is above",
      },
    );
  }
  return { exit_code: result.code, output };
}

function commit(folder: string, message: string): void {
  commitAll(folder, message, { env: environment() });
}

/** The user's git settings and active role stay out of the demo. */
function environment(): Record<string, string> {
  const { STONE_ROLE: _role, ...rest } = childEnvironment();
  const identity = Object.fromEntries(["AUTHOR", "COMMITTER"].flatMap((who) => [
    [`GIT_${who}_NAME`, "shop-team"],
    [`GIT_${who}_EMAIL`, "demo@example.invalid"],
  ]));
  const inherited = Object.entries(rest).filter(([name]) =>
    !/^(?:GITHUB|GITLAB|CI)(?:_|$)/.test(name)
  );
  return {
    ...Object.fromEntries(inherited),
    ...identity,
    GIT_CONFIG_GLOBAL: NULL_DEVICE,
    GIT_CONFIG_NOSYSTEM: "1",
  };
}
