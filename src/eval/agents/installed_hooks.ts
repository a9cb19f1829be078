// Finds and calls the hooks in a workspace, as each harness would. How they speak is data.
import { basename, dirname, join, relative } from "node:path";
import { assetData, assetText } from "../../core/assets.ts";
import type { Where } from "../../harness/launch/config.ts";
import { fits } from "../../harness/launch/output.ts";
import { fillVariables } from "../../harness/variables.ts";
import { type Data, isRecord, mapStrings, tryJson, valueAt } from "../../platform/data.ts";
import { listFolder, readText, writeAtomic } from "../../platform/files.ts";
import { globMatcher } from "../../platform/glob.ts";
import { parseJson } from "../../platform/json_edit.ts";
import type { ProcessResult } from "../../platform/process.ts";
import { shellCommand } from "../../platform/programs.ts";
import { scriptCommand } from "../../platform/run_script.ts";
import { SCRIPTED } from "../../results/row.ts";
import type { TrialFolder } from "../trial/folder.ts";

const SPAWN_MODULE = "child_process.js";

export type HookEvent = "start" | "write" | "edit" | "shell";

/** One harness's hooks. See the scripted adapter's eval.yaml. */
interface Dialect {
  settings: string;
  env?: Record<string, string>;
  payload: Data;
  /** For hooks that are modules: the script that calls one. */
  driver?: string;
  events: Partial<Record<HookEvent, HookDialect>>;
}

interface HookDialect {
  lists?: string[];
  where?: Where;
  names?: string[];
  payload: Data;
}

interface ScriptedData {
  /** The harness that a workspace is rendered for, where the repo names no real one. */
  stand_in: string;
  dialects: Dialect[];
  /** An answer on standard output that denies a call. */
  denials: Where[];
  /** A hook whose failure denies the call. */
  fail_closed: Where[];
}

export interface HookCall {
  argv: string[];
  input: string;
  env: Record<string, string>;
  /** Why the call is denied; undefined if it is allowed. */
  denial(result: ProcessResult): string | undefined;
}

let data: ScriptedData | undefined;

export function scriptedData(): ScriptedData {
  return data ??= assetData(`adapters/${SCRIPTED}/eval.yaml`) as ScriptedData;
}

/** The hooks that an event fires. Read anew each time, since a step may change the settings. */
export function hookCalls(
  { workspace, folder }: TrialFolder,
  event: HookEvent,
  values: Record<string, string>,
): HookCall[] {
  const fill = (template: Data): Data =>
    mapStrings(template, (text) => fillVariables(text, values) || undefined) as Data;
  return scriptedData().dialects.flatMap(({ settings, driver, env = {}, payload, events }) => {
    const dialect = events[event];
    if (!dialect) return [];
    const call = (argv: string[], hook: Data): HookCall => ({
      argv,
      input: JSON.stringify(fill({ ...payload, ...dialect.payload })),
      env: fill(env) as Record<string, string>,
      denial: (result) => denialOf(hook, result),
    });
    const home = join(workspace, dirname(settings));
    return listFolder(home).filter((name) => globMatcher(basename(settings))(name)).flatMap((
      name,
    ) =>
      driver
        ? call(driverCommand(driver, join(home, name), join(folder, "plugins", name)), {})
        : hooksIn(join(home, name), dialect)
          .map((hook) => call(shellCommand(String(hook.command ?? hook.bash)), hook))
    );
  });
}

function hooksIn(path: string, { lists = [], where = {}, names }: HookDialect): Data[] {
  let settings: unknown;
  try {
    settings = parseJson(readText(path)!, path).data;
  } catch {
    // A harness drops settings that it cannot read.
    return [];
  }
  return lists.flatMap((list) => valueAt(settings, list) ?? []).filter(isRecord)
    .filter((entry) => fits(entry, where) && (!names || isMatch(entry.matcher, names)))
    .flatMap(commandsIn);
}

/** Writes the driver into `folder`, beside a module that stands for the plugin. */
function driverCommand(driver: string, plugin: string, folder: string): string[] {
  const target = JSON.stringify(relative(folder, plugin).replaceAll("\\", "/"));
  const source = readText(plugin)!;
  const mended = source.replace(/["'](?:node:)?child_process["']/, `"./${SPAWN_MODULE}"`);
  // A copy could not reach the files that the plugin imports.
  const copies = Deno.version.deno.startsWith("1.") && !/from\s*["']\./.test(source);
  writeAtomic(join(folder, "plugin.js"), copies ? mended : `export * from ${target};\n`);
  for (const name of [driver, SPAWN_MODULE]) {
    writeAtomic(join(folder, name), assetText(`adapters/${SCRIPTED}/${name}`)!);
  }
  return scriptCommand(join(folder, driver));
}

function isMatch(matcher: unknown, names: readonly string[]): boolean {
  if (typeof matcher !== "string" || matcher === "" || matcher === "*") return true;
  try {
    return names.some((name) => new RegExp(`^(?:${matcher})$`).test(name));
  } catch {
    return false;
  }
}

/** The maps that hold a command, at any depth of an entry. */
function commandsIn(value: unknown): Data[] {
  if (isRecord(value) && typeof (value.command ?? value.bash) === "string") return [value];
  return typeof value === "object" ? Object.values(value ?? {}).flatMap(commandsIn) : [];
}

function denialOf(hook: Data, { code, stdout, stderr }: ProcessResult): string | undefined {
  const { denials, fail_closed } = scriptedData();
  const answer = tryJson(stdout);
  const denied = code === 2 || (isRecord(answer) && denials.some((where) => fits(answer, where))) ||
    (code !== 0 && fail_closed.some((where) => fits(hook, where)));
  return denied ? stderr.trim() || stdout.trim() : undefined;
}
