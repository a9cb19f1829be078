import { type Answers, COMMAND_KEYS } from "../../setup/answers.ts";
import { type Attempt, describeAttempt, tryCommands } from "../../setup/try_commands.ts";
import * as ui from "../../ui/prompts.ts";
import { wrapped } from "./layout.ts";

/** Tries the commands, if the user agrees, and offers to leave out each one that fails. Undefined if none was tried. */
export async function askToTry(
  root: string,
  answers: Answers,
  agreed: boolean,
): Promise<Attempt[] | undefined> {
  if (!COMMAND_KEYS.some((key) => answers[key])) return undefined;
  const message = "Try these commands on the last commit, in a temporary checkout?";
  if (!agreed && !await ui.answer(ui.confirm({ message }))) return undefined;
  const onStart = (command: string): void => ui.log.message(wrapped(`Running \`${command}\``));
  const attempts = await tryCommands(root, answers, onStart);
  for (const attempt of attempts) {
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
  return attempts;
}
