import { join } from "node:path";
import type { Project } from "../config/project.ts";
import { assetText } from "../core/assets.ts";
import { valueAt } from "../platform/data.ts";
import { isFile } from "../platform/files.ts";
import { hashFiles } from "../platform/hash.ts";
import { sortedUnique } from "../platform/text.ts";
import { parseYaml } from "../platform/yaml.ts";
import { playedRole } from "./roles.ts";
import { evalFiles, findEvalFolder } from "./scenarios/folder.ts";
import { hashScenarios } from "./scenarios/hashes.ts";
import { SCENARIOS_FILE } from "./scenarios/load.ts";
import { NO_ROLE } from "./scenarios/schema.ts";

export { harnessVersion } from "./agents/targets.ts";

/** What a run of an eval would record today, to compare with an older result. */
export interface EvalFacts {
  scenarios_hash: string;
  /** The hash of each scenario, by its id. */
  scenarioHashes(): ReadonlyMap<string, string>;
  /** The agents that play its scenarios. */
  roles: string[];
}

/** Undefined if the component has no eval. It writes nothing and starts nothing. */
export function evalFacts(project: Project, id: string): EvalFacts | undefined {
  const folder = findEvalFolder(project, id);
  if (!folder) return undefined;
  const path = `${folder.path}/${SCENARIOS_FILE}`;
  const { data } = parseYaml((folder.shipped ? assetText(path) : project.files.read(path))!, path);
  const files = evalFiles(project.root, folder);
  const roles = sortedUnique(
    [valueAt(data, "scenarios") ?? []].flat().map((scenario) => {
      const field = (key: string): unknown => valueAt(scenario, key) ?? valueAt(data, key);
      const role = String(field("role") ?? NO_ROLE);
      const brings = (path: string): boolean =>
        folder.shipped ||
        [scenario, data].some((item) => valueAt(item, ["files", path]) !== undefined) ||
        isFile(join(project.root, folder.path, String(field("fixture") ?? ""), path));
      return role === NO_ROLE ? role : playedRole(project, id, role, brings);
    }),
  );
  let hashes: Map<string, string> | undefined;
  return {
    scenarios_hash: hashFiles(files),
    scenarioHashes: () => hashes ??= hashScenarios(data, files),
    roles,
  };
}
