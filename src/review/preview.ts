// What a review would do to the repo's files. Nothing here writes.
import { loadProject } from "../config/project.ts";
import type { FileChange } from "../core/file_change.ts";
import { MANIFEST_PATH } from "../core/layout.ts";
import { readArchive } from "./archive.ts";
import { findComponent, type ReviewContext } from "./context.ts";
import { type Choice, decide } from "./decision.ts";
import { enforcedText } from "./hook_replacement.ts";
import { propose } from "./proposal.ts";
import { planReplacement } from "./replacement.ts";
import { restoreChanges, retireChanges } from "./retire.ts";
import { standingOf } from "./standing.ts";

export interface Preview {
  id: string;
  decision: string;
  /** Without stone's own records: the manifest, the archive and the pull request's text. */
  changes: FileChange[];
}

/** What `applyReview` would decide and change. It refuses what that refuses. */
export function previewReview(context: ReviewContext, id: string, choice: Choice): Preview {
  const { root } = context.project;
  const archive = readArchive(root, id);
  if (archive?.pending) {
    return choice.action === "keep"
      ? previewRestore(root, id)
      : preview(id, archive.record.decision, retireChanges(root, archive));
  }
  const standing = standingOf(context, findComponent(context, id));
  const { decision } = decide(root, standing, propose(standing), choice);
  if (decision === "keep") return preview(id, decision, []);
  const { entry } = standing.state;
  const run = choice.replaceWithCheck?.trim();
  const replacement = run ? planReplacement(loadProject(root), entry, run) : undefined;
  const enforced = enforcedText(context.project, standing.state, choice);
  return preview(id, decision, retireChanges(root, { entry, replacement, enforced }));
}

/** What `restoreComponent` would change. */
export function previewRestore(root: string, id: string): Preview {
  return preview(id, "restore", restoreChanges(root, id));
}

function preview(id: string, decision: string, changes: readonly FileChange[]): Preview {
  return { id, decision, changes: changes.filter(({ path }) => path !== MANIFEST_PATH) };
}
