import type { AuditEstimate, AuditOutcome } from "../../audit/run/request.ts";
import { runAudit } from "../../audit/run/run.ts";
import { requireRepoRoot } from "../../git/root.ts";
import { print, printJson } from "../../ui/terminal.ts";
import { exitWith } from "../_command.ts";
import { noteProblems } from "../_problems.ts";
import { requireApproval } from "../eval/_approve.ts";
import type { RunFlags } from "../eval/_run_options.ts";
import { exitCodeOf, noteStop } from "../eval/outcomes.ts";
import { ProgressView } from "../eval/progress.ts";
import type { AuditFlags } from "./flags.ts";
import { estimateText, outcomeText, resumeCommand } from "./run_text.ts";

export async function runCommand(flags: AuditFlags & RunFlags): Promise<void> {
  const { harness, model, dryRun: dry_run, json } = flags;
  const target = { harnesses: harness ? [harness] : [], models: model ? [model] : [] };
  const view = new ProgressView("errors");
  let estimate: AuditEstimate | undefined;
  const outcome = await runAudit(requireRepoRoot(), { ...flags, ...target, dry_run }, {
    notice: (text) => view.line(text),
    warnings: noteProblems,
    approve(planned): Promise<void> {
      estimate = planned;
      const unbounded = planned.cost_usd > 0 && !Object.values(planned.budgets).some(Boolean);
      return requireApproval(estimateText(planned), unbounded, flags);
    },
    progress: (progress, row) => view.update(progress, row),
  }).finally(() => view.close());
  if (json) printJson({ ...outcome && outcomeData(outcome), estimate });
  else if (outcome) print(outcomeText(outcome));
  if (!outcome) return;
  const { stopped, shard } = outcome;
  if (stopped) noteStop(stopped, resumeCommand(shard?.name));
  exitWith(exitCodeOf([{ stopped, failed: false }]));
}

function outcomeData({ result, result_file, html, stopped, shard }: AuditOutcome): object {
  return {
    ...result,
    result_file: result_file ?? null,
    html: html ?? null,
    stopped: stopped ?? null,
    shard: shard ? { name: shard.name, phase: shard.phase ?? null } : null,
  };
}
