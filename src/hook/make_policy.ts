import { missingConfigError, readConfig } from "../config/config.ts";
import { type Refusal, roleRules, unattributedRole } from "../config/permissions.ts";
import type { LinkedFiles, RepoFiles } from "../core/layout.ts";
import { roleNames } from "../core/roles.ts";
import { pathExpression } from "../platform/glob.ts";
import { suggestion } from "../platform/suggest.ts";
import type { Caller } from "./session.ts";

/** What one caller may do in one work tree. */
export interface Policy {
  /** The role, if the caller names one. */
  named?: string;
  /** The first whose expression matches a path decides. A person has none. */
  rules: PolicyRule[];
  /** A file may change only while a step of a task is open. */
  needsOpenStep?: boolean;
  /** Something that the person should know. */
  notice?: string;
}

interface PolicyRule {
  expression: string;
  /** How a partly known path may start, to get the benefit of the doubt. Lower-case. */
  starts: string[];
  refusal?: Refusal;
  anyCase?: boolean;
}

/** The payload's agent if it is a role, else `STONE_ROLE`. It needs no readable config. */
export function namedRole(files: RepoFiles, { agent, launchedAs }: Caller): string | undefined {
  return agent && roleNames(files).includes(agent) ? agent : launchedAs;
}

/** Reads only through `files`, so that the result can be kept until one of them changes. */
export async function makePolicy(
  files: LinkedFiles,
  caller: Caller,
  branch?: string,
): Promise<Policy> {
  const named = namedRole(files, caller);
  const config = readConfig(files)?.config;
  if (!config && named) throw missingConfigError();
  const role = named ?? (config && unattributedRole(config));
  const needsOpenStep = config?.tasks.require_open_step;
  if (!config || !role) return { rules: [], needsOpenStep };

  const withCaller = { ...config, harness: [...new Set([...config.harness, caller.harness])] };
  const indirect = (await import("../config/indirect_paths.ts")).indirectPaths(files, withCaller);
  const rules = roleRules(files, withCaller, role, { branch, indirect })
    .filter(({ patterns }) => patterns.length > 0)
    .map(({ patterns, refusal, taskRecord, anyCase }) => ({
      expression: pathExpression(patterns),
      starts: taskRecord ? [] : patterns.map(fixedStart),
      refusal,
      anyCase,
    }));
  const known = roleNames(files);
  if (known.includes(role)) return { named, rules, needsOpenStep };
  const notice = `STONE_ROLE is "${role}", which is no role, so it has the implementer's limits`;
  return { named, rules, needsOpenStep, notice: `${notice}. ${suggestion(role, known)}` };
}

function fixedStart(pattern: string): string {
  return pattern.replace(/^(?:\.?\/)+|^\.$|[*?[].*/gs, "").normalize("NFC").toLowerCase();
}
