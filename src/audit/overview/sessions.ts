// What past sessions show, from as many of them as can be read at once.
import { draftChecks } from "../../adopt/drafts/drafts.ts";
import type { Check } from "../../behaviour/check.ts";
import { loadChecksAndDrafts } from "../../behaviour/checks.ts";
import { compileFile } from "../../behaviour/compile.ts";
import type { Project } from "../../config/project.ts";
import type { Tree } from "../../harness/load_map/tree.ts";
import { costsOf } from "../../manifest/costs.ts";
import { daysBetween } from "../../platform/clock.ts";
import { parseYaml } from "../../platform/yaml.ts";
import { dayOf } from "../../usage/counts.ts";
import type { SessionQuery } from "../../usage/history.ts";
import { usageOf, type UsageReport } from "../../usage/report.ts";
import type { Holdings } from "./holdings.ts";

/** Reading this much takes well under a second. What the cache holds is free. */
const MOST_BYTES = 40e6;

export interface PastSessions {
  report: UsageReport;
  /** The older sessions that were not read. */
  unread: number;
  /** Turns a month's cost at the pace of the sessions that were read into that of all of them. */
  pace: number;
  /** Those that the sessions were judged by, drafts too. */
  checks: Check[];
}

/** Holds the newest sessions against the components, and against the checks that adopt would draft. */
export async function pastSessions(
  project: Project,
  tree: Tree,
  holdings: Holdings,
  query: SessionQuery,
): Promise<PastSessions> {
  const drafts = unwrittenDrafts(project, tree, holdings);
  const { report, unread } = await usageOf(project, { ...query, mostBytes: MOST_BYTES }, {
    tree,
    components: holdings.components,
    drafts,
  });
  const checks = [...loadChecksAndDrafts(project.files).checks, ...drafts];
  const { sessions, days, to } = report;
  if (!unread || sessions === 0 || to === null) {
    return { report, unread: unread?.sessions ?? 0, pace: 1, checks };
  }
  const allDays = Math.max(days, daysBetween(dayOf(unread.from), to));
  const pace = (sessions + unread.sessions) / sessions * days / allDays;
  return { report, unread: unread.sessions, pace, checks };
}

/** Of a tracked rule, a draft that is not there was deleted, and stays so. */
function unwrittenDrafts(project: Project, tree: Tree, { found, maps }: Holdings): Check[] {
  const own = maps.filter(({ harness }) => project.config.harness.includes(harness));
  const drafts = draftChecks(project, found.filter(({ entry }) => !entry), tree.paths);
  return drafts.filter(({ component }) =>
    costsOf(tree.root, found.find(({ id }) => id === component)!, own).tokens.always > 0
  ).flatMap(({ path, text }) => compileFile(parseYaml(text, path)).checks);
}
