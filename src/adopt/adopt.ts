import { defaultEvalFolder } from "../config/catalogue.ts";
import { applyChanges } from "../core/file_change.ts";
import { KINDS } from "../core/kinds.ts";
import { CONFIG_PATH } from "../core/layout.ts";
import { adoptedContent } from "../manifest/adopted.ts";
import { completeBaseline } from "../manifest/baseline.ts";
import { type Entry, isAdopted, reviewDate } from "../manifest/manifest.ts";
import { modelsTested, readResultFiles } from "../manifest/result_files.ts";
import { editManifest } from "../manifest/write.ts";
import { today } from "../platform/clock.ts";
import { exists } from "../platform/files.ts";
import { hashFiles } from "../platform/hash.ts";
import { resolveInside } from "../platform/paths.ts";
import type { Found } from "./discover.ts";
import type { AdoptionStart } from "./start.ts";

/** True of every adopted rule and skill until its owner has looked; `stone review` asks again. */
const UNANSWERED = "Not assessed yet. It was adopted as written, and its first review asks this.";

/**
 * Registers `chosen`, with a first config if the repo has none. The entries of what was adopted
 * earlier follow a renamed heading, a changed command and a skill's new files. Nothing outside
 * stone's own folder is written.
 */
export function adopt(
  { project, firstFiles }: AdoptionStart,
  found: readonly Found[],
  chosen: readonly Found[],
  owner: string,
): void {
  const results = readResultFiles(project.files);
  const entries = chosen.map((item) => ({
    ...entryOf(project.root, item, owner),
    models_tested: modelsTested(results, item.id),
  }));
  editManifest(project.root, (manifest) => {
    // Under the lock: a config that another process has written meanwhile stays.
    if (!exists(resolveInside(project.root, CONFIG_PATH))) {
      applyChanges(project.root, firstFiles);
    }
    for (const entry of manifest.components.filter(isAdopted)) {
      const now = found.filter((item) => item.entry?.id === entry.id);
      if (now.length !== 1 || (KINDS[entry.kind].adoptedAs !== "folder" && !entry.locator)) {
        continue;
      }
      // A section keeps the depth it was adopted at, so that it stays the same text.
      const locator = entry.locator?.depth === now[0].locator?.depth
        ? now[0].locator
        : entry.locator;
      Object.assign(entry, { files: now[0].files, locator });
    }
    manifest.review_baseline = completeBaseline(project, manifest.review_baseline);
    manifest.components.push(
      ...entries.filter(({ id }) => !manifest.components.some((entry) => entry.id === id)),
    );
  });
}

/** The adopted entries whose text is gone. */
export function goneEntries(root: string, entries: readonly Entry[]): string[] {
  return entries.filter((entry) =>
    isAdopted(entry) && entry.files.length > 0 && adoptedContent(root, entry).length === 0
  ).map(({ id }) => id);
}

/** Drops entries from the manifest. Their text, evals and results stay. */
export function forget(root: string, ids: readonly string[]): void {
  editManifest(root, (manifest) => {
    manifest.components = manifest.components.filter(({ id }) => !ids.includes(id));
  });
}

function entryOf(
  root: string,
  { id, kind, purpose, files, locator }: Found,
  owner: string,
): Entry {
  return {
    id,
    kind,
    purpose,
    principle: [],
    source: "repo",
    owner,
    eval: defaultEvalFolder(id),
    models_tested: [],
    added: today(),
    review_by: reviewDate(today()),
    why_not_a_check: KINDS[kind].couldBeCheck ? UNANSWERED : undefined,
    files,
    hash: hashFiles(adoptedContent(root, { files, locator })),
    locator,
  };
}
