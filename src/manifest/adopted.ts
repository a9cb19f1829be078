// Finds the repo's own components in the user's files, which stone reads and never renders.
import { type Data, isRecord, valueAt } from "../platform/data.ts";
import { isFile, readText } from "../platform/files.ts";
import { sha256 } from "../platform/hash.ts";
import { fromPointer, parseJson } from "../platform/json_edit.ts";
import { resolveInside } from "../platform/paths.ts";
import { toLf } from "../platform/text.ts";
import type { Entry, Locator } from "./manifest.ts";
import { type Section, sectionText, splitSections } from "./sections.ts";

export type Located =
  | { type: "section"; section: Section; content: string }
  | { type: "item"; pointer: string; index: number; item: unknown; content: string };

/** Today's text of an adopted component, by file. What is no longer there is left out. */
export function adoptedContent(
  root: string,
  { files, locator }: Entry,
): { path: string; content: string }[] {
  return files.flatMap((path) => {
    const real = resolveInside(root, path);
    if (!isFile(real)) return [];
    if (!locator) return [{ path, content: anyFileText(real, path) }];
    const found = locateIn(readText(real, path)!, path, locator);
    return found ? [{ path, content: found.content }] : [];
  });
}

/** Where a section or a hook entry is in the text of its file. */
export function locateIn(text: string, path: string, locator: Locator): Located | undefined {
  if (locator.list === undefined) {
    const section = splitSections(text, locator.depth ?? 2)
      .find(({ title, nth }) => title === (locator.section ?? "") && nth === (locator.nth ?? 1));
    return section &&
      { type: "section", section, content: `${toLf(sectionText(text, section)).trimEnd()}\n` };
  }
  const list = valueAt(parseJson(text, path).data, fromPointer(locator.list));
  if (!Array.isArray(list)) return undefined;
  // An entry has no name. It is known by what it runs, so its other keys can be edited freely.
  const matches = [...list.keys()].filter((index) =>
    commandsOf(list[index]).some((command) => locator.runs?.includes(command))
  );
  const index = matches[(locator.nth ?? 1) - 1];
  if (index === undefined) return undefined;
  return {
    type: "item",
    pointer: locator.list,
    index,
    item: list[index],
    content: `${JSON.stringify(list[index], null, 2)}\n`,
  };
}

/** The commands, prompts and addresses that a hook entry runs, at any depth. */
export function commandsOf(item: unknown): string[] {
  if (Array.isArray(item)) return item.flatMap(commandsOf);
  if (!isRecord(item)) return [];
  return Object.entries(item as Data).flatMap(([key, value]) =>
    typeof value === "string"
      ? (/^(?:command|bash|powershell|prompt|url)$/.test(key) ? [value] : [])
      : commandsOf(value)
  );
}

/** A skill's folder may hold pictures and archives, for which a hash stands in. */
function anyFileText(real: string, path: string): string {
  try {
    return readText(real, path)!;
  } catch {
    return sha256(Deno.readFileSync(real));
  }
}
