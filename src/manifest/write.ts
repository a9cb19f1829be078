import { applyChanges, type FileChange, textChange } from "../core/file_change.ts";
import { MANIFEST_PATH, workTreeFiles } from "../core/layout.ts";
import { sameData } from "../platform/data.ts";
import { withLock } from "../platform/lock.ts";
import { compareText } from "../platform/text.ts";
import { toYaml, updateYaml } from "../platform/yaml_edit.ts";
import { type LoadedManifest, loadManifest, type Manifest } from "./manifest.ts";

/** The text that holds `manifest`, with the comments and layout of the one that was loaded. */
function manifestText(loaded: LoadedManifest, manifest: Manifest): string {
  const components = manifest.components.toSorted((a, b) => compareText(a.id, b.id));
  const sorted = { ...manifest, components };
  if (loaded.text === undefined) return toYaml(sorted);
  return sameData(loaded.manifest, sorted)
    ? loaded.text
    : updateYaml(loaded.text, sorted, MANIFEST_PATH);
}

/** The change that saves `manifest`; none if the file holds it already. */
export function manifestChanges(
  root: string,
  loaded: LoadedManifest,
  manifest: Manifest,
): FileChange[] {
  const text = manifestText(loaded, manifest);
  return text === loaded.text ? [] : [textChange(root, MANIFEST_PATH, text)];
}

/** Lets `change` edit the manifest in place, under the lock, and writes it. */
export function editManifest(root: string, change: (draft: Manifest) => void): void {
  withLock(root, () => {
    const loaded = loadManifest(workTreeFiles(root));
    const draft: Manifest = JSON.parse(JSON.stringify(loaded.manifest));
    change(draft);
    applyChanges(root, manifestChanges(root, loaded, draft));
  });
}
