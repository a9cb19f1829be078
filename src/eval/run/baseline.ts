// Trials of the baseline do not depend on the component's text, so an edit of it need not pay for
// them again.
import { basename, join } from "node:path";
import { daysBetween, today } from "../../platform/clock.ts";
import { isFile } from "../../platform/files.ts";
import { eventsFileName } from "../../results/conversation.ts";
import { baselineOf, isHarnessError, type TrialRow } from "../../results/row.ts";
import { rowsOf } from "./folder.ts";
import { cellName, type RunRecord, type StoredRun } from "./record.ts";
import { slotOf } from "./schedule.ts";

/** The model behind a name can change with no sign of it. The manual states the same number. */
const MAX_AGE_DAYS = 7;

/** For each trial of the baseline, the newest earlier one that was played under equal conditions. */
export function* reusableRows(
  root: string,
  { cells, launch, settings }: RunRecord,
  earlier: readonly StoredRun[],
): Generator<{ row: TrialRow; from: string }> {
  const { variants, scenarios, trials } = settings;
  const baseline = baselineOf(variants);
  if (baseline === undefined || variants.length < 2) return;
  const taken = new Set<string>();
  for (const { folder, record } of earlier.filter(({ record }) => record.launch === launch)) {
    const same = new Set(
      scenarios.filter((id) =>
        record.cells[cellName(id, baseline)] === cells[cellName(id, baseline)]
      ),
    );
    if (same.size === 0) continue;
    for (const row of rowsOf(join(root, folder))) {
      const wanted = row.variant === baseline && same.has(row.scenario) && row.trial <= trials;
      const age = daysBetween(row.date?.slice(0, 10) ?? "", today());
      if (!wanted || isHarnessError(row) || !(age >= 0 && age <= MAX_AGE_DAYS)) continue;
      if (taken.has(slotOf(row))) continue;
      taken.add(slotOf(row));
      yield { row, from: join(root, folder) };
    }
    if (taken.size === scenarios.length * trials) return;
  }
}

/** Copies the transcript, the diff and the report, so that each run's folder stands alone. */
export function copyTrialFiles(
  { usage, report_file, diff_file }: TrialRow,
  from: string,
  to: string,
): void {
  for (
    const name of [
      usage.transcript,
      usage.transcript?.replace(/out$/, "err"),
      usage.transcript && eventsFileName(usage.transcript),
      report_file,
      diff_file,
    ]
  ) {
    const file = name && basename(name);
    if (file && isFile(join(from, file))) Deno.copyFileSync(join(from, file), join(to, file));
  }
}
