import { sep } from "node:path";
import type { Project } from "../config/project.ts";
import { type FileChange, fileChange } from "../core/file_change.ts";
import { KINDS } from "../core/kinds.ts";
import { MANIFEST_PATH } from "../core/layout.ts";
import { completeBaseline } from "../manifest/baseline.ts";
import { isAdopted, loadManifest, type Manifest } from "../manifest/manifest.ts";
import { readResultFiles } from "../manifest/result_files.ts";
import { duplicateIds } from "../manifest/rules.ts";
import { manifestChanges } from "../manifest/write.ts";
import { today } from "../platform/clock.ts";
import { groupBy } from "../platform/data.ts";
import { type Problem, StoneError } from "../platform/errors.ts";
import { readSaved } from "../platform/files.ts";
import { locatorInside } from "../platform/paths.ts";
import { compareText } from "../platform/text.ts";
import { VERSION } from "../platform/version.ts";
import { renderComponents, type RenderedComponent } from "./components.ts";
import { passedEntry, renderedEntry } from "./entries.ts";
import type { Drift, FileInput, FileOutcome } from "./file_plan.ts";
import { type Journal, readJournal } from "./journal.ts";
import { leftOutNotices } from "./left_out.ts";
import { migratedParts } from "./old_fingerprints.ts";
import { parsePart, type Part, type Piece, piecesOf } from "./pieces.ts";
import { planJson } from "./plan_json.ts";
import { planBlocks, planWholeFile } from "./plan_text.ts";
import { planTakeover } from "./takeover.ts";

export interface RenderPlan {
  /** The manifest's change, if any, is last. */
  changes: FileChange[];
  unchanged: string[];
  /** Drift that no one has settled. While there is any, nothing may be written. */
  drift: Drift[];
  settled: Drift[];
  notices: string[];
  warnings: Problem[];
  components: RenderedComponent[];
  manifest: Manifest;
  journal: Journal;
}

export type Decide = (drift: Drift) => Drift["settled"];

/**
 * Compares what the config asks for with the work tree and the manifest. It writes nothing.
 * `claim` gives what to hold a recorded part to, and nothing for one that is to be left alone.
 */
export function planRender(
  project: Project,
  decide: Decide = () => undefined,
  claim: (part: Part) => Part | [] = (part) => part,
): RenderPlan {
  const { root, files, config } = project;
  const loaded = loadManifest(files);
  const duplicates = duplicateIds(loaded);
  if (duplicates.length > 0) {
    throw new StoneError(`Cannot read "${MANIFEST_PATH}"`, { problems: duplicates });
  }
  const old = loaded.manifest.components;
  const generated = old.filter((entry) => !isAdopted(entry));
  const takeover = planTakeover(
    project,
    generated.filter((entry) =>
      !entry.parts && (entry.files.length > 0 || KINDS[entry.kind].fileless)
    ),
  );
  const passing = [...old.filter(isAdopted), ...takeover.kept];
  const rendered = renderComponents(project);
  const notices = [
    ...leftOutNotices(config, rendered, old.map(({ id }) => id)),
    ...rendered.notices,
    ...takeover.notices,
  ];
  const components = rendered.components.filter(({ definition: { id } }) => {
    const taken = passing.some((entry) => entry.id === id);
    if (taken) notices.push(`${id} is left out: a component of the repo's own has that id`);
    return !taken;
  });

  const oldById = new Map(old.map((entry) => [entry.id, entry]));
  const byId = new Map(components.map((component) => [component.definition.id, component]));
  const journal = readJournal(files);
  const recorded = [
    ...generated.flatMap((entry) => migratedParts(files, entry, byId.get(entry.id))),
    ...Object.entries(journal.parts).flatMap(([id, lines]) =>
      lines.flatMap((line) => parsePart(id, line) ?? []).map((part) => ({ ...part, pending: true }))
    ),
    ...takeover.parts,
  ].filter(({ type, path }) => type !== "file" || !config.unmanaged.includes(path)).flatMap(claim);
  const sharedBefore = { ...loaded.manifest.shared_files, ...journal.shared_files };
  const sharedAfter: NonNullable<Manifest["shared_files"]> = {};
  const changes: FileChange[] = [];
  const unchanged: string[] = [];
  const drift: Drift[] = [];
  const owned: Piece[] = [];

  for (
    const { path, real, exists, wanted, parts } of byRealFile(
      root,
      components.flatMap((component) => piecesOf(component, oldById.get(component.definition.id))),
      recorded,
    )
  ) {
    const saved = exists ? readSaved(real, path) : undefined;
    const outcome = planFile({
      path,
      text: saved?.text,
      wanted,
      recorded: parts,
      shared: sharedBefore[path] ?? {},
      markerOf: (id) => hookMarker(project, id),
      report: (found) => {
        drift.push(Object.assign(found, { settled: decide(found) }));
        return found.settled;
      },
    });
    owned.push(...outcome.owned);
    notices.push(...outcome.notices ?? []);
    if (outcome.shared && Object.values(outcome.shared).some(Boolean)) {
      sharedAfter[path] = outcome.shared;
    }
    const executable = wanted.some(({ artifact }) =>
      artifact.type === "file" && artifact.executable
    );
    if (outcome.text !== saved?.text) {
      changes.push({
        ...fileChange(path, saved, outcome.text),
        mode: executable ? 0o755 : undefined,
      });
    } else if (wanted.length > 0) unchanged.push(path);
  }

  const facts = {
    owner: config.owners.default,
    today: today(),
    results: readResultFiles(files),
    written: new Set(changes.map(({ path }) => path)),
    migrates: changes.length > 0 || loaded.manifest.framework_version !== VERSION,
  };
  const ownedBy = groupBy(owned, ({ id }) => id);
  const manifest: Manifest = {
    ...loaded.manifest,
    framework_version: VERSION,
    components: [
      ...components.map((component) => {
        const { id } = component.definition;
        return renderedEntry(component, ownedBy.get(id) ?? [], oldById.get(id), facts);
      }),
      ...passing.map((entry) => passedEntry(entry, facts)),
    ],
    review_baseline: completeBaseline(project, loaded.manifest.review_baseline),
    shared_files: Object.keys(sharedAfter).length > 0 ? sharedAfter : undefined,
  };
  return {
    changes: [...changes, ...manifestChanges(root, loaded, manifest)],
    unchanged,
    drift: drift.filter(({ settled }) => !settled),
    settled: drift.filter(({ settled }) => settled),
    notices,
    warnings: project.warnings,
    components,
    manifest,
    journal,
  };
}

function planFile(input: FileInput): FileOutcome {
  const parts = [...input.wanted, ...input.recorded];
  const planners = new Set(
    parts.map(({ type }) =>
      type === "file" ? planWholeFile : type === "block" ? planBlocks : planJson
    ),
  );
  if (planners.size === 1) return [...planners][0](input);
  throw new StoneError(
    `Cannot render "${input.path}": one component owns all of it and another a part`,
    {
      hint: `Switch off one of ${
        [...new Set(parts.map(({ id }) => id))].join(", ")
      } and render, then switch it on again`,
    },
  );
}

interface RealFile {
  real: string;
  exists: boolean;
  /** From the repo root, with symlinks resolved. */
  path: string;
  wanted: Piece[];
  parts: Part[];
}

/** Groups by the file that a path leads to, since symlinks can join two paths. */
function byRealFile(root: string, wanted: Piece[], recorded: Part[]): RealFile[] {
  const locate = locatorInside(root);
  const top = locate(".").path;
  const files = new Map<string, RealFile>();
  const byPath = new Map<string, RealFile>();
  for (const path of new Set([...wanted, ...recorded].map((part) => part.path))) {
    const { path: real, exists } = locate(path);
    const inner = real.slice(top.length + 1).replaceAll(sep, "/");
    if (/(?:^|\/)\.git(?:\/|$)/i.test(inner)) {
      throw new StoneError(`Cannot use "${path}": it leads into git's own folder`, {
        hint: "Use a path in the work tree",
      });
    }
    if (!files.has(real)) files.set(real, { path: inner, real, exists, wanted: [], parts: [] });
    byPath.set(path, files.get(real)!);
  }
  for (const piece of wanted) byPath.get(piece.path)!.wanted.push(piece);
  for (const part of recorded) byPath.get(part.path)!.parts.push(part);
  return [...files.values()].sort((a, b) => compareText(a.path, b.path));
}

function hookMarker({ catalogue }: Project, id: string): string | undefined {
  const definition = catalogue.find((item) =>
    item.id === id && KINDS[item.kind].renderedAs === "event-handler"
  );
  return definition && (definition.run ?? `hook ${definition.name}`);
}
