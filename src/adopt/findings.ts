// What can be seen in the repo's own instructions without a model.
import type { Project } from "../config/project.ts";
import { KINDS } from "../core/kinds.ts";
import { estimateTokens } from "../core/tokens.ts";
import { adoptedContent, locateIn } from "../manifest/adopted.ts";
import { splitFrontMatter } from "../markdown/front_matter.ts";
import { type Problem, StoneError } from "../platform/errors.ts";
import { fromPointer, parseJson } from "../platform/json_edit.ts";
import type { Found } from "./discover.ts";
import { findDuplicates } from "./duplicates.ts";
import { deadReferences, type Naming } from "./references/dead.ts";
import { type Mention, mentionsIn, namedByCommand } from "./references/mentions.ts";

export interface TextFinding extends Problem {
  component: string;
}

/** Dead paths, dead commands and duplicated rules. `paths` are all the files of the repo. */
export async function textFindings(
  project: Project,
  found: readonly Found[],
  paths: readonly string[],
  commits?: number,
): Promise<TextFinding[]> {
  const documents = new Map<string, Naming>();
  const parts = found.flatMap((item) =>
    item.files.map((path) => ({
      component: item.id,
      path,
      ...partOf(project, item, path, documents),
    }))
  );
  const namings = new Set(parts.flatMap(({ naming }) => naming ?? []));
  const dead = await deadReferences(project, paths, [...namings], commits);
  // Once for each component, though it may say a thing twice or have a copy for each harness.
  const findings = new Map<string, TextFinding>();
  for (const { component, path, naming, ranges } of parts) {
    for (const mention of naming?.mentions.filter(({ offset }) => isWithin(offset, ranges)) ?? []) {
      const reference = dead.get(mention);
      const key = `${component} ${reference?.message}`;
      if (!reference || findings.has(key)) continue;
      findings.set(key, { line: mention.line, path, component, level: "warning", ...reference });
    }
  }
  return [...findings.values(), ...duplicateRules(project, found)];
}

type Ranges = readonly (readonly [start: number, end: number])[];

function isWithin(offset: number, ranges: Ranges | undefined): boolean {
  return ranges?.some(([start, end]) => start <= offset && offset < end) ?? true;
}

/** What one file of a component names, and for a section, where in the file it lies. */
function partOf(
  { files }: Project,
  { kind, locator }: Found,
  path: string,
  documents: Map<string, Naming>,
): { naming?: Naming; ranges?: Ranges } {
  if (!locator && !/\.(?:md|mdc)$|rules$/i.test(path)) return {};
  let text: string;
  try {
    text = files.read(path) ?? "";
  } catch (error) {
    // A skill may carry a document that is too large, or is not text.
    if (error instanceof StoneError) return {};
    throw error;
  }
  const at = locator && locateIn(text, path, locator);
  if (at?.type === "item" && locator?.runs) {
    const line = parseJson(text, path).lineOf([...fromPointer(at.pointer), at.index]) ?? 1;
    const mentions = locator.runs.flatMap((command) => hookMentions(command, line));
    return { naming: { path, mentions, portable: false } };
  }
  if (locator && at?.type !== "section") return {};
  if (!documents.has(path)) {
    const portable = KINDS[kind].context !== "whole";
    documents.set(path, { path, mentions: mentionsIn(text), portable });
  }
  return {
    naming: documents.get(path),
    ranges: at?.type === "section" ? at.section.ranges : undefined,
  };
}

/** A script that a hook runs must be there, as a link's target must. */
function hookMentions(command: string, line: number): Mention[] {
  const fromRoot = command.replace(/"?\$\{?\w*PROJECT_DIR\}?"?\//g, "./");
  // A hook that tests for its script can do without it.
  if (/(?:\[|\btest) +-[efx] /.test(command)) return [];
  return namedByCommand(fromRoot).map(({ form, text }) => (
    { form: form === "script" ? "link" : form, text, line, offset: 0, stance: "plain" }
  ));
}

function duplicateRules({ root, files }: Project, found: readonly Found[]): TextFinding[] {
  const rules = found.filter(({ kind }) => KINDS[kind].context === "whole");
  const texts = rules.map((rule) =>
    splitFrontMatter(adoptedContent(root, rule)[0]?.content ?? "").body
  );
  const placeOf = ({ files: [path], locator }: Found): { path: string; line: number } => {
    const at = locator && locateIn(files.read(path) ?? "", path, locator);
    return { path, line: at?.type === "section" ? at.section.line : 1 };
  };
  return findDuplicates(texts).map(({ copy, original, share }) => {
    const { path, line } = placeOf(rules[original]);
    return {
      ...placeOf(rules[copy]),
      component: rules[copy].id,
      level: "warning",
      check: "duplicate",
      message: `${Math.round(share * 100)}% of this text (about ${
        estimateTokens(texts[copy])
      } tokens) is also in ${path}:${line}`,
    };
  });
}
