// All that a repo tells its agents, tracked or not, with what each harness pays for it.
import { discover, type Found } from "../../adopt/discover.ts";
import type { LeftOut } from "../../adopt/left_out.ts";
import type { Project } from "../../config/project.ts";
import type { LoadMap } from "../../harness/load_map/item.ts";
import type { Tree } from "../../harness/load_map/tree.ts";
import { locateIn } from "../../manifest/adopted.ts";
import { type Costs, costsOf, isUnloaded } from "../../manifest/costs.ts";
import { isLoadable, type Loadable } from "../../manifest/loading.ts";
import { isAdopted, type Manifest } from "../../manifest/manifest.ts";
import { SKILL_FILE } from "../../manifest/skill_files.ts";
import type { Problem } from "../../platform/errors.ts";

export interface Holdings {
  /** The repo's own, under their manifest ids where they have one. */
  found: Found[];
  /** Those, and what stone generates. */
  components: (Loadable & { tracked: boolean })[];
  /** Of every known harness. */
  maps: LoadMap[];
  leftOut: LeftOut[];
  warnings: Problem[];
}

export interface Priced extends Loadable, Costs {
  tracked: boolean;
  /** Its main file, and for a section the line of its heading. */
  path: string;
  line?: number;
  /** Where none of the chosen harnesses comes to it: the names of the others that do. */
  readOnlyBy?: string[];
}

/** Finds the components. It writes nothing. */
export function holdingsOf(project: Project, manifest: Manifest, tree: Tree): Holdings {
  const { found, allMaps, leftOut, warnings } = discover(project, manifest, tree);
  const generated = manifest.components.filter((entry) => !isAdopted(entry) && isLoadable(entry));
  const components = [
    ...found.map((item) => ({ ...item, tracked: item.entry !== undefined })),
    ...generated.map((entry) => ({ ...entry, tracked: true })),
  ];
  return { found, components, maps: allMaps, leftOut, warnings };
}

/** True if no session loads it, whichever folder it starts in. */
export function isIdle(costs: Costs): boolean {
  return isUnloaded(costs) &&
    Object.values(costs.loading).every(({ start_in }) => start_in === undefined);
}

/** Each component with its place, and its tokens on the harnesses of `maps`. */
export function priced(
  tree: Tree,
  { components, maps: all }: Holdings,
  maps: readonly LoadMap[],
): Priced[] {
  return components.map((component) => {
    const { files, locator } = component;
    const path = files.find((file) => file.endsWith(SKILL_FILE)) ?? files[0] ?? "";
    const at = locator?.section === undefined
      ? undefined
      : locateIn(tree.text(path), path, locator);
    const line = at?.type === "section" ? at.section.line : undefined;
    const costs = costsOf(tree.root, component, maps);
    const others = isIdle(costs)
      ? all.filter((map) => !maps.includes(map) && !isIdle(costsOf(tree.root, component, [map])))
      : [];
    const readOnlyBy = others.length > 0 ? others.map(({ name }) => name) : undefined;
    return { ...component, ...costs, path, line, readOnlyBy };
  });
}
