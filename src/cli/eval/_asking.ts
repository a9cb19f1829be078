// What `eval rate` and `eval calibrate` share: questions for a person, asked or on a sheet.
import type { Item } from "../../eval/judge/items.ts";
import { readSheet, writeSheet } from "../../eval/judge/sheet.ts";
import { statedName } from "../../git/person.ts";
import { usageError } from "../../platform/errors.ts";
import { plural } from "../../platform/text.ts";
import { isInteractive, note, paint, print } from "../../ui/terminal.ts";
import type { AskingFlags } from "./_asking_options.ts";

export interface Questions<T> {
  items: Item<T>[];
  stored: readonly { id: string; by: string }[];
  question: string;
  /** Each answer, and how it is offered. */
  answers: Record<string, string>;
  save(records: T[]): void;
}

/** Collects answers in the way that the flags ask for. Returns how many items are still open. */
export async function collect<T extends { id: string }>(
  root: string,
  flags: AskingFlags,
  { items, stored, question, answers, save }: Questions<T>,
): Promise<number> {
  const by = statedName(root, flags.by);
  const open = items.filter(({ id }) =>
    !stored.some((record) => record.id === id && record.by === by)
  );
  const person = (): string => {
    if (by) return by;
    throw usageError("Cannot tell who answers", "Pass --by <name>");
  };
  if (flags.import) {
    const records = readSheet(flags.import, items, Object.keys(answers), person());
    save(records);
    note(`Stored ${plural(records.length, "answer")}.`);
    return open.filter(({ id }) => !records.some((record) => record.id === id)).length;
  }
  if (flags.export) {
    if (open.length === 0) {
      throw usageError(
        "Cannot write a sheet: no stored trial is waiting for an answer",
        "Run the eval on a model first",
      );
    }
    const count = writeSheet(flags.export, open, Object.keys(answers));
    note(
      `Wrote ${
        plural(count, "question")
      } to ${flags.export}. Fill it in, then pass it to --import.`,
    );
    return open.length;
  }
  if (flags.json || flags.summary || open.length === 0) return open.length;
  if (!isInteractive()) {
    note(
      `${
        plural(open.length, "question")
      } open. Answer in a terminal, or with --export and --import.`,
    );
    return open.length;
  }
  const name = person();
  const { answer, select } = await import("../../ui/prompts.ts");
  const options = Object.entries({ ...answers, skip: "Skip", stop: "Stop here" }).map((
    [value, label],
  ) => ({ value, label }));
  let left = open.length;
  for (const [index, item] of open.entries()) {
    for (const [heading, text] of Object.entries(item.shown())) {
      print(
        `\n${paint("bold", `── ${heading.toUpperCase()} `.padEnd(72, "─"))}\n${text}`,
      );
    }
    const given = await answer<string>(
      select({ message: `${question} (${index + 1} of ${open.length})`, options }),
    );
    if (given === "stop") break;
    if (given === "skip") continue;
    save([item.record(given, name)]);
    left--;
  }
  return left;
}
