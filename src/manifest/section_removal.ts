// Cuts adopted sections out of a file's text, and puts them back. Nothing here writes.
import { parseMarkdown } from "../markdown/document.ts";
import { carve, holeIn } from "../markdown/holes.ts";
import { type Section, sectionText, splitSections } from "../markdown/sections.ts";
import { sameData } from "../platform/data.ts";
import { StoneError } from "../platform/errors.ts";
import { sha256 } from "../platform/hash.ts";
import { toLf, withLineEndsOf } from "../platform/text.ts";
import type { Locator } from "./manifest.ts";
import { exactUndo, type RemovedPiece, undoExactly } from "./removed_piece.ts";
import { locateSection } from "./section_locator.ts";
import { neighboursIn, placeSection, stoodNear } from "./section_place.ts";
import { archivedPieces, originalOf, withOnlyOthersCut } from "./section_origin.ts";

/**
 * The text without the section, and what to archive; undefined if it is not there. Throws if the
 * cut would change what else the file says. The repo's archives tell what was cut before it.
 */
export function cutSection(
  root: string,
  path: string,
  text: string,
  locator: Locator,
): { after: string; piece: RemovedPiece } | undefined {
  const section = locateSection(text, locator);
  if (!section) return undefined;
  const { depth = 2 } = locator;
  const archived = archivedPieces(root, path);
  const original = originalOf(text, archived);
  const ranges = rangesToCut(text, section, depth);
  const holes = ranges.flatMap(([from, to]) =>
    original.kept.flatMap(({ start, end, at }) => {
      const first = Math.max(start, from - at + start);
      const last = to === text.length ? end : Math.min(end, to - at + start);
      return first < last ? [holeIn(original.whole, first, last)] : [];
    })
  );
  const after = carve(original.whole, [...original.holes, ...holes]);
  const heading = toLf(text.slice(section.ranges[0][0], headingEnd(text, section, depth)));
  refuseDamage(path, text, after, [section], depth);
  const saved = holes.map(({ start, end }) => original.whole.slice(start, end)).join("");
  const lfText = toLf(saved);
  const below = splitSections(text, depth).find(({ line }) => line > section.line);
  const hash = sha256(original.whole);
  // Its neighbours include those that went before it, also where the file was edited since.
  const full = archived.filter((other) =>
    other.origin?.hash !== hash && stoodNear(other, section.title)
  ).reduce((all, other) => placeSection(all, other, archived), original.whole);
  const inFull = locateSection(full, locator);
  const piece: RemovedPiece = {
    path,
    locator,
    text: lfText,
    above: below?.title,
    neighbours: inFull ? neighboursIn(full, inFull, depth) : neighboursIn(text, section, depth),
    heading: heading || undefined,
    copies: copiesOf(heading + lfText, after, depth),
    origin: { hash, holes, saved: saved === lfText ? undefined : saved },
    exact: exactUndo(text, after),
  };
  return { after, piece };
}

/**
 * Cuts several sections at once, or puts an edit's `text`, heading included, in the place of its
 * section. All are found before any is changed. One that is not there is passed over.
 */
export function editSections(
  text: string,
  path: string,
  edits: readonly { locator: Locator; text?: string }[],
): string {
  const found = new Map(edits.flatMap((edit) => {
    const section = locateSection(text, edit.locator);
    return section ? [[section, edit] as const] : [];
  }));
  const holes = [...found].flatMap(([section, edit]) => {
    const isEdited = edit.text?.trim();
    const ranges = isEdited ? section.ranges : rangesToCut(text, section, edit.locator.depth ?? 2);
    return ranges.map(([start, end], index) => {
      const isReplaced = index === 0 && isEdited;
      const ending = /^(?:$|[\r\n])/.test(text.slice(end, end + 1)) ? "\n" : "\n\n";
      const put = isReplaced ? withLineEndsOf(text, toLf(edit.text!).trimEnd() + ending) : "";
      return { ...holeIn(text, start, end), put };
    });
  }).sort((a, b) => a.start - b.start);
  // Sections that were adopted at two depths can lie inside one another.
  let reached = 0;
  const outer = holes.filter(({ start, end }) => start >= reached && (reached = end));
  const depth = Math.min(...edits.map(({ locator }) => locator.depth ?? 2));
  const replaced = [...found].flatMap(([section, edit]) => edit.text?.trim() ? [section] : []);
  refuseDamage(path, text, carve(text, outer), [...found.keys()], depth, replaced);
  return carve(text, outer, ({ put }) => put);
}

/**
 * The text with the section back in it, or the same text if it is there. Sections that come back
 * in any order give the first bytes, unless the file was edited in between.
 */
export function restoreSection(root: string, current: string, piece: RemovedPiece): string {
  const archived = archivedPieces(root, piece.path);
  const exact = withOnlyOthersCut(current, piece, archived) ?? undoExactly(current, piece);
  if (exact !== undefined) return exact;
  const { locator: { depth = 2 }, heading = "", text, copies = 0 } = piece;
  const isBack = copiesOf(heading + text, current, depth) > copies;
  return isBack ? current : placeSection(current, piece, archived);
}

function rangesToCut(text: string, section: Section, depth: number): Section["ranges"] {
  const from = headingEnd(text, section, depth);
  return section.ranges.flatMap(([start, end]): Section["ranges"] =>
    from < end ? [[Math.max(start, from), end]] : []
  );
}

/**
 * Where the cut starts. A heading stays if sections lie under it that would otherwise lose it for
 * another one, or be left without the heading that sets them apart from the other groups.
 */
function headingEnd(text: string, { line, ranges }: Section, depth: number): number {
  const [[start, end]] = ranges;
  const headings = parseMarkdown(text).headings.filter(({ nested }) => !nested);
  const own = headings.find((heading) => heading.line === line);
  const below = splitSections(text, depth).find((other) => other.line > line);
  const child = headings.find((heading) => heading.line === below?.line);
  if (!own || !child || child.level <= own.level) return start;
  if (!headings.some((other) => other !== own && other.level < child.level)) return start;
  const body = own.end + /^(?:[ \t]*(?:\r\n|\r|\n))*/.exec(text.slice(own.end, end))![0].length;
  return body < ranges.at(-1)![1] ? body : start;
}

function copiesOf(content: string, text: string, depth: number): number {
  return splitSections(text, depth)
    .filter((section) => toLf(sectionText(text, section)).trim() === content.trim()).length;
}

function refuseDamage(
  path: string,
  before: string,
  after: string,
  cut: readonly Section[],
  depth: number,
  replaced: readonly Section[] = [],
): void {
  const ranges = cut.flatMap((section) => section.ranges);
  const runaway = parseMarkdown(before).codeBlocks.find(({ closed, content, start }) =>
    !closed && /^#{1,6} /m.test(content) && ranges.some(([from, to]) => from <= start && start < to)
  );
  if (runaway) {
    throw refusal(
      path,
      runaway.line,
      "The code fence is not closed, so the headings below it would go with this section",
      "Close the fence, then run `stone adopt`",
    );
  }
  const losesHeading = (section: Section): boolean =>
    replaced.includes(section) || headingEnd(before, section, depth) === section.ranges[0][0];
  const lines = new Set(cut.filter(losesHeading).map(({ line }) => line));
  const titles = (sections: readonly Section[]): string[] =>
    sections.map(({ title }) => title).filter(Boolean);
  const others = splitSections(before, depth).filter(({ line }) => !lines.has(line));
  if (sameData(titles(others), titles(splitSections(after, depth)))) return;
  throw refusal(
    path,
    cut[0].line,
    "Cutting this section would change where the other sections begin and end",
    "Close each comment, fence or marked block in the section that opens it",
  );
}

function refusal(path: string, line: number, message: string, hint: string): StoneError {
  return new StoneError(`Cannot cut a section out of "${path}"`, {
    problems: [{ level: "error", path, line, message, hint }],
  });
}
