import { forget, goneEntries } from "../../adopt/adopt.ts";
import { MANIFEST_PATH } from "../../core/layout.ts";
import { requireRepoRoot } from "../../git/root.ts";
import { isAdopted, readManifest } from "../../manifest/manifest.ts";
import { usageError } from "../../platform/errors.ts";
import { refuseUnknown } from "../../platform/suggest.ts";
import { print, printJson } from "../../ui/terminal.ts";
import type { AdoptFlags } from "./flags.ts";

export function runForget(ids: string[], { yes, prune, dryRun, json }: AdoptFlags): void {
  const root = requireRepoRoot();
  const entries = readManifest(root).components.filter(isAdopted);
  const all = entries.map(({ id }) => id);
  refuseUnknown("adopted component", ids, all, `See ${MANIFEST_PATH}`);
  if (!prune && !yes && ids.length === 0) {
    throw usageError("Cannot tell what to forget", "Name the ids, or pass --yes for all");
  }
  const chosen = (prune ? goneEntries(root, entries) : all).filter((id) =>
    ids.length === 0 || ids.includes(id)
  );
  if (!dryRun && chosen.length > 0) forget(root, chosen);
  if (json) return printJson({ forgotten: chosen });
  for (const id of chosen) print(`${dryRun ? "would forget" : "forgot"} ${id}`);
  print(
    `stone adopt: ${chosen.length} ${
      dryRun ? "to forget" : "forgotten"
    }. Your files are unchanged.`,
  );
}
