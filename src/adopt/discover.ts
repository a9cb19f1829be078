import { basename } from "node:path";
import { defaultEvalFolder } from "../config/catalogue.ts";
import type { Project } from "../config/project.ts";
import { adoptedContent, locateIn } from "../manifest/adopted.ts";
import { type Entry, isAdopted, type Manifest } from "../manifest/manifest.ts";
import { groupBy } from "../platform/data.ts";
import { type Problem, problemsOf } from "../platform/errors.ts";
import { slugify } from "../platform/text.ts";
import { parsePart } from "../render/pieces.ts";
import type { Candidate } from "./candidate.ts";
import { hooksOf } from "./find_hooks.ts";
import { roleOf, ruleOf, sectionsOf, skillOf } from "./find_text.ts";
import { type AgentFileKind, placeFinder, realRepoPath } from "./places.ts";

const NAME_LENGTH = 40;

export interface Found extends Candidate {
  id: string;
  /** Its entry, if it was adopted before. */
  entry?: Entry;
}

export interface Discovery {
  found: Found[];
  /** Files that could not be read. They do not stop the rest. */
  warnings: Problem[];
}

/** Everything of the repo's own that a harness loads, each with an id. `paths` are the repo's files. */
export function discover(
  project: Project,
  manifest: Manifest,
  paths: readonly string[],
): Discovery {
  const { root, files } = project;
  const generated = manifest.components.filter((entry) => !isAdopted(entry));
  const parts = generated.flatMap(({ id, parts = [] }) =>
    parts.flatMap((line) => parsePart(id, line) ?? [])
  );
  const ownFiles = new Set([
    ...parts.filter(({ type }) => type === "file").map(({ path }) => path),
    ...generated.filter(({ parts, kind }) => !parts && kind !== "hook").flatMap((entry) =>
      entry.files
    ),
  ].map((path) => realRepoPath(root, path)));
  const ownItems = new Set(parts.map(({ fingerprint }) => fingerprint));
  const warnings: Problem[] = [];
  const find = placeFinder(root, files, paths);
  const seen = new Set(ownFiles);
  const read = (
    place: AgentFileKind,
    parse: (path: string, text: string) => Candidate | Candidate[],
  ): Candidate[] =>
    find(place).filter((path) => !seen.has(path)).flatMap((path) => {
      try {
        const candidates = [parse(path, files.read(path) ?? "")].flat();
        for (const file of candidates.flatMap((candidate) => candidate.files)) seen.add(file);
        return candidates;
      } catch (error) {
        warnings.push(
          ...problemsOf(error, path).map((problem): Problem => ({ ...problem, level: "warning" })),
        );
        return [];
      }
    });
  const skills = find("skills");
  const present = paths.filter((path) =>
    skills.some((skill) => path.startsWith(skill.slice(0, -basename(skill).length))) &&
    realRepoPath(root, path)
  );
  const candidates = mergeCopies(root, [
    ...read("skills", (path, text) => skillOf(path, text, present, skills)),
    ...read("roles", roleOf),
    ...read("rules", (path, text) => sectionsOf(path, text).length > 0 ? ruleOf(path, text) : []),
    ...read("instructions", sectionsOf),
    ...read("hooks", (path, text) => hooksOf(path, text, ownItems)),
  ]);
  return { found: withIds(project, manifest, candidates), warnings };
}

/** A skill or a hook that is kept in step for several harnesses is one component. */
function mergeCopies(root: string, candidates: Candidate[]): Candidate[] {
  const keyOf = (candidate: Candidate): string => {
    const { kind, name, files, locator } = candidate;
    if (kind !== "skill" && kind !== "hook") return JSON.stringify([files, locator]);
    const main = files.find((path) => basename(path) === "SKILL.md") ?? files[0];
    return JSON.stringify([
      kind,
      name,
      locator,
      adoptedContent(root, { files: [main], locator })[0]?.content,
    ]);
  };
  return [...groupBy(candidates, keyOf).values()].map((copies) => ({
    ...copies[0],
    files: copies.flatMap(({ files }) => files).sort(),
  }));
}

function withIds(
  { files, catalogue }: Project,
  manifest: Manifest,
  candidates: Candidate[],
): Found[] {
  const spotsOf = ({ files: paths, locator }: Pick<Entry, "files" | "locator">): string[] =>
    paths.map((path) => {
      const at = locator && locateIn(files.read(path) ?? "", path, locator);
      if (!at) return locator ? "" : path;
      return `${path}:${at.type === "section" ? at.section.line : `${at.pointer}/${at.index}`}`;
    }).filter(Boolean);
  const adopted = new Map(
    manifest.components.filter(isAdopted).flatMap((entry) =>
      spotsOf(entry).map((spot) => [spot, entry])
    ),
  );
  const reserved = new Set(catalogue.map(({ id }) => id));
  const taken = new Set(
    [...manifest.components, ...manifest.retired ?? []].map(({ id }) => defaultEvalFolder(id)),
  );
  return candidates.map((candidate) => {
    const entry = spotsOf(candidate).map((spot) => adopted.get(spot)).find(Boolean);
    if (entry) return { ...candidate, id: entry.id, entry };
    const slug = slugify(candidate.name);
    const name =
      (slug.length > NAME_LENGTH ? slug.slice(0, NAME_LENGTH + 1).replace(/-[^-]*$/, "") : slug) ||
      "own";
    const base = `${candidate.kind}.${
      reserved.has(`${candidate.kind}.${name}`) ? "repo-" : ""
    }${name}`;
    let id = base;
    for (let copy = 2; taken.has(defaultEvalFolder(id)); copy++) id = `${base}-${copy}`;
    taken.add(defaultEvalFolder(id));
    return { ...candidate, id };
  });
}
