// Finds rules, skills, roles and slash commands in the files that hold them.
import { posix } from "node:path";
import { fieldText, readFields } from "../harness/load_map/fields.ts";
import type { LoadedItem } from "../harness/load_map/item.ts";
import type { Tree } from "../harness/load_map/tree.ts";
import { sectionLocator } from "../manifest/section_locator.ts";
import { skillFiles } from "../manifest/skill_files.ts";
import { parseMarkdown } from "../markdown/document.ts";
import { sectionText, splitSections, topicDepth } from "../markdown/sections.ts";
import { blankOut } from "../markdown/spans.ts";
import { groupBy } from "../platform/data.ts";
import type { Candidate } from "./candidate.ts";

const { basename, dirname } = posix;
const PURPOSE_LENGTH = 140;
/** The most of an id that a folder's name takes, so that a title still fits. */
const FOLDER_LENGTH = 18;

/** A letter of any script but the Latin one. */
export const NON_LATIN = /(?!\p{Script=Latin})\p{L}/u;

/** One rule for each section of an instruction file that says anything. */
export function sectionsOf({ path }: LoadedItem, text: string): Candidate[] {
  const depth = topicDepth(text);
  const folder = dirname(path);
  const nested = folder !== "." && !folder.startsWith(".");
  const file = `${nested ? lastWords(basename(folder)) : ""} ${stemOf(path)}`;
  const { headings, comments } = parseMarkdown(text);
  const sections = splitSections(text, depth);
  const starts = new Set(sections.filter(({ title }) => title).map(({ line }) => line));
  const titles = headings.filter(({ underlined, line }) => !underlined || starts.has(line));
  const said = blankOut(text, [...titles, ...comments]);
  return sections.flatMap((section): Candidate[] => {
    const { title } = section;
    if (!/[\p{L}\d]/u.test(sectionText(said, section))) return [];
    return [{
      kind: "rule",
      name: `${file} ${latinPart(withoutFileName(title, path))}`,
      purpose: title
        ? `The section "${shorten(title)}" of ${path}.`
        : `The text of ${path} above its first heading.`,
      files: [path],
      locator: sectionLocator(text, section, depth),
    }];
  });
}

export function ruleOf({ path }: LoadedItem, text: string): Candidate {
  return {
    kind: "rule",
    name: stemOf(path),
    purpose: descriptionOf(path, text) ?? `The rule in ${path}.`,
    files: [path],
  };
}

/** Reads each of `skills`. A file belongs to the nearest skill above it, if that skill owns it. */
export function skillsOf(
  tree: Tree,
  skills: readonly LoadedItem[],
): (skill: LoadedItem, text: string) => Candidate {
  const folders = new Set(skills.map(({ path }) => dirname(path)));
  const ownerOf = (path: string): string => {
    for (let end = path.lastIndexOf("/"); end > 0; end = path.lastIndexOf("/", end - 1)) {
      if (folders.has(path.slice(0, end))) return path.slice(0, end);
    }
    return "";
  };
  const owned = groupBy(folders.size > 0 ? tree.paths : [], ownerOf);
  return ({ path }, text) => {
    const folder = dirname(path);
    const files = skillFiles(owned.get(folder) ?? []).filter((file) => tree.real(file));
    return {
      kind: "skill",
      name: folder === "." ? "root" : basename(folder),
      purpose: descriptionOf(path, text) ?? `The skill in ${path}.`,
      files: files.includes(path) ? files : [path],
    };
  };
}

export function roleOf({ path }: LoadedItem, text: string): Candidate {
  return {
    kind: "role",
    name: stemOf(path),
    purpose: descriptionOf(path, text) ?? `The agent in ${path}.`,
    files: [path],
  };
}

export function commandOf({ path, name = stemOf(path) }: LoadedItem, text: string): Candidate {
  return {
    kind: "command",
    name,
    purpose: descriptionOf(path, text) ?? `The slash command in ${path}.`,
    files: [path],
  };
}

export function shorten(text: string): string {
  const characters = [...text.replace(/\s+/g, " ").trim()];
  return characters.length <= PURPOSE_LENGTH
    ? characters.join("")
    : `${characters.slice(0, PURPOSE_LENGTH).join("").replace(/ \S*$/, "")}…`;
}

/** The first sentence of the file's description. */
function descriptionOf(path: string, text: string): string | undefined {
  const description = fieldText(readFields(text, path).values, "description");
  return shorten(description.split(/(?<=[a-z)]{2}[.!?]) (?=[A-Z])/)[0]) || undefined;
}

/** Sibling folders mostly share their first words, so the last ones that fit are kept. */
function lastWords(name: string): string {
  const words = name.split(/[-_. ]/);
  while (words.length > 1 && words.join(" ").length > FOLDER_LENGTH) words.shift();
  return words.join(" ");
}

/** An id has the file's name already, which a first heading often repeats. */
function withoutFileName(title: string, path: string): string {
  const isSame = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();
  if (isSame(title, stemOf(path))) return "";
  return title.split(" ").filter((word) => !isSame(word.replace(/[`:]/g, ""), basename(path)))
    .join(" ");
}

/** Of a title that is given in two languages, the one that an id can spell as it stands. */
function latinPart(title: string): string {
  if (!NON_LATIN.test(title)) return title;
  return title.split(/ [/|] /).find((part) => /\p{L}/u.test(part) && !NON_LATIN.test(part)) ??
    title;
}

function stemOf(path: string): string {
  return basename(path).replace(/(?<=.)(?:\.(?:instructions|agent))?\.\w+$/, "").replace(/^\./, "");
}
