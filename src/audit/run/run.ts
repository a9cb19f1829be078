// `stone audit --run`, from the estimate to the stored result.
import { join } from "node:path";
import { evalProject } from "../../eval/evaluation.ts";
import { copyTrialFiles } from "../../eval/run/baseline.ts";
import { appendRow, dropTornRow, newRunFolder } from "../../eval/run/folder.ts";
import { claimRun, type RunRecord, type StoredRun, writeRecord } from "../../eval/run/record.ts";
import { Session } from "../../eval/session.ts";
import { plural } from "../../platform/text.ts";
import { timestamp } from "../../results/provenance.ts";
import { isHarnessError } from "../../results/row.ts";
import { nextStep } from "../design/course.ts";
import { judgeAudit } from "../design/judge.ts";
import { writeOwnPage } from "../page/write.ts";
import type { AuditResult } from "../result.ts";
import { writeAudit } from "../store.ts";
import { estimateAudit } from "./estimate.ts";
import { playAudit } from "./play.ts";
import { prepareAudit, type PreparedAudit } from "./prepare.ts";
import type { AuditObserver, AuditOutcome, AuditRequest } from "./request.ts";
import { type AuditRow, trialsOf } from "./rows.ts";
import { gatherRows, type HeldRow } from "./stored.ts";

/** Runs the audit, or a shard's part of it. Undefined for a dry run. */
export function runAudit(
  root: string,
  request: AuditRequest,
  observer: AuditObserver = {},
): Promise<AuditOutcome | undefined> {
  return Session.run(async (session) => {
    const audit = await prepareAudit(evalProject(root), request, session, observer);
    const { record, own, parts, size: { design } } = audit;
    const { shard } = request;
    // A whole run takes the shards in, so none of them may still be playing.
    const claimed = shard ? parts.filter((part) => part === own) : parts;
    for (const { folder } of claimed) session.hold(await claimRun(root, folder));
    const shards = claimed.filter((part) => part !== own);
    const held = gatherRows(root, parts);
    const rows = new Map([...held].map(([slot, { row }]) => [slot, row]));
    chargeShards(record, shards);
    if (shards.length > 0) observer.notice?.(`Merging ${plural(shards.length, "shard")}`);
    const before = trialsOf(rows.values(), design);
    await observer.approve?.(estimateAudit(audit, before));
    if (request.dry_run) return undefined;

    const folder = own?.folder ?? newRunFolder(root, folderName(shard));
    if (own) dropTornRow(join(root, folder));
    else session.hold(await claimRun(root, folder));
    if (!shard) copyRows(root, held.values(), folder);
    if (audit.price.measured && audit.price.usd > 0) record.dearest_usd ??= audit.price.usd;
    writeRecord(root, { folder, record });
    const stopped = await playAudit({
      run: { ...audit, folder },
      venue: { root, request, session, observer },
      design,
      rows,
      isPilot: parts.length === 0,
    });
    const result = resultOf(audit, folder, [...rows.values()]);
    if (shard) {
      const phase = nextStep(design, before)?.phase;
      return { result, result_file: undefined, stopped, shard: { name: shard, phase } };
    }
    if (stopped) return { result, result_file: undefined, stopped };
    const result_file = writeAudit(root, result);
    for (const part of [...shards, { folder, record }]) {
      writeRecord(root, { ...part, record: { ...part.record, finished: true } });
    }
    return { result, result_file, html: writeOwnPage(root, result), stopped };
  });
}

/** Shards of several machines start in the same second, and end up in one folder. */
function folderName(shard: string | undefined): string {
  return shard ? `audit-shard-${shard.replace("/", "-of-")}` : "audit";
}

/** Adds what each shard has spent since the run last took it in. */
function chargeShards(record: RunRecord, shards: readonly StoredRun[]): void {
  const charged = record.audit!.shards;
  for (const { record: shard } of shards) {
    const before = charged[shard.run] ??= {};
    for (const unit of ["spent_usd", "spent_trials", "spent_tokens"] as const) {
      const spent = shard[unit] ?? 0;
      record[unit] = Number(((record[unit] ?? 0) + spent - (before[unit] ?? 0)).toFixed(8));
      before[unit] = spent;
    }
  }
}

/** Copies the trials of other runs, so that the audit's folder stands alone. */
function copyRows(root: string, rows: Iterable<HeldRow>, to: string): void {
  for (const { row, folder } of rows) {
    if (folder === to) continue;
    copyTrialFiles(row, join(root, folder), join(root, to));
    appendRow(join(root, to), row);
  }
}

function resultOf(
  { size: { design }, plan: { provenance }, record, notes }: PreparedAudit,
  folder: string,
  rows: readonly AuditRow[],
): AuditResult {
  const { harness, harness_version, model, scripted, sandbox } = provenance;
  const { limits, ...judged } = judgeAudit(design, trialsOf(rows, design));
  return {
    // That of its last trial, so that judging the same trials again gives the same result.
    date: rows.flatMap(({ date }) => date ?? []).sort().at(-1) ?? timestamp(),
    harness,
    harness_version,
    model,
    scripted,
    sandbox,
    quick: design.quick,
    folder,
    scenarios: design.scenarios.length,
    scenarios_hash: provenance.scenarios_hash!,
    trials: rows.filter((row) => !isHarnessError(row)).length,
    spent_usd: record.spent_usd,
    ...judged,
    limits: [
      ...scripted ? ["The agent was scripted, so this says nothing about any model."] : [],
      ...limits,
      ...notes.map((note) => `${note}.`),
    ],
  };
}
