import { missingConfigError, readConfig } from "../config/config.ts";
import { workTreeFiles } from "../config/layout.ts";
import { loadPermissions, type Refusal, unattributedRole } from "../config/permissions.ts";
import { groupBy } from "../platform/data.ts";
import type { Change } from "./change.ts";
import { locate, type Located } from "./locate.ts";
import { namedRole, type Session } from "./session.ts";
import { currentBranch, hasConfig, ignoresCase } from "./work_tree.ts";

const SHOWN = 5;

interface Refused extends Refusal {
  path: string;
}

/** Why the changes are denied, in words for the model; undefined if they are allowed. */
export function judge(session: Session, changes: readonly Change[]): string | undefined {
  const located = changes.flatMap((change) => locate(change, session.roots) ?? []);
  const refused = [...groupBy(located, ({ tree }) => tree).values()]
    .flatMap((inTree) => refusedIn(session, inTree));
  return refused.length > 0 ? denialText(refused) : undefined;
}

function refusedIn(session: Session, located: readonly Located[]): Refused[] {
  const { tree, project } = located[0];
  const named = namedRole(session);
  // A linked worktree may be on a commit from before the config.
  const files = workTreeFiles(hasConfig(tree) ? tree : project);
  const config = readConfig(files)?.config;
  if (!config) {
    if (named && !session.roots.some(hasConfig)) throw missingConfigError();
    return [];
  }
  const role = named ?? unattributedRole(config);
  if (!role) return [];
  const harness = [...new Set([...config.harness, session.harness])];
  const permissions = loadPermissions(files, { ...config, harness }, {
    branch: currentBranch(tree),
    ignoreCase: ignoresCase(tree),
  });
  return located.flatMap(({ path, alias }) => {
    const refusal = permissions.refusal(role, path);
    if (refusal) return [{ ...refusal, path }];
    const byAlias = alias === undefined ? undefined : permissions.refusal(role, alias);
    return byAlias?.area ? [{ ...byAlias, path: alias! }] : [];
  });
}

function denialText(refused: readonly Refused[]): string {
  const lines = [...new Set(refused.map(({ path, reason }) => `Blocked: ${path} ${reason}.`))];
  const more = lines.length > SHOWN ? [`So are ${lines.length - SHOWN} more.`] : [];
  const advice = new Set(refused.map(({ instead }) => `${instead}.`));
  return [...lines.slice(0, SHOWN), ...more, ...advice].join("\n");
}
