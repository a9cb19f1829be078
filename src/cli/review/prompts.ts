// The review in a terminal. Each answer has a flag.
import { stoneCommand } from "../../review/commands.ts";
import type { Choice } from "../../review/decision.ts";
import type { Dossier } from "../../review/dossier.ts";
import { lacking, type Standing } from "../../review/standing.ts";
import { answer, confirm, select, text } from "../../ui/prompts.ts";
import { print } from "../../ui/terminal.ts";

export function wantsRun(standing: Standing, argv: readonly string[]): Promise<boolean> {
  const models = lacking(standing).map(({ target }) => target.model).join(" or ");
  print(
    `${standing.state.entry.id} has no current result${
      models && ` on ${models}`
    }. This would get one:`,
  );
  print(`  $ ${stoneCommand(...argv)}`);
  return answer<boolean>(
    confirm({ message: "Run it now? A model's trials cost money", initialValue: false }),
  );
}

/** Undefined if the person decides nothing today. */
export async function askChoice(dossier: Dossier, given: Choice): Promise<Choice | undefined> {
  const { id, proposal, why_not_a_check } = dossier;
  const hint = (action: string): string | undefined =>
    action === proposal.action ? "proposed" : undefined;
  const action = await answer<"keep" | "remove" | "later">(select({
    message: `What should happen to ${id}?`,
    initialValue: proposal.settled && proposal.action !== "undecided" ? proposal.action : "later",
    options: [
      { value: "keep", label: "Keep it for six more months", hint: hint("keep") },
      { value: "remove", label: "Remove it; one command brings it back", hint: hint("remove") },
      { value: "later", label: "Decide later" },
    ],
  }));
  if (action === "later") return undefined;
  const check = action === "keep" && why_not_a_check !== null
    ? await askAboutCheck(why_not_a_check)
    : {};
  if (check.replaceWithCheck) return { ...given, ...check };
  const isSettled = proposal.settled && proposal.action === action;
  const reason = given.reason ??
    (isSettled ? undefined : await ask("Why? The evidence does not settle it"));
  return { ...given, ...check, action, reason };
}

async function askAboutCheck(why: string): Promise<Choice> {
  const reply = await answer<string>(select({
    message: "Can a check do its job now?",
    options: [
      ...why ? [{ value: "holds", label: `No: ${why}` }] : [],
      { value: "reword", label: why ? "No, for another reason" : "No" },
      { value: "replace", label: "Yes: replace it with a command that the gate runs" },
    ],
  }));
  if (reply === "replace") {
    return {
      replaceWithCheck: await ask("Which command? It fails the gate unless it exits with 0"),
    };
  }
  return reply === "reword" ? { whyNotACheck: await ask("Why is it not a check?") } : {};
}

function ask(message: string): Promise<string> {
  return answer<string>(
    text({ message, validate: (value) => value?.trim() ? undefined : "Type an answer" }),
  );
}
