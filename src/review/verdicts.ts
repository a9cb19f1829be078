// The verdicts that `stone list` shows, which are those that a review goes by.
import type { Project } from "../config/project.ts";
import type { Problem } from "../platform/errors.ts";
import type { ComponentState } from "../render/inventory.ts";
import type { Evidence } from "../results/evidence.ts";
import type { Interval, Verdict } from "../results/interval.ts";
import type { VariantReport } from "../results/report.ts";
import { UNSETTLED } from "../results/unsettled.ts";
import { loadContextToRead } from "./context.ts";
import { findingsOf, standingOf } from "./standing.ts";

export interface ListedVerdict {
  verdict: Verdict;
  effect: number | null;
  interval: Interval;
  harness: string;
  model: string;
  scripted: boolean;
  /** `YYYY-MM-DD`. */
  date: string | undefined;
  component_hash: string | undefined;
  /** The newest of `results`, which are the files that are pooled. */
  path: string;
  results: string[];
  stale: boolean;
  stale_reason: string | null;
  /** Why the verdict settles nothing. */
  unsettled: string | null;
  variants: Record<string, VariantReport>;
}

/** Which verdict stands for a component that has several. One `helps` keeps it. */
const WEIGHT: readonly Verdict[] = ["helps", "inconclusive", "no-gain", "harms"];

/**
 * By component, its verdict on each model, the one that decides first. A scripted one is given only
 * where no model has one.
 */
export async function currentVerdicts(
  project: Project,
  components: ComponentState[],
  warnings: Problem[],
): Promise<Map<string, ListedVerdict[]>> {
  if (components.length === 0) return new Map();
  const context = await loadContextToRead(project, components);
  const verdicts = components.filter(({ entry }) => context.results.has(entry.id)).map((state) => {
    const all = findingsOf(standingOf(context, state)).map(listed);
    const ofModels = all.filter(({ scripted }) => !scripted).sort((a, b) =>
      Number(a.stale) - Number(b.stale) || WEIGHT.indexOf(a.verdict) - WEIGHT.indexOf(b.verdict)
    );
    return [state.entry.id, ofModels.length > 0 ? ofModels : all] as const;
  });
  warnings.push(...context.warnings);
  return new Map(verdicts);
}

function listed({ report, results, stale }: Evidence): ListedVerdict {
  const { verdict, effect, interval, harness, model, scripted, component_hash, variants } = report;
  const { unsettled } = report.comparisons[0];
  return {
    verdict,
    effect,
    interval,
    harness,
    model,
    scripted,
    date: report.date?.slice(0, 10),
    component_hash,
    path: results.at(-1)!.path,
    results: results.map(({ path }) => path),
    stale: stale !== undefined,
    stale_reason: stale ?? null,
    unsettled: unsettled && UNSETTLED[unsettled].cause,
    variants,
  };
}
