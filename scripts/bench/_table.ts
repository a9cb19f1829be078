import type { Measured } from "./_measure.ts";
import type { Comparison, Finding, Target } from "./_suite.ts";

export interface Row {
  cells: string[];
  missed: boolean;
}

const HEADER = ["Work", "stone", "Beside", "Its figures", "Ratio", "Target", "Result", "Runs"];

/** `measured` holds stone's figures, then those of each other contender. */
export function rowsOf(comparison: Comparison, [stone, ...others]: Measured[]): Row[] {
  const { work, against = [], maxSeconds, maxMiB } = comparison;
  const row = (beside: string[], target: string, met: boolean): Row => ({
    cells: [
      ...[work, figures(stone), ...beside, target],
      ...[target && (met ? "met" : "**missed**"), String(stone.runs)],
    ],
    missed: !met,
  });
  const rows = against.map(({ name, target }, index) => {
    const ratio = stone.ms / others[index].ms;
    const said = ratio < 1 ? `${(1 / ratio).toFixed(2)}× faster` : `${ratio.toFixed(2)}× as long`;
    return row([name, figures(others[index]), said], ...judge(target, ratio));
  });
  const limits = [maxSeconds && `${maxSeconds} s`, maxMiB && `${maxMiB} MiB`].filter(Boolean);
  if (limits.length === 0 && rows.length > 0) return rows;
  const met = stone.ms <= (maxSeconds ?? Infinity) * 1000 && stone.mib <= (maxMiB ?? Infinity);
  return [...rows, row(["", "", ""], limits.length ? `under ${limits.join(", ")}` : "", met)];
}

export function rowOf({ work, figures, target, met, runs }: Finding): Row {
  const cells = [work, figures, "", "", "", target, met ? "met" : "**missed**", String(runs)];
  return { cells, missed: !met };
}

export function markdownTable(rows: readonly Row[]): string {
  return [HEADER, HEADER.map(() => "---"), ...rows.map(({ cells }) => cells)]
    .map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

function judge(target: Target | undefined, ratio: number): [target: string, met: boolean] {
  if (target === undefined) return ["", true];
  return "within" in target
    ? [`within ${target.within}×`, ratio <= target.within]
    : [`${target.faster}× faster`, 1 / ratio >= target.faster];
}

function figures({ ms, mib }: Measured): string {
  const time = ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(2)} s`;
  return `${time}, ${Math.round(mib)} MiB`;
}
