// `Role: generator` is a claim that anyone can type, so the gate generates the files again.
import { MANIFEST_PATH } from "../../core/layout.ts";
import { loadManifest, type Manifest } from "../../manifest/manifest.ts";
import { type Data, sameData } from "../../platform/data.ts";
import { unlessRefused } from "../../platform/errors.ts";
import { sortedUnique, toLf } from "../../platform/text.ts";
import { fingerprint } from "../../render/fingerprint.ts";
import { oldPartLines } from "../../render/old_fingerprints.ts";
import { formatPart, isOldPart, partsOf, piecesOf } from "../../render/pieces.ts";
import { planRender, type RenderPlan } from "../../render/plan.ts";
import { specProblems } from "../../specs/checks.ts";
import { isGenerated } from "../../specs/spec_files.ts";
import type { Subject } from "../check.ts";
import { type CommitFiles, commitFiles } from "../commit_files.ts";
import type { Commit } from "../commits.ts";
import { isRulesFile } from "../rules.ts";
import { projectIn } from "../scratch.ts";

/** Those of the commit's paths that hold just what stone would have written there. */
export function generatedPaths(subject: Subject, commit: Commit): Set<string> {
  return new Set(
    [renderedPaths, appliedSpecs].flatMap((find) =>
      unlessRefused(() => find(subject, commit)) ?? []
    ),
  );
}

/** The spec files that are what the commit's applied deltas give. */
function appliedSpecs({ root, rules }: Subject, commit: Commit): string[] {
  const { config } = rules.project;
  const files = commitFiles(root, commit.id);
  const real = (path: string): string => files.locate(path).path ?? path;
  const folder = `${real(config.paths.specs)}/`;
  const touched = commit.paths.filter((path) =>
    path.startsWith(folder) && /^[a-z][a-z0-9-]*\.md$/.test(path.slice(folder.length))
  );
  if (touched.length === 0 || !config.specs.deltas) return [];
  const faulty = specProblems(files, config).map(({ path }) => real(path));
  // Applying a delta never deletes or replaces a spec that a person wrote.
  const parent = commit.parents[0] && commitFiles(root, commit.parents[0]);
  const byHand = (path: string): boolean => {
    const old = parent ? parent.read(path) : undefined;
    return old !== undefined && !isGenerated(old);
  };
  return touched.filter((path) => !faulty.includes(path) && !byHand(path));
}

/** Renders the commit's config over its parent's files, and compares. */
function renderedPaths({ root, scratch }: Subject, commit: Commit): string[] {
  const after = commitFiles(root, commit.id);
  // A merge's own edits settle conflicts, so it is held to the side that it merges in.
  const parent = commit.parents.at(-1);
  const touched = commit.paths.filter((path) => !isRulesFile(path) && path !== MANIFEST_PATH);
  const undone = parent === undefined
    ? after
    : overlay(after, commitFiles(root, parent), new Set([...touched, MANIFEST_PATH]));
  const plan = planRender(projectIn(scratch.folder(), undone).project, () => "discard");
  const real = (path: string): string => after.locate(path).path ?? path;
  const wanted = new Map([
    ...plan.unchanged.map((path) => [real(path), undone.read(path)] as const),
    ...plan.changes.map(({ path, after }) => [real(path), after && toLf(after)] as const),
  ]);
  const matching = touched.filter((path) =>
    wanted.has(path) && sameText(path, wanted.get(path), after.read(path))
  );
  const old = new Set(loadManifest(undone).manifest.components.map(({ id }) => id));
  const honest = sameData(
    claimsOf(migrated(plan.manifest, plan), old),
    claimsOf(migrated(loadManifest(after).manifest, plan), old),
  );
  return honest ? [...matching, MANIFEST_PATH] : matching;
}

function overlay(files: CommitFiles, other: CommitFiles, paths: Set<string>): CommitFiles {
  const pick = (path: string): CommitFiles =>
    paths.has(files.locate(path).path ?? path) ? other : files;
  return {
    ...files,
    read: (path) => pick(path).read(path),
    bytes: (path) => pick(path).bytes(path),
    locate: (path) => pick(path).locate(path),
  };
}

function sameText(path: string, a: string | undefined, b: string | undefined): boolean {
  if (a === undefined || b === undefined) return a === b;
  return a === b || fingerprint(path, a) === fingerprint(path, b);
}

/** Release 2.0.0 may have made the commit. Its fingerprints of the same text are the same claim. */
function migrated(manifest: Manifest, plan: RenderPlan): Manifest {
  const components = manifest.components.map((entry) => {
    const component = partsOf(entry).some(isOldPart) &&
      plan.components.find(({ definition }) => definition.id === entry.id);
    const pieces = component ? piecesOf(component) : [];
    if (!component || !sameData(oldPartLines(pieces), entry.parts)) return entry;
    return { ...entry, parts: sortedUnique(pieces.map(formatPart)) };
  });
  return { ...manifest, components };
}

/** What a manifest owns, which a later render may remove, and who reviews its `old` entries when. */
function claimsOf({ components }: Manifest, old: ReadonlySet<string>): Data {
  return Object.fromEntries(components.map(({ id, parts, files, owner, review_by }) => [
    id,
    { owns: parts ?? files, ...(old.has(id) && { owner, review_by }) },
  ]));
}
