import { loadProject, type Project, withConfigText } from "../../config/project.ts";
import { CONFIG_PATH, workTreeFiles } from "../../core/layout.ts";
import { allAdapters } from "../../harness/adapters.ts";
import { VERSION } from "../../platform/version.ts";
import { toYaml } from "../../platform/yaml_edit.ts";
import { likelyHarnesses } from "../../setup/detect_harness.ts";

/**
 * The repo's project. With no config, one in memory that has the harnesses which `stone adopt` would
 * name. Detecting the rest of a config takes longer than the whole report.
 */
export function projectToAudit(root: string): Project {
  const files = workTreeFiles(root);
  if (files.read(CONFIG_PATH) !== undefined) return loadProject(root, files);
  const { chosen } = likelyHarnesses(root, allAdapters(files));
  const text = toYaml({
    framework_version: VERSION,
    harness: chosen.map(({ id }) => id),
    model_profile: chosen.flatMap(({ model_profile }) => model_profile ?? []),
    profiles: [],
    owners: { default: "maintainers" },
  });
  return loadProject(root, withConfigText(files, text));
}
