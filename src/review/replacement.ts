// The two answers to "why is this not a check?": a new reason, or a check in the component's place.
import type { Project } from "../config/project.ts";
import { applyChanges } from "../core/file_change.ts";
import { COMPONENTS_FOLDER } from "../core/layout.ts";
import { type Entry, isAdopted, readManifest } from "../manifest/manifest.ts";
import { editManifest } from "../manifest/write.ts";
import { splitFrontMatter } from "../markdown/front_matter.ts";
import { isRecord } from "../platform/data.ts";
import { readText, writeText } from "../platform/files.ts";
import { resolveInside } from "../platform/paths.ts";
import { slugify } from "../platform/text.ts";
import { parseYaml } from "../platform/yaml.ts";
import { toYaml, updateYaml } from "../platform/yaml_edit.ts";

/** A check of the repo's own, as the text of its file. */
export interface Replacement {
  id: string;
  text: string;
}

export function planReplacement(project: Project, entry: Entry, run: string): Replacement {
  const taken = [...project.catalogue, ...readManifest(project.root).components].map(({ id }) =>
    id
  );
  const stem = `check.${slugify(entry.id.replace(/^[^.]*\./, "")) || "own"}`;
  let id = stem;
  for (let copy = 2; taken.includes(id); copy++) id = `${stem}-${copy}`;
  const purpose = entry.purpose || `Do the job of ${entry.id}.`;
  return { id, text: `---\n${toYaml({ purpose, principle: ["P6"], run })}---\n` };
}

export function componentFile(id: string): string {
  return `${COMPONENTS_FOLDER}/${id}.md`;
}

export function writeReplacement(root: string, { id, text }: Replacement): void {
  writeText(resolveInside(root, componentFile(id)), text);
}

/** False once someone has edited the check: it is then their text, and outlives a restore. */
export function isUntouched(root: string, { id, text }: Replacement): boolean {
  return (readText(resolveInside(root, componentFile(id))) ?? text) === text;
}

export function removeReplacement(root: string, { id }: Replacement): void {
  applyChanges(root, [{ path: componentFile(id), action: "remove" }]);
}

/** Stores a new `why_not_a_check` where a render takes it from. Returns the paths that changed. */
export function rewriteWhyNotACheck(root: string, entry: Entry, why_not_a_check: string): string[] {
  const path = isAdopted(entry) ? undefined : entry.defined_in ?? componentFile(entry.id);
  if (path) {
    const { head, body } = splitFrontMatter(readText(resolveInside(root, path), path) ?? "");
    const { data } = parseYaml(head ?? "", path, 2);
    const fields = isRecord(data)
      ? updateYaml(head!, { ...data, why_not_a_check }, path)
      : (head ?? "") + toYaml({ why_not_a_check });
    writeText(resolveInside(root, path), `---\n${fields}---\n${body}`);
  }
  editManifest(root, ({ components }) => {
    Object.assign(components.find(({ id }) => id === entry.id)!, {
      why_not_a_check,
      defined_in: path,
    });
  });
  return path ? [path] : [];
}
