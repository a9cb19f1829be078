// Writes what outlives a task into PROJECT_CONTEXT.md.
import { fileChange } from "../core/file_change.ts";
import { today } from "../platform/clock.ts";
import { StoneError, usageError } from "../platform/errors.ts";
import { readSaved } from "../platform/files.ts";
import { toLf } from "../platform/text.ts";
import { conflictIn, conflictProblem } from "./conflicts.ts";
import { LAST_VERIFIED } from "./context.ts";
import { appendItem, ensureSection, putLines } from "./edit.ts";
import { realProjectPath } from "./folder.ts";
import { contentEnd, spliceLines } from "./lines.ts";
import { chooseTask } from "./lookup.ts";
import { saveFile } from "./task_files.ts";
import { bulletLines, requireText, tableCell } from "./values.ts";
import { changeTask, prepareEdit, type Writer, type Written } from "./write.ts";

const SECTIONS = ["Summary", "Invariants", "Guardrails", "Current state", "Decisions", "Deferred"];

const PLACES = {
  decision: { section: "Decisions", columns: "| Date | Decision | Why |" },
  invariant: { section: "Invariants" },
  guardrail: { section: "Guardrails" },
  deferred: { section: "Deferred", columns: "| Item | Why tolerable | Until |" },
} as const;

export type Kind = keyof typeof PLACES;

export interface Promotion {
  kind: Kind;
  text: string;
  why?: string;
  until?: string;
}

/**
 * Adds a lesson to the project's context, citing the task. Returns the section that it went into.
 */
export function promote(
  writer: Writer,
  name: string | undefined,
  promotion: Promotion,
): Written & { section: string } {
  const { folder } = writer;
  refuseIncomplete(promotion);
  return changeTask(writer, (tasks) => chooseTask(tasks, name), (task) => {
    const sign = prepareEdit(writer, task, (text) => text);
    const path = realProjectPath(folder, folder.context);
    const saved = readSaved(path, folder.context);
    refuseConflict(folder.context, toLf(saved?.text ?? ""));
    const text = withPromotion(saved?.text ?? "# Project context\n", task.id, promotion);
    saveFile(folder, fileChange(folder.context, saved, text));
    return { task: sign(), section: PLACES[promotion.kind].section };
  });
}

/** The context with the entry in its section. It is unchanged if it holds that entry already. */
export function withPromotion(context: string, id: string, promotion: Promotion): string {
  const place = PLACES[promotion.kind];
  const entry = entryLines(id, promotion);
  // Running the command again after a kill must not say it twice.
  if (`${toLf(context)}\n`.includes(`\n${entry.join("\n")}\n`)) return context;
  const { whole, lines, start, end } = ensureSection(context, place.section, SECTIONS);
  const indexes = (pattern: RegExp): number[] =>
    lines.slice(start, end).filter(({ text, fenced }) => !fenced && pattern.test(text))
      .map(({ number }) => number - 1);
  const lastRow = indexes(/^\s*\|/).at(-1);
  if ("columns" in place && lastRow !== undefined) return spliceLines(whole, lastRow + 1, 0, entry);
  const added = "columns" in place ? [place.columns, "|---|---|---|", ...entry] : entry;
  const [placeholder] = indexes(/^_?none\.?_?\s*$/i);
  if (placeholder !== undefined) {
    return putLines(whole, lines, { start: placeholder, end: placeholder + 1 }, added);
  }
  if (!("columns" in place)) {
    return appendItem(whole, lines, { start, end: indexes(LAST_VERIFIED)[0] ?? end }, entry);
  }
  const at = contentEnd(lines, start + 1, end);
  return putLines(whole, lines, { start: at, end: at }, ["", ...added]);
}

function entryLines(id: string, { kind, text, why = "", until = "" }: Promotion): string[] {
  const row = (...cells: string[]): string[] => [`| ${cells.map(tableCell).join(" | ")} |`];
  if (kind === "decision") return row(today(), `${text} (${id})`, why);
  if (kind === "deferred") return row(`${text} (${id})`, why, until);
  const item = [text.trim(), why.trim() && `Why: ${why}`].filter(Boolean).join("\n");
  return bulletLines(undefined, item.replace(/$/m, () => ` (${id})`));
}

/** An entry could land inside one side, and be thrown away with it. */
function refuseConflict(path: string, text: string): void {
  const line = conflictIn(text);
  if (line === undefined) return;
  throw new StoneError(`Cannot change "${path}" until it is repaired`, {
    problems: [conflictProblem(path, line)],
  });
}

function refuseIncomplete({ kind, text, why, until }: Promotion): void {
  requireText(text, "text");
  if ("columns" in PLACES[kind] && !why?.trim()) {
    throw usageError(
      `Cannot add to ${PLACES[kind].section} without a reason`,
      "Pass --why <text>, or choose --as invariant or --as guardrail",
    );
  }
  if (kind === "deferred" && !until?.trim()) {
    throw usageError("Cannot defer something without an end", "Pass --until <date or event>");
  }
  if (kind !== "deferred" && until !== undefined) {
    throw usageError("Cannot use --until here", "It goes with --as deferred");
  }
}
