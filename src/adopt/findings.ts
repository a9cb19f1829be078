// What can be seen in the repo's own instructions without a model.
import type { Project } from "../config/project.ts";
import { gitAsync, splitNul } from "../git/run.ts";
import { adoptedContent, locateIn } from "../manifest/adopted.ts";
import { splitFrontMatter } from "../markdown/front_matter.ts";
import { markdownLines } from "../markdown/lines.ts";
import type { Problem } from "../platform/errors.ts";
import { fromPointer, parseJson } from "../platform/json_edit.ts";
import { estimateTokens } from "../platform/text.ts";
import { DeadReferences, type Reference } from "./dead_references.ts";
import type { Found } from "./discover.ts";
import { findDuplicates } from "./duplicates.ts";

export interface TextFinding extends Problem {
  component: string;
}

/** Dead paths, dead commands and duplicated rules. */
export async function textFindings(
  project: Project,
  found: readonly Found[],
  paths: readonly string[],
): Promise<TextFinding[]> {
  const dead = new DeadReferences(project.files, paths);
  const references = found.flatMap((item) =>
    item.files.flatMap((path) =>
      referencesIn(project, dead, item, path).map((reference) => ({
        ...reference,
        path,
        component: item.id,
      }))
    )
  );
  const ignored = await ignoredPaths(
    project.root,
    references.filter(({ type }) => type === "path").map(({ text }) => text),
  );
  const findings = references.filter(({ text }) => !ignored.has(text)).map((
    { type, text, missingFrom, ...place },
  ): TextFinding => ({
    ...place,
    level: "warning",
    check: `dead-${type}`,
    message: type === "path"
      ? `"${text}" is not in the repo`
      : `"${text}" is in no ${missingFrom} of the repo`,
  }));
  return [...findings, ...duplicateRules(project, found)];
}

function referencesIn(
  { files }: Project,
  dead: DeadReferences,
  { kind, locator }: Found,
  path: string,
): Reference[] {
  if (kind !== "hook" && !/\.(?:md|mdc)$|rules$/i.test(path)) return [];
  const text = files.read(path) ?? "";
  const at = locator && locateIn(text, path, locator);
  if (at?.type === "item") {
    const line = parseJson(text, path).lineOf([...fromPointer(at.pointer), at.index]) ?? 1;
    return (locator?.runs ?? []).flatMap((command) => [
      ...dead.inHookCommand(path, command).map((target): Reference => ({
        line,
        type: "path",
        text: target,
      })),
      ...dead.deadCommands(command).map((reference) => ({ ...reference, line })),
    ]);
  }
  const inside = (offset: number): boolean =>
    !at || at.section.ranges.some(([start, end]) => start <= offset && offset < end);
  const references = markdownLines(text).filter(({ offset }) => inside(offset)).flatMap((line) =>
    dead.inLine(path, line)
  );
  return references.filter((reference, index) =>
    references.findIndex((other) => other.text === reference.text) === index
  );
}

/** A path that git ignores is build output, which an instruction may name before it exists. */
async function ignoredPaths(root: string, paths: readonly string[]): Promise<Set<string>> {
  const asked = paths.filter((path) => !path.includes(".."));
  if (asked.length === 0) return new Set();
  const { stdout } = await gitAsync(root, ["check-ignore", "-z", "--stdin", "--no-index"], {
    input: `${asked.join("\0")}\0`,
  });
  return new Set(splitNul(stdout));
}

function duplicateRules({ root, files }: Project, found: readonly Found[]): TextFinding[] {
  const rules = found.filter(({ kind }) => kind === "rule");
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
