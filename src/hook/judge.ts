import type { Refusal } from "../config/permissions.ts";
import { groupBy } from "../platform/data.ts";
import { expressionMatcher } from "../platform/path_expression.ts";
import type { Change } from "./change.ts";
import { locate, type Located } from "./locate.ts";
import { type Policy, policyFor } from "./policy.ts";
import type { Session } from "./session.ts";
import { hasConfig, ignoresCase } from "./work_tree.ts";

const SHOWN = 5;

export interface Verdict {
  /** Why the call is denied, in words for the model. */
  denied?: string;
  notice?: string;
}

interface Refused extends Refusal {
  path: string;
}

export async function judge({ caller, roots }: Session, changes: Change[]): Promise<Verdict> {
  const projects = roots.some(hasConfig) ? roots.filter(hasConfig) : roots;
  const located = changes.flatMap((change) => locate(change, projects) ?? []);
  let notice: string | undefined;
  for (const [tree, inTree] of groupBy(located, ({ tree }) => tree)) {
    const policy = await policyFor(caller, tree, inTree[0].project);
    const refused = refusedIn(tree, policy, inTree);
    if (refused.length > 0) return { denied: denialText(refused, policy) };
    notice ??= policy.notice;
  }
  return { notice };
}

function refusedIn(tree: string, policy: Policy, located: readonly Located[]): Refused[] {
  const ignoreCase = ignoresCase(tree);
  const rules = policy.rules.map(({ expression, refusal }) => ({
    matches: expressionMatcher(expression, ignoreCase),
    refusal,
  }));
  const refuse = (path: string): Refused[] => {
    const refusal = rules.find(({ matches }) => matches(path))?.refusal;
    return refusal ? [{ ...refusal, path }] : [];
  };
  return located.flatMap(({ path, alias }) => {
    // A protected path stays protected where it is a symlink to one that is not.
    const byAlias = alias === undefined ? [] : refuse(alias).filter(({ area }) => area);
    return [...refuse(path), ...byAlias].slice(0, 1);
  });
}

function denialText(refused: readonly Refused[], { notice }: Policy): string {
  const lines = [...new Set(refused.map(({ path, reason }) => `Blocked: ${path} ${reason}.`))];
  const more = lines.length > SHOWN ? [`So are ${lines.length - SHOWN} more.`] : [];
  const advice = new Set(refused.map(({ instead }) => `${instead}.`));
  return [...lines.slice(0, SHOWN), ...more, ...advice, ...(notice ? [notice] : [])].join("\n");
}
