import type { Definition } from "../config/catalogue.ts";
import type { Project } from "../config/project.ts";
import { adoptedContent } from "../manifest/adopted.ts";
import { type Entry, isAdopted, loadManifest } from "../manifest/manifest.ts";
import { StoneError } from "../platform/errors.ts";
import { hashFiles } from "../platform/hash.ts";
import { renderComponents } from "../render/components.ts";

/** The component that an eval measures. A guidance eval has neither a definition nor an entry. */
export interface Subject {
  id: string;
  kind?: string;
  /** Set for a component that stone renders. */
  definition?: Definition;
  /** Set for the repo's own text. */
  adopted?: Entry;
  /** Of today's content. */
  hash?: string;
}

export function findSubject(project: Project, id: string): Subject | undefined {
  const entry = loadManifest(project.files).manifest.components.find((item) => item.id === id);
  if (entry && isAdopted(entry)) {
    const content = adoptedContent(project.root, entry);
    if (content.length > 0) {
      return { id, kind: entry.kind, adopted: entry, hash: hashFiles(content) };
    }
    throw new StoneError(`Cannot evaluate ${id}: it is no longer in ${entry.files.join(", ")}`, {
      hint: "Restore it, or run `stone adopt --prune`",
    });
  }
  const definition = project.catalogue.find((item) => item.id === id);
  if (!definition) return undefined;
  const [rendered] = renderComponents(project, [definition]).components;
  return { id, kind: definition.kind, definition, hash: rendered?.hash };
}
