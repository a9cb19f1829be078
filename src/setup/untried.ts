// What setup says about commands that nobody has seen pass.
import { COMMAND_KEYS, type CommandKey, type Commands } from "./answers.ts";
import type { Start } from "./setup.ts";
import type { Attempt } from "./try_commands.ts";

/** The flag of `stone setup` that sets each command. */
export const COMMAND_FLAGS: Record<CommandKey, string> = {
  install: "--install-command",
  lint: "--lint-command",
  typecheck: "--typecheck-command",
  test_unit: "--test-command",
};

/** The commands that the gate does not run yet, and will after this setup. */
export function newCommands({ stored }: Start, commands: Commands): CommandKey[] {
  return COMMAND_KEYS.filter((key) =>
    commands[key] && (!stored?.profiles.length || commands[key] !== stored[key])
  );
}

/**
 * A warning that names each command which may fail the gate on every change, and what to run about
 * it. Without `attempts` those are the new ones, and with them the kept ones that did not pass.
 */
export function untriedWarning(
  start: Start,
  commands: Commands,
  attempts?: readonly Attempt[],
): string | undefined {
  const keys = attempts?.filter(({ key, outcome }) => commands[key] && outcome !== "passed")
    .map(({ key }) => key) ?? newCommands(start, commands);
  if (keys.length === 0) return undefined;
  const names = keys.map((key) => `\`${commands[key]}\``).join(", ");
  const [has, it] = keys.length === 1 ? ["has", "it"] : ["have", "them"];
  const risk = "A command that fails on the untouched repo fails the gate on every change.";
  if (!attempts) {
    return `${names} ${has} not been tried. ${risk} Before you commit, run ` +
      "`stone setup --yes --try-commands`, which leaves out a check that fails";
  }
  const flags = keys.map((key) => `${COMMAND_FLAGS[key]} <command>`).join(" ");
  return `${names} ${has} not passed here. ${risk} Before you commit, run ${it} in a new clone, ` +
    `or choose again with \`stone setup --yes ${flags}\`, where "" means none`;
}
