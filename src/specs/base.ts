// Has a requirement changed since a delta was written? A recorded base says; else git's history.
import { join } from "node:path";
import type { Config } from "../config/config.ts";
import { isShallow } from "../git/ancestry.ts";
import { type LoggedCommit, tryReadLog } from "../git/log.ts";
import { textAt } from "../git/objects.ts";
import type { Problem } from "../platform/errors.ts";
import { statOf } from "../platform/files.ts";
import { parseDelta, type RequirementChange } from "./delta.ts";
import {
  fingerprint,
  liveRequirement,
  type PlanDelta,
  type SpecState,
  staleBase,
} from "./replay.ts";
import { requirementIn, specPath } from "./spec_files.ts";

/**
 * Judges the changes of a pending delta that have no recorded base: an error for each whose
 * requirement has changed, and a warning for each where that cannot be known.
 */
export function baseProblems(
  root: string,
  config: Config,
  state: SpecState,
  delta: PlanDelta,
): Problem[] {
  const open = delta.changes.filter(({ action, id }) =>
    action !== "ADDED" && !delta.base[id] && liveRequirement(state.requirements, id)
  );
  if (open.length === 0) return [];
  const origins = findOrigins(root, delta.path);
  return open.flatMap((change): Problem[] => {
    const live = state.requirements.get(change.id)!;
    const history = requirementHistory(root, config, change);
    const origin = origins.get(change.id);
    const [changed, doubt] = origin
      ? judgeCommitted(root, history, origin, fingerprint(live))
      : judgeUncommitted(history, statOf(join(root, delta.path))?.mtime);
    if (changed) return [staleBase(delta, change, live)];
    // A requirement that was never modified has had only one text.
    if (doubt === undefined || live.action === "ADDED") return [];
    return [{
      level: "warning",
      path: delta.path,
      line: change.line,
      message: `Cannot know whether ${change.id} changed after this delta was written: ${doubt}`,
      hint: `Compare the delta with what ${live.plan} changed. \`stone spec pin\` records a base`,
    }];
  });
}

type Judgement = [changed: boolean, doubt?: string];

interface History {
  /** The requirement's fingerprint in a commit; undefined if it is not there. */
  at(commit: string): string | undefined;
  /** The same, as the line that leads to `commit` had it at a time in milliseconds. */
  asOf(commit: string, time: number): string | undefined;
}

function judgeCommitted(
  root: string,
  history: History,
  origin: LoggedCommit,
  live: string,
): Judgement {
  const rewritten = origin.committed !== origin.authored;
  const seen = (rewritten ? history.asOf(origin.id, origin.authored) : undefined) ??
    history.at(origin.id);
  if (seen === undefined) return [false, "the spec did not have it when the delta was committed"];
  if (seen !== live) return [true];
  if (rewritten) return [false, "the commit that added it was rebased or amended"];
  const cutOff = origin.parents.length === 0 && isShallow(root);
  return [false, cutOff ? "this clone is shallow" : undefined];
}

function judgeUncommitted(history: History, saved: Date | null | undefined): Judgement {
  const seen = saved ? history.asOf("HEAD", saved.getTime()) : undefined;
  return [seen !== undefined && seen !== history.at("HEAD"), "the change is not committed"];
}

function requirementHistory(
  root: string,
  config: Config,
  { id, capability }: RequirementChange,
): History {
  const path = specPath(config, capability);
  const at = (commit: string): string | undefined => {
    const found = requirementIn(textAt(root, commit, path) ?? "", id);
    return found && fingerprint(found);
  };
  const asOf = (tip: string, time: number): string | undefined => {
    const commit = tryReadLog(root, { from: tip, only: "first-parents", path })
      ?.find(({ authored }) => authored <= time);
    return commit && at(commit.id);
  };
  return { at, asOf };
}

/**
 * The commit that first held each change, by requirement id. The first counts, since a later edit
 * may mend a typo without a look at the spec. A renamed delta is followed.
 */
function findOrigins(root: string, path: string): Map<string, LoggedCommit> {
  const origins = new Map<string, LoggedCommit>();
  const log = tryReadLog(root, { from: "HEAD", path, follow: true, files: "named" }) ?? [];
  let held: Set<string> | undefined;
  for (const commit of log) {
    const [file] = commit.files;
    if (file === undefined) continue;
    const { changes } = parseDelta(textAt(root, commit.id, file.path) ?? "", path);
    held = new Set(changes.map(({ id }) => id).filter((id) => held?.has(id) ?? true));
    for (const id of held) origins.set(id, commit);
    // Git follows a copy too, but a delta that began as a copy of another is a new one.
    if (held.size === 0 || file.status === "A" || file.status === "C") break;
  }
  return origins;
}
