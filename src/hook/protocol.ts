import { join } from "node:path";
import { HOME } from "../config/layout.ts";
import { assetData, assetNames } from "../platform/assets.ts";
import { usageError } from "../platform/errors.ts";
import { isFile } from "../platform/files.ts";
import { findRepoRoot } from "../platform/git.ts";
import type { Protocol } from "./protocol_schema.ts";

export type { Protocol };

/** How a harness's hooks speak: the repo's own `hook.yaml`, else the shipped one. */
export async function loadProtocol(id: string): Promise<Protocol> {
  const own = `${HOME}/adapters/${id}/hook.yaml`;
  const path = join(findRepoRoot() ?? ".", own);
  if (isFile(path)) {
    const { readYaml } = await import("../platform/yaml.ts");
    return (await import("./protocol_schema.ts")).parseProtocol(id, readYaml(path, own)!);
  }
  const protocol = shippedProtocol(id);
  if (protocol) return protocol;
  const { suggestion } = await import("../platform/suggest.ts");
  throw usageError(
    `Cannot answer the hook: there is no harness "${id}" with hooks`,
    suggestion(id, assetNames("adapters").filter(shippedProtocol)),
  );
}

const shipped = new Map<string, Protocol | undefined>();

/** A test checks the shipped files against the schema, so that no call has to. */
export function shippedProtocol(id: string): Protocol | undefined {
  if (!shipped.has(id)) {
    const data = assetData(`adapters/${id}/hook.yaml`) as Protocol | undefined;
    shipped.set(id, data && { ...data, id });
  }
  return shipped.get(id);
}
