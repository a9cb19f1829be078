// PASS as data: project, actions and situation. The synthesis is left to the reader.
import { type Problem, problemsOf } from "../platform/errors.ts";
import { type ProjectContext, readContext } from "./context.ts";
import {
  detailsOf,
  type StepDetails,
  stepDetailsOf,
  summaryOf,
  type TaskDetails,
  type TaskSummary,
} from "./describe.ts";
import {
  evidenceOf,
  type LooseWork,
  looseWork,
  type StepEvidence,
  type WorkTree,
} from "./evidence.ts";
import type { TaskFolder } from "./folder.ts";
import { checkFolder, refreshIndex } from "./index.ts";
import { isActive, type Task } from "./task.ts";
import { isRecent, minutesSinceUpdate } from "./times.ts";
import { beingMerged, uncommittedChanges } from "./work_tree.ts";

/** Far more than a valid record holds. Each step costs a run of git. */
const MAX_SHOWN = 10;

export type ReconciledStep = StepDetails & StepEvidence;

export interface ActiveTask extends Omit<TaskDetails, "steps"> {
  minutes_since_update: number | null;
  /** Another agent may be at work on it. */
  recent: boolean;
  /** Its open steps. */
  steps: ReconciledStep[];
}

export interface Resume extends LooseWork {
  problems: Problem[];
  context: ProjectContext | null;
  /** The tasks in progress, and any other that has a step open, newest first. */
  active: ActiveTask[];
  waiting: TaskSummary[];
  done: number;
}

/** Writes nothing but the census. */
export function resume(folder: TaskFolder): Resume {
  const setbacks: Problem[] = [];
  const attempt = <T>(path: string, work: (folder: TaskFolder) => T): T | undefined => {
    try {
      return work(folder);
    } catch (error) {
      setbacks.push(...problemsOf(error, path));
      return undefined;
    }
  };
  // A sandbox that allows no write must still get its briefing.
  const { tasks, problems } = attempt(folder.census, refreshIndex) ??
    checkFolder(folder);
  const context = attempt(folder.context, readContext) ?? null;
  const changes = uncommittedChanges(folder);
  const merging = beingMerged(folder);
  for (const path of merging) changes?.delete(path);
  const age = (task: Task): number => minutesSinceUpdate(task) ?? Number.MAX_SAFE_INTEGER;
  const active = tasks.filter((task) => isActive(task) || task.open.length > 0)
    .sort((a, b) => age(a) - age(b)).slice(0, MAX_SHOWN);
  return {
    problems: [...problems, ...setbacks],
    context,
    active: active.map((task) => activeTask(folder, task, { changes, merging })),
    waiting: tasks.filter((task) => !task.closed && !active.includes(task)).map(summaryOf),
    done: tasks.filter(({ closed }) => closed).length,
    ...looseWork(folder, tasks, changes),
  };
}

function activeTask(folder: TaskFolder, task: Task, tree: WorkTree): ActiveTask {
  const minutes = minutesSinceUpdate(task);
  return {
    ...detailsOf(task),
    minutes_since_update: minutes ?? null,
    recent: isRecent(minutes),
    steps: task.open.slice(0, MAX_SHOWN).map((step) => ({
      ...stepDetailsOf(step),
      ...evidenceOf(folder, task, step, tree),
    })),
  };
}
