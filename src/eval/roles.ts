// Which agent plays a scenario. A trial installs no role that the team lacks.
import { join } from "node:path";
import type { Project } from "../config/project.ts";
import { KINDS } from "../core/kinds.ts";
import { CONFIG_PATH } from "../core/layout.ts";
import { fillTemplate } from "../core/template.ts";
import { allAdapters } from "../harness/adapters.ts";
import { loadManifest } from "../manifest/manifest.ts";
import { valueAt } from "../platform/data.ts";
import type { Problem } from "../platform/errors.ts";
import { isFile } from "../platform/files.ts";
import { problemAt } from "../platform/schema.ts";
import { closest } from "../platform/suggest.ts";
import { sortedUnique } from "../platform/text.ts";
import type { Suite } from "./scenarios/load.ts";
import { NO_ROLE, type Scenario } from "./scenarios/schema.ts";
import type { Subject } from "./subject.ts";

/** The role that a scenario's agent has; undefined for the harness's default agent. */
export function roleOf({ role }: Scenario): string | undefined {
  return role === NO_ROLE ? undefined : role;
}

/**
 * `role` if the workspace will have it, and else `NO_ROLE`. `brings` tells whether the scenario's
 * own files hold a path: with a config, it is a team of its own and has any role.
 */
export function playedRole(
  { root, files }: Project,
  component: string,
  role: string,
  brings: (path: string) => boolean,
): string {
  const id = `role.${role}`;
  const places = allAdapters(files).flatMap(({ outputs }) => outputs.role ?? [])
    .flatMap(({ file }) => file ? [fillTemplate(file, { name: role })] : []);
  const isThere = id === component || brings(CONFIG_PATH) ||
    places.some((path) => brings(path) || isFile(join(root, path))) ||
    loadManifest(files).manifest.components.some((entry) => entry.id === id);
  return isThere ? role : NO_ROLE;
}

/** The suite with each scenario's played role, and a warning where that may come as a surprise. */
export function withPlayedRoles(project: Project, subject: Subject, suite: Suite): Suite {
  const warnings = new Map<string, Problem>();
  const scenarios = suite.scenarios.map((scenario, index) => {
    const { role, fixture, files } = scenario;
    if (role === NO_ROLE) return scenario;
    const brings = (path: string): boolean =>
      Object.hasOwn(files, path) || (!!fixture && isFile(join(suite.folder, fixture, path)));
    const played = playedRole(project, subject.id, role, brings);
    const warning = played !== role
      ? missingRole(project, role)
      : subject.adopted && !KINDS[subject.adopted.kind].isAgent
      ? startsAsRole(role)
      : undefined;
    if (warning && !warnings.has(role)) {
      const isShared = valueAt(suite.source.data, "role") === role;
      const at = isShared ? ["role"] : ["scenarios", index, "role"];
      warnings.set(role, problemAt(suite.source, at, warning.message, warning.hint, "warning"));
    }
    return { ...scenario, role: played };
  });
  return { ...suite, scenarios, warnings: [...suite.warnings, ...warnings.values()] };
}

function missingRole({ catalogue }: Project, role: string): { message: string; hint: string } {
  const known = sortedUnique(
    [NO_ROLE, ...catalogue.filter(({ kind }) => KINDS[kind].isAgent).map(({ name }) => name)],
  );
  const near = known.includes(role) ? undefined : closest(role, known);
  return {
    message: `The repo has no role "${role}", so the default agent runs`,
    hint: near ? `Did you mean "${near}"?` : `Write "role: ${NO_ROLE}" to say so`,
  };
}

function startsAsRole(role: string): { message: string; hint: string } {
  return {
    message: `Trials start as the role "${role}", and not as your default agent`,
    hint: `Write "role: ${NO_ROLE}" to measure a plain session`,
  };
}
