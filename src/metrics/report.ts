// Everything that `stone metrics` shows, as plain data.
import { type Config, folderBase } from "../config/config.ts";
import { loadProfile, profileIds } from "../config/profiles.ts";
import { loadWorkflow } from "../config/workflow.ts";
import { workTreeFiles } from "../core/layout.ts";
import { isShallow } from "../git/ancestry.ts";
import { now, parseDate } from "../platform/clock.ts";
import { type Problem, StoneError } from "../platform/errors.ts";
import { refuseUnknown } from "../platform/suggest.ts";
import { sortedUnique } from "../platform/text.ts";
import { type BranchUsage, usageByItem } from "./cost.ts";
import { sharedBranches } from "./current_item.ts";
import { firstCommitTimes } from "./first_commits.ts";
import { findTip, homeTest, readCommits, readDiffs, requireCommit } from "./history.ts";
import { type Item, type ItemContext, measureItem } from "./item.ts";
import { findLandings, type Landing } from "./landings.ts";
import { groupItems, mayBeItem } from "./merged.ts";
import { readRecords } from "./records.ts";
import {
  byProfileAndMode,
  compareModes,
  comparePeriods,
  type Comparison,
  type Group,
  groupOf,
  type ProfileGroup,
} from "./summary.ts";
import { waitingRecords } from "./ticket_ready.ts";

export interface MetricsOptions {
  ref?: string;
  /** Dates, both inclusive. */
  since?: string;
  until?: string;
  profile?: string;
  mode?: string;
  /** A date or a commit. What was merged with it or later is "after". */
  split?: string;
  everyCommit?: boolean;
}

export interface MetricsReport {
  ref: string;
  split: string | null;
  /** The history is cut off, so earlier items are missing. */
  shallow: boolean;
  /** Oldest first. */
  items: Item[];
  overall: Group;
  groups: ProfileGroup[];
  comparisons: Comparison[];
  /** Commits of the chosen period with no sign of an item, which are left out. */
  loose_commits: number;
  /** Items that have records and are not merged. */
  unmerged: string[];
  findings: Problem[];
}

/**
 * Measures the merged items from git's history, the records, and the `usage` of agent sessions in
 * this repo. It writes nothing.
 */
export async function buildMetrics(
  root: string,
  config: Config,
  options: MetricsOptions,
  usage: readonly BranchUsage[] = [],
): Promise<MetricsReport> {
  const { everyCommit = false, split } = options;
  const tip = findTip(root, config, options.ref);
  const landings = tip.commit
    ? findLandings(readCommits(root, tip.commit), tip.commit, tip.name)
    : [];
  const isAfter = split === undefined ? undefined : splitAt(root, split, landings, tip.name);
  const shallow = isShallow(root);
  const findings: Problem[] = [];
  const committed = readRecords(root, findings);
  const records = [...committed, ...waitingRecords(root)].sort((a, b) => a.time - b.time);
  // A record that names its branch can make an item of a commit that has no other sign of one.
  const all = everyCommit || committed.some(({ branch }) => branch);
  const diffs = await readDiffs(
    root,
    landings.filter((landing) => (all || mayBeItem(landing)) && (landing.base || !shallow)),
    findings,
  );
  const plans = folderBase(config.paths.plans);
  const grouped = groupItems(landings, {
    diffs,
    records,
    plans,
    everyCommit,
    isHome: homeTest(root),
  });
  const context: ItemContext = {
    diffs,
    firstCommits: tip.commit ? await firstCommitTimes(root, landings, tip.commit) : new Map(),
    usage: usageByItem(grouped.items, usage, [tip.name, ...sharedBranches(config)]),
    workflow: loadWorkflow(),
    stagesOf: profileStages(root),
    now: now().getTime(),
    problems: findings,
  };
  const merged = grouped.items.map((item) => measureItem(item, context));
  refuseTypo("profile", options, profileIds(workTreeFiles(root)), merged);
  refuseTypo("mode", options, Object.keys(context.workflow.modes), merged);
  const isSelected = selection(options);
  const loose = grouped.loose.filter(({ time }) => isSelected(time, null, null));
  const items = merged
    .filter(({ merged_at, profile, mode }) => isSelected(Date.parse(merged_at), profile, mode))
    .sort((a, b) => Date.parse(a.merged_at) - Date.parse(b.merged_at));
  return {
    ref: tip.name,
    split: split ?? null,
    shallow,
    items,
    overall: groupOf(items),
    groups: byProfileAndMode(items),
    comparisons: [...(isAfter ? comparePeriods(items, isAfter) : []), ...compareModes(items)],
    loose_commits: loose.flatMap(({ commits }) => commits).length,
    unmerged: grouped.unmatched,
    findings,
  };
}

/** A misspelt filter would read as a history with no such work. */
function refuseTypo(
  key: "profile" | "mode",
  options: MetricsOptions,
  defined: readonly string[],
  items: readonly Item[],
): void {
  const wanted = options[key];
  const known = sortedUnique([...defined, "unknown", ...items.flatMap((item) => item[key] ?? [])]);
  if (wanted !== undefined) refuseUnknown(key, [wanted.toLowerCase()], known);
}

function selection(
  { since, until, profile, mode }: MetricsOptions,
): (time: number, profile: string | null, mode: string | null) => boolean {
  const from = since ? Date.parse(`${since}T00:00`) : -Infinity;
  const to = until ? Date.parse(`${until}T23:59:59`) : Infinity;
  const is = (wanted: string | undefined, value: string | null): boolean =>
    wanted === undefined || wanted.toLowerCase() === (value ?? "unknown");
  return (time, itsProfile, itsMode) =>
    time >= from && time <= to && is(profile, itsProfile) && is(mode, itsMode);
}

function splitAt(
  root: string,
  split: string,
  landings: readonly Landing[],
  branch: string,
): (item: Item) => boolean {
  const date = parseDate(split);
  if (date) return ({ merged_at }) => Date.parse(merged_at) >= Date.parse(`${date}T00:00`);
  const commit = requireCommit(root, split, "--split, which is a commit or a date as YYYY-MM-DD");
  const at = landings.findIndex(({ commits }) => commits.some(({ id }) => id === commit));
  if (at < 0) {
    throw new StoneError(`Cannot split at "${split}": it was not merged into ${branch}`, {
      hint: "Name the commit that landed the change, or its date",
    });
  }
  const later = new Set(landings.slice(at).map(({ tip }) => tip));
  return (item) => later.has(item.commit);
}

/** A profile's name comes from a commit, so it is looked up in the list and never used as a path. */
function profileStages(root: string): ItemContext["stagesOf"] {
  const files = workTreeFiles(root);
  const stages = new Map(profileIds(files).map((id) => [id, loadProfile(files, id)?.stages]));
  return (profile) => stages.get(profile);
}
