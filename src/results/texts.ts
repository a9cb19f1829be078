// The texts that a run measured, kept in its folder, since the repo's may change or go.
import { join } from "node:path";
import { tryJson } from "../platform/data.ts";
import { unlessRefused } from "../platform/errors.ts";
import { readText, writeAtomic } from "../platform/files.ts";
import * as v from "../platform/valibot.ts";

const TEXTS_FILE = "texts.json";

const textsSchema = v.array(
  v.object({ component: v.string(), wording: v.optional(v.string()), text: v.string() }),
);

/** `wording` names a rewrite. Without it, this is the component's own text. */
export type MeasuredText = v.InferOutput<typeof textsSchema>[number];

export function writeTexts(folder: string, texts: readonly MeasuredText[]): void {
  writeAtomic(join(folder, TEXTS_FILE), `${JSON.stringify(texts)}\n`);
}

/** Those of the first folder that has any. A run of an earlier release has none. */
export function readTexts(folders: Iterable<string>): MeasuredText[] {
  for (const folder of new Set(folders)) {
    const text = unlessRefused(() => readText(join(folder, TEXTS_FILE)));
    const parsed = v.safeParse(textsSchema, tryJson(text ?? ""));
    if (parsed.success) return parsed.output;
  }
  return [];
}
