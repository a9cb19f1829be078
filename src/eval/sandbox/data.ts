import { assetData } from "../../core/assets.ts";

/** `framework/sandbox.yaml`, which explains each key. */
export interface SandboxData {
  hides: string[];
  reads: string[];
  installs: string[];
  caches: string[];
  moved: Record<string, string>;
  variables: Record<string, string[]>;
}

let data: SandboxData | undefined;

export function sandboxData(): SandboxData {
  return data ??= assetData("framework/sandbox.yaml") as SandboxData;
}
