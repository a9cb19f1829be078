// An MCP server can act outside the workspace, so a trial has only those that the config names.
import type { Adapter } from "../../harness/adapters.ts";
import { loadMap } from "../../harness/load_map/load_map.ts";
import { entryLocator } from "../../manifest/map_entries.ts";
import { changeAdopted } from "./adopted.ts";

export interface Server {
  name: string;
  /** The settings file that defines it, from the root. */
  file: string;
}

/** Takes the servers that are not `allowed` out of the harness's settings in the workspace. */
export function chooseServers(
  workspace: string,
  harness: Adapter,
  allowed: boolean | readonly string[],
): { servers: Server[]; leftOut: string[] } {
  const found = loadMap(workspace, harness).items.flatMap(({ path, name, keys, when }) =>
    keys && name && when !== "never" ? [{ name, file: path, map: keys.slice(0, -1) }] : []
  );
  const isAllowed = ({ name }: Server): boolean =>
    typeof allowed === "boolean" ? allowed : allowed.includes(name);
  const leftOut = found.filter((server) => !isAllowed(server));
  changeAdopted(
    workspace,
    leftOut.map(({ name, file, map }) => ({
      entry: {
        id: name,
        kind: "mcp",
        source: "repo",
        models_tested: [],
        files: [file],
        locator: entryLocator(map, name),
      },
    })),
  );
  return {
    servers: found.filter(isAllowed).map(({ name, file }) => ({ name, file })),
    leftOut: leftOut.map(({ name }) => name),
  };
}
