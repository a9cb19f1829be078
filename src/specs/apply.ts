// `spec apply`, `sync` and `pin` as plans. Each orders its edits so that a kill after any of them
// leaves a state from which the same command finishes the job.
import type { Config } from "../config/config.ts";
import { type FileChange, textChange } from "../core/file_change.ts";
import { type RepoFiles, workTreeFiles } from "../core/layout.ts";
import { hasErrors, type Problem, StoneError } from "../platform/errors.ts";
import { rejection } from "./approval.ts";
import { baseProblems } from "./base.ts";
import { withHead } from "./delta_head.ts";
import { findPlan, planPath } from "./plan_files.ts";
import {
  currentBase,
  inapplicableChanges,
  type PlanDelta,
  readSpecState,
  sharedOrders,
  type SpecState,
  stalePins,
  withDeltas,
} from "./replay.ts";
import { differences, driftProblem, isGenerated, specPath, specTexts } from "./spec_files.ts";

export interface SpecPlan {
  edits: FileChange[];
  warnings: Problem[];
}

export interface ApplyPlan extends SpecPlan {
  delta: PlanDelta;
  applyOrder: number;
}

/** The specs come first and the delta's `apply_order` last, which is the step that applies it. */
export function planApply(root: string, config: Config, name: string): ApplyPlan {
  const { files, state } = readForChange(root, config);
  const delta = findDelta(state, name, config);
  if (delta.applyOrder !== undefined) {
    throw new StoneError(
      `Cannot apply "${delta.plan}": it is already applied, as number ${delta.applyOrder}`,
      { hint: "Write a new delta. After an edit of this one, run `stone spec sync`" },
    );
  }
  const action = `apply "${delta.plan}"`;
  refuse(action, [
    ...rejection(delta, files),
    ...state.invalid,
    ...sharedOrders(state),
    ...state.conflicts,
  ]);

  const { requirements } = state;
  const after = withDeltas(requirements, [delta]);
  const texts = specTexts(after, config);
  const own = new Set(delta.changes.map(({ capability }) => specPath(config, capability)));
  const problems = [
    ...inapplicableChanges(delta, requirements),
    ...stalePins(delta, requirements),
    ...baseProblems(root, config, state, delta),
  ];
  // A spec that already has its new text is the work of a run that was cut off.
  const drift = differences(files, config, requirements, problems)
    .filter(({ path, found }) => !own.has(path) || found !== texts.get(path));
  refuse(action, [...problems, ...drift.map((item) => driftProblem(item, state, config))]);

  const applyOrder = (state.applied.at(-1)?.applyOrder ?? 0) + 1;
  const base = currentBase(delta, requirements);
  const overtaken = state.pending.filter((other) =>
    other !== delta && other.changes.some(({ action, id }) => action !== "ADDED" && base[id])
  );
  return {
    delta,
    applyOrder,
    edits: [
      ...overtaken.flatMap((other) => {
        const shared = Object.entries(currentBase(other, requirements)).filter(([id]) => base[id]);
        return headEdit(root, other, undefined, { ...Object.fromEntries(shared), ...other.base });
      }),
      ...[...own].map((path) => textChange(root, path, texts.get(path))),
      ...headEdit(root, delta, applyOrder, base),
    ],
    warnings: [
      ...problems,
      ...overtaken.map(({ path, plan }): Problem => ({
        level: "warning",
        path,
        message: `This delta changes a requirement that ${delta.plan} changes too`,
        hint: `Bring it up to date, then run \`stone spec pin ${plan}\``,
      })),
    ],
  };
}

/** Numbers the applied deltas 1 to n, and rewrites the specs from them. */
export function planSync(root: string, config: Config): SpecPlan & { replaced: string[] } {
  const { files, state } = readForChange(root, config);
  const problems = [...state.invalid, ...state.conflicts];
  const drift = differences(files, config, state.requirements, problems);
  const foreign = drift.filter(({ found, wanted }) => wanted === undefined && !isGenerated(found!));
  refuse("sync the specs", [
    ...problems,
    ...foreign.map((item) => driftProblem(item, state, config)),
  ]);

  const moves = state.applied.map((delta, index) => ({ delta, order: index + 1 }));
  // Lowering from the front and raising from the back keeps the replay order at every step.
  const lowered = moves.filter(({ delta, order }) => order < delta.applyOrder!);
  const raised = moves.filter(({ delta, order }) => order > delta.applyOrder!).reverse();
  return {
    edits: [
      ...[...lowered, ...raised].flatMap(({ delta, order }) =>
        headEdit(root, delta, order, delta.base)
      ),
      ...drift.map(({ path, wanted }) => textChange(root, path, wanted)),
    ],
    replaced: drift.filter(({ found }) => found !== undefined).map(({ path }) => path),
    warnings: [],
  };
}

/** Records that a delta was written against the requirements as they now stand before it. */
export function planPin(
  root: string,
  config: Config,
  name: string,
): SpecPlan & { plan: string; base: PlanDelta["base"] } {
  const { state } = readForChange(root, config);
  const delta = findDelta(state, name, config);
  const position = state.applied.indexOf(delta);
  const before = position < 0
    ? state.requirements
    : withDeltas(new Map(), state.applied.slice(0, position));
  refuse(`pin "${delta.plan}"`, [...delta.problems, ...inapplicableChanges(delta, before)]);
  const base = currentBase(delta, before);
  return {
    plan: delta.plan,
    base,
    edits: headEdit(root, delta, delta.applyOrder, base),
    warnings: [],
  };
}

/** Throws if the config has stopped spec deltas. */
export function requireDeltas(config: Config): void {
  if (config.specs.deltas) return;
  throw new StoneError('Cannot change the specs through deltas: "specs.deltas" is false', {
    hint: "The specs stay as documentation. To use deltas again, set it to true in the config",
  });
}

function readForChange(
  root: string,
  config: Config,
): { files: RepoFiles; state: SpecState } {
  requireDeltas(config);
  const files = workTreeFiles(root);
  return { files, state: readSpecState(files, config) };
}

function findDelta(state: SpecState, name: string, config: Config): PlanDelta {
  const { id, delta: path } = findPlan(state.plans, name, config);
  const delta = [...state.pending, ...state.applied].find(({ plan }) => plan === id);
  if (delta) return delta;
  refuse(`read the delta of "${id}"`, state.invalid.filter((problem) => problem.path === path));
  throw new StoneError(`Cannot find "${planPath(config, id, "delta")}": the plan has no delta`, {
    hint: `Start one with \`stone spec new ${id} --add <capability>\``,
  });
}

function headEdit(
  root: string,
  { path, text: old }: PlanDelta,
  applyOrder: number | undefined,
  base: PlanDelta["base"],
): FileChange[] {
  const text = withHead(old, { applyOrder, base });
  return text === old ? [] : [textChange(root, path, text)];
}

function refuse(action: string, problems: readonly Problem[]): void {
  if (hasErrors(problems)) {
    throw new StoneError(`Cannot ${action}: nothing was written`, { problems });
  }
}
