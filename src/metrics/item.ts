// The seven metrics of one merged item. Null is unknown: nothing here turns it into 0.
import type { Workflow } from "../config/workflow.ts";
import type { Problem } from "../platform/errors.ts";
import { type BranchUsage, type Cost, costOf } from "./cost.ts";
import type { Diff } from "./history.ts";
import type { Landing } from "./landings.ts";
import { type LeadTime, leadTime } from "./lead_time.ts";
import type { MergedItem } from "./merged_item.ts";
import type { Message } from "./message.ts";
import { type StoredRecord, total } from "./records.ts";

/** Cost has two columns, since a harness may report either. */
export const METRICS = [
  "lead_time_hours",
  "human_minutes",
  "loops",
  "rework",
  "escaped_defects",
  "cost_usd",
  "tokens",
  "pr_size",
] as const;
export type Metric = typeof METRICS[number];

export interface Item extends Record<Metric, number | null> {
  id: string;
  title: string;
  commit: string;
  merged_at: string;
  merge_style: Landing["style"];
  profile: string | null;
  mode: string | null;
  /** Stage to `agent`, `human` or `mixed`. */
  drivers: Record<string, string>;
  /** The metrics whose value is only a lower bound. Summaries count them as unknown. */
  partial: Metric[];
  /** The commits behind `rework`. */
  fixes: string[];
  /** The commits that name it as the cause of a fault. */
  defect_fixes: string[];
  lead_time_from: LeadTime["from"] | null;
  cost_from: Cost["from"];
}

export interface ItemContext {
  diffs: ReadonlyMap<string, Diff>;
  firstCommits: ReadonlyMap<Landing, number>;
  usage: ReadonlyMap<MergedItem, BranchUsage[]>;
  workflow: Workflow;
  /** Undefined for a profile that is not known. */
  stagesOf(profile: string): readonly string[] | undefined;
  now: number;
  problems: Problem[];
}

const REWORK_MS = 30 * 24 * 3_600_000;
const STAGE_OF_ROLE = new Map([
  ["shaper", "shape"],
  ["planner", "plan"],
  ["implementer", "build"],
  ["tester", "test"],
  ["reviewer", "review"],
]);

/** The metrics of one item. One that nothing was recorded for is null, and never 0. */
export function measureItem(
  item: MergedItem,
  context: ItemContext,
): Item {
  const { id, landings, fixes, blames, records } = item;
  const last = landings.at(-1)!;
  const messages = landings.flatMap(({ commits }) => commits.map(({ message }) => message));
  const [profile, mode] = (["profile", "mode"] as const).map((key) =>
    records.findLast((record) => record[key])?.[key] ??
      messages.findLast((message) => message[key])?.[key] ?? null
  );
  const ofKind = (...kinds: string[]): StoredRecord[] =>
    records.filter(({ kind }) => kinds.includes(kind));
  const cost = costOf(item, context.usage.get(item) ?? []);
  const lead = leadTime(item, context.firstCommits.get(landings[0]), context.problems);
  const recordedDefects = total(ofKind("defect"), ({ count }) => count ?? 1);
  // A record and a message may tell of the same bug. Messages alone tell only of some.
  const isNamedOnly = blames.length > (recordedDefects ?? 0);
  const rework = fixes.filter(({ time }) => time - last.time <= REWORK_MS);
  const sizes = landings.map(({ tip }) => context.diffs.get(tip)?.lines ?? NaN).reduce((a, b) =>
    a + b
  );
  const values: Record<Metric, number | null> = {
    lead_time_hours: lead?.hours ?? null,
    human_minutes: total(ofKind("gate", "time"), ({ minutes }) => minutes),
    loops: total(ofKind("loop"), ({ count }) => count ?? 1),
    rework: rework.length,
    escaped_defects: isNamedOnly ? blames.length : recordedDefects,
    cost_usd: cost.usd,
    tokens: cost.tokens,
    pr_size: Number.isNaN(sizes) ? null : sizes,
  };
  const isPartial: Partial<Record<Metric, boolean>> = {
    rework: context.now < last.time + REWORK_MS,
    escaped_defects: isNamedOnly,
    cost_usd: cost.lacking.includes("usd"),
    tokens: cost.lacking.includes("tokens"),
  };
  return {
    id,
    title: last.head.title,
    commit: last.tip,
    merged_at: new Date(last.time).toISOString().replace(".000", ""),
    merge_style: last.style,
    profile,
    mode,
    drivers: Object.assign(
      driversOfMode(profile, mode, context),
      driversOfTrailers(messages),
      ...records.map(({ drivers }) => drivers),
    ),
    ...values,
    partial: METRICS.filter((metric) => isPartial[metric] && values[metric] !== null),
    fixes: rework.map(({ tip }) => tip),
    defect_fixes: blames.map(({ tip }) => tip),
    lead_time_from: lead?.from ?? null,
    cost_from: cost.from,
  };
}

function driversOfMode(
  profile: string | null,
  mode: string | null,
  { workflow, stagesOf }: ItemContext,
): Item["drivers"] {
  const human = mode && workflow.modes[mode]?.human;
  if (!human || !profile) return {};
  return Object.fromEntries(
    (stagesOf(profile) ?? []).map((stage) => [stage, human.includes(stage) ? "human" : "agent"]),
  );
}

function driversOfTrailers(messages: readonly Message[]): Item["drivers"] {
  const drivers: Item["drivers"] = {};
  for (const { role = "implementer", actor } of messages.flatMap(({ actors }) => actors)) {
    const stage = STAGE_OF_ROLE.get(role);
    if (stage === undefined || (actor !== "agent" && actor !== "human")) continue;
    drivers[stage] = (drivers[stage] ?? actor) === actor ? actor : "mixed";
  }
  return drivers;
}
