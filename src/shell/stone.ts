// stone's own commands, where they would do for a role what it may not do by hand. A plain
// `stone render` is not among them: it writes only what the config already says.
import { CONFIG_PATH, MANIFEST_PATH } from "../core/layout.ts";
import { topOf } from "./git.ts";
import { parseOptions } from "./options.ts";
import type { Call } from "./shell.ts";

/** A command, the flags with which it writes (none: always), and what it writes. */
const WRITES: [command: string, flags: string[], path: string][] = [
  ["setup", [], CONFIG_PATH],
  ["upgrade", [], CONFIG_PATH],
  ["uninstall", [], CONFIG_PATH],
  ["adopt", [], MANIFEST_PATH],
  ["render", ["keep", "discard"], CONFIG_PATH],
  ["review", ["apply", "restore"], MANIFEST_PATH],
  ["spec", ["keep", "stop"], CONFIG_PATH],
  ["gate", ["install-hooks", "remove-hooks"], ".git/hooks"],
];
const READING_TASK_VERBS = ["index", "resume", "list", "show", "guide", "help"];

/** Follows a stone command: reports the protected files that it would write. */
export function stone({ args, shell }: Call): void {
  const options = parseOptions(args, { valued: "C" });
  if (options.has("h", "help", "dry-run", "check")) return;
  const top = topOf(shell.fork(options.value("C")));
  const [command, verb, action] = options.operands;
  for (const [name, flags, path] of WRITES) {
    const flag = flags.find((flag) => options.has(flag));
    if (name !== command || (flags.length > 0 && !flag)) continue;
    shell.change(`${top}/${path}`, { through: `stone ${name}${flag ? ` --${flag}` : ""}` });
  }
  if (command === "personas" && ["validate", "accept"].includes(verb)) {
    (shell.world.effects.decisions ??= []).push({ folder: top, command: `stone personas ${verb}` });
  }
  if (command !== "task" || !verb || READING_TASK_VERBS.includes(verb)) return;
  shell.change(`${top}/stele/tasks`, { through: `stone task ${verb}` });
  if (verb === "step" && action === "open") shell.world.effects.opensStep = true;
}
