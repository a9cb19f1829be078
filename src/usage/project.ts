import { loadCatalogue } from "../config/catalogue.ts";
import { loadProject, type Project } from "../config/project.ts";
import { CONFIG_PATH, workTreeFiles } from "../core/layout.ts";
import type { Problem } from "../platform/errors.ts";

/** As much of a project as the report needs, which a repo with no config has too. */
export type ReadProject =
  & Pick<Project, "root" | "files" | "adapters" | "catalogue" | "warnings">
  & Partial<Pick<Project, "config">>;

/** Without a config nothing is detected, since the sessions say which harnesses ran. */
export function projectToRead(root: string): ReadProject {
  const files = workTreeFiles(root);
  if (files.read(CONFIG_PATH) !== undefined) return loadProject(root, files);
  const warnings: Problem[] = [];
  return { root, files, adapters: [], catalogue: loadCatalogue(files, warnings), warnings };
}
