// Switches the team's own components off in a workspace, or puts other words in their place.
import { KINDS } from "../../core/kinds.ts";
import type { Entry } from "../../manifest/manifest.ts";
import { removeAdopted } from "../../manifest/removal.ts";
import { editSections } from "../../manifest/section_removal.ts";
import { encodeText } from "../../platform/encoding.ts";
import { StoneError } from "../../platform/errors.ts";
import { readSaved } from "../../platform/files.ts";
import { resolveInside } from "../../platform/paths.ts";
import { writeInto } from "./copy.ts";

/** Without `text`, the component goes. */
export interface Change {
  entry: Entry;
  text?: string;
}

export function changeAdopted(workspace: string, changes: readonly Change[]): void {
  const isSection = ({ entry: { kind, locator } }: Change): boolean =>
    KINDS[kind].adoptedAs === "section-or-file" && locator !== undefined;
  const sections = changes.filter(isSection);
  // All of a file at once, since a section is found by its place among the others too.
  for (const path of new Set(sections.flatMap(({ entry }) => entry.files))) {
    const saved = readSaved(resolveInside(workspace, path), path);
    if (!saved) continue;
    const edits = sections.filter(({ entry }) => entry.files.includes(path))
      .map(({ entry, text }) => ({ locator: entry.locator!, text }));
    writeInto(workspace, path, encodeText(editSections(saved.text, path, edits), saved.encoding));
  }
  // The last one first, for the same reason.
  for (const { entry, text } of changes.filter((change) => !isSection(change)).reverse()) {
    if (text === undefined) removeAdopted(workspace, entry);
    else for (const path of mainFiles(entry)) writeInto(workspace, path, text);
  }
}

/** The file that holds a component's text, and its equal copies. */
export function mainFiles({ id, kind, files, locator }: Entry): string[] {
  const { adoptedAs, context, noun } = KINDS[kind];
  if (context === undefined) throw new StoneError(`Cannot reword ${id}: a ${noun} has no text`);
  if (adoptedAs !== "folder" || locator) return files;
  return files.filter((path) => path.endsWith("/SKILL.md") || path === "SKILL.md");
}
