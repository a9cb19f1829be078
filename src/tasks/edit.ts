// Edits of a task's body. Each takes the text as it was saved, and changes only its own lines.
import { headingOf, type MarkdownLine } from "../markdown/lines.ts";
import { linesOf, OPEN_MARKER, sectionOf, type Span, type Step, stepsOf } from "./body.ts";
import { contentEnd, isBlank, spliceLines } from "./lines.ts";
import { bulletLines, headingText, paragraphLines } from "./values.ts";

export const SECTIONS = ["Goal", "Done when", "State", "Attempts/Pitfalls", "Steps"] as const;

/** Replaces the prose of `## State`. A subsection that someone added to it stays. */
export function withState(text: string, state: string): string {
  const { whole, lines, start, end } = ensureSection(text, "State", SECTIONS);
  const inner = lines.slice(start + 1, end).findIndex(headingOf);
  const last = contentEnd(lines, start + 1, inner < 0 ? end : start + 1 + inner);
  return putLines(whole, lines, { start: start + 1, end: last }, ["", ...paragraphLines(state)]);
}

/** Adds a bullet to the task's pitfalls, and that section too if it is missing. */
export function withPitfall(text: string, pitfall: string): string {
  const { whole, lines, start, end } = ensureSection(text, "Attempts/Pitfalls", SECTIONS);
  return appendItem(whole, lines, { start, end }, bulletLines(undefined, pitfall));
}

/** Adds an open step below the last one. */
export function withStep(
  text: string,
  title: string,
  bullets: Record<string, string | undefined>,
): string {
  const { whole, lines, start, end } = ensureSection(text, "Steps", SECTIONS);
  const number = stepsOf(lines).reduce((most, step) => Math.max(most, step.number), 0) + 1;
  const at = contentEnd(lines, start + 1, end);
  return putLines(whole, lines, { start: at, end: at }, [
    "",
    `### ${number}. ${headingText(title)}  [open]`,
    "",
    ...Object.entries(bullets).flatMap(([key, value]) => value ? bulletLines(key, value) : []),
  ]);
}

/** Adds a bullet below the step's last one. `step` must have been read from `text`. */
export function withBullet(text: string, step: Step, key: string, value: string): string {
  const last = step.bullets.at(-1);
  if (last) return spliceLines(text, last.end, 0, bulletLines(key, value, last.mark));
  return appendItem(text, linesOf(text), step, bulletLines(key, value));
}

/** Marks a step done, with its outcome and with who closed it. */
export function withStepClosed(text: string, step: Step, outcome: string, by: string): string {
  const reread = (from: string): Step =>
    stepsOf(linesOf(from)).find(({ start }) => start === step.start)!;
  const fill = (from: string, key: string, value: string, replaces: RegExp): string => {
    const current = reread(from);
    const old = current.bullets.find((bullet) =>
      bullet.key === key.replaceAll("_", " ") && replaces.test(bullet.value)
    );
    if (!old) return withBullet(from, current, key, value);
    return spliceLines(from, old.start, old.end - old.start, bulletLines(key, value, old.mark));
  };
  const signed = fill(text, "last_modified_by", by, /^.*$/);
  const finished = fill(signed, "outcome", outcome, /^\s*$/);
  const heading = linesOf(finished)[step.start].text.replace(OPEN_MARKER, "[done]");
  return spliceLines(finished, step.start, 1, [heading]);
}

/** The text with that section, which is added at its place in `order` if it is missing. */
export function ensureSection(
  text: string,
  title: string,
  order: readonly string[],
): Span & { whole: string; lines: MarkdownLine[] } {
  const lines = linesOf(text);
  const found = sectionOf(lines, title);
  if (found) return { whole: text, lines, ...found };
  const later = order.slice(order.indexOf(title) + 1).map((next) => sectionOf(lines, next));
  const at = later.find(Boolean)?.start ?? lines.length;
  const gap = at > 0 && !isBlank(lines[at - 1]) ? [""] : [];
  const whole = putLines(text, lines, { start: at, end: at }, [...gap, `## ${title}`]);
  const start = at + gap.length;
  return { whole, lines: linesOf(whole), start, end: start + 1 };
}

/** Adds a list item at the end of a span that starts with a heading. */
export function appendItem(
  text: string,
  lines: readonly MarkdownLine[],
  { start, end }: Span,
  item: readonly string[],
): string {
  const at = contentEnd(lines, start + 1, end);
  const inList = at > start + 1 && /^(?:[-*+] |\s)/.test(lines[at - 1].text);
  return putLines(text, lines, { start: at, end: at }, inList ? item : ["", ...item]);
}

/** Replaces a span, and keeps what follows it apart with a blank line. */
export function putLines(
  text: string,
  lines: readonly MarkdownLine[],
  { start, end }: Span,
  added: readonly string[],
): string {
  const crowded = end < lines.length && !isBlank(lines[end]);
  return spliceLines(text, start, end - start, crowded ? [...added, ""] : added);
}
