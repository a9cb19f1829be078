// The imports that take a YAML parser with them are loaded only where a call needs one.
import { join } from "node:path";
import type { AssetPack } from "../core/assets.ts";
import { HOME } from "../core/layout.ts";
import { findRepoRoot } from "../git/root.ts";
import { usageError } from "../platform/errors.ts";
import { isFile } from "../platform/files.ts";
import type { HookFile } from "./protocol_schema.ts";

/** How a harness's hooks speak. */
export interface Protocol extends HookFile {
  id: string;
  /** The other harnesses that run this one's hooks. */
  guests: Protocol[];
}

/** From the repo's own `hook.yaml`, else the shipped one. */
export async function loadProtocol(id: string): Promise<Protocol> {
  const file = await ownHookFile(id) ?? await shippedHookFile(id) ?? await refuse(id);
  const guests: Protocol[] = [];
  for (const guest of file.also_run_by ?? []) {
    guests.push({ ...await shippedHookFile(guest) ?? await refuse(guest), id: guest, guests: [] });
  }
  return { ...file, id, guests };
}

async function ownHookFile(id: string): Promise<HookFile | undefined> {
  const label = `${HOME}/adapters/${id}/hook.yaml`;
  const path = join(findRepoRoot() ?? ".", label);
  if (!isFile(path)) return undefined;
  const { readYaml } = await import("../platform/yaml.ts");
  return (await import("./protocol_schema.ts")).parseHookFile(readYaml(path, label)!);
}

/** A test checks the shipped files against the schema, so that no call has to. */
async function shippedHookFile(id: string): Promise<HookFile | undefined> {
  const path = `adapters/${id}/hook.yaml`;
  const packed = (globalThis as { stoneAssets?: AssetPack }).stoneAssets?.json[path];
  if (packed !== undefined) return JSON.parse(packed);
  return (await import("../core/assets.ts")).assetData(path) as HookFile | undefined;
}

async function refuse(id: string): Promise<never> {
  const { assetNames, assetText } = await import("../core/assets.ts");
  const { suggestion } = await import("../platform/suggest.ts");
  const known = assetNames("adapters").filter((name) => assetText(`adapters/${name}/hook.yaml`));
  throw usageError(
    `Cannot answer the hook: there is no harness "${id}" with hooks`,
    suggestion(id, known),
  );
}
