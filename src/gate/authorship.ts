// Whose work a change is. The rules for agents judge only work that shows one.
import { unattributedRole } from "../config/permissions.ts";
import type { Config } from "../config/config.ts";
import { DEFAULT_ROLE } from "../core/roles.ts";
import { shortId } from "../git/refs.ts";
import { gateData, type Subject } from "./check.ts";
import type { Commit } from "./commits.ts";
import { GENERATOR } from "./role_lines.ts";
import type { Rules } from "./rules.ts";

const CREDIT = /^[ \t]*(?:co-authored-by|assisted-by|generated-by)[ \t]*:(.*)$/gim;

/** What shows that an agent made a commit that names no role, as a clause; undefined if nothing does. */
export function agentMark({ gate }: Config, commit: Commit): string | undefined {
  if (commit.actor === "agent") return 'says "Actor: agent"';
  if (gate.judges === undefined) return undefined;
  const isAgent = (who: string): boolean =>
    new RegExp(gateData().agents.accounts.join("|"), "i").test(who) ||
    gate.agents.some((name) =>
      who.toLowerCase().split(/[<>]/).some((part) => part.trim() === name.toLowerCase())
    );
  if (isAgent(`${commit.author} <${commit.authorEmail}>`)) return `is by ${commit.author}`;
  const credited = [...commit.body.matchAll(CREDIT)].map(([, who]) => who.trim()).find(isAgent);
  if (credited) return `credits ${credited.replace(/\s*<.*/, "") || credited}`;
  return isSigned(commit.body) ? "has an agent's signature" : undefined;
}

/** The roles whose limits hold for a commit. A person has none. */
export function actingRoles({ project: { config }, from }: Rules, commit: Commit): string[] {
  if (commit.roles.length > 0) return commit.roles;
  if (commit.actor === "agent") return [DEFAULT_ROLE];
  // Someone has to bring the first config, or mend a broken one.
  if (from === "head") return [];
  if (commit.actor === "human" && config.adoption === "opt-in") return [];
  return agentMark(config, commit) || unattributedRole(config) ? [DEFAULT_ROLE] : [];
}

/** The first thing that shows an agent's part in the change, as a clause; undefined if nothing does. */
export function agentSign(
  { rules: { project: { config } }, commits, pullRequest, namedProfile }: Omit<Subject, "byAgent">,
): string | undefined {
  for (const commit of commits) {
    const role = commit.roles.find((name) => name !== GENERATOR);
    const mark = role === undefined ? agentMark(config, commit) : `names the role "${role}"`;
    if (mark) return `commit ${shortId(commit.id)} ${mark}`;
  }
  if (namedProfile) return `the change names the profile ${namedProfile.id}`;
  if (isSigned(pullRequest.body ?? "")) return "the pull request has an agent's signature";
  return undefined;
}

/** True where the config keeps the rules for agents to agents, and nothing shows one. */
export function isSpared({ rules: { project: { config } }, byAgent }: Subject): boolean {
  return config.gate.judges === "agents" && !byAgent && unattributedRole(config) === undefined;
}

function isSigned(text: string): boolean {
  return new RegExp(gateData().agents.signatures.join("|"), "im").test(text);
}
