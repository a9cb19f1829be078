import { type Answers, COMMAND_KEYS } from "../../setup/answers.ts";
import { describeAttempt, tryCommands } from "../../setup/try_commands.ts";
import * as ui from "../../ui/prompts.ts";
import { wrapped } from "./layout.ts";

/** Tries the commands, if the user agrees, and offers to leave out each one that fails. */
export async function askToTry(root: string, answers: Answers, agreed: boolean): Promise<void> {
  if (!COMMAND_KEYS.some((key) => answers[key])) return;
  const message = "Try these commands on the last commit, in a temporary checkout?";
  if (!agreed && !await ui.answer(ui.confirm({ message }))) return;
  const onStart = (command: string): void => ui.log.message(wrapped(`Running \`${command}\``));
  for (const attempt of await tryCommands(root, answers, onStart)) {
    const { key, outcome, output } = attempt;
    const text = [wrapped(describeAttempt(attempt)), output].filter(Boolean).join("\n");
    ui.log[outcome === "passed" ? "message" : "warn"](text);
    if (outcome !== "failed") continue;
    const question = {
      message: "Leave it out? While it fails, the gate fails on every change",
      // Without their install the other commands would fail too, and the cause may be local.
      initialValue: key !== "install",
    };
    if (await ui.answer(ui.confirm(question))) answers[key] = "";
  }
}
