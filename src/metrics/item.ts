// The seven metrics of one merged item. Null is unknown: nothing here turns it into 0.
import type { Workflow } from "../config/workflow.ts";
import type { Problem } from "../platform/errors.ts";
import type { Diff } from "./history.ts";
import type { Landing } from "./landings.ts";
import type { MergedItem } from "./merged.ts";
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
}

export interface ItemContext {
  diffs: ReadonlyMap<string, Diff>;
  workflow: Workflow;
  /** Undefined for a profile that is not known. */
  stagesOf(profile: string): readonly string[] | undefined;
  now: number;
  problems: Problem[];
}

const HOUR_MS = 3_600_000;
const REWORK_MS = 30 * 24 * HOUR_MS;
const STAGE_OF_ROLE = new Map([
  ["shaper", "shape"],
  ["planner", "plan"],
  ["implementer", "build"],
  ["tester", "test"],
  ["reviewer", "review"],
]);

/** The metrics of one item. One that nothing was recorded for is null, and never 0. */
export function measureItem(
  { id, landings, fixes, records }: MergedItem,
  context: ItemContext,
): Item {
  const last = landings.at(-1)!;
  const messages = landings.flatMap(({ commits }) => commits.map(({ message }) => message));
  const [profile, mode] = (["profile", "mode"] as const).map((key) =>
    records.findLast((record) => record[key])?.[key] ??
      messages.findLast((message) => message[key])?.[key] ?? null
  );
  const ofKind = (...kinds: string[]): StoredRecord[] =>
    records.filter(({ kind }) => kinds.includes(kind));
  const costs = [
    ...new Map(ofKind("cost").map((cost) => [cost.output ?? cost.path, cost])).values(),
  ];
  const rework = fixes.filter(({ time }) => time - last.time <= REWORK_MS);
  const sizes = landings.map(({ tip }) => context.diffs.get(tip)?.lines ?? NaN).reduce((a, b) =>
    a + b
  );
  const values: Record<Metric, number | null> = {
    lead_time_hours: leadTime(id, ofKind("gate"), last.time, context.problems),
    human_minutes: total(ofKind("gate", "time"), ({ minutes }) => minutes),
    loops: total(ofKind("loop"), ({ count }) => count ?? 1),
    rework: rework.length,
    escaped_defects: total(ofKind("defect"), ({ count }) => count ?? 1),
    cost_usd: total(costs, ({ usd }) => usd),
    tokens: total(costs, ({ tokens }) => tokens),
    pr_size: Number.isNaN(sizes) ? null : sizes,
  };
  const lacks = (key: "usd" | "tokens"): boolean =>
    costs.some((cost) => cost.output && cost[key] === undefined);
  const isPartial: Partial<Record<Metric, boolean>> = {
    rework: context.now < last.time + REWORK_MS,
    cost_usd: lacks("usd"),
    tokens: lacks("tokens"),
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
  };
}

function leadTime(
  id: string,
  gates: readonly StoredRecord[],
  merged: number,
  problems: Problem[],
): number | null {
  const ready = gates.find((record) => record.gate === "G1" && isPass(record));
  if (!ready) return null;
  // Git keeps whole seconds.
  if (ready.time < merged + 1000) return Math.max(0, merged - ready.time) / HOUR_MS;
  problems.push({
    level: "warning",
    path: ready.path,
    message: `G1 of ${id} is later than its merge, so its lead time is unknown`,
    hint: "Record it again with --at <time>",
  });
  return null;
}

/** True for the record of a gate that was passed. One with no result counts as passed. */
export function isPass({ kind, result = "passed" }: StoredRecord): boolean {
  return kind === "gate" && result === "passed";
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
