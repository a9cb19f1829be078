import { loadProject } from "../../config/project.ts";
import { requireRepoRoot } from "../../platform/git.ts";
import { paint, print, printJson } from "../../platform/terminal.ts";
import { reportText } from "../../results/report_text.ts";
import { type Applied, applyReview, restoreComponent } from "../../review/apply.ts";
import { stoneCommand } from "../../review/commands.ts";
import { findComponent, readContext } from "../../review/context.ts";
import type { Choice } from "../../review/decision.ts";
import { propose } from "../../review/proposal.ts";
import { findingsOf, standingOf } from "../../review/standing.ts";
import { noteProblems } from "../_problems.ts";
import type { ReviewFlags } from "../review.ts";

const DONE: Record<string, string> = { keep: "kept", remove: "removed", restore: "restored" };

export function review(id: string, flags: ReviewFlags): void {
  const root = requireRepoRoot();
  const action = flags.keep ? "keep" : flags.remove ? "remove" : undefined;
  const choice: Choice = { ...flags, action };
  if (flags.restore) return printApplied(restoreComponent(root, id, choice), flags);
  if (flags.apply) return printApplied(applyReview(root, id, choice), flags);
  const context = readContext(loadProject(root));
  const standing = standingOf(context, findComponent(context, id));
  const proposal = propose(standing);
  const results = findingsOf(standing)
    .map(({ result, report, stale }) => ({ path: result.path, stale: stale ?? null, ...report }));
  noteProblems(context.warnings);
  if (flags.json) return printJson({ id, results, proposal });
  for (const result of results) print(`${reportText(result)}\n`);
  print(`Proposal: ${paint("bold", proposal.action)}. ${proposal.reason}.`);
  print(`Next: ${proposal.next ?? stoneCommand("review", id, "--apply")}`);
}

function printApplied(applied: Applied, { json }: ReviewFlags): void {
  const { record, ...rest } = applied;
  if (json) return printJson({ ...rest, ...record });
  const { id, review_by, changed, pull_request } = rest;
  const done = paint(review_by ? "green" : "red", DONE[record.decision]);
  print(`${done} ${id}${record.reason ? `: ${record.reason}` : ""}`);
  print(
    review_by
      ? `  next review: ${review_by}`
      : `  to undo it: ${stoneCommand("review", id, "--restore")}`,
  );
  print(`  changed: ${changed.join(", ")}`);
  print(`  pull-request text: ${pull_request}`);
}
