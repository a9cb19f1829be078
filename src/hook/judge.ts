import type { Refusal } from "../config/permissions.ts";
import { groupBy } from "../platform/data.ts";
import { composed, expressionMatcher } from "../platform/path_expression.ts";
import type { Effects } from "../shell/path_write.ts";
import { leaveRoleNote } from "./commit_note.ts";
import { locate } from "./locate.ts";
import type { Policy } from "./make_policy.ts";
import { policyFor } from "./policy.ts";
import type { Session } from "./session.ts";
import { ignoredPaths, type JudgedPath, judgedPathsOf } from "./judged_paths.ts";
import { hasConfig, ignoresCase } from "./work_tree.ts";

const SHOWN = 5;
const OUTPUT_FILE = /\.(?:log|out|tmp|txt)$/;

export interface Verdict {
  /** Why the call is denied, in words for the model. */
  denied?: string;
  notice?: string;
}

type Refused = JudgedPath & Refusal;

/** Judges a call. For one that may go on and commits, it leaves word of the role for git's hook. */
export async function judge({ caller, roots }: Session, effects: Effects): Promise<Verdict> {
  const projects = roots.some(hasConfig) ? roots.filter(hasConfig) : roots;
  const located = effects.changes.flatMap((change) => locate(change, projects) ?? []);
  let notice: string | undefined;
  for (const [tree, inTree] of groupBy(located, ({ tree }) => tree)) {
    const policy = await policyFor(caller, tree, inTree[0].project);
    if (policy.rules.length === 0 && !policy.needsOpenStep) continue;
    const targets = inTree.flatMap(judgedPathsOf);
    const all = refusedAmong(targets, policy, ignoresCase(tree));
    const refused = effects.byShell ? await withoutScratch(tree, all) : all;
    if (refused.length > 0) return { denied: denialText(refused, policy, effects) };
    if (policy.needsOpenStep && !effects.opensStep) {
      const denied = await (await import("./open_step.ts")).missingStep(tree, targets);
      if (denied) return { denied };
    }
    notice ??= policy.notice;
  }
  for (const { folder, command } of effects.decisions ?? []) {
    const place = locate({ path: folder }, projects);
    if (!place || (await policyFor(caller, place.tree, place.project)).rules.length === 0) continue;
    return {
      denied: `Blocked: \`${command}\` records a person's decision.\nAsk a person to run it.`,
    };
  }
  const commits = effects.commits.flatMap((path) => locate({ path }, projects) ?? []);
  for (const [tree, inTree] of groupBy(commits, ({ tree }) => tree)) {
    const { named } = await policyFor(caller, tree, inTree[0].project);
    leaveRoleNote(tree, named, inTree.length);
  }
  return { notice };
}

function refusedAmong(
  targets: readonly JudgedPath[],
  policy: Policy,
  ignoreCase: boolean,
): Refused[] {
  const rules = policy.rules.map(({ expression, refusal, anyCase }) => ({
    matches: expressionMatcher(expression, ignoreCase || anyCase),
    refusal,
  }));
  const own = policy.rules.flatMap(({ starts, refusal }) => refusal ? [] : starts);
  const mayBeOwn = (path: string): boolean => {
    const known = composed(path).replace(/[*?[].*/s, "").toLowerCase();
    return own.some((start) => start.startsWith(known) || known.startsWith(start));
  };
  return targets.flatMap((target) => {
    const refusal = rules.find(({ matches }) => matches(target.path))?.refusal;
    // What is not known of a path may well make it the role's own.
    const isDoubtful = target.nominal || (target.vague && mayBeOwn(target.path));
    return refusal && (refusal.area || !isDoubtful) ? [{ ...target, ...refusal }] : [];
  });
}

/** Running tests means writing logs and clearing caches, which git ignores and no commit holds. */
async function withoutScratch(tree: string, refused: Refused[]): Promise<Refused[]> {
  const mayBeScratch = ({ area, removed }: Refused): boolean =>
    !area || (removed === true && area !== "settings" && area !== "instructions");
  const paths = refused.filter(mayBeScratch).map(({ path }) => path);
  if (paths.length === 0) return refused;
  const ignored = await ignoredPaths(tree, paths);
  return refused.filter((one) => !(mayBeScratch(one) && ignored.has(one.path)));
}

function denialText(refused: readonly Refused[], { notice }: Policy, { byShell }: Effects): string {
  const line = ({ path, reason, through }: Refused): string =>
    `Blocked: ${path} ${reason}.${through ? ` \`${through}\` would change it.` : ""}`;
  const files = refused.filter(({ nominal }) => !nominal);
  const lines = [...new Set((files.length > 0 ? files : refused).map(line))];
  const more = lines.length > SHOWN ? [`So are ${lines.length - SHOWN} more.`] : [];
  const advice = new Set(refused.map(({ instead }) => `${instead}.`));
  if (byShell && refused.some(({ area, path }) => !area && OUTPUT_FILE.test(path))) {
    advice.add("To keep a command's output, write it to the temporary folder.");
  }
  return [...lines.slice(0, SHOWN), ...more, ...advice, ...(notice ? [notice] : [])].join("\n");
}
