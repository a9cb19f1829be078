// Has a requirement changed since a delta was written? A recorded base says; else git's history.
import { join } from "node:path";
import type { Config } from "../config/config.ts";
import { runGit, tryGit } from "../git/run.ts";
import { decodeText } from "../platform/encoding.ts";
import type { Problem } from "../platform/errors.ts";
import { statOf } from "../platform/files.ts";
import { toLf } from "../platform/text.ts";
import { parseDelta, type RequirementChange } from "./delta.ts";
import {
  fingerprint,
  liveRequirement,
  type PlanDelta,
  type SpecState,
  staleBase,
} from "./replay.ts";
import { requirementIn, specPath } from "./spec_files.ts";

/** The commit that first held a change. */
interface Origin {
  commit: string;
  /** Seconds. A rebase keeps the first and renews the second. */
  authored: number;
  committed: number;
  hasParent: boolean;
}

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
  /** The same, as the line that leads to `commit` had it at a time. */
  asOf(commit: string, seconds: number): string | undefined;
}

function judgeCommitted(root: string, history: History, origin: Origin, live: string): Judgement {
  const rewritten = origin.committed !== origin.authored;
  const seen = (rewritten ? history.asOf(origin.commit, origin.authored) : undefined) ??
    history.at(origin.commit);
  if (seen === undefined) return [false, "the spec did not have it when the delta was committed"];
  if (seen !== live) return [true];
  if (rewritten) return [false, "the commit that added it was rebased or amended"];
  const cutOff = !origin.hasParent &&
    tryGit(root, ["rev-parse", "--is-shallow-repository"]) === "true";
  return [false, cutOff ? "this clone is shallow" : undefined];
}

function judgeUncommitted(history: History, saved: Date | null | undefined): Judgement {
  const seen = saved ? history.asOf("HEAD", saved.getTime() / 1000) : undefined;
  return [seen !== undefined && seen !== history.at("HEAD"), "the change is not committed"];
}

function requirementHistory(
  root: string,
  config: Config,
  { id, capability }: RequirementChange,
): History {
  const path = specPath(config, capability);
  const at = (commit: string): string | undefined => {
    const found = requirementIn(committedText(root, commit, path), id);
    return found && fingerprint(found);
  };
  const asOf = (tip: string, seconds: number): string | undefined => {
    const [commit] = log(root, ["--first-parent", "--format=%H %at", tip], path).split("\n")
      .map((line) => line.split(" ")).find(([, time]) => Number(time) <= seconds) ?? [];
    return commit === undefined ? undefined : at(commit);
  };
  return { at, asOf };
}

/**
 * By requirement id. The first commit counts, since a later edit may mend a typo without a look
 * at the spec. A renamed delta is followed.
 */
function findOrigins(root: string, path: string): Map<string, Origin> {
  const origins = new Map<string, Origin>();
  const entries = log(
    root,
    ["--follow", "--name-status", "-z", "--format=%x01%H %at %ct %P"],
    path,
  );
  let held: Set<string> | undefined;
  for (const entry of entries.split("\x01").slice(1)) {
    const [head, status = "", ...names] = entry.split("\0").map((part) => part.trim()).filter(
      Boolean,
    );
    if (names.length === 0) continue;
    const [commit, authored, committed, parent] = head.split(" ");
    const { changes } = parseDelta(committedText(root, commit, names.at(-1)!), path);
    held = new Set(changes.map(({ id }) => id).filter((id) => held?.has(id) ?? true));
    for (const id of held) {
      origins.set(id, {
        commit,
        authored: Number(authored),
        committed: Number(committed),
        hasParent: parent !== undefined,
      });
    }
    // Git follows a copy too, but a delta that began as a copy of another is a new one.
    if (held.size === 0 || /^[AC]/.test(status)) break;
  }
  return origins;
}

function log(root: string, args: readonly string[], path: string): string {
  return tryGit(root, ["--literal-pathspecs", "log", "--no-show-signature", ...args, "--", path]) ??
    "";
}

/** Empty if the commit lacks the file, or holds it in an encoding that stone does not read. */
function committedText(root: string, commit: string, path: string): string {
  try {
    return toLf(
      decodeText(runGit(root, ["cat-file", "blob", `${commit}:${path}`]).bytes, path).text,
    );
  } catch {
    return "";
  }
}
