import { assetData } from "../../core/assets.ts";

export interface Runner {
  name: string;
  calls: string;
  files: string;
  home?: string;
  takes?: "files" | "folders" | "modules" | "stems" | "classes";
  each?: string;
  joined?: string;
  as?: string;
  adds?: string;
  cases?: string;
  only?: string;
  usual?: string;
  named_in?: string[];
}

/** `framework/mining.yaml`, which explains the keys. */
interface MiningData {
  runners: Runner[];
  commands: Record<
    "script" | "coverage" | "dropped" | "valued" | "compile_error" | "missing",
    string
  >;
  installs: Record<"plain" | "inputs" | "copies" | "manifests" | "builds", string> & {
    environments: { calls: string; launcher?: string; isolate?: string; tests?: string }[];
  };
  code: {
    comment: string;
    import: string;
    raises: string;
    declarations: string[];
    members: string[];
  };
  messages: Record<"no_task" | "tells_how" | "recipe" | "aside" | "filler" | "changelog", string>;
}

let data: MiningData | undefined;
const compiled = new Map<string, RegExp>();

export function miningData(): MiningData {
  return data ??= assetData("framework/mining.yaml") as MiningData;
}

/** One of the data's patterns, compiled once. */
export function pattern(source: string, flags: "" | "i" | "m" | "gm" = ""): RegExp {
  const key = `${flags}/${source}`;
  if (!compiled.has(key)) compiled.set(key, new RegExp(source, flags));
  return compiled.get(key)!;
}
