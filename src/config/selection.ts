import { basename, dirname } from "node:path";
import { KINDS } from "../core/kinds.ts";
import type { RepoFiles } from "../core/layout.ts";
import { valueAt } from "../platform/data.ts";
import type { Definition } from "./catalogue.ts";
import type { Project } from "./project.ts";

export interface Selection {
  active: Definition[];
  /** Components that are wanted but lack a config value, which is the first of their `needs`. */
  leftOut: Definition[];
}

/** The components that the profiles and the config's `components` switches turn on. */
export function selectComponents(project: Project): Selection {
  const wanted = project.catalogue.filter((definition) => isWanted(project, definition));
  const { ci, release_url } = project.config;
  const lacking = ({ kind, needs }: Definition): string | undefined => {
    if (KINDS[kind].needsHost && ci.wait_for_release_url && !release_url) return "release_url";
    const isSet = (key: string): boolean => String(valueAt(project.config, key) ?? "") !== "";
    return needs.some(isSet) ? undefined : needs[0];
  };
  return {
    active: wanted.filter((definition) => !lacking(definition)),
    leftOut: wanted.filter(lacking).map((definition) => ({
      ...definition,
      needs: [...new Set([lacking(definition)!, ...definition.needs])],
    })),
  };
}

function isWanted({ config, profiles, files }: Project, definition: Definition): boolean {
  const { id, kind, when, providers } = definition;
  if (providers && !providers[config.ci.provider]) return false;
  // `"*": off` switches off all that is not named.
  const state = config.components[id] ?? (config.components["*"] === "off" ? "off" : undefined);
  if (state) return state !== "off";
  // With no profile there is no workflow. A task record is something that the repo has chosen.
  if (profiles.length === 0 && !when.exists) return false;
  if (when.setting && valueAt(config, when.setting) !== true) return false;
  if ((KINDS[kind].needsHost || providers) && config.delivery === "local") return false;
  const target = providers?.[config.ci.provider].target;
  if (definition.yields_to?.some((path) => hasRival(files, path, target))) return false;
  if (when.check === "K6" && config.commits.trailers === "none") return false;
  if (when.always) return true;
  if (when.exists) return files.list(dirname(when.exists)).includes(basename(when.exists));
  return profiles.some(({ roles, checks, gates }) =>
    (when.role && roles.includes(when.role)) || (when.check && checks.includes(when.check)) ||
    (when.gate && (gates[when.gate] ?? "skip") !== "skip")
  );
}

/** Whether `path` exists in some letter case, other than as the component's own `target`. */
function hasRival(files: RepoFiles, path: string, target: string | undefined): boolean {
  const folder = dirname(path);
  return files.list(folder).some((name) =>
    name.toLowerCase() === basename(path).toLowerCase() && `${folder}/${name}` !== target
  );
}
