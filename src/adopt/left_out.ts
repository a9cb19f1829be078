// The agent files that adopt sees and does not track, so that none is passed over in silence.
import { shippedSource } from "../core/data_files.ts";
import type { Tree } from "../harness/load_map/tree.ts";
import { parseWith } from "../platform/schema.ts";
import * as v from "../platform/valibot.ts";

export interface LeftOut {
  /** A file, or a folder with its final slash. */
  path: string;
  /** A plain sentence. */
  why: string;
}

/** The files and folders of tools that have no adapter, if they hold a file that is not `covered`. */
export function otherAgentFiles(tree: Tree, covered: ReadonlySet<string>): LeftOut[] {
  const tools = parseWith(
    v.record(v.string(), v.array(v.string())),
    shippedSource("framework/other_agent_files.yaml")!,
  );
  const isLeft = (file: string): boolean => {
    const real = tree.real(file);
    return real !== undefined && !covered.has(real);
  };
  return Object.entries(tools).flatMap(([tool, paths]) =>
    paths.filter((path) => tree.glob("", path.replace(/\/$/, "/**")).some(isLeft))
      .map((path) => ({ path, why: `No adapter says how it is loaded (${tool}).` }))
  );
}
