// Finds rules, skills and roles. Front matter is read by line: real files often hold invalid YAML.
import { basename, dirname } from "node:path";
import { bodyMark } from "../manifest/adopted.ts";
import { splitFrontMatter } from "../markdown/front_matter.ts";
import { sectionText, splitSections, topicDepth } from "../markdown/sections.ts";
import type { Candidate } from "./candidate.ts";

const PURPOSE_LENGTH = 140;

/** One rule for each section of an instruction file that says anything. */
export function sectionsOf(path: string, text: string): Candidate[] {
  const depth = topicDepth(text);
  const folder = dirname(path);
  const nested = folder !== "." && !folder.startsWith(".");
  const file = `${nested ? basename(folder) : ""} ${stemOf(path)}`;
  return splitSections(text, depth).flatMap((section): Candidate[] => {
    const { title, nth } = section;
    const content = sectionText(text, section);
    const said = content.replace(/<!--[^]*?-->/g, "").split("\n").slice(title ? 1 : 0);
    if (!said.some((line) => /[\p{L}\d]/u.test(line) && !line.startsWith("#"))) return [];
    return [{
      kind: "rule",
      name: `${file} ${title}`,
      purpose: title
        ? `The section "${shorten(title)}" of ${path}.`
        : `The text of ${path} above its first heading.`,
      files: [path],
      locator: { section: title, depth, nth: nth > 1 ? nth : undefined, body: bodyMark(content) },
      loaded: nested ? "on-use" : undefined,
    }];
  });
}

export function ruleOf(path: string, text: string): Candidate {
  const head = splitFrontMatter(text).head ?? "";
  const always = /^(?:alwaysApply:\s*true|inclusion:\s*always|applyTo:\s*["']?\*\*["']?\s*$)/m.test(
    head,
  );
  const scoped = /^(?:paths|globs|applyTo|inclusion|alwaysApply):/m.test(head);
  return {
    kind: "rule",
    name: stemOf(path),
    purpose: descriptionOf(head) ?? `The rule in ${path}.`,
    files: [path],
    loaded: scoped && !always ? "on-use" : undefined,
  };
}

/** A skill is its whole folder, apart from the skills below it. At the root it is one file. */
export function skillOf(
  path: string,
  text: string,
  paths: readonly string[],
  skills: readonly string[],
): Candidate {
  const folder = `${dirname(path)}/`;
  const inner = skills.filter((other) => other !== path && other.startsWith(folder)).map((other) =>
    `${dirname(other)}/`
  );
  const own = paths.filter((other) =>
    other.startsWith(folder) && !inner.some((below) => other.startsWith(below))
  );
  return {
    kind: "skill",
    name: folder === "./" ? "root" : basename(folder),
    purpose: descriptionOf(splitFrontMatter(text).head ?? "") ?? `The skill in ${path}.`,
    files: own.includes(path) ? own : [path],
  };
}

export function roleOf(path: string, text: string): Candidate {
  return {
    kind: "role",
    name: stemOf(path),
    purpose: descriptionOf(splitFrontMatter(text).head ?? text) ?? `The agent in ${path}.`,
    files: [path],
  };
}

export function shorten(text: string): string {
  const characters = [...text.replace(/\s+/g, " ").trim()];
  return characters.length <= PURPOSE_LENGTH
    ? characters.join("")
    : `${characters.slice(0, PURPOSE_LENGTH).join("").replace(/ \S*$/, "")}…`;
}

function descriptionOf(head: string): string | undefined {
  const [, indent = "", first = "", rest = ""] =
    /^([ \t]*)"?description"?[ \t]*[:=](.*)((?:\n\1[ \t]+.*)*)/m.exec(head) ?? [];
  const value = (first.replace(/^\s*[>|][-+]?\s*$/, "") + (indent ? "" : rest)).trim().replace(
    /^["']+|["']+,?$/g,
    "",
  );
  return shorten(value.replace(/\s+/g, " ").split(/(?<=[a-z)]{2}[.!?]) (?=[A-Z])/)[0]) || undefined;
}

function stemOf(path: string): string {
  return basename(path).replace(/(?:\.(?:instructions|agent))?\.\w+$/, "").replace(/^\./, "");
}
