import { loadProject, type Project, withConfigText } from "../config/project.ts";
import type { FileChange } from "../core/file_change.ts";
import { CONFIG_PATH, workTreeFiles } from "../core/layout.ts";

/** What an adoption starts from. */
export interface AdoptionStart {
  project: Project;
  /** For a repo with no config: the editors' schemas, then the config that `project` has. */
  firstFiles: FileChange[];
}

/**
 * The repo's project. A repo with no config gets one in memory, which holds what is detected and
 * selects nothing shipped. Nothing is written.
 */
export async function startAdoption(root: string, owner?: string): Promise<AdoptionStart> {
  const disk = workTreeFiles(root);
  if (disk.read(CONFIG_PATH) !== undefined) {
    return { project: loadProject(root, disk), firstFiles: [] };
  }
  const { trackingConfigText } = await import("../setup/setup.ts");
  const { schemaChanges } = await import("../setup/editor_schemas.ts");
  const text = trackingConfigText(root, owner);
  return {
    project: loadProject(root, withConfigText(disk, text)),
    firstFiles: [...schemaChanges(disk), { path: CONFIG_PATH, action: "create", after: text }],
  };
}
